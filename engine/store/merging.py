"""What is left of a session in some file or in memory, and the one way to bring it back."""

import sqlite3
from collections.abc import Iterator
from itertools import count, takewhile
from typing import NamedTuple

import msgspec
from msgspec import Struct

from ..log.session import Session
from . import rows, shows
from .shows import Head


class Returned(Struct, frozen=True):
    """What came of bringing a session back."""

    id: str
    title: str
    #: How many records came back, counted from the first, and how many it should have.
    kept: int
    revision: int
    binned: bool = False

    @property
    def is_whole(self) -> bool:
        return self.kept >= self.revision


class Remains(NamedTuple):
    head: Head
    #: The records that are whole, by position.
    bodies: dict[int, bytes]
    cues: str | None = None

    @classmethod
    def of(cls, connection: sqlite3.Connection, head: Head) -> "Remains":
        cues = rows.select(connection, "cues", "session = ?", head.cover.id)
        bodies = shows.whole_bodies(connection, head.cover.id)
        return cls(head, bodies, cues[0][1] if cues else None)

    @classmethod
    def in_memory(cls, session: Session) -> "Remains":
        bodies = map(msgspec.json.encode, session.records)
        return cls(Head(session.cover, session.revision), dict(enumerate(bodies, 1)))

    @property
    def run(self) -> list[bytes]:
        """The records up to the first gap. What follows a gap cannot be replayed."""
        return [self.bodies[at] for at in takewhile(self.bodies.__contains__, count(1))]

    @property
    def is_whole(self) -> bool:
        return len(self.run) >= self.head.revision

    def agrees_with(self, other: "Remains") -> bool:
        """An upgraded record is the same as its copy in memory, though not byte for byte."""
        pairs = ((self.bodies[at], other.bodies[at]) for at in self.bodies.keys() & other.bodies)
        return all(a == b or shows.decoded([a]) == shows.decoded([b]) for a, b in pairs)

    def filled_from(self, other: "Remains") -> "Remains":
        is_doubted = shows.is_doubted(self.head.cover) and other.head.is_whole
        head = self.head._replace(
            cover=(other if is_doubted else self).head.cover,
            revision=max(self.head.revision, other.head.revision),
        )
        return Remains(head, other.bodies | self.bodies, self.cues)


def all_remains(connection: sqlite3.Connection) -> Iterator[Remains]:
    """One at a time, those whose cover is lost included."""
    query = "SELECT DISTINCT session FROM records WHERE session NOT IN (SELECT id FROM sessions)"
    orphans = [
        shows.stand_in(connection, str(id)) for (id,) in connection.execute(query).fetchall()
    ]
    for head in (*shows.heads(connection), *(head for head in orphans if head.revision)):
        yield Remains.of(connection, head)


def bring_back(connection: sqlite3.Connection, found: Remains) -> Returned | None:
    """Add what the store lacks of it, and overwrite no whole record. None if it lacks nothing."""
    if (head := shows.find_head(connection, found.head.cover.id)) is None:
        return _store(connection, found) if found.run or found.is_whole else _outcome(found)
    here = Remains.of(connection, head)
    if not here.agrees_with(found):
        return _copy(connection, found)
    both = here.filled_from(found)
    if not shows.is_intact(connection, head):
        return _store(connection, both) if both.is_whole else _copy(connection, both)
    if len(both.run) > head.revision:  # The cues go with the latest record.
        return _store(connection, both._replace(cues=found.cues))
    if both.head.cover != head.cover or not head.is_whole:
        return _store(connection, both)
    return None if both.is_whole else _outcome(both)


def _store(connection: sqlite3.Connection, remains: Remains) -> Returned:
    id, run = remains.head.cover.id, remains.run
    connection.execute("DELETE FROM records WHERE session = ?", [id])
    shows.write_bodies(connection, remains.head._replace(revision=len(run)), run)
    _store_cues(connection, id, remains)
    return _outcome(remains)


def _copy(connection: sqlite3.Connection, remains: Remains) -> Returned | None:
    """Beside the stored one, which went another way or has records beyond a gap."""
    if records := shows.decoded(remains.run):
        cover, is_new, added = shows.shelve(connection, remains.head.cover, records)
        if is_new or added:
            shows.set_binned(connection, cover.id, remains.head.binned)
            _store_cues(connection, cover.id, remains)
        elif remains.is_whole:
            return None
    return _outcome(remains)


def _store_cues(connection: sqlite3.Connection, id: str, remains: Remains) -> None:
    if remains.cues is not None and remains.is_whole:
        rows.put(connection, "cues", id, remains.cues)
    else:  # The store then keeps the stage covered.
        connection.execute("DELETE FROM cues WHERE session = ?", [id])


def _outcome(remains: Remains) -> Returned:
    cover, revision, binned, _ = remains.head
    return Returned(cover.id, cover.title, len(remains.run), revision, binned)
