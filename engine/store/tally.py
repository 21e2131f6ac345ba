"""How far the database has got, noted in it and beside it. If the two differ, writes were lost."""

import os
import secrets
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from . import rows

_FILE_NAME = "desk.tally"
#: It is written over in place, since cutting a file short makes some systems flush it.
_BYTES = 512


class Mark(NamedTuple):
    #: Tells one database from another, and from the one that is built to replace it.
    file: str = ""
    #: How many transactions have changed it.
    writes: int = 0

    @classmethod
    def of(cls, connection: sqlite3.Connection) -> "Mark":
        file, _, writes = (rows.setting(connection, "mark") or ":0").partition(":")
        return cls(file, int(writes))

    def store(self, connection: sqlite3.Connection) -> None:
        file = self.file or secrets.token_hex(8)
        rows.put(connection, "settings", "mark", f"{file}:{self.writes}")

    def follows(self, earlier: "Mark") -> bool:
        """Whether it is the same database, with every write that it had then."""
        return earlier.file in (self.file, "") and self.writes >= earlier.writes

    def is_ahead_of(self, other: "Mark") -> bool:
        """A database with no mark has lost even its first write."""
        return other.file in (self.file, "") and self.writes > other.writes


class Tally(NamedTuple):
    """Written after a commit, and never synced: it may lag behind, but cannot run ahead."""

    mark: Mark
    #: Those of the shows that were open.
    revisions: dict[str, int]

    @classmethod
    def read(cls, folder: Path) -> "Tally":
        with suppress(OSError, msgspec.DecodeError, UnicodeDecodeError):
            text = (folder / _FILE_NAME).read_bytes()
            tally, checksum = msgspec.json.decode(text, type=tuple[Tally, int])
            if checksum == rows.checksum("tally", tally):
                return tally
        return cls(Mark(), {})

    def write(self, folder: Path) -> None:
        text = msgspec.json.encode(rows.sealed("tally", self)).ljust(_BYTES)
        with suppress(OSError):  # What it counts is saved all the same.
            file = os.open(folder / _FILE_NAME, os.O_WRONLY | os.O_CREAT, 0o644)
            try:
                os.write(file, text)
            finally:
                os.close(file)

    @staticmethod
    def drop(folder: Path) -> None:
        with suppress(OSError):
            (folder / _FILE_NAME).unlink()
