"""Bringing shows back from their copies: plain files, backups and damaged databases."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from . import disk, faults, rows, schema, shows
from .rows import Rows


class Source(NamedTuple):
    """The whole rows of a database, in today's format."""

    #: By the id of their show, or `rows.DESK`.
    rows: dict[str, Rows]
    write: int
    is_whole: bool


def read_database(path: Path) -> Source:
    """As much as SQLite will give of it. Of one from a newer version, nothing."""
    with closing(disk.connect(":memory:")) as copy:
        copy.execute("BEGIN")
        is_whole = False
        with suppress(*faults.ERRORS), disk.existing(path) as source:
            source.execute("PRAGMA writable_schema = 1")  # Or it refuses a file that is cut short.
            is_whole = _copy_rows(source, copy)
        schema.migrate(copy)
        found: dict[str, Rows] = defaultdict(dict)
        for table in rows.KEPT:
            for row in copy.execute(f"SELECT * FROM {table}"):
                if rows.is_whole(table, row):
                    found[rows.owner(table, row)] |= rows.keyed([(table, row[:-1])])
                else:
                    is_whole = False
        return Source(dict(found), rows.write_count(copy), is_whole)


def _copy_rows(source: sqlite3.Connection, copy: sqlite3.Connection) -> bool:
    """Whether all could be read."""

    def copied(table: str, where: str = "1", *values: str) -> bool:
        with suppress(*faults.ERRORS):
            for row in source.execute(f"SELECT * FROM {table} WHERE {where}", values):
                copy.execute(
                    f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(row))})", row
                )
            return True
        return False

    if (version := schema.version_of(source)) > len(schema.MIGRATIONS):
        return False
    # The number itself may be what is damaged.
    formats = version, *range(1, len(schema.MIGRATIONS) + 1)
    fitting = (it for it in formats if schema.has_tables_of(source, it))
    schema.build(copy, next(fitting, max(version, 0)))
    failed = [table for table in schema.columns(copy) if not copied(table)]
    if "records" in failed:  # So that a bad page costs only the shows that are on it.
        for (id,) in copy.execute("SELECT id FROM sessions").fetchall():
            copied("records", "session = ?", id)
    return version > 0 and not failed


class Returned(Struct, frozen=True):
    """What came of bringing a show back."""

    id: str
    title: str
    #: How many records came back, counted from the first, and how many it should have.
    kept: int
    revision: int
    binned: bool = False
    #: It went another way than the stored show, and is stored beside it.
    is_copy: bool = False

    @property
    def is_whole(self) -> bool:
        return self.kept >= self.revision


class Merged:
    """One show, or the desk's own rows, as the union of its copies."""

    def __init__(self, id: str) -> None:
        self.id = id
        self._rows: Rows = {}
        self._revision = 0
        #: The copies whose records differ from these.
        self._other: Merged | None = None

    @property
    def is_whole(self) -> bool:
        has_cover = self.id == rows.DESK or self._head() is not None
        return has_cover and len(_run(self.id, self._rows)) >= self._revision

    def add(self, copy: Rows, is_newer: bool = False) -> None:
        """A row that an earlier copy gave stays, unless this one is newer or has more records."""
        shared = (key for key in copy.keys() & self._rows.keys() if key[0] == "records")
        if not all(shows.are_same(copy[key][-1], self._rows[key][-1]) for key in shared):
            self._other = self._other or Merged(self.id)
            self._other.add(copy)
            return
        head = shows.head_of(copy.get(("sessions", self.id)))
        extent = max([head.revision if head else 0, *(k[2] for k in copy if k[0] == "records")])
        self._rows = self._rows | copy if is_newer or extent > self._revision else copy | self._rows
        self._revision = max(self._revision, extent)

    def store(self, connection: sqlite3.Connection) -> Iterator[Returned]:
        """Add what the database lacks. No stored record is overwritten."""
        here = rows.owned_by(connection, self.id)
        if self.id != rows.DESK:
            run = _run(self.id, self._rows)
            head = self._head() or shows.stand_in(self.id, run)
            stored = len(_run(self.id, here))
            if len(run) > stored or len(run) < self._revision or not here:
                yield Returned(self.id, head.cover.title, len(run), self._revision, head.binned)
            if self._revision and not run:
                return
            head = head._replace(revision=len(run))
            if head != shows.head_of(here.get(("sessions", self.id))):
                shows.write_bodies(connection, head, run[stored:], stored)
        for key, row in self._rows.items():
            if key[0] not in ("sessions", "records") and here.get(key) != row:
                rows.put(connection, key[0], *row)
        yield from self._store_others(connection)

    def _store_others(self, connection: sqlite3.Connection) -> Iterator[Returned]:
        other = self._other
        while other and (head := other._head() or self._head()) and not head.cover.sample:
            records = shows.decoded(_run(self.id, other._rows))
            cover, is_new, added = shows.shelve(connection, head.cover, records)
            if is_new or added:
                if cues := other._rows.get(("cues", self.id)):
                    rows.put(connection, "cues", cover.id, cues[1])
                yield Returned(cover.id, cover.title, len(records), other._revision, is_copy=True)
            other = other._other

    def _head(self) -> shows.Head | None:
        return shows.head_of(self._rows.get(("sessions", self.id)))


def merge_in(
    connection: sqlite3.Connection, id: str, copy: Rows, is_newer: bool = False
) -> list[Returned]:
    merged = Merged(id)
    merged.add(rows.owned_by(connection, id))
    merged.add(copy, is_newer)
    return list(merged.store(connection))


def _run(id: str, copy: Rows) -> list[bytes]:
    """The records up to the first gap. What follows a gap cannot be replayed."""
    keys = takewhile(copy.__contains__, (("records", id, position) for position in count(1)))
    return [copy[key][-1] for key in keys]
