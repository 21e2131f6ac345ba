"""Who is in the show, and under what name."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ..base import limits
from ..base.fields import DEALER_WORDS, NAME, fold
from ..base.words import Phrase, PlayerId, Who, quoted, refuse, say
from .entries import Join, Reseat
from .rulings import Reinstate
from .state import CastChange, Leaving, Show


def join(show: Show, entry: Join) -> Show:
    if not re.fullmatch(r"[\w-]{1,40}", entry.player) or entry.player in show.names:
        raise refuse("The player id {value} is taken or malformed.", value=quoted(entry.player))
    _require_room(show, entry)
    limits.check_limit(say("The number of players"), len(show.names) + 1, limits.CAST)
    opening = say("Opening balance")
    ledger = show.ledger.with_bank(entry.player, entry.garnets, "garnet", opening)
    ledger = ledger.with_bank(entry.player, entry.black_garnets, "black", opening)
    guests = show.guests | {entry.player} if entry.guest else show.guests
    return replace(rename(show, entry.player, entry.name), ledger=ledger, guests=guests)


def reseat(show: Show, entry: Reseat) -> Show:
    numbers = [number for _, number in entry.seats]
    if twice := [number for number in numbers if numbers.count(number) > 1]:
        raise refuse("Two players have seat {number}.", number=twice[0])
    if not numbers:
        raise refuse("Give at least one player a seat.")
    return replace(show, seats=tuple(dict.fromkeys((*entry.order, *show.active))))


def rename(show: Show, player: PlayerId, name: str) -> Show:
    name = NAME.read(name)
    if fold(name) in DEALER_WORDS:
        raise refuse("No player may be called {name}: it stands for the dealer.", name=quoted(name))
    if any(fold(taken) == fold(name) for other, taken in show.names.items() if other != player):
        raise refuse("Two players are called {name}. Each needs their own name.", name=quoted(name))
    return replace(show, names={**show.names, player: name})


def eliminate(
    show: Show, player: PlayerId, reason: Phrase, heir: PlayerId | None = None, how: Leaving = "out"
) -> Show:
    how = "guest" if player in show.guests else how
    return replace(
        show,
        out=show.out | {player},
        cast_changes=(*show.cast_changes, CastChange(player, how, len(show.past))),
        ledger=show.ledger.clear_out(player, heir, reason),
        episode=show.episode and show.episode.without(player),
    )


def remove_guests(show: Show, among: Iterable[PlayerId]) -> Show:
    for player in among:
        if player in show.guests and player not in show.out:
            show = eliminate(show, player, say("Guest leaves"))
    return show


def reinstate(show: Show, ruling: Reinstate) -> Show:
    player = ruling.player
    if player not in show.out:
        raise refuse("{who} is still in the show.", who=Who(player))
    _require_room(show, ruling)
    episode = show.episode
    if episode is not None:
        episode = replace(episode, out=tuple(p for p in episode.out if p != player))
    changes = (*show.cast_changes, CastChange(player, "back", len(show.past)))
    return replace(show, out=show.out - {player}, cast_changes=changes, episode=episode, final=None)


def _require_room(show: Show, entry: Join | Reinstate) -> None:
    if show.in_final:
        raise refuse("Nobody can join during the final.")
    if show.final and len(show.contenders) < 2 and not entry.predates(2):
        raise refuse("Nobody can join after the final.")


def require_member(show: Show, player: PlayerId, may_be_out: bool = False) -> None:
    if player not in show.names:
        raise refuse(
            "This names somebody who is not in the cast (id {value}).", value=quoted(player)
        )
    if player in show.out and not may_be_out:
        raise refuse("{who} is out of the show.", who=Who(player))
