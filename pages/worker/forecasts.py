"""What the worker does for a forecast. It loads no pandas, so that the first figures come soon."""

import time
from contextlib import suppress

from engine.base import limits
from engine.base.words import Refusal
from engine.games import game_of
from engine.log.contest_refs import contest_refs
from engine.log.timing import contest_span
from engine.practice.trials import Played, Trial, play_matches
from engine.store.library import Library

from .task import Task

_SHOWS_TIMED = 10


def play_some(
    task: Task, trial: Trial, wanted: int, first: int, any_is_sound: bool, seconds: float
) -> list[Played]:
    """The matches from `first` on, for about so long."""
    played, end = list[Played](), time.monotonic() + seconds
    for match in play_matches(trial, wanted, first, any_is_sound):
        played.append(match)
        task.done = (first + len(played)) / wanted
        if time.monotonic() > end:
            break
    return played


def paces(task: Task, key: str) -> list[float]:
    """The seconds that a round took, in each finished match of this game in the latest shows."""
    listings = Library(task.store).listings(most=limits.SHOWS_RECALLED)
    ids = [info.id for info, it in listings if any(played.game == key for played in it.contests)]
    found = []
    for id in ids[:_SHOWS_TIMED]:
        with suppress(Refusal):
            session = task.store.load(id)
            for ref in contest_refs(session.show):
                contest = ref.result(session.show).contest
                is_whole = game_of(contest).key == key and contest.finished and contest.steps
                if is_whole and (span := contest_span(session, ref)):
                    found.append(span.played / contest.steps[-1].round)
    return found
