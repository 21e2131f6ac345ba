"""The database as files: opening, checking and copying them, and noticing when they go."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from . import faults, rows, schema

FILE_NAME = "desk.sqlite3"
#: The endings of the write-ahead log and its index, which SQLite keeps beside the database.
COMPANIONS = ("-wal", "-shm")
ENDINGS = ("", *COMPANIONS)
STAMP = "%Y%m%d-%H%M%S-%f"
_SECONDS_TO_WAIT_FOR_A_LOCK = 2
#: Whoever has the folder may be checking a large database.
_SECONDS_TO_WAIT_FOR_THE_FOLDER = 6


def stamp() -> str:
    """The UTC time for a file's name, which then sorts by age."""
    return datetime.now(UTC).strftime(STAMP)


def connect(path: Path, mode: Literal["ro", "rw", "rwc", "memory"]) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}",
        timeout=_SECONDS_TO_WAIT_FOR_A_LOCK,
        isolation_level=None,
        check_same_thread=False,
        uri=True,
    )
    connection.text_factory = rows.as_text
    return connection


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
def turn_at(folder: Path) -> Iterator[None]:
    """One process at a time opens the database or sets it aside. SQLite's lock is portable."""
    lock = folder / "desk.lock"
    if lock.is_file() and lock.stat().st_size:  # Only an empty file is sure to be a database.
        lock.write_bytes(b"")
    with closing(sqlite3.connect(lock, timeout=_SECONDS_TO_WAIT_FOR_THE_FOLDER)) as holder:
        holder.execute("PRAGMA journal_mode = OFF")
        holder.execute("BEGIN EXCLUSIVE")
        yield


def is_sound(connection: sqlite3.Connection) -> bool:
    """Whether its pages, indexes and tables hold together. It reads the whole file."""
    try:
        with snapshot(connection):
            verdict = connection.execute("PRAGMA integrity_check(1)").fetchall()
            return verdict == [("ok",)] and schema.has_its_tables(connection)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if faults.is_misreading(error):
            return False
        raise


def copy_database(source: sqlite3.Connection, to: Path) -> None:
    """A sound copy in one file, or none. Entries can go on meanwhile."""
    partial = to.with_name(f"copy-{os.getpid()}-{stamp()}.partial")
    try:
        with closing(connect(partial, "rwc")) as copy:
            source.backup(copy)
            if not is_sound(copy):
                raise faults.Unsound
            copy.execute("PRAGMA journal_mode = DELETE")
        partial.replace(to)
    finally:
        for ending in ENDINGS:
            with suppress(OSError):  # It must not hide why the copy failed.
                Path(f"{partial}{ending}").unlink()


def drop_companions(path: Path) -> None:
    for ending in COMPANIONS:
        Path(f"{path}{ending}").unlink(missing_ok=True)


class Grip:
    """The files that a connection has open. SQLite goes on writing to them wherever they are."""

    def __init__(self, path: Path) -> None:
        self._paths = [f"{path}{ending}" for ending in ENDINGS]
        self._seen = list(map(_look_at, self._paths))

    def holds(self) -> bool:
        """Whether each is still under its name, and none has been cut short."""
        if (now := list(map(_look_at, self._paths))) != self._seen:
            for (file, size), (was, had) in zip(now, self._seen, strict=True):
                if file != was or size < had:
                    return False
            self._seen = now
        return True

    def gone(self) -> set[str]:
        """The endings of those that were deleted, moved or replaced."""
        parts = zip(ENDINGS, self._paths, self._seen, strict=True)
        return {ending for ending, path, (was, _) in parts if _look_at(path)[0] != was}


def _look_at(path: str) -> tuple[int | None, int]:
    """Which file has this name, if any, and its size."""
    try:
        found = os.stat(path)  # noqa: PTH116  A Path would double the cost, for every query.
    except FileNotFoundError:
        return None, 0
    return found.st_ino, found.st_size
