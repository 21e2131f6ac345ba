"""Automatic players. Each chooses from its own offer, and from what its player may see."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeAlias

from msgspec import Struct

from ...base.entry import Slot, slot_of
from ...base.fields import Number
from ...base.words import Phrase, PlayerId, say
from .entries import Answer, Play, is_personal
from .offers import Ask, Offer, Pick, Purse, Written
from .protocol import Contest

#: The optional questions that have been left unanswered, each with its contest's moment.
Passed: TypeAlias = set[tuple[int, Slot]]


def choices(ask: Ask) -> Sequence[Any]:
    """Without the empty value that takes an answer back."""
    if isinstance(ask, Number):
        return range(ask.low, ask.high + 1, ask.step)
    assert isinstance(ask, Pick)
    return [it for it in ask.allowed if it is not None and it != ""]


def drawn(ask: Ask, lot: Random, optional: bool = False) -> Any:
    """Each choice is as likely as another. If it is `optional`, no answer is one of them."""
    among = choices(ask)
    at = lot.randrange(len(among) + optional)
    return among[at] if at < len(among) else None


def evenly(offer: Offer, sight: object, lot: Random) -> Any:
    values = {name: drawn(ask, lot, offer.optional) for name, ask in offer.asks.items()}
    return None if None in values.values() else offer.filled(**values)


EVENLY = say("They pick evenly among what is on offer. Where they may pass, that is one choice.")


class Style(Struct, frozen=True, kw_only=True):
    """A way of playing one game."""

    #: In words, for the host.
    habits: tuple[Phrase, ...] = (EVENLY,)
    #: What a player may see of the contest. `answers` is given nothing else.
    sees: Callable[[Any, PlayerId | None], Any] = lambda contest, player: None
    #: The offer's entry, filled in; or None to pass.
    answers: Callable[[Offer, Any, Random], Play | None] = evenly
    #: What happens next at the table besides answers, such as a dig, given the contest's offers.
    at_the_table: Callable[[Any, Sequence[Offer], Random], Iterable[Play]] = lambda *_: ()


def is_asked(offer: Offer, contest: Contest, passed: Passed) -> bool:
    return offer.due or (offer.optional and (contest.moment, slot_of(offer.entry)) not in passed)


def answer(offer: Offer, contest: Contest, style: Style, lot: Random, passed: Passed) -> Any:
    if (entry := style.answers(offer, style.sees(contest, offer.player), lot)) is None:
        passed.add((contest.moment, slot_of(offer.entry)))
    return entry


def next_plays(
    now: Callable[[], Contest], purse: Purse, style: Style, lot: Random, passed: Passed
) -> Iterator[Play]:
    """All that follows from one look at the offers. None, if only the host can go on.

    Listing the offers costs more than playing one. So the later entries are made from the same
    list, and an earlier one may have shut them out, as by spending a budget.
    """
    contest = now()
    offered = list(contest.offers(purse))
    asked = [it for it in offered if is_asked(it, contest, passed)]

    def answered(offers: Iterable[Offer]) -> Iterator[Play]:
        return filter(None, (answer(it, now(), style, lot, passed) for it in offers))

    def turns() -> Iterator[Iterable[Play]]:
        yield answered(it for it in asked if is_personal(it.entry))
        yield style.at_the_table(contest, offered, lot)
        rest = [it for it in asked if not is_personal(it.entry) and _can_be_drawn(it)]
        yield answered(it for it in rest if it.optional)
        if due := [it for it in rest if it.due]:
            alike = [it for it in due if type(it.entry) is type(due[0].entry)]
            yield answered(alike if isinstance(due[0].entry, Answer) else [lot.choice(alike)])

    for plays in map(iter, turns()):
        if first := next(plays, None):
            yield first
            yield from plays
            return


def _can_be_drawn(offer: Offer) -> bool:
    return not any(isinstance(ask, Written) for ask in offer.asks.values())
