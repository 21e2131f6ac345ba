"""When each player left, and with what."""

from collections.abc import Iterator

from msgspec import Struct

from ..base.words import Phrase, PlayerId, say
from ..show.state import Show
from .replay import AppliedEntry
from .session import Session


class Departure(Struct, frozen=True):
    player: PlayerId
    #: The show just before they left, while they still had their purse.
    before: Show

    @property
    def garnets(self) -> int:
        return self.before.ledger.held(self.player)

    @property
    def when(self) -> Phrase:
        show = self.before
        if show.episode:
            return say("in episode {number}", number=show.episode.number)
        if show.in_final:
            return say("in the final")
        if show.past:
            return say("after episode {number}", number=show.past[-1].number)
        return say("before episode {number}", number=show.episode_number)


def departures_in(applied: AppliedEntry) -> Iterator[Departure]:
    if applied.after.out is not applied.before.out:
        left = applied.after.out - applied.before.out
        yield from (Departure(p, applied.before) for p in applied.before.names if p in left)


def departures(session: Session) -> dict[PlayerId, Departure]:
    """The latest departure of each who is out now."""
    latest = {it.player: it for applied in session.applied for it in departures_in(applied)}
    return {player: it for player, it in latest.items() if player in session.show.out}
