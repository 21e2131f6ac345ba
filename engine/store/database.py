"""The SQLite connection, its transactions, and what to say when the disk lets it down."""

import errno
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import platformdirs

from ..words import Phrase, Refusal, say
from . import schema

FILE_NAME = "desk.sqlite3"
BACKUPS = "backups"
_SECONDS_TO_WAIT_FOR_A_LOCK = 2
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StoreError(Refusal):
    """The store cannot be used just now. The same entry may well be accepted later."""


def data_folder(given: str | Path | None = None) -> Path:
    usual = platformdirs.user_data_dir("garnet-desk", appauthor=False)
    return Path(given or os.environ.get("GARNET_DESK_DATA") or usual).expanduser().absolute()


def stamp() -> str:
    """The UTC time for a file's name, which then sorts by age."""
    return datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")


def is_sound(connection: sqlite3.Connection) -> bool:
    try:
        return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError as error:
        if _code(error) in _DAMAGE:
            return False
        raise


class Database:
    """Connects on first use, and again after a failure. Threads take turns."""

    def __init__(self, folder: Path, on_damage: Callable[[Path], None] = lambda path: None) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self._on_damage = on_damage
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.RLock()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                yield self._connection or self._connect()
            except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
                raise
            except (sqlite3.DatabaseError, OSError) as error:
                if _code(error) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
                    self.close()
                raise StoreError(explain(error, self.folder)) from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk when the outermost such block ends."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def rows(self, query: str, *values: Any) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: Any) -> None:
        with self.writing() as connection:
            connection.execute(statement, values)

    def setting(self, name: str) -> str | None:
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return str(found[0][0]) if found else None

    def set(self, name: str, value: str | None) -> None:
        if value is None:
            self.write("DELETE FROM settings WHERE name = ?", name)
        else:
            self.write("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def changes(self) -> tuple[int, int]:
        """Differs after any write, by this process or another."""
        with self.reading() as connection:
            return connection.total_changes, connection.execute("PRAGMA data_version").fetchone()[0]

    def close(self) -> None:
        with self._lock:
            if self._connection is not None:
                self._connection.close()
            self._connection = None

    def _connect(self) -> sqlite3.Connection:
        self.folder.mkdir(parents=True, exist_ok=True)
        damaged = self._set_aside() if self._is_damaged() else None
        connection = sqlite3.connect(
            self.path,
            timeout=_SECONDS_TO_WAIT_FOR_A_LOCK,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            _prepare(connection, self.path)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        if damaged:
            self._on_damage(damaged)
        return connection

    def _is_damaged(self) -> bool:
        if not self.path.is_file():
            return False
        if not self.path.stat().st_size:  # SQLite would take it for a new one.
            return (self.folder / BACKUPS).is_dir()
        # Read-only, since closing a writer would checkpoint into the damaged file.
        probe = open_read_only(self.path)
        try:
            return not is_sound(probe)
        finally:
            probe.close()

    def _set_aside(self) -> Path:
        aside = self.folder / f"damaged-{stamp()}.sqlite3"
        for ending in ("-wal", "-shm", ""):
            if (part := Path(f"{self.path}{ending}")).exists():
                part.rename(f"{aside}{ending}")
        return aside


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(
        f"{path.as_uri()}?mode=ro", timeout=_SECONDS_TO_WAIT_FOR_A_LOCK, uri=True
    )


def copy_database(path: Path, to: Path) -> None:
    """A sound copy in one file, or none. Entries can go on meanwhile."""
    partial = to.with_suffix(".partial")
    try:
        with closing(open_read_only(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if not is_sound(copy):
                raise sqlite3.DatabaseError("the copy is damaged")
        partial.rename(to)
    finally:
        if partial.exists():
            partial.unlink()


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    found, ours = schema.version_of(connection), len(schema.MIGRATIONS)
    if found > ours:
        newer = say(
            "The database is from a newer version of Garnet Desk (format {theirs}; this one reads "
            "up to {ours}). Upgrade to open it.",
            theirs=found,
            ours=ours,
        )
        raise StoreError(newer)
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "fullfsync = 1", "foreign_keys = 1"):
        connection.execute(f"PRAGMA {pragma}")
    if found < ours:
        _migrate(connection, path)


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    """All or nothing, and only once the old database has been copied."""
    kept = None
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            # Another process may have done it while this one waited for the lock.
            if 0 < (found := schema.version_of(connection)) < len(schema.MIGRATIONS):
                kept = path.with_name(f"format-{found}-{stamp()}.sqlite3")
                copy_database(path, kept)
            schema.migrate(connection)
    except BaseException:
        if kept:  # The database is as it was, and every new try would leave another copy.
            kept.unlink(missing_ok=True)
        raise


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def damage_notice(name: str) -> Phrase:
    return say(
        "The database was damaged, and has been set aside as {name}. "
        "The desk's first screen offers the latest good backup.",
        name=name,
    )


def explain(error: Exception, folder: Path) -> Phrase:
    code, place = _code(error), str(folder)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return say("The store in {folder} is locked by another program.", folder=place)
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
        return say("The disk that holds {folder} is full.", folder=place)
    if code in _DAMAGE:
        return say("The database in {folder} is damaged.", folder=place)
    cause = getattr(error, "strerror", None) or str(error)
    return say("The folder {folder} cannot be written to: {cause}.", folder=place, cause=cause)
