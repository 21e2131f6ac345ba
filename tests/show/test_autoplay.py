"""The engine alone can play a show, from its first start to its champion."""

from random import Random

import pytest

from engine.games import GAMES, game_of
from engine.games.contest.entries import Start
from tests.table import cast, play
from tools.autoplay import play_on


@pytest.mark.parametrize("size", [2, 5, 13])
def test_a_show_is_played_to_its_end_and_can_be_stored(size):
    session = cast("ABCDEFGHIJKLM"[:size])
    entries, shows = zip(*play_on(session.show, Random(size)), strict=True)
    assert len(shows[-1].contenders) <= 1
    assert play(session, *entries).show == shows[-1]


def test_every_game_comes_to_be_started():
    shows = (play_on(cast("ABCDE").show, Random(seed)) for seed in range(30))
    starts = (entry for show in shows for entry, _ in show if isinstance(entry, Start))
    assert {game_of(start).key for start in starts} == set(GAMES)
