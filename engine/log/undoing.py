"""What Undo takes back, when the dealer and the phones write to one log."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ..base.words import Refusal
from ..games.contest.entries import is_in_turn
from ..show.offers import offers
from ..show.referee import apply
from ..show.state import Show
from .records import Record
from .replay import AppliedEntry


def next_to_undo(done: Sequence[Record], lines: Sequence[AppliedEntry]) -> int | None:
    """The index of the dealer's latest record, however quickly a phone has followed it.

    If that record only began the round, the latest move in turn that a phone has made comes first.
    """
    at = next((at for at in reversed(range(len(done))) if done[at].by is None), None)
    moves = [later for later in range(at or 0, len(done)) if is_in_turn(done[later].entry)]
    if at is None or not moves:
        return max(moves, default=at)
    line = lines[at - len(done)]
    began_the_round = line.id == done[at].id and line.before.moment != line.after.moment
    return moves[-1] if began_the_round else at


def stranded(lines: Iterable[AppliedEntry], show: Show) -> set[str]:
    """The ids of those lines from phones that could not have been sent from this state on."""
    ids = set()
    for line in lines:
        with suppress(Refusal):
            if show.moment == line.before.moment and offers(show).covering(line.entry):
                show = apply(show, line.entry)
                continue
        ids.add(line.id)
    return ids
