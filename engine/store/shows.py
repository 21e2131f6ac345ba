"""One session's rows: its head, and its records, each bound to its place by a checksum."""

import operator
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from itertools import count, takewhile
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..base.words import Phrase, Refusal, quoted, refuse, say, say_n
from ..log.formats import NewerVersion, require_known
from ..log.identity import canonical, fingerprint
from ..log.records import Record, record_type
from ..log.session import SessionInfo, now
from . import rows
from .disk import transaction
from .faults import Unsound
from .samples import SAMPLE_IDS

_NO_CUES = "{}"


class Damaged(Refusal):
    """A record cannot be decoded though its checksum holds: it was damaged in format 1."""


class Head(NamedTuple):
    """A row of `sessions`."""

    info: SessionInfo
    revision: int
    binned: bool = False


class Imported(NamedTuple):
    info: SessionInfo
    #: False if it was there already, whole or in part.
    is_new: bool
    #: How many records it added to the end of the stored session.
    added: int = 0

    @property
    def notice(self) -> Phrase | None:
        """What became of it, unless it was stored as a new session."""
        if self.added:
            return say_n(
                "It continues {title}, with {n} more entry.",
                "It continues {title}, with {n} more entries.",
                self.added,
                title=self.info.title,
            )
        known = say("It is already there, as {title}.", title=self.info.title)
        return None if self.is_new else known


# Heads


def heads(connection: sqlite3.Connection, where: str = "1", *values: Any) -> list[Head]:
    stored = rows.select(connection, "sessions", where, *values)
    if len(found := list(filter(None, map(head_of, stored)))) < len(stored):
        raise Unsound
    return found


def find_head(connection: sqlite3.Connection, id: str) -> Head | None:
    return found[0] if (found := heads(connection, "id = ?", id)) else None


def read_head(connection: sqlite3.Connection, id: str) -> Head:
    if (head := find_head(connection, id)) is None:
        raise refuse("There is no session with the id {id}.", id=quoted(id))
    return head


def head_of(row: rows.Row | None) -> Head | None:
    if row is None or not _is_date(row[2]):
        return None
    id, title, created, note, sample, revision, binned = row
    return Head(SessionInfo(id, title, created, note, bool(sample)), revision, bool(binned))


def stand_in(id: str, bodies: list[bytes]) -> Head:
    """A head for a show whose own is lost from every copy."""
    day = next((record.at for record in decoded(bodies[:1]) if _is_date(record.at)), now())
    return Head(SessionInfo(id, f"{id} (?)", day, sample=id in SAMPLE_IDS), len(bodies))


def ids(connection: sqlite3.Connection) -> list[str]:
    return [head.info.id for head in heads(connection)]


def delete(connection: sqlite3.Connection, id: str) -> None:
    """Its id is kept, so that no backup brings it back unasked."""
    connection.execute("DELETE FROM sessions WHERE id = ?", [id])
    rows.put(connection, "deleted", id)


def deleted(connection: sqlite3.Connection) -> set[str]:
    """The ids of the deleted shows, but for those that have been stored again since."""
    found = rows.select(connection, "deleted", "id NOT IN (SELECT id FROM sessions)")
    return {id for (id,) in found}


def write_head(connection: sqlite3.Connection, head: Head) -> None:
    info = head.info
    values = info.id, info.title, info.created, info.note, int(info.sample)
    connection.execute(
        """INSERT INTO sessions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT (id) DO UPDATE
        SET (title, created, note, sample, revision, binned, checksum)
        = (?2, ?3, ?4, ?5, ?6, ?7, ?8)""",
        rows.sealed("sessions", *values, head.revision, int(head.binned)),
    )


def set_binned(connection: sqlite3.Connection, id: str, binned: bool) -> None:
    if (head := find_head(connection, id)) and head.binned != binned:
        write_head(connection, head._replace(binned=binned))


@lru_cache(maxsize=4096)
def _is_date(created: Any) -> bool:
    with suppress(TypeError, ValueError, OverflowError, OSError):
        return bool(datetime.fromisoformat(created).astimezone())
    return False


# Records


def read_bodies(connection: sqlite3.Connection, id: str, after: int = 0) -> list[bytes]:
    with transaction(connection):
        revision = read_head(connection, id).revision
        where = "session = ? AND position > ? ORDER BY position"
        found = rows.select(connection, "records", where, id, after)
    if [position for _, position, _ in found] != list(range(after + 1, revision + 1)):
        raise Unsound
    return [body for _, _, body in found]


def read_records(connection: sqlite3.Connection, id: str, after: int = 0) -> list[Record]:
    bodies = read_bodies(connection, id, after)
    if len(records := decoded(bodies)) < len(bodies):
        title = read_head(connection, id).info.title
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            require_known(msgspec.json.decode(bodies[len(records)]), title)
        number = after + len(records) + 1
        raise Damaged(
            say("{title} is damaged at entry {number}.", title=quoted(title), number=number)
        )
    return records


def checked_rows(connection: sqlite3.Connection, id: str) -> rows.Rows:
    """All that is kept of a show, or of the desk."""
    with transaction(connection):
        found = rows.owned_by(connection, id)
    if found and not is_complete(id, found):
        raise Unsound
    return found


def unbroken(id: str, copy: rows.Rows) -> list[bytes]:
    """The records up to the first gap. What follows a gap cannot be replayed."""
    keys = takewhile(copy.__contains__, (("records", id, position) for position in count(1)))
    return [copy[key][-1] for key in keys]


def is_complete(id: str, copy: rows.Rows) -> bool:
    """Whether a copy has a head, and as many records as that says."""
    if (head := head_of(copy.get(("sessions", id)))) is None:
        return id == rows.DESK
    return head.revision == sum(key[0] == "records" for key in copy) == len(unbroken(id, copy))


def are_same(body: bytes, other: bytes) -> bool:
    """A record that was upgraded in a database is not byte for byte as one that was imported."""
    return body == other or decoded([body]) == decoded([other]) != []


def decoded(bodies: Iterable[bytes]) -> list[Record]:
    """The records up to the first that cannot be decoded."""
    records, decode = [], msgspec.json.Decoder(record_type()).decode
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        for body in bodies:
            records.append(decode(body))
    return records


def append(connection: sqlite3.Connection, head: Head, bodies: Iterable[bytes]) -> None:
    """Add records after the head's last, and store the head with its new revision."""
    numbered = enumerate(bodies, head.revision + 1)
    sealed = [rows.sealed("records", head.info.id, position, body) for position, body in numbered]
    write_head(connection, head._replace(revision=head.revision + len(sealed)))
    connection.executemany("INSERT INTO records VALUES (?, ?, ?, ?)", sealed)


def insert(connection: sqlite3.Connection, info: SessionInfo, records: list[Record]) -> None:
    if find_head(connection, info.id):
        raise sqlite3.IntegrityError(f"session {info.id} is stored already")
    append(connection, Head(info, 0), map(msgspec.json.encode, records))
    rows.put(connection, "cues", info.id, _NO_CUES)


def insert_or_extend(
    connection: sqlite3.Connection, info: SessionInfo, records: list[Record]
) -> Imported:
    """Store a session, or its later records if it is there already. None is ever replaced.

    A session whose records diverge from the stored one's is stored beside it.
    """
    while head := find_head(connection, info.id):
        if (later := _beyond_the_stored(connection, info.id, records)) is not None:
            if later:
                append(connection, head, map(msgspec.json.encode, later))
            return Imported(head.info, is_new=False, added=len(later))
        info = replace(info, id=fingerprint(records, info.id))
    insert(connection, info, records)
    return Imported(info, is_new=True)


def _beyond_the_stored(
    connection: sqlite3.Connection, id: str, records: list[Record]
) -> list[Record] | None:
    """The records that the stored session lacks. None unless one log begins with the other."""
    try:
        stored = read_records(connection, id)
    except (Damaged, NewerVersion):
        return None
    shared, later = records[: len(stored)], records[len(stored) :]
    if canonical(stored[: len(shared)]) != canonical(shared):
        return None
    # The later records name the earlier by id, and replay under their editions.
    marks = ([(it.id, it.by, it.entry.edition) for it in log] for log in (stored, shared))
    return later if not later or operator.eq(*marks) else None
