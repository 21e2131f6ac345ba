"""The search for the smallest change to one wager that ends a match otherwise."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from ..base.entry import slot_of
from ..base.fields import Number
from ..base.words import Phrase, Who, say
from ..games import game_of
from ..games.contest.entries import Wager
from ..log.replay import AppliedEntry
from ..log.session import Session
from ..show.offers import offers
from ..show.result import Result
from .what_if import ending, match_entries, replayed


class DecisiveChange(NamedTuple):
    """One bid or stake, and the value for it that gives another ending."""

    #: The id of the wager's entry.
    id: str
    wager: Wager
    #: The number of its dig or round in the match, and what that is called.
    step: int
    label: Phrase
    amount: int
    ending: Phrase
    finished: bool

    def describe(self) -> Phrase:
        return say(
            "{step}: had {who} said {new} instead of {old}. {ending}.",
            step=self.label,
            who=Who(self.wager.player),
            new=self.amount,
            old=self.wager.amount or 0,
            ending=self.ending,
        )


class SearchProgress(NamedTuple):
    """How far a search has got. Every change smaller than `size` has been tried."""

    size: int
    #: How many wagers have been changed by that much, and how many are to be.
    done: int
    wagers: int


def has_wagers(session: Session, index: int) -> bool:
    return bool(_final_wagers(match_entries(session, index)))


def smallest_changes(
    session: Session, index: int, goes_on: Callable[[SearchProgress], bool] = lambda progress: True
) -> tuple[list[DecisiveChange], SearchProgress | None]:
    """Every smallest change of one wager that gives other winners or candidates.

    The second value is where `goes_on` stopped the search, if it did.
    There is none in a match that is unfinished, or whose result was overruled.
    """
    real, entries = session.show.episodes[index].result, match_entries(session, index)
    wagers = _final_wagers(entries) if real.finished and not real.overruled else []
    limit_at = cache(lambda at: _limit(entries[at]))
    found: list[DecisiveChange] = []
    for size in count(1):
        unspent = []
        for done, (at, was) in enumerate(wagers):
            if not goes_on(progress := SearchProgress(size, done, len(wagers))):
                return found, progress
            limit = limit_at(at)
            if amounts := [n for n in (was - size, was + size) if limit.low <= n <= limit.high]:
                unspent.append((at, was))
                found += filter(None, (_tried(real, entries, at, amount) for amount in amounts))
        if found or not (wagers := unspent):
            break
    return found, None


def _tried(
    real: Result, entries: Sequence[AppliedEntry], at: int, amount: int
) -> DecisiveChange | None:
    match, applied, wager = real.contest, entries[at], entries[at].entry
    assert isinstance(wager, Wager)
    step = len(applied.before.require_contest().steps)
    if step == len(match.steps):  # It was never settled.
        return None
    if outcome := game_of(match).outcome_if(match, step, wager.player, amount):
        supposed = replace(real, outcome=outcome)
    else:
        real, supposed, *_ = replayed(entries[at:], replace(wager, amount=amount))
    if not _ends_otherwise(real, supposed):
        return None
    label = match.steps[step].label
    return DecisiveChange(
        applied.id, wager, step + 1, label, amount, ending(supposed), supposed.finished
    )


def _ends_otherwise(real: Result, supposed: Result) -> bool:
    """An unfinished match has no candidates, and only some games know its winners."""
    if set(real.winners) != set(supposed.winners):
        return True
    return supposed.finished and set(real.candidates) != set(supposed.candidates)


def _final_wagers(entries: Sequence[AppliedEntry]) -> list[tuple[int, int]]:
    """The index and the amount of each player's final wager in each step."""
    last = {
        (applied.before.moment, applied.entry.player): (at, applied.entry.amount)
        for at, applied in enumerate(entries)
        if isinstance(applied.entry, Wager) and applied.entry.pivotal
    }
    return sorted((at, amount) for at, amount in last.values() if amount is not None)


def _limit(applied: AppliedEntry) -> Number:
    # An entry may have picked the team that digs, so what is on offer after it is what counts.
    offer = offers(applied.after).find(*slot_of(applied.entry))
    offer = offer or offers(applied.before).covering(applied.entry)
    assert offer is not None
    return offer.bounds("amount")
