"""A show's results as `settle --json` prints them."""

from collections.abc import Mapping
from typing import Any

from ..games.base import Match, Tiers
from ..show.state import Show
from ..words import PlayerId


def results(show: Show, with_balances: bool = True) -> dict[str, Any]:
    found: dict[str, Any] = {"matches": [_match(match, show.names) for match in show.matches]}
    if with_balances:
        balances = {
            player: {
                "garnets": show.ledger.held(player),
                "black_garnets": show.ledger.held(player, "black"),
                "out": player in show.out,
            }
            for player in show.names
        }
        found["players"] = _by_name(balances, show.names)
    return found


def _match(match: Match, names: Mapping[PlayerId, str]) -> dict[str, Any]:
    def listed(tiers: Tiers) -> list[str]:
        return [name for tier in tiers for name in sorted(names[player] for player in tier)]

    return {
        "game": match.game,
        "finished": match.finished,
        "steps": [_by_name(step.changes, names) for step in match.steps],
        "scores": _by_name(match.scores, names),
        "garnets": _by_name(match.garnets(), names),
        "winners": listed(match.winners),
        "candidates": listed(match.candidates),
    }


def _by_name(values: Mapping[PlayerId, Any], names: Mapping[PlayerId, str]) -> dict[str, Any]:
    return {names[player]: values[player] for player in sorted(values, key=names.__getitem__)}
