"""Who wrote each player's bid or card in the open dig or round: their phone, or the dealer."""

import zlib
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from ..contest.entries import is_personal
from ..entry import Entry, Slot, slot_of
from ..words import PlayerId
from .records import Record, Undo
from .replay import Line
from .session import Session


class Slip(NamedTuple):
    id: str
    entry: Entry
    by_phone: bool


def slips(session: Session) -> dict[Slot, Slip]:
    """The last word in each slot. One that a correction changed is the dealer's."""
    found: dict[Slot, Slip] = {}
    for line in open_lines(session):
        if is_personal(line.entry):
            record = session.record_of(line.id)
            by_phone = record is not None and record.by is not None and record.entry == line.entry
            found.setdefault(slot_of(line.entry), Slip(line.id, line.entry, by_phone))
    return found


def paper_mark(session: Session, player: PlayerId) -> int:
    """Differs after the dealer has written for this player. Unlike a revision, it tells no more."""
    theirs = [slip for (_, whose), slip in slips(session).items() if whose == player]
    return zlib.crc32(repr([slip for slip in theirs if not slip.by_phone]).encode())


def overruled(session: Session, player: PlayerId) -> list[type[Entry]]:
    """The kinds of which this player's phone sent one for this moment that no longer stands."""
    opener, moment = session.lines[-len(open_lines(session)) - 1], session.show.moment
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
    standing = {slot: slip.entry for slot, slip in slips(session).items()}
    return [slot[0] for slot, entry in sent.items() if standing.get(slot) != entry]


def set_aside(session: Session, opener: Line) -> list[Record]:
    """What phones had sent for the moment that this line begins, when its entry was last undone."""
    undo = session.undos.get(opener.after.moment)
    undone = session.record_of(undo.target) if undo else None
    if undo is None or undone is None or undone.id == opener.id:
        return []
    if replace(undone.entry, edition=opener.entry.edition) != opener.entry:
        return []
    return [session.records[session.positions[id]] for id in undo.along]


def open_lines(session: Session) -> list[Line]:
    """Latest first."""
    if session.show.contest is None:
        return []
    moment = session.show.moment
    return list(takewhile(lambda line: line.before.moment == moment, reversed(session.lines)))
