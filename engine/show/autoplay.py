"""Plays a show by lot, knowing only what is on offer."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ..base import limits
from ..base.entry import Entry
from ..base.fields import Number
from ..games.contest.entries import Play
from ..games.contest.offers import Offer, Pick, Several
from .offers import offers
from .referee import apply, complete
from .state import Show

#: What is drawn for a number that the game does not bound.
_MODEST = range(-9, 21)


def answer(offer: Offer, lot: Random) -> Entry:
    """The offer's entry, with each open field drawn evenly from what it allows."""
    values: dict[str, Any] = {}
    named: set[str] = set()
    for name, ask in offer.asks.items():
        if isinstance(ask, Pick):
            values[name] = lot.choice(
                [it for it in ask.options if it in ask.allowed] or ask.allowed
            )
        elif isinstance(ask, Number):
            low = _MODEST[0] if ask.low == -limits.AMOUNT else ask.low
            high = max(low, _MODEST[-1]) if ask.high == limits.AMOUNT else ask.high
            values[name] = lot.randint(min(low, high), high)
        elif isinstance(ask, Several):
            values[name] = tuple(p for p in ask.allowed if p not in named and lot.random() < 0.3)
            named.update(values[name])
    return offer.filled(**values)


def next_entry(show: Show, lot: Random) -> Entry | None:
    """Mostly what play waits for, and now and then another move. None once the show is over."""
    offered = list(offers(show))
    if not (due := [offer for offer in offered if offer.due]):
        return None
    roll, plays = lot.random(), [offer for offer in offered if isinstance(offer.entry, Play)]
    # Among an offer for each player, one such as ending the host's own game would seldom be drawn.
    rare = [offer for offer in plays if not (offer.player or offer.asks or show.duel)]
    if roll < 0.1 and rare:
        return answer(lot.choice(rare), lot)
    if roll < 0.3 and (plays or not show.duel):
        # A duel that the desk does not referee ends only when its winner is named.
        is_refereed = show.duel is not None and show.duel.is_refereed
        return answer(lot.choice(plays if is_refereed else offered), lot)
    return answer(lot.choice(due), lot)


def play_on(show: Show, lot: Random) -> Iterator[tuple[Entry, Show]]:
    """Each entry up to the end of the show, with the state after it."""
    while entry := next_entry(show, lot):
        entry = complete(show, entry)
        show = apply(show, entry)
        yield entry, show
