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
#: The process that holds the lock file may be checking or copying a large database.
_SECONDS_FOR_A_LOCK_FILE = 6


def stamp() -> str:
    """The UTC time for a file's name, which then sorts by age."""
    return datetime.now(UTC).strftime(STAMP)


def connect(path: Path | str, wait: float = SECONDS_FOR_A_LOCK) -> sqlite3.Connection:
    """Opens by path, since SQLite refuses the URI of a network share."""
    connection = sqlite3.connect(path, wait, isolation_level=None, check_same_thread=False)
    connection.text_factory = rows.as_text
    return connection


def existing(path: Path, wait: float = SECONDS_FOR_A_LOCK) -> "closing[sqlite3.Connection]":
    """Connect only if the file exists. SQLite would otherwise make an empty one."""
    if not path.is_file():
        raise faults.Unsound
    return closing(connect(path, wait))


@contextmanager
def transaction(connection: sqlite3.Connection, mode: str = "") -> Iterator[None]:
    """A new transaction, or the one under way. Its reads see one state, whoever else writes."""
    if connection.in_transaction:
        yield
        return
    with connection:
        connection.execute(f"BEGIN {mode}")
        yield


@contextmanager
def locked(lock: Path) -> Iterator[None]:
    """Hold a lock file. SQLite's lock is used since it is portable, and ends with its process."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    if lock.is_file() and lock.stat().st_size:  # Only an empty file is sure to be a database.
        lock.write_bytes(b"")
    with closing(sqlite3.connect(lock, _SECONDS_FOR_A_LOCK_FILE)) as holder:
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
        yield


def require_sound(connection: sqlite3.Connection) -> None:
    """Check the database's pages, indexes and tables. This reads the whole file."""
    with transaction(connection):
        is_intact = connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        if not (is_intact and schema.has_tables_of(connection, schema.version_of(connection))):
            raise faults.Unsound


def copy_database(path: Path, to: Path) -> None:
    """Make a checked copy in one file, without blocking writers. The caller holds a lock file."""
    partial = to.with_name("copy.partial")
    _drop_partials(to.parent)  # Left by a process that was killed.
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
        with suppress(OSError):  # This error must not hide why a copy failed.
            partial.unlink()


def identities(path: Path) -> set[tuple[str, int]]:
    """The inode of each of the database's files. On exFAT an empty file has no lasting one."""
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
