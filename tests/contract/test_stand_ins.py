"""Stand-ins of every style play every game from its offers, and from nobody's secrets."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.games import game_of
from engine.games.contest.entries import Play, Start, is_personal
from engine.games.contest.stand_ins import next_plays
from engine.practice.rehearsal import StandIns, copy_of
from engine.show.offers import offers, require_offered, seating
from tests.contract.player import Player, has_a_secret, sights
from tests.contract.test_secrets import twin_secrets
from tests.table import cast, play


def begun(game, seed):
    player = Player(game, Random(seed), cast("ABCDEFG"[: max(5, game.seats[0])], garnets=6))
    players = player.show.active[:2] if game.is_duel else player.show.active
    start = game.start_offer(seating(player.show, players, "alone" if game.is_duel else "main"))
    return play(player.session, start.entry)


@pytest.mark.parametrize("seed", range(2))
def test_a_rehearsal_gets_to_its_end_by_what_is_on_offer(game, seed):
    session, stand_ins = begun(game, seed), StandIns()
    session.info = replace(session.info, id=str(seed))
    while entry := stand_ins.next_entry(session):
        assert entry == stand_ins.next_entry(session)
        require_offered(session.show, entry)
        session.record(entry)
    show = session.show
    assert (show.episode, show.duel) == (None, None)
    assert show.past_duels[-1].verdict if game.is_duel else show.past[0].match.finished


def test_every_style_makes_only_what_is_on_offer(game):
    for style in game.styles.values():
        session, lot, passed = begun(game, 0), Random(0), set()
        while session.show.contest and session.revision < 150:
            show = session.show
            entry = next(
                next_plays(lambda it=show: it.contest, show.ledger.held, style, lot, passed)
            )
            assert require_offered(show, entry)
            session.record(entry)


def test_any_set_up_can_be_rehearsed(game):
    tried = 0
    for session in sights(game, range(2)):
        for start in (it.entry for it in offers(session.show) if isinstance(it.entry, Start)):
            copy = copy_of(session, start).show
            assert (copy.active, copy.contest.players) == (session.show.active, start.seated)
            tried += 1
    assert tried


def test_no_choice_depends_on_anothers_secret(game):
    compared = 0
    for session in sights(game, range(3)):
        for *pair, knowing in twin_secrets(session.show, Random(0)):
            if not isinstance(pair[0], Play):
                continue
            twins = [play(session.copy(), entry).show for entry in pair]
            if not all(twin.contest and twin.moment == session.show.moment for twin in twins):
                continue
            for style in game_of(twins[0].contest).styles.values():
                one, other = (choices(twin, style, knowing) for twin in twins)
                assert one == other
                compared += 1
    assert compared or not any(map(has_a_secret, game.plays))


def choices(show, style, knowing):
    others = [player for player in show.contest.present if player not in knowing]
    seen = {player: style.sees(show.contest, player) for player in others}
    asked = (it for it in offers(show) if it.player in seen and is_personal(it.entry))
    made = [
        style.answers(offer, style.sees(show.contest, offer.player), Random(seed))
        for offer in asked
        for seed in range(3)
    ]
    return seen, made
