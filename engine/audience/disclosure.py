"""A show so far as the room knows it. The recap, the chat text and the stage's charts read this."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from msgspec.structs import replace

from ..base.words import Phrase, say
from ..log.replay import AppliedEntry
from ..log.session import Session
from ..show.entries import DealersWords, Gift
from ..show.purses import RevealGifts
from ..show.state import Show
from .cues import Cues
from .ending import PartialEnding


class Disclosure(NamedTuple):
    #: A session made by `disclosed` has applied entries and their times, but no records.
    session: Session
    #: False while the standings are hidden: no score or balance may be told.
    standings: bool = True
    #: For the host: what is left out.
    withheld: Sequence[Phrase] = ()


class _PublicSession(Session):
    def __init__(self, whole: Session, entries: Sequence[AppliedEntry]) -> None:
        super().__init__(whole.info)
        self.applied, self._time_of = list(_as_seen(entries)), whole.time_of

    def time_of(self, id: str) -> datetime | None:
        return self._time_of(id)


def disclosed(session: Session, cues: Cues) -> Disclosure:
    entries, withheld = session.applied, []
    if ending := PartialEnding.of(session.show, cues):
        entries = entries[: ending.last_entry(session)]
        withheld.append(say("The ending is left out, until the room has been shown all of it."))
    if session.show.ledger.secrets:
        withheld.append(say("Private gifts are left out."))
    if not cues.standings:
        withheld.append(say("Scores and garnets are left out, while the standings are hidden."))
    return Disclosure(_PublicSession(session, entries), cues.standings, withheld)


def _as_seen(entries: Sequence[AppliedEntry]) -> Iterator[AppliedEntry]:
    """Without the dealer's words and unrevealed gifts, and with the room's own ledger."""
    reveals = (at for at, it in enumerate(entries) if isinstance(it.entry, RevealGifts))
    revealed, before = max(reveals, default=0), Show()
    for at, applied in enumerate(entries):
        entry, after = applied.entry, applied.after
        after = after.as_seen if at >= revealed else after.seen_with(after.ledger)
        if isinstance(entry, DealersWords):
            continue
        if isinstance(entry, Gift) and entry.private:
            if at >= revealed:
                continue
            entry, after = _revealed(entry, after)
        yield AppliedEntry(applied.id, entry, before, after)
        before = after


def _revealed(gift: Gift, after: Show) -> tuple[Gift, Show]:
    """A revealed gift loses its note, which was for the dealer alone."""
    moved = tuple(replace(it, reason=Gift.title) for it in after.ledger.moved)
    return replace(gift, note=""), replace(after, ledger=replace(after.ledger, moved=moved))
