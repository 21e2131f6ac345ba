"""A match with stand-ins who answer by lot, for the briefing's example and for trying a file."""

from collections.abc import Mapping, Sequence
from random import Random

from ...base.fields import Number
from ...base.words import PlayerId
from ..contest.entries import Play
from ..contest.lineup import even_teams, suggest_teams
from ..contest.offers import Offer, Pick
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
    teams = suggest_teams(players) if players[3:] else even_teams(players, 2)
    teams = teams if "team" in script.reads else ()
    start = StartFile(script.source, tuple(players), dict(rules or {}), teams, seed)
    match, lot = FileMatch.begin(start).holding(_one_garnet), Random(seed)
    while not (match.finished or match.failure) and len(match.steps) < rounds:
        *_, offer = (it for it in match.offers(_one_garnet) if it.due)
        match = match.play(
            match.complete(_answer(offer, lot, bool(match.form.budgets))), _one_garnet
        )
    return match


def _one_garnet(player: PlayerId) -> int:
    return 1


def _answer(offer: Offer, lot: Random, is_spending: bool) -> Play:
    entry, ask = offer.entry, offer.asks.get("given")
    if isinstance(ask, Pick):
        entry = offer.filled(given=lot.choice(ask.allowed[:-1]))
    elif isinstance(ask, Number):
        values = range(ask.low, ask.high + 1, ask.step)
        most = min(_MODEST, max(3, len(values) // 3)) if is_spending else None
        entry = offer.filled(given=lot.choice(values[:most]))
    assert isinstance(entry, Play)
    return entry
