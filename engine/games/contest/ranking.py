"""Players in order. Ties are kept, never broken."""

from collections.abc import Callable, Container, Iterable, Sized
from itertools import groupby
from typing import Any, TypeAlias

from ...base.words import Phrase, PlayerId, everyone, refuse, say

Scores: TypeAlias = dict[PlayerId, int]
#: Players in order, with those who are level in one group.
Tiers: TypeAlias = tuple[tuple[PlayerId, ...], ...]


def tiers(players: Iterable[PlayerId], key: Callable[[PlayerId], Any]) -> Tiers:
    return tuple(tuple(level) for _, level in groupby(sorted(players, key=key), key))


def one_tier(players: tuple[PlayerId, ...]) -> Tiers:
    return (players,) if players else ()


def excluding(groups: Tiers, players: Container[PlayerId]) -> Tiers:
    kept = (tuple(player for player in group if player not in players) for group in groups)
    return tuple(filter(None, kept))


def flat(groups: Tiers) -> tuple[PlayerId, ...]:
    return tuple(player for group in groups for player in group)


def ranks(groups: Tiers) -> Scores:
    """Places, shared in a tie: 1, 2, 2, 4."""
    places: Scores = {}
    for group in groups:
        places |= dict.fromkeys(group, len(places) + 1)
    return places


def as_named(
    ranking: Tiers, winners: tuple[PlayerId, ...], candidates: tuple[PlayerId, ...]
) -> Tiers:
    """The order once the dealer has named the result: winners first, and candidates last."""
    place = ranks(ranking)
    return tiers(place, lambda p: ((p in candidates) - (p in winners), place[p]))


def require_apart(winners: tuple[PlayerId, ...], candidates: tuple[PlayerId, ...]) -> None:
    if both := [player for player in winners if player in candidates]:
        raise refuse("{who} cannot be both winner and candidate.", who=everyone(both))


def require_no_guest(at_risk: Iterable[PlayerId], guests: Container[PlayerId]) -> None:
    if passed_over := [player for player in at_risk if player in guests]:
        raise refuse("A guest cannot be candidate or opponent: {who}.", who=everyone(passed_over))


def confirm_empty_result(
    winners: tuple[PlayerId, ...], candidates: tuple[PlayerId, ...]
) -> Phrase | None:
    if winners or candidates:
        return None
    return say("Nobody is ticked. Is the match to have no winner and no candidate?")


def announce(winners: tuple[PlayerId, ...], candidates: tuple[PlayerId, ...]) -> Phrase:
    return say(
        "{won}: {winners}. {at_risk}: {candidates}",
        won=winners_label(winners),
        winners=everyone(winners),
        at_risk=candidates_label(candidates),
        candidates=everyone(candidates),
    )


def winners_label(winners: Sized) -> Phrase:
    return say("Winner") if len(winners) == 1 else say("Winners")


def candidates_label(candidates: Sized) -> Phrase:
    return say("Candidate") if len(candidates) == 1 else say("Candidates")
