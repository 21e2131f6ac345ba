"""The database as files: opening, checking and copying them."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from . import faults, rows, schema

FILE_NAME = "desk.sqlite3"
#: The endings of the database, its write-ahead log and the log's index.
ENDINGS = ("", "-wal", "-shm")
STAMP = "%Y%m%d-%H%M%S-%f"
SECONDS_FOR_A_LOCK = 2
#: Whoever has the turn may be checking or copying a large database.
_SECONDS_FOR_A_TURN = 6


def stamp() -> str:
    """The UTC time for a file's name, which then sorts by age."""
    return datetime.now(UTC).strftime(STAMP)


def connect(path: Path | str, wait: float = SECONDS_FOR_A_LOCK) -> sqlite3.Connection:
    """By its path, since SQLite refuses the URI of a network share."""
    connection = sqlite3.connect(path, wait, isolation_level=None, check_same_thread=False)
    connection.text_factory = rows.as_text
    return connection


def existing(path: Path, wait: float = SECONDS_FOR_A_LOCK) -> "closing[sqlite3.Connection]":
    """SQLite would make an empty file where there is none."""
    if not path.is_file():
        raise faults.Unsound
    return closing(connect(path, wait))


@contextmanager
def snapshot(connection: sqlite3.Connection) -> Iterator[None]:
    """Several reads that see one state, whatever another process writes meanwhile."""
    if connection.in_transaction:
        yield
        return
    with connection:
        connection.execute("BEGIN")
        yield


@contextmanager
def turn(lock: Path) -> Iterator[None]:
    """One process at a time. SQLite's lock is portable, and ends with its holder."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    if lock.is_file() and lock.stat().st_size:  # Only an empty file is sure to be a database.
        lock.write_bytes(b"")
    with closing(sqlite3.connect(lock, _SECONDS_FOR_A_TURN)) as holder:
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
        yield


def require_sound(connection: sqlite3.Connection) -> None:
    """Its pages, indexes and tables must hold together. This reads the whole file."""
    with snapshot(connection):
        verdict = connection.execute("PRAGMA integrity_check(1)").fetchall()
        if verdict != [("ok",)] or not schema.has_tables_of(
            connection, schema.version_of(connection)
        ):
            raise faults.Unsound


def copy_database(path: Path, to: Path) -> None:
    """A sound copy in one file, or none. Entries go on meanwhile. The caller has the turn."""
    partial = to.with_name("copy.partial")
    _drop_partials(to.parent)  # Of copies that were killed.
    try:
        with existing(path) as source, closing(connect(partial)) as copy:
            source.backup(copy)
            require_sound(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(to)
    finally:
        _drop_partials(to.parent)


def _drop_partials(folder: Path) -> None:
    for partial in folder.glob("copy*.partial*"):
        with suppress(OSError):  # It must not hide why a copy failed.
            partial.unlink()


def identities(path: Path) -> set[tuple[str, int]]:
    """Which files have the database's names. On exFAT an empty file has no lasting number."""
    found, name = set(), str(path)
    for ending in ENDINGS:
        try:  # This runs before every query, where a Path and `suppress` would double its cost.
            if (file := os.stat(name + ending)).st_size:  # noqa: PTH116
                found.add((ending, file.st_ino))
        except FileNotFoundError:
            continue
    return found


def trace(path: Path) -> tuple[int, int] | None:
    """Differs when a file has been written to."""
    with suppress(OSError):
        return (file := path.stat()).st_size, file.st_mtime_ns
    return None
