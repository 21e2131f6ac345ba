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
    """The last word in each slot. One that a correction changed is the dealer's."""
    found: dict[Slot, Submission] = {}
    for line in open_lines(session):
        if is_personal(line.entry):
            record = session.record_of(line.id)
            by_phone = record is not None and record.by is not None and record.entry == line.entry
            found.setdefault(slot_of(line.entry), Submission(line.id, line.entry, by_phone))
    return found


def dealer_checksum(session: Session, player: PlayerId) -> int:
    """Differs after the dealer has written for this player. Unlike a revision, it tells no more."""
    theirs = [
        submission for (_, whose), submission in submissions(session).items() if whose == player
    ]
    return zlib.crc32(
        repr([submission for submission in theirs if not submission.by_phone]).encode()
    )


def overruled(session: Session, player: PlayerId) -> list[type[Entry]]:
    """The kinds of which this player's phone sent one for this moment that no longer stands."""
    opener, moment = session.applied[-len(open_lines(session)) - 1], session.show.moment
    since = set_aside(session, opener)
    for record in session.records[session.positions.get(opener.id, session.revision) + 1 :]:
        if isinstance(undo := record.entry, Undo) and undo.moment not in ("", moment):
            # What came after its target was for a later moment.
            since = [
                it for it in since if session.positions[it.id] < session.positions[undo.target]
            ]
        else:
            since.append(record)
    sent = {slot_of(record.entry): record.entry for record in since if record.by == player}
    standing = {slot: submission.entry for slot, submission in submissions(session).items()}
    return [slot[0] for slot, entry in sent.items() if standing.get(slot) != entry]


def set_aside(session: Session, opener: AppliedEntry) -> list[Record]:
    """What phones had sent for the moment that this line begins, when its entry was last undone."""
    undo = session.undos.get(opener.after.moment)
    undone = session.record_of(undo.target) if undo else None
    if undo is None or undone is None or undone.id == opener.id:
        return []
    if replace(undone.entry, edition=opener.entry.edition) != opener.entry:
        return []
    return [session.records[session.positions[id]] for id in undo.along]


def open_lines(session: Session) -> list[AppliedEntry]:
    """Latest first."""
    if session.show.contest is None:
        return []
    moment = session.show.moment
    return list(takewhile(lambda line: line.before.moment == moment, reversed(session.applied)))
