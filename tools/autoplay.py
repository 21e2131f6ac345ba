"""Plays a show at random, knowing only what is on offer."""

from collections.abc import Iterator
from random import Random
from typing import Any

from engine.base import limits
from engine.base.entry import Entry
from engine.base.fields import Number
from engine.games.contest.entries import Play
from engine.games.contest.offers import Asks, Each, Offer, Pick, Several
from engine.games.gamefile.entries import TakeAction
from engine.show.offers import offers
from engine.show.referee import apply, complete
from engine.show.state import Show

#: What is drawn for a number that the game does not bound.
_MODEST = range(-9, 21)
#: The chance of one more meeting in a round.
_ONE_MORE = 0.8


def answer(offer: Offer, rng: Random) -> Entry:
    """The offer's entry, with each open field drawn evenly from what it allows."""
    return offer.filled(**_drawn(offer.asks, rng))


def _drawn(asks: Asks, rng: Random) -> dict[str, Any]:
    values: dict[str, Any] = {}
    named: set[str] = set()
    for name, ask in asks.items():
        if isinstance(ask, Pick):
            values[name] = rng.choice(
                [it for it in ask.options if it in ask.allowed] or ask.allowed
            )
        elif isinstance(ask, Number):
            low = _MODEST[0] if ask.low == -limits.AMOUNT else ask.low
            high = max(low, _MODEST[-1]) if ask.high == limits.AMOUNT else ask.high
            values[name] = rng.randrange(min(low, high), high + 1, ask.step)
        elif isinstance(ask, Several):
            values[name] = tuple(p for p in ask.allowed if p not in named and rng.random() < 0.3)
            named.update(values[name])
        elif isinstance(ask, Each):
            values[name] = _drawn(ask.asks, rng)
    return values


def next_entry(show: Show, rng: Random) -> Entry | None:
    """Mostly what play waits for, and now and then another move. None once the show is over."""
    offered = list(offers(show))
    if not (due := [offer for offer in offered if offer.due]):
        return None
    actions = [offer for offer in offered if isinstance(offer.entry, TakeAction)]
    if actions and rng.random() < _ONE_MORE:
        return answer(rng.choice(actions), rng)
    chance, plays = rng.random(), [offer for offer in offered if isinstance(offer.entry, Play)]
    # Entries for no player, such as ending the host's own game, would otherwise seldom be drawn.
    rare = [offer for offer in plays if not (offer.player or offer.asks or show.duel)]
    if chance < 0.1 and rare:
        return answer(rng.choice(rare), rng)
    if chance < 0.3 and (plays or not show.duel):
        # A duel that the desk does not referee ends only when its winner is named.
        is_refereed = show.duel is not None and show.duel.is_refereed
        return answer(rng.choice(plays if is_refereed else offered), rng)
    return answer(rng.choice(due), rng)


def play_on(show: Show, rng: Random) -> Iterator[tuple[Entry, Show]]:
    """Each entry up to the end of the show, with the state after it."""
    while entry := next_entry(show, rng):
        entry = complete(show, entry)
        show = apply(show, entry)
        yield entry, show
