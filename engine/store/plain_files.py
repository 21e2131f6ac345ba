"""The second copy of every row: a text file for each show, and one for the desk's own rows.

A line is a checksum and then JSON: the format, the number of the write, the table and the row.
Lines are appended after their commit, on a thread of their own. Of two lines for one row, the
later write counts.
"""

import os
import sqlite3
import threading
import zlib
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import msgspec
from msgspec import Raw

from ..base.words import Refusal
from ..files.exports import save
from ..log.formats import VERSION
from . import disk, faults, rows, shows
from .rows import Row, Rows

#: How much of a file's end is read at start-up. A longer last line waits for the full check.
_TAIL_BYTES = 8192
_SECONDS_TO_WAIT = 0.02
_Line = tuple[int, int, str, list[Raw]]
_decode = msgspec.json.Decoder(_Line).decode


class Contents(NamedTuple):
    id: str
    rows: Rows
    write: int
    #: Whether every line is whole, and no record is missing.
    is_clean: bool


def read(path: Path) -> Contents:
    """A file that is missing or unreadable has no rows."""
    lines = _lines(path)
    whole = sorted(filter(None, map(_decoded, lines)), key=lambda line: line[1])
    found = [(table, _row(table, values)) for _, _, table, values in whole]
    if not found:
        return Contents(rows.DESK, {}, 0, is_clean=False)
    id = rows.owner(*found[-1])  # A failing disk can leave another file's block in this one.
    own = [(table, row) for table, row in found if rows.owner(table, row) == id]
    copy = rows.keyed(own)
    return Contents(id, copy, whole[-1][1], len(own) == len(lines) and shows.is_complete(id, copy))


def last_write(path: Path) -> int:
    """The number of the file's last write, read from its end. 0 if no line there is whole."""
    whole = filter(None, map(_decoded, reversed(_lines(path, _TAIL_BYTES))))
    return next((line[1] for line in whole), 0)


def _lines(path: Path, tail: int | None = None) -> list[bytes]:
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - tail) if tail else 0)
        return list(filter(None, file.read().splitlines()))
    return []


def _decoded(line: bytes) -> _Line | None:
    if line[:9] != _checksum(line[9:]):
        return None
    if (decoded := _decode(line[9:]))[0] > VERSION:
        raise faults.newer_version(decoded[0], VERSION)
    return decoded


def _row(table: str, values: list[Raw]) -> Row:
    if table == "records":
        return *map(msgspec.json.decode, values[:-1]), bytes(values[-1])
    return tuple(map(msgspec.json.decode, values))


def _text(write: int, changed: Iterable[tuple[str, Row]]) -> bytes:
    """Each line starts with its line break, so that one that was cut off spoils no other."""
    lines = []
    for table, row in changed:
        values = [Raw(value) if type(value) is bytes else value for value in row]
        lines.append(msgspec.json.encode((VERSION, write, table, values)))
    return b"".join(b"\n" + _checksum(line) + line for line in lines)


def _checksum(line: bytes) -> bytes:
    return b"%08x " % zlib.crc32(line)


class PlainFiles:
    def __init__(self, data: Path) -> None:
        self.folder = data / "shows"
        #: Whether a file could not be written. `mend` writes it again from the database.
        self.are_lagging = False
        self._thread = ThreadPoolExecutor(1, "plain-files")
        self._pending: list[Future[None]] = []
        self._lock = threading.Lock()
        #: By id, the state of the file and the rows when they last agreed.
        self._agreed: dict[str, object] = {}

    def path(self, id: str) -> Path:
        """The checksum keeps `Abc` and `abc` apart, and avoids Windows' reserved name `con`."""
        name = f"{quote(id, safe='')}-{zlib.crc32(id.encode()):08x}" if id else "desk"
        return self.folder / f"{name}.txt"

    def all(self) -> set[Path]:
        return set(self.folder.glob("*.txt"))

    def append_soon(self, write: int, changed: list[tuple[str, Row]]) -> None:
        self._pending = [self._thread.submit(self._append, write, changed)]

    def wait_briefly(self) -> None:
        """Wait for the latest append. A slow disk must not hold up a tap's answer."""
        wait(self._pending, _SECONDS_TO_WAIT)

    def finish(self) -> None:
        """Wait until all is appended."""
        self._thread.shutdown()
        self._thread = ThreadPoolExecutor(1, "plain-files")

    def _append(self, write: int, changed: list[tuple[str, Row]]) -> None:
        try:
            with self._lock:
                self.folder.mkdir(exist_ok=True)
                for id, own in groupby(changed, lambda change: rows.owner(*change)):
                    with self.path(id).open("ab") as file:
                        file.write(_text(write, own))
                for id in (row[0] for table, row in changed if table == "deleted"):
                    self.remove(id)
        except OSError:
            self.are_lagging = True

    def remove(self, id: str) -> None:
        for path in self.folder.glob(f"{self.path(id).stem}.*"):
            path.unlink(missing_ok=True)

    def mend(self, connection: sqlite3.Connection, id: str, force: bool = False) -> bool:
        """Write a file again if it differs from the database. False if the file is ahead."""
        path = self.path(id)
        agreed = self._agreed.get(id)
        if agreed and agreed == _state(path, shows.checked_rows(connection, id)):
            return True
        file = read(path)  # Read first, so that a write in between cannot put the file ahead.
        with self._lock, disk.transaction(connection):
            stored, write = shows.checked_rows(connection, id), rows.write_count(connection)
            lacked = {key for key, row in file.rows.items() if stored.get(key) != row}
            has_more = any(key not in stored or key[0] == "records" for key in lacked)
            if file.id == id and not force and (has_more or file.write > write):
                return False
            if stored and not (file.is_clean and file.rows == stored):
                self._write(path, write, stored, keep=has_more or (force and not file.is_clean))
            else:
                self._agreed[id] = _state(path, stored)
        return True

    def _write(self, path: Path, write: int, stored: Rows, keep: bool) -> None:
        """`keep` sets the old file aside, as it may hold rows that the database could not take."""
        try:
            self.folder.mkdir(exist_ok=True)
            if keep and path.exists():
                path.replace(path.with_suffix(f".damaged-{disk.stamp()}"))
            save(_text(write, ((key[0], row) for key, row in stored.items())), path)
        except (OSError, Refusal):
            self.are_lagging = True


def _state(path: Path, stored: Rows) -> object:
    return disk.trace(path), hash(frozenset(stored.values()))
