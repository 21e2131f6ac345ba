"""Rows read straight from a database's pages, for when SQLite cannot find its way to them.

One bad page near the root hides every row below it from SQL. The layout is SQLite's published file
format. Nothing read here is believed until its checksum, or its shape, has been checked.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from .rows import Row, as_text

_MAGIC = b"SQLite format 3\0"
_HEADER, _LOG_HEADER, _FRAME_HEADER = 100, 32, 24
#: The desk never sets another size, so a header that is damaged need not be asked.
_PAGE = 4096
_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF = 2, 10, 13
#: How much of a row stays on its page before the rest overflows.
_MOST_IN_A_TABLE = _PAGE - 35
_MOST_IN_AN_INDEX = (_PAGE - 12) * 64 // 255 - 23
_LEAST = (_PAGE - 12) * 32 // 255 - 23
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)


class Pages:
    """A database as its write-ahead log leaves it."""

    def __init__(self, path: Path) -> None:
        data = _read(path)
        starts = range(0, len(data), _PAGE)
        self._pages = {number: data[at : at + _PAGE] for number, at in enumerate(starts, 1)}
        self._pages |= _logged(_read(Path(f"{path}-wal")))
        first = self._pages.get(1, b"")
        self._header = first if first.startswith(_MAGIC) else b""

    @property
    def version(self) -> int:
        """Its `user_version`, or 0 if that is lost."""
        return _number(self._header, 60)

    def rows(self) -> Iterator[tuple[int, Row]]:
        """Those of every table and index, each after its rowid, or 0."""
        for number in sorted(self._pages.keys() - self._free() - {1}):
            page = self._pages[number]
            if page[:1] and page[0] in (_INDEX_INTERIOR, _INDEX_LEAF, _TABLE_LEAF):
                first = 12 if page[0] == _INDEX_INTERIOR else 8
                for at in range(first, min(first + 2 * _number(page, 3, 2), _PAGE), 2):
                    with suppress(LookupError, ValueError):
                        yield self._cell(page, _number(page, at, 2))

    def _free(self) -> set[int]:
        """What was deleted may still be written on these."""
        free: set[int] = set()
        trunk = _number(self._header, 32)
        while trunk in self._pages and trunk not in free:
            page = self._pages[trunk]
            if (leaves := _number(page, 4)) > _PAGE // 4 or page[0]:
                break
            free |= {trunk, *(_number(page, 8 + 4 * at) for at in range(leaves))}
            trunk = _number(page, 0)
        return free

    def _cell(self, page: bytes, at: int) -> tuple[int, Row]:
        size, at = _varint(page, at + 4 * (page[0] == _INDEX_INTERIOR))
        rowid, at = _varint(page, at) if page[0] == _TABLE_LEAF else (0, at)
        most = _MOST_IN_A_TABLE if page[0] == _TABLE_LEAF else _MOST_IN_AN_INDEX
        here = size if size <= most else _LEAST + (size - _LEAST) % (_PAGE - 4)
        here = here if here <= most else _LEAST
        payload, following, seen = page[at : at + here], _number(page, at + here), {0}
        while len(payload) < size and following not in seen:
            seen.add(following)
            payload += self._pages[following][4:]
            following = _number(self._pages[following], 0)
        return rowid, tuple(_values(payload[:size]))


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""


def _logged(log: bytes) -> dict[int, bytes]:
    """The latest committed state of each page. Unlike SQLite, it reads on past a bad frame."""
    committed: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    size = _FRAME_HEADER + _PAGE
    frames = [log[at : at + size] for at in range(_LOG_HEADER, len(log) - size + 1, size)]
    # Frames with another salt are left from before the log last began again.
    salts = log[16:24], log[_LOG_HEADER + 8 : _LOG_HEADER + 16]
    for frame in frames:
        number, pages_after_commit, salt = struct.unpack_from(">II8s", frame)
        if salt in salts and number:
            pending[number] = frame[_FRAME_HEADER:]
            if pages_after_commit:
                committed |= pending
                pending = {}
    return committed


def _values(payload: bytes) -> Iterator[Any]:
    end, at = _varint(payload, 0)
    start = end
    while at < end:
        kind, at = _varint(payload, at)
        if kind in (8, 9):
            yield kind - 8
            continue
        length = (kind - 12) // 2 if kind >= 12 else _INTEGER_BYTES[kind]
        value, start = payload[start : start + length], start + length
        if len(value) < length:
            raise ValueError("the row is cut short")
        if kind >= 12:
            yield as_text(value) if kind % 2 else value
        else:
            yield int.from_bytes(value, signed=True) if kind else None


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number, and where it ends."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return number, end + 1
    raise ValueError("no row of ours has such a number")


def _number(data: bytes, at: int, length: int = 4) -> int:
    return int.from_bytes(data[at : at + length])
