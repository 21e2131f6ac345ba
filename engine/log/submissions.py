"""Who wrote each player's bid or card in the open dig or round: their phone, or the dealer."""

import zlib
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from ..base.entry import Entry, Slot, slot_of
from ..base.words import PlayerId
from ..games.contest.entries import is_personal
from .records import Record, Undo
from .replay import AppliedEntry
from .session import Session


class Submission(NamedTuple):
    id: str
    entry: Entry
    by_phone: bool


def submissions(session: Session) -> dict[Slot, Submission]:
    """The latest entry in each slot. One that a correction changed counts as the dealer's."""
    found: dict[Slot, Submission] = {}
    for applied in entries_of_moment(session):
        if is_personal(entry := applied.entry):
            record = session.record_of(applied.id)
            by_phone = record is not None and record.by is not None and record.entry == entry
            found.setdefault(slot_of(entry), Submission(applied.id, entry, by_phone))
    return found


def dealer_checksum(session: Session, player: PlayerId) -> int:
    """Changes when the dealer enters something for this player. A revision would tell more."""
    theirs = (it for (_, whose, _), it in submissions(session).items() if whose == player)
    return zlib.crc32(repr([it for it in theirs if not it.by_phone]).encode())


def overruled(session: Session, player: PlayerId) -> list[type[Entry]]:
    """The kinds of entry that this phone sent in this moment, and that no longer stand."""
    opener, moment = session.applied[-len(entries_of_moment(session)) - 1], session.show.moment
    since = set_aside(session, opener)
    for record in session.records[session.positions.get(opener.id, session.revision) + 1 :]:
        if isinstance(undo := record.entry, Undo) and undo.moment not in ("", moment):
            # The records after the Undo's target were for a later moment.
            since = [
                it for it in since if session.positions[it.id] < session.positions[undo.target]
            ]
        else:
            since.append(record)
    sent = {slot_of(record.entry): record.entry for record in since if record.by == player}
    standing = {slot: submission.entry for slot, submission in submissions(session).items()}
    return [slot[0] for slot, entry in sent.items() if standing.get(slot) != entry]


def set_aside(session: Session, opener: AppliedEntry) -> list[Record]:
    """The phones' records that were undone along with an earlier copy of the entry `opener`."""
    undo = session.undos.get(opener.after.moment)
    undone = session.record_of(undo.target) if undo else None
    if undo is None or undone is None or undone.id == opener.id:
        return []
    if replace(undone.entry, edition=opener.entry.edition) != opener.entry:
        return []
    return [session.records[session.positions[id]] for id in undo.along]


def entries_of_moment(session: Session) -> list[AppliedEntry]:
    """The entries of the open dig or round, latest first."""
    if session.show.contest is None:
        return []
    moment = session.show.moment
    return list(takewhile(lambda it: it.before.moment == moment, reversed(session.applied)))
