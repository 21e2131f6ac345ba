"""Bringing shows back from their copies: plain files, backups and damaged databases."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from . import disk, faults, rows, schema, shows
from .rows import Rows


class Source(NamedTuple):
    """The undamaged rows of a database, in today's format."""

    #: By the id of their show, or `rows.DESK`.
    rows: dict[str, Rows]
    write: int
    is_whole: bool


def read_backup(path: Path) -> Source:
    """Phone keys are left out, since a link that has been replaced must not work again."""
    return read_database(path, [table for table in rows.KEPT if table != "phone_keys"])


def read_database(path: Path, tables: Iterable[str] = rows.KEPT) -> Source:
    """Read as many rows as SQLite will give. A database from a newer version gives none."""
    with closing(disk.connect(":memory:")) as copy:
        copy.execute("BEGIN")
        is_whole = False
        with suppress(*faults.ERRORS), disk.existing(path) as source:
            source.execute("PRAGMA writable_schema = 1")  # Or it refuses a file that is cut short.
            is_whole = _copy_rows(source, copy)
        schema.migrate(copy)
        found: dict[str, Rows] = defaultdict(dict)
        for table in tables:
            for row in copy.execute(f"SELECT * FROM {table}"):
                if rows.is_whole(table, row):
                    found[rows.owner(table, row)] |= rows.keyed([(table, row[:-1])])
                else:
                    is_whole = False
        return Source(dict(found), rows.write_count(copy), is_whole)


def _copy_rows(source: sqlite3.Connection, copy: sqlite3.Connection) -> bool:
    """Returns whether every row could be read."""

    def copied(table: str, where: str = "1", *values: str) -> bool:
        with suppress(*faults.ERRORS):
            for row in source.execute(f"SELECT * FROM {table} WHERE {where}", values):
                marks = ",".join("?" * len(row))
                copy.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)
            return True
        return False

    if (version := schema.version_of(source)) > len(schema.MIGRATIONS):
        return False
    # The version number itself may be damaged, so the tables decide the format.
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
    #: Its records diverge from the stored show's, so it is stored beside that one.
    is_copy: bool = False

    @property
    def is_whole(self) -> bool:
        return self.kept >= self.revision


def merge_in(
    connection: sqlite3.Connection, id: str, copy: Rows, is_newer: bool = False
) -> list[Returned]:
    """Add what a copy of a show, or of the desk's own rows, has and the database lacks.

    No record is overwritten. Other rows are, if the copy is newer or has more records.
    """
    here, returned = rows.owned_by(connection, id), []
    its_head = shows.head_of(copy.get(("sessions", id)))
    records = [key for key in copy if key[0] == "records"]
    if not all(shows.are_same(copy[key][-1], here[key][-1]) for key in records if key in here):
        return _as_second_copy(connection, id, copy, its_head or shows.read_head(connection, id))
    stored = len(shows.unbroken(id, here))
    revision = max([its_head.revision if its_head else 0, *(key[2] for key in records)])
    both = here | copy if is_newer or revision > stored else copy | here
    if id != rows.DESK:
        bodies = shows.unbroken(id, both)
        head = shows.head_of(both.get(("sessions", id))) or shows.stand_in(id, bodies)
        if revision > stored or not here:
            returned.append(Returned(id, head.info.title, len(bodies), revision, head.binned))
        if revision and not bodies:
            return returned
        if head._replace(revision=len(bodies)) != shows.find_head(connection, id):
            shows.append(connection, head._replace(revision=stored), bodies[stored:])
    for key, row in both.items():
        if key[0] not in ("sessions", "records") and here.get(key) != row:
            rows.put(connection, key[0], *row)
    return returned


def _as_second_copy(
    connection: sqlite3.Connection, id: str, copy: Rows, head: shows.Head
) -> list[Returned]:
    records = shows.decoded(shows.unbroken(id, copy))
    own = replace(head.info, sample=False)
    info, is_new, added = shows.insert_or_extend(connection, own, records)
    if not (is_new or added):
        return []
    rows.put(connection, "cues", info.id, copy.get(("cues", id), (id, ""))[1])
    return [Returned(info.id, info.title, len(records), head.revision, is_copy=True)]
