"""Whatever can be read of a backup or a damaged database, as a sound one in memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from . import disk, rows, schema
from .carving import Pages
from .remains import all_remains

_TYPES = {"TEXT": str, "INTEGER": int, "BLOB": bytes}


@contextmanager
def salvaged(path: Path) -> Iterator[sqlite3.Connection]:
    """In today's format. SQLite never opens the file, which therefore stays as it is."""
    pages, today = Pages(path), len(schema.MIGRATIONS)
    version = pages.version if 0 < pages.version < today else today
    with closing(disk.connect(Path("salvaged"), "memory")) as copy:
        schema.build(copy, version)
        copy.execute("BEGIN")
        for table, row in _recognised(pages, copy):
            copy.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        schema.migrate(copy)
        yield copy


@contextmanager
def opened(backup: Path) -> Iterator[sqlite3.Connection | None]:
    """In today's format, and salvaged if need be. None if it is newer, or nothing is left."""
    with closing(disk.connect(Path("backup"), "memory")) as copy:
        try:
            with closing(disk.connect(backup, "ro")) as source:
                source.backup(copy)
            version = schema.version_of(copy)
            if is_usable := 0 < version <= len(schema.MIGRATIONS) and disk.is_sound(copy):
                copy.execute("BEGIN")
                schema.migrate(copy)
        except (sqlite3.Error, UnicodeDecodeError):
            version, is_usable = 0, False
        if is_usable:
            yield copy
        elif version > len(schema.MIGRATIONS):
            yield None
        else:
            with salvaged(backup) as rest:
                yield rest if next(all_remains(rest), None) else None


def _recognised(pages: Pages, model: sqlite3.Connection) -> Iterator[tuple[str, rows.Row]]:
    """Each row with its table. Without checksums, only covers and records can be told by shape."""
    is_sealed, columns = schema.version_of(model) >= schema.SEALED_SINCE, schema.columns(model)
    tables = ("records", *schema.SMALL_TABLES) if is_sealed else ("records", "sessions")
    shapes = {table: [_TYPES[column[1]] for column in columns[table]] for table in tables}
    for _, row in sorted(pages.rows(), key=lambda found: found[0]):
        shape = list(map(type, row))
        for table in tables:
            if shape == shapes[table] and (not is_sealed or rows.is_whole(table, row)):
                yield table, row
