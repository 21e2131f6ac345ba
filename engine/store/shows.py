"""One session's rows: its cover, and its records, each bound to its place by a checksum."""

import operator
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..fields import TITLE
from ..log.formats import NewerVersion, require_known
from ..log.identity import fingerprint, gist
from ..log.records import Record, record_type
from ..log.session import Cover
from ..words import Phrase, Refusal, quoted, refuse, say, say_n
from . import rows
from .disk import snapshot
from .samples import SAMPLE_IDS

#: Ends the title of a cover that had to be pieced together.
_DOUBTED = " (?)"
_NO_DATE = "2000-01-01T12:00:00+00:00"
_NO_CUES = "{}"


class Damaged(Refusal):
    """A session's records are not as they were stored."""


class Head(NamedTuple):
    """A row of `sessions`."""

    cover: Cover
    revision: int
    binned: bool = False
    #: False if the row is damaged or lost, and this stands in for it.
    is_whole: bool = True


class Imported(NamedTuple):
    cover: Cover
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
                title=self.cover.title,
            )
        return (
            None if self.is_new else say("It is already there, as {title}.", title=self.cover.title)
        )


# Covers


def find_head(connection: sqlite3.Connection, id: str) -> Head | None:
    row = connection.execute("SELECT * FROM sessions WHERE id = ?", [id]).fetchone()
    return head_of(connection, row) if row else None


def read_head(connection: sqlite3.Connection, id: str) -> Head:
    if (head := find_head(connection, id)) is None:
        raise refuse("There is no session with the id {id}.", id=quoted(id))
    return head


def heads(connection: sqlite3.Connection) -> list[Head]:
    found = connection.execute("SELECT * FROM sessions ORDER BY rowid").fetchall()
    return [head_of(connection, row) for row in found]


def head_of(connection: sqlite3.Connection, row: rows.Row) -> Head:
    id, title, created, note, sample, revision, binned, _ = row
    if rows.is_whole("sessions", row) and _is_date(created):
        return Head(Cover(id, title, created, note, bool(sample)), revision, bool(binned))
    return stand_in(connection, str(id), title, created, note)


def stand_in(
    connection: sqlite3.Connection, id: str, title: Any = "", created: Any = "", note: Any = ""
) -> Head:
    """A cover from what is legible of it, and from the records."""
    bodies = whole_bodies(connection, id)
    begun = [record.at for record in decoded([bodies.get(1, b"")])]
    title = (_legible(title).strip() or id)[: TITLE.length - len(_DOUBTED)] + _DOUBTED
    day = next(filter(_is_date, [created, *begun, _NO_DATE]))
    cover = Cover(id, title, day, _legible(note), sample=id in SAMPLE_IDS)
    return Head(cover, max(bodies, default=0), is_whole=False)


def is_doubted(cover: Cover) -> bool:
    return cover.title.endswith(_DOUBTED)


def write_head(connection: sqlite3.Connection, head: Head) -> None:
    cover = head.cover
    values = cover.id, cover.title, cover.created, cover.note, int(cover.sample)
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


def _legible(text: Any) -> str:
    return "".join(filter(str.isprintable, text)) if isinstance(text, str) else ""


# Records


def read_records(connection: sqlite3.Connection, id: str, after: int = 0) -> list[Record]:
    """All of them from a position on, or a refusal."""
    with snapshot(connection):
        head = read_head(connection, id)
        query = "SELECT * FROM records WHERE session = ? AND position > ? ORDER BY position"
        found = connection.execute(query, (id, after)).fetchall()
    bodies = []
    for position, (_, stored_at, body, checksum) in enumerate(found, after + 1):
        if stored_at != position or checksum != rows.checksum("records", id, position, body):
            break
        bodies.append(body)
    records = decoded(bodies)
    require_readable(bodies[len(records) :], head.cover)
    if not len(records) == len(found) == head.revision - after:
        raise Damaged(
            say(
                "{title} is damaged at entry {number}. Restore it from a backup.",
                title=quoted(head.cover.title),
                number=min(after + len(records), head.revision) + 1,
            )
        )
    return records


def is_intact(connection: sqlite3.Connection, head: Head) -> bool:
    """As `read_records` would find, at a fraction of its cost."""
    query = "SELECT * FROM records WHERE session = ? ORDER BY position"
    found = connection.execute(query, [head.cover.id]).fetchall()
    return len(found) == head.revision and all(
        row[1] == position and rows.is_whole("records", row)
        for position, row in enumerate(found, 1)
    )


def whole_bodies(connection: sqlite3.Connection, id: str) -> dict[int, bytes]:
    """By position, with gaps where there is damage."""
    return {at: body for _, at, body in rows.select(connection, "records", "session = ?", id)}


def decoded(bodies: Iterable[bytes]) -> list[Record]:
    """Up to the first that is no record."""
    records, decode = [], msgspec.json.Decoder(record_type()).decode
    with suppress(msgspec.DecodeError, UnicodeDecodeError):
        for body in bodies:
            records.append(decode(body))
    return records


def require_readable(bodies: Iterable[bytes], cover: Cover) -> None:
    """Of whole records that `decoded` stopped at: refuse those of a newer version as such."""
    for body in bodies:
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            require_known(msgspec.json.decode(body), cover.title)


def write_bodies(
    connection: sqlite3.Connection, head: Head, bodies: Iterable[bytes], after: int = 0
) -> None:
    """The head, and the records that bring the session from `after` to its revision."""
    write_head(connection, head)
    connection.executemany(
        "INSERT OR REPLACE INTO records VALUES (?, ?, ?, ?)",
        (
            rows.sealed("records", head.cover.id, position, body)
            for position, body in enumerate(bodies, after + 1)
        ),
    )


def insert(connection: sqlite3.Connection, cover: Cover, records: list[Record]) -> None:
    if find_head(connection, cover.id):
        raise sqlite3.IntegrityError(f"session {cover.id} is stored already")
    write_bodies(connection, Head(cover, len(records)), map(msgspec.json.encode, records))
    rows.put(connection, "cues", cover.id, _NO_CUES)


def shelve(connection: sqlite3.Connection, cover: Cover, records: list[Record]) -> Imported:
    """Store a session, or its later records if it is there already. None is ever replaced.

    One that has gone another way is stored beside the first.
    """
    while head := find_head(connection, cover.id):
        if (later := _beyond_the_stored(connection, cover.id, records)) is not None:
            if later:
                longer = head._replace(revision=head.revision + len(later))
                write_bodies(connection, longer, map(msgspec.json.encode, later), head.revision)
            return Imported(head.cover, is_new=False, added=len(later))
        cover = replace(cover, id=fingerprint(records, cover.id))
    insert(connection, cover, records)
    return Imported(cover, is_new=True)


def _beyond_the_stored(
    connection: sqlite3.Connection, id: str, records: list[Record]
) -> list[Record] | None:
    """None unless one of the two logs begins with the other."""
    try:
        stored = read_records(connection, id)
    except (Damaged, NewerVersion):
        return None
    shared, later = records[: len(stored)], records[len(stored) :]
    if gist(stored[: len(shared)]) != gist(shared):
        return None
    # The later records name the earlier by id, and replay under their editions.
    marks = ([(it.id, it.by, it.entry.edition) for it in log] for log in (stored, shared))
    return later if not later or operator.eq(*marks) else None
