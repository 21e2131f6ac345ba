"""Rotating copies of the database, and the way back from one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..log.session import Session
from ..words import Refusal, refuse
from . import schema
from .database import BACKUPS, StoreError, copy_database, explain, is_sound, open_read_only, stamp
from .sessions import Store, read_stored

KEPT = 20


class Backups:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.folder = store.db.folder / BACKUPS

    def all(self) -> list[Path]:
        """Latest first."""
        return sorted(self.folder.glob("desk-*.sqlite3"), reverse=True)

    def latest_good(self, before: str | None = None) -> Path | None:
        """With `before`, the name of a damaged database, one made before that was set aside."""
        limit = before.replace("damaged-", "desk-") if before else "~"
        return next((path for path in self.all() if path.name < limit and _is_good(path)), None)

    def make(self) -> Path | None:
        """Copy the database, if it holds anything. Entries go on meanwhile."""
        if not self.store.db.rows("SELECT 1 FROM sessions LIMIT 1"):
            return None
        path = self.folder / f"desk-{stamp()}.sqlite3"
        try:
            self.folder.mkdir(exist_ok=True)
            copy_database(self.store.db.path, path)
            # Until the host has dealt with a damaged database, every older backup may matter.
            if self.store.db.setting("damaged") is None:
                for old in self.all()[KEPT:]:
                    old.unlink(missing_ok=True)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(explain(error, self.folder)) from error
        return path

    def restore(self, path: Path) -> int:
        """Bring back what a backup has and the store lacks; return how many sessions that was.

        Nothing is overwritten, so restoring an old backup cannot lose a newer entry.
        """
        restored = 0
        with _opened(path) as backup:
            query = "SELECT id, binned FROM sessions WHERE NOT sample"
            for id, binned in backup.execute(query).fetchall():
                if not (binned and id in self.store):
                    restored += self._bring_back(read_stored(backup, id), binned)
            self._fill_in(backup)
        self.store.db.set("damaged", None)
        return restored

    def _bring_back(self, session: Session, binned: bool) -> bool:
        cover, is_new = self.store.import_session(session)
        if binned:
            self.store.db.write("UPDATE sessions SET binned = 1 WHERE id = ?", cover.id)
        return is_new

    def _fill_in(self, backup: sqlite3.Connection) -> None:
        with self.store.db.writing() as connection:
            for table in ("aliases", "settings"):
                rows = backup.execute(f"SELECT * FROM {table}")
                connection.executemany(f"INSERT OR IGNORE INTO {table} VALUES (?, ?)", rows)


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    """A backup in memory, brought up to today's format."""
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        try:
            with closing(open_read_only(path)) as source:
                source.backup(copy)
            usable = is_sound(copy) and 0 < schema.version_of(copy) <= len(schema.MIGRATIONS)
        except sqlite3.Error:
            usable = False
        if not usable:
            raise refuse("The backup {name} is damaged, or from a newer version.", name=path.name)
        schema.migrate(copy)
        yield copy


def _is_good(path: Path) -> bool:
    try:
        with _opened(path):
            return True
    except Refusal:
        return False
