"""A short, modest match by lot, for the briefing's example, the kit and trying a file."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from ...base.fields import Number
from ...base.words import PlayerId, Refusal
from ..contest.entries import Play
from ..contest.lineup import two_teams_or_more
from ..contest.offers import Ask, Each, Offer, Written
from ..contest.rounds import Settle
from ..contest.stand_ins import choices
from .entries import StartFile
from .match import FileMatch
from .script import Script

#: How many steps of a budget a stand-in spends on one answer at most, so that it lasts.
_MODEST = 8


def played_by_lot(
    script: Script,
    players: Sequence[PlayerId],
    rounds: int,
    seed: int = 0,
    rules: Mapping[str, int] | None = None,
) -> FileMatch:
    """It stops early at the end of the match, or where a formula fails."""
    teams = two_teams_or_more(players) if "team" in script.reads else ()
    start = StartFile(script.source, tuple(players), dict(rules or {}), teams, seed)
    match, lot = FileMatch.begin(start).holding(_one_garnet), Random(seed)
    while not (match.finished or match.failure) and len(match.steps) < rounds:
        *_, offer = (it for it in match.offers(_one_garnet) if it.due)
        if isinstance(offer.entry, Settle):
            match = _with_actions(match, lot)
            *_, offer = (it for it in match.offers(_one_garnet) if it.due)
        if not match.failure:
            entry = match.complete(_answer(offer, lot, bool(match.form.budgets)))
            match = match.play(entry, _one_garnet)
    return match


def _with_actions(match: FileMatch, lot: Random) -> FileMatch:
    """The file's first action as often as there are players, and then each other one once."""
    names = list(match.script.actions) if not match.run.deeds else []
    for name in names[:1] * len(match.players) + names[1:]:
        if offers := [it for it in match.action_offers if it.entry.topic == (name,)]:
            with suppress(Refusal):
                match = match.play(_answer(lot.choice(offers), lot, True), _one_garnet)
    return match


def _one_garnet(player: PlayerId) -> int:
    return 1


def _answer(offer: Offer, lot: Random, is_spending: bool) -> Play:
    def drawn(ask: Ask) -> Any:
        if isinstance(ask, Each):
            return {name: drawn(it) for name, it in ask.asks.items()}
        among, is_modest = choices(ask), is_spending and isinstance(ask, Number)
        return lot.choice(among[: min(_MODEST, max(3, len(among) // 3))] if is_modest else among)

    entry = offer.filled(**{name: drawn(it) for name, it in offer.asks.items() if it != Written()})
    assert isinstance(entry, Play)
    return entry
