"""What Undo takes back, when the dealer and the phones write to one log."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..contest.entries import is_in_turn
from ..show.offers import offers
from ..show.referee import apply
from ..show.state import Show
from ..words import Refusal
from .records import Record
from .replay import Line


def latest_of_the_dealer(done: Sequence[Record]) -> int | None:
    """Its index. A move in turn counts as the dealer's, whoever sent it."""
    for at in reversed(range(len(done))):
        if done[at].by is None or is_in_turn(done[at].entry):
            return at
    return None


def stranded(lines: Iterable[Line], show: Show) -> set[str]:
    """The ids of those lines from phones that could not have been sent from this state on."""
    ids = set()
    for line in lines:
        with suppress(Refusal):
            if show.moment == line.before.moment and offers(show).covering(line.entry):
                show = apply(show, line.entry)
                continue
        ids.add(line.id)
    return ids
