"""Rows that end in a checksum of their table's name and their other columns."""

import sqlite3
import zlib
from collections.abc import Iterable
from typing import Any

import msgspec

from .faults import Unsound

Row = tuple[Any, ...]
#: Rows without their checksums, each under its table's name and its key.
Rows = dict[Row, Row]

#: The tables that hold what cannot be worked out again, with how many columns make each key.
#: A show's rows begin with its id. None is ever deleted, except with its show.
OF_A_SHOW = {"sessions": 1, "records": 2, "cues": 1, "phone_keys": 2}
OF_THE_DESK = {"aliases": 1, "settings": 1, "deleted": 1, "games": 1}
KEPT = OF_A_SHOW | OF_THE_DESK
#: Stands for a show's id where the rows are the desk's.
DESK = ""

_encode = msgspec.msgpack.Encoder().encode


def checksum(table: str, *values: Any) -> int:
    return zlib.crc32(_encode((table, *values)))


def sealed(table: str, *values: Any) -> Row:
    return *values, checksum(table, *values)


def is_whole(table: str, row: Row) -> bool:
    return bool(row[-1] == checksum(table, *row[:-1]))


def owner(table: str, row: Row) -> str:
    return str(row[0]) if table in OF_A_SHOW else DESK


def keyed(found: Iterable[tuple[str, Row]]) -> Rows:
    return {(table, *row[: KEPT[table]]): row for table, row in found}


def select(connection: sqlite3.Connection, table: str, where: str = "1", *values: Any) -> list[Row]:
    """The rows without their checksums. A wrong checksum raises `Unsound`."""
    found = connection.execute(f"SELECT * FROM {table} WHERE {where}", values).fetchall()
    whole = [row[:-1] for row in found if is_whole(table, row)]
    if len(whole) < len(found):
        raise Unsound
    return whole


def owned_by(connection: sqlite3.Connection, id: str) -> Rows:
    """All that is kept of one show, or of the desk."""

    def of(table: str) -> list[Row]:
        column = "id" if table == "sessions" else "session"
        return select(connection, table, *([] if id == DESK else [f"{column} = ?", id]))

    tables = OF_THE_DESK if id == DESK else OF_A_SHOW
    return keyed((table, row) for table in tables for row in of(table))


def put(connection: sqlite3.Connection, table: str, *values: Any) -> None:
    connection.execute(
        f"REPLACE INTO {table} VALUES ({'?, ' * len(values)}?)", sealed(table, *values)
    )


def setting(connection: sqlite3.Connection, name: str) -> str | None:
    found = select(connection, "settings", "name = ?", name)
    return str(found[0][1]) or None if found else None


def write_count(connection: sqlite3.Connection) -> int:
    """How many transactions have changed what is kept. It tells which of two copies is newer."""
    return int(connection.execute("SELECT total(count) FROM writes").fetchone()[0])


def set_write_count(connection: sqlite3.Connection, count: int) -> None:
    connection.execute("REPLACE INTO writes (rowid, count) VALUES (1, ?)", [count])


def as_text(stored: bytes) -> str:
    """A flipped bit may leave text that is not UTF-8. The checksum reports that, not a crash."""
    return stored.decode(errors="replace")
