"""The SQLite connection and its transactions. It is opened anew whenever its file is in doubt."""

import os
import sqlite3
import threading
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import Any

import platformdirs
from msgspec.structs import replace

from ..words import Phrase, Refusal, say
from . import disk, faults, mending, rescue, rows, schema
from .damage import Cause, Damage, paragraph
from .memory import Memory
from .rows import Row
from .tally import Mark, Tally

_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = 1",
    "foreign_keys = 1",
    "secure_delete = 1",  # So that no salvage can bring back what was deleted.
)


class StoreError(Refusal):
    """The store cannot be used just now. The same entry may well be accepted later."""


def data_folder(given: str | Path | None = None) -> Path:
    usual = platformdirs.user_data_dir("garnet-desk", appauthor=False)
    return Path(given or os.environ.get("GARNET_DESK_DATA") or usual).expanduser().absolute()


class _Due(IntEnum):
    """What has to be done before the next use. Each includes those before it."""

    NOTHING = 0
    RECONNECT = 1
    #: Read the whole file, and rescue it if it is damaged.
    CHECK = 2
    RESCUE = 3

    @classmethod
    def after(cls, error: Exception) -> "_Due":
        if faults.is_misreading(error):
            return cls.RESCUE if faults.is_certain(error) else cls.CHECK
        return cls.NOTHING if faults.is_passing(error) else cls.RECONNECT


class Database:
    """Connects on first use, and again after a failure. Threads take turns."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / disk.FILE_NAME
        self.memory = Memory()
        self._open: tuple[sqlite3.Connection, disk.Grip] | None = None
        self._lock = threading.RLock()
        self._in_use = False
        self._due = _Due.CHECK
        #: Whether the file went from under it, and how, until the memory has been put back.
        self._has_lost_grip = False
        self._befallen: Cause | None = None
        self._connections = 0
        self._committed = 0

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            was_in_use, self._in_use = self._in_use, True
            try:
                yield self._open[0] if was_in_use and self._open else self._checked()
            except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
                raise
            except (sqlite3.DatabaseError, OSError) as error:
                self._due = max(self._due, _Due.after(error))
                raise StoreError(faults.explain(error, self.folder)) from error
            finally:
                self._in_use = was_in_use

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk when the outermost such block ends."""
        with self.reading() as connection:
            if connection.in_transaction:
                yield connection
                return
            self.keep_up()
            with self._transaction(connection):
                yield connection

    @contextmanager
    def _transaction(self, connection: sqlite3.Connection) -> Iterator[None]:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            self._committed = connection.total_changes
            yield
            self.commit()

    def commit(self) -> None:
        """End the transaction under way. It counts as saved only if its file is still in place."""
        assert self._open is not None
        connection, grip = self._open
        if connection.total_changes == self._committed:
            connection.commit()
            return
        mark = Mark.of(connection)
        mark._replace(writes=mark.writes + 1).store(connection)
        connection.commit()
        self._committed = connection.total_changes
        if not grip.holds():
            raise faults.Unsound
        self.memory.note(connection)
        self.memory.tally.write(self.folder)

    def keep_up(self) -> None:
        """Have the memory take in what other processes wrote, unless it has more than the file."""
        with self.reading() as connection:
            if not connection.in_transaction and (mark := Mark.of(connection)) != self.memory.mark:
                if not mark.follows(self.memory.mark):
                    raise faults.Unsound
                self.memory.note(connection)

    def rows(self, query: str, *values: Any) -> list[Any]:
        with self.reading() as connection:
            return connection.execute(query, values).fetchall()

    def write(self, statement: str, *values: Any) -> None:
        with self.writing() as connection:
            connection.execute(statement, values)

    def select(self, table: str, where: str = "1", *values: Any) -> list[Row]:
        """The rows whose checksums hold."""
        with self.reading() as connection:
            return rows.select(connection, table, where, *values)

    def put(self, table: str, *values: Any) -> None:
        with self.writing() as connection:
            rows.put(connection, table, *values)

    def setting(self, name: str) -> str | None:
        with self.reading() as connection:
            return rows.setting(connection, name)

    def set(self, name: str, value: str | None) -> None:
        with self.writing() as connection:
            rows.set_setting(connection, name, value)

    def damage(self) -> Damage | None:
        with self.reading() as connection:
            return Damage.of(connection)

    def changes(self) -> tuple[int, int]:
        """Differs after any write, by this process or another."""
        with self.reading() as connection:
            self.keep_up()
            others = connection.execute("PRAGMA data_version").fetchone()[0]
            return self._connections, connection.total_changes + others

    def doubt(self) -> None:
        """Have the whole file checked before its next use, and rescued if need be."""
        with self._lock:
            self._due = max(self._due, _Due.CHECK)

    def mend(self, suspects: Collection[str] = ()) -> None:
        """Mend damaged rows, from memory where it has them, and report what stays damaged."""
        with self.writing() as connection:
            connection.execute("PRAGMA shrink_memory")  # Its cache may hold the pages as they were.
            damage = Damage.so_far(connection, self.folder)
            damage = replace(damage, cause=self._befallen or damage.cause)
            mending.mend(connection, self.memory, damage, suspects).store(connection)
            self.commit()
            self.memory.forget_what_differs(connection)

    def close(self) -> None:
        with self._lock:
            if self._open is not None:
                with suppress(StoreError):  # It is the last chance to save a show from memory.
                    self.keep_up()
                self._close()
            self._due = _Due.CHECK

    def _close(self) -> None:
        if self._open is None:
            return
        (connection, grip), self._open = self._open, None
        is_well = grip.holds() and self._due < _Due.CHECK
        connection.close()
        if is_well and not Path(f"{self.path}-wal").exists():  # There is no log left to lose.
            Tally.drop(self.folder)

    def _checked(self) -> sqlite3.Connection:
        if self._open and not self._due and self._open[1].holds():
            return self._open[0]
        self.folder.mkdir(parents=True, exist_ok=True)
        with disk.turn_at(self.folder):
            return self._connect()

    def _connect(self) -> sqlite3.Connection:
        if self._open:
            old, grip = self._open
            if not grip.holds():  # Any error may have been about a file that has gone since.
                self._due, self._has_lost_grip = _Due.CHECK, True
            self._befallen = rescue.let_go(old, self.path, grip.gone()) or self._befallen
            self._open = None
        due, self._due = self._due, min(self._due, _Due.CHECK)
        thorough = due >= _Due.CHECK
        if cause := "damaged" if due == _Due.RESCUE else rescue.diagnose(self.path, thorough):
            rescue.rescue(self.path, cause)
        self._due = _Due.RECONNECT
        connection = disk.connect(self.path, "rwc")
        try:
            _prepare(connection, self.path)
            self._settle_in(connection, thorough)
        except BaseException:
            self._open = None
            connection.close()
            raise
        self._due, self._befallen, self._has_lost_grip = _Due.NOTHING, None, False
        return connection

    def _settle_in(self, connection: sqlite3.Connection, thorough: bool) -> None:
        """If it is not the file that the memory knows, that may have what it lacks."""
        mark, known = Mark.of(connection), self.memory.mark
        self._open = connection, disk.Grip(self.path)
        self._connections += 1
        if mark.writes < known.writes and Damage.of(connection) is None:
            self._befallen = self._befallen or "replaced"
        is_another = self._has_lost_grip or not mark.follows(known)
        if is_another or (thorough and mending.is_needed(connection)):
            with self._transaction(connection):
                self.mend()
            self.memory.note(connection)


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
    for pragma in _PRAGMAS:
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
                kept = path.with_name(f"format-{found}-{disk.stamp()}.sqlite3")
                with closing(disk.connect(path, "ro")) as source:
                    disk.copy_database(source, kept)
            schema.migrate(connection)
    except BaseException:
        if kept:  # The database is as it was, and every new try would leave another copy.
            kept.unlink(missing_ok=True)
        raise


def damage_notice(report: str) -> Phrase:
    """For a command, from the setting `damaged`."""
    offer = say("The desk's first screen offers the latest good backup.")
    return paragraph([*Damage.read(report).lines(), offer])
