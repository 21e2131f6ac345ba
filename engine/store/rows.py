"""Rows that end in a checksum of their table's name and their other columns."""

import sqlite3
import zlib
from typing import Any

import msgspec

Row = tuple[Any, ...]

_encode = msgspec.msgpack.Encoder().encode


def checksum(table: str, *values: Any) -> int:
    return zlib.crc32(_encode((table, *values)))


def sealed(table: str, *values: Any) -> Row:
    return *values, checksum(table, *values)


def is_whole(table: str, row: Row) -> bool:
    return bool(row[-1] == checksum(table, *row[:-1]))


def select(connection: sqlite3.Connection, table: str, where: str = "1", *values: Any) -> list[Row]:
    """The rows that are whole, without their checksums."""
    found = connection.execute(f"SELECT * FROM {table} WHERE {where}", values).fetchall()
    return [row[:-1] for row in found if is_whole(table, row)]


def put(connection: sqlite3.Connection, table: str, *values: Any, replace: bool = True) -> None:
    clash, marks = "REPLACE" if replace else "IGNORE", "?, " * len(values)
    connection.execute(f"INSERT OR {clash} INTO {table} VALUES ({marks}?)", sealed(table, *values))


def damaged(connection: sqlite3.Connection, table: str) -> list[int]:
    """The rowids of those that are not whole."""
    found = connection.execute(f"SELECT rowid, * FROM {table}")
    return [row[0] for row in found if not is_whole(table, row[1:])]


def setting(connection: sqlite3.Connection, name: str) -> str | None:
    found = select(connection, "settings", "name = ?", name)
    return str(found[0][1]) if found else None


def set_setting(connection: sqlite3.Connection, name: str, value: str | None) -> None:
    if value is None:
        connection.execute("DELETE FROM settings WHERE name = ?", [name])
    else:
        put(connection, "settings", name, value)


def as_text(stored: bytes) -> str:
    """A flipped bit may leave text that is not UTF-8. Its checksum is to say so, not a crash."""
    return stored.decode(errors="replace")
