"""Looking for damage under a running desk, on a connection and a thread of its own."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

from . import disk, faults, mending, shows
from .database import Database, StoreError


class _Findings(NamedTuple):
    #: The ids of the sessions whose records are damaged, outside the bin.
    broken: set[str]
    #: Whether any other row is.
    others: bool


class Inspector:
    def __init__(self, db: Database) -> None:
        self.db = db
        #: A session stays damaged until it is restored or binned. The host is told of it once.
        self._told: set[str] = set()

    def trace(self) -> object:
        """Differs when the file has been written to. Entries go to its log, so that is rare."""
        try:
            found = self.db.path.stat()
        except OSError:
            return None
        return found.st_ino, found.st_size, found.st_mtime_ns

    def inspect(self) -> None:
        """Read the whole file. Taps wait only if something has to be mended."""
        self.db.keep_up()
        if (found := self._findings()) is None:
            self.db.doubt()
            self.db.keep_up()
            return
        if found.broken - self._told or found.others:
            self.db.mend(found.broken - self._told)
        self._told = {id for id in found.broken if id not in self.db.memory.sessions}

    def _findings(self) -> _Findings | None:
        """None if the file itself is damaged."""
        try:
            with closing(disk.connect(self.db.path, "ro")) as reader, disk.snapshot(reader):
                if not disk.is_sound(reader):
                    return None
                shelf = (head for head in shows.heads(reader) if not head.binned)
                broken = {head.cover.id for head in shelf if not shows.is_intact(reader, head)}
                return _Findings(broken, mending.is_needed(reader))
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            if faults.is_misreading(error):
                return None
            raise StoreError(faults.explain(error, self.db.folder)) from error
