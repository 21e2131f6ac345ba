"""A show's results as `settle --json` prints them."""

from collections.abc import Mapping
from typing import Any

from ..base.words import PlayerId
from ..games import game_of
from ..games.contest.ranking import Tiers
from ..show.duel import Duel
from ..show.result import Result
from ..show.state import Show

Names = Mapping[PlayerId, str]


def results(show: Show, with_balances: bool = True) -> dict[str, Any]:
    found: dict[str, Any] = {"matches": [_match(e.result, show.names) for e in show.episodes]}
    if show.duels:
        found["duels"] = [_duel(duel, show.names) for duel in show.duels]
    if with_balances:
        balances = {
            player: {
                "garnets": show.ledger.held(player),
                "black_garnets": show.ledger.held(player, "black"),
                "out": player in show.eliminated,
                **({"guest": True} if player in show.guests else {}),
            }
            for player in show.names
        }
        found["players"] = _by_name(balances, show.names)
    return found


def _match(result: Result, names: Names) -> dict[str, Any]:
    def listed(tiers: Tiers) -> list[str]:
        return [name for tier in tiers for name in sorted(names[player] for player in tier)]

    return _contest(result, names) | {
        "garnets": _by_name(result.garnets, names),
        "winners": listed(result.outcome.winners),
        "candidates": listed(result.outcome.candidates),
    }


def _duel(duel: Duel, names: Names) -> dict[str, Any]:
    return _contest(duel.result, names) | {"winner": duel.winner and names[duel.winner]}


def _contest(result: Result, names: Names) -> dict[str, Any]:
    return {
        "game": game_of(result.contest).json_name,
        "finished": result.finished,
        "steps": [_by_name(step.changes, names) for step in result.contest.steps],
        "scores": _by_name(result.scores, names),
    }


def _by_name(values: Mapping[PlayerId, Any], names: Names) -> dict[str, Any]:
    return {names[player]: values[player] for player in sorted(values, key=names.__getitem__)}
