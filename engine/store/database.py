"""The SQLite connection and its transactions. After a failure it is opened and checked anew."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import Any, TypeVar

from . import disk, faults, recovery, rows, schema, shows
from .faults import StoreError
from .plain_files import PlainFiles
from .report import Report
from .rows import Row

_T = TypeVar("_T")
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = 1",
    "foreign_keys = 1",
    "secure_delete = 1",
    "temp_store = MEMORY",
)


class _Due(IntEnum):
    """What has to be done before the next use. Each includes those before it."""

    NOTHING = 0
    RECONNECT = 1
    CHECK_STRUCTURE = 2
    CHECK_EVERYTHING = 3


class Database:
    """Connects on first use, and again after a failure. Threads take turns."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / disk.FILE_NAME
        self.files = PlainFiles(folder)
        #: How many checks have run. A check may repair rows, so it makes earlier reads stale.
        self.checks = 0
        self._connection: sqlite3.Connection | None = None
        self.lock = threading.RLock()
        self._in_use = False
        self._due = _Due.CHECK_STRUCTURE
        self._identities: set[tuple[str, int]] = set()
        self._write = 0
        #: The rows that this transaction has changed, for the plain files, each with its table.
        self._changed: list[tuple[str, Row]] = []
        #: 0 once a wait for a lock has failed, or every phone's retry would hold up the dealer.
        self._wait: float = disk.SECONDS_FOR_A_LOCK

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self.lock:
            was_in_use, self._in_use = self._in_use, True
            try:
                yield self._connection if was_in_use and self._connection else self._checked()
            except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
                raise
            except faults.ERRORS as error:
                if faults.is_locked(error):
                    self._wait_for_locks(0)
                elif faults.may_be_damage(error):
                    self.distrust()
                elif not faults.is_full(error):  # A full disk leaves the connection usable.
                    self._due = max(self._due, _Due.RECONNECT)
                raise StoreError(faults.explain(error, self.folder)) from error
            finally:
                self._in_use = was_in_use

    def read(self, query: Callable[[sqlite3.Connection], _T]) -> _T:
        """A query that meets damage is run again after the recovery."""
        with self.lock:
            try:
                with self.reading() as connection:
                    return query(connection)
            except StoreError:
                if self._due < _Due.CHECK_EVERYTHING:
                    raise
            with self.reading() as connection:
                return query(connection)

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk when the outermost such block ends."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
                return
            with disk.transaction(connection, "IMMEDIATE"):
                self._wait_for_locks(disk.SECONDS_FOR_A_LOCK)
                self._changed = []
                self._read_write_count(connection)
                yield connection
                self.commit()

    def commit(self) -> None:
        """End the transaction under way. It counts as saved only if its file is still in place."""
        assert self._connection is not None
        changed, self._changed = self._changed, []
        if changed:
            rows.set_write_count(self._connection, self._write + 1)
        self._connection.commit()
        if changed:
            self._write += 1
            if not self._is_in_place():
                raise faults.Unsound
            self.files.append_soon(self._write, changed)

    def write_count(self) -> int:
        return self.read(self._read_write_count)

    def _read_write_count(self, connection: sqlite3.Connection) -> int:
        if (count := rows.write_count(connection)) < self._write:  # An older copy has replaced it.
            raise faults.Unsound
        self._write = count
        return count

    def rows(self, query: str, *values: Any) -> list[Any]:
        return self.read(lambda connection: connection.execute(query, values).fetchall())

    def select(self, table: str, where: str = "1", *values: Any) -> list[Row]:
        return self.read(lambda connection: rows.select(connection, table, where, *values))

    def put(self, table: str, *values: Any) -> None:
        with self.writing() as connection:
            rows.put(connection, table, *values)

    def setting(self, name: str) -> str | None:
        return self.read(lambda connection: rows.setting(connection, name))

    def set(self, name: str, value: str | None) -> None:
        with self.writing():
            if self.setting(name) != value:
                self.put("settings", name, value or "")

    def report(self) -> Report | None:
        """The report of a recovery that the host has not yet read about."""
        return self.read(Report.of)

    def changes(self) -> tuple[int, int]:
        """Differs after any write, by this process or another."""
        return self.write_count(), self.checks

    def distrust(self) -> None:
        """Have everything checked before the next use, and put right if need be."""
        with self.lock:
            self._due = _Due.CHECK_EVERYTHING

    def flush(self) -> None:
        """Bring the plain files and the database's own file up to date."""
        with self.lock:
            self.files.finish()
            if self._connection:
                with suppress(StoreError), self.reading() as connection:
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def close(self) -> None:
        with self.lock:
            self.flush()  # Closing alone does that only if no other program has the database open.
            self._disconnect()
            self._due = max(self._due, _Due.CHECK_STRUCTURE)

    def _wait_for_locks(self, seconds: float) -> None:
        if seconds != self._wait and self._connection:
            self._connection.execute(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
        self._wait = seconds

    def _is_in_place(self) -> bool:
        """SQLite goes on writing to its files, even if they have been deleted or replaced."""
        had, self._identities = self._identities, disk.identities(self.path)
        return had <= self._identities

    def _checked(self) -> sqlite3.Connection:
        if self._connection and not self._is_in_place():
            self.distrust()
        if not self._connection or self._due:
            with disk.locked(self.folder / "desk.lock"):
                self._disconnect()
                self._connection = self._connect()
                self._identities, self._due = disk.identities(self.path), _Due.NOTHING
        return self._connection

    def _disconnect(self) -> None:
        self.files.finish()
        if connection := self._connection:
            self._connection = None
            # If the whole folder has been deleted, only this connection still has the shows.
            if self._due == _Due.CHECK_EVERYTHING:
                with suppress(StoreError, *faults.ERRORS):
                    recovery.files_ahead(connection, self.files, every_line=False)
            connection.close()

    def _connect(self) -> sqlite3.Connection:
        everything, aside = self._due == _Due.CHECK_EVERYTHING, None
        if self._due >= _Due.CHECK_STRUCTURE:
            self.checks += 1
            # SQLite would take an emptied file for a new database, and delete its write-ahead log.
            is_gone = ("" not in dict(disk.identities(self.path))) and recovery.was_used(self.files)
            if is_gone or (
                self.path.exists() and recovery.is_damaged(self.path, everything, self._wait)
            ):
                aside = recovery.set_aside(self.path)
        connection = disk.connect(self.path, self._wait)
        try:
            self._bring_up_to_date(connection, aside, everything)
            self._write = rows.write_count(connection)
            self._note_changes(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _bring_up_to_date(
        self, connection: sqlite3.Connection, aside: Path | None, everything: bool
    ) -> None:
        """Build, migrate or catch up the database. `aside` is where a damaged one was moved."""
        files = self.files
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        merged: set[str] = set()
        if (version := schema.version_of(connection)) == 0:
            with disk.transaction(connection, "IMMEDIATE"):
                schema.migrate(connection)
                if aside or recovery.was_used(files):
                    recovery.rebuild(connection, files, aside)
                    merged = {rows.DESK, *shows.ids(connection)}
        elif version < len(schema.MIGRATIONS):
            _migrate(connection, self.path, version)
        if not merged and (ahead := recovery.files_ahead(connection, files, everything)):
            with disk.transaction(connection, "IMMEDIATE"):
                merged = recovery.catch_up(connection, files, ahead)
            # The desk's rows now hold a report, and a show that was added as a copy has no file.
            merged |= {
                rows.DESK,
                *(id for id in shows.ids(connection) if not files.path(id).exists()),
            }
        for id in merged:
            files.mend(connection, id, force=True)

    def _note_changes(self, connection: sqlite3.Connection) -> None:
        """Triggers report each changed row, so that no writer can forget the plain files."""
        connection.create_function("changed", -1, lambda t, *row: self._changed.append((t, row)))
        columns = schema.columns(connection)
        for table in rows.KEPT:
            values = ", ".join(f"NEW.{column[0]}" for column in columns[table][:-1])
            for event in ("INSERT", "UPDATE"):
                connection.execute(
                    f"""CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table}
                    BEGIN SELECT changed('{table}', {values}); END"""
                )


def _migrate(connection: sqlite3.Connection, path: Path, version: int) -> None:
    """All or nothing, and only once the old database has been copied."""
    kept = path.with_name(f"format-{version}-{disk.stamp()}.sqlite3")
    try:
        with disk.transaction(connection, "IMMEDIATE"):
            disk.copy_database(path, kept)
            schema.migrate(connection)
    except BaseException:
        kept.unlink(missing_ok=True)  # The database is as it was, and each try would leave a copy.
        raise
