"""The database's tables, as the steps that build them: one for each format."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import chain

import msgspec

from ..log.formats import upgrade
from . import rows

#: The first format whose rows have checksums.
SEALED_SINCE = 2

#: A released step is never edited: a change is a new step at the end.
MIGRATIONS: list[tuple[str, ...]] = [
    (
        """CREATE TABLE sessions (
            id TEXT PRIMARY KEY,
            title TEXT NOT NULL,
            created TEXT NOT NULL,
            note TEXT NOT NULL,
            sample INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            binned INTEGER NOT NULL DEFAULT 0
        )""",
        """CREATE TABLE records (
            session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
            position INTEGER NOT NULL,
            body BLOB NOT NULL,
            PRIMARY KEY (session, position)
        ) WITHOUT ROWID""",
        """CREATE TABLE phone_keys (
            session TEXT NOT NULL REFERENCES sessions ON DELETE CASCADE,
            player TEXT NOT NULL,
            key TEXT NOT NULL,
            PRIMARY KEY (session, player)
        )""",
        "CREATE TABLE aliases (name TEXT PRIMARY KEY, person TEXT NOT NULL)",
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
        # A cache for the library. Its rows may be deleted at any time.
        """CREATE TABLE summaries (
            session TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            names TEXT NOT NULL,
            body BLOB NOT NULL
        )""",
    ),
    (
        # The latest taps that changed something without leaving a record.
        "CREATE TABLE taps (id TEXT PRIMARY KEY)",
        "DROP TABLE summaries",
        """CREATE TABLE summaries (
            session TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            body BLOB NOT NULL,
            checksum INTEGER
        )""",
        "ALTER TABLE phone_keys ADD COLUMN used INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE cues (
            session TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE,
            body TEXT NOT NULL
        )""",
        """INSERT INTO cues SELECT id, (SELECT value FROM settings WHERE name = 'cues')
            FROM sessions JOIN settings ON name = 'live' AND value = id
            WHERE EXISTS (SELECT 1 FROM settings WHERE name = 'cues')""",
        "DELETE FROM settings WHERE name = 'cues'",
        # Every session has cues, so that a missing row is known for lost.
        "INSERT OR IGNORE INTO cues SELECT id, '{}' FROM sessions",
        "ALTER TABLE records ADD COLUMN checksum INTEGER",
        "ALTER TABLE sessions ADD COLUMN checksum INTEGER",
        "ALTER TABLE cues ADD COLUMN checksum INTEGER",
        "ALTER TABLE phone_keys ADD COLUMN checksum INTEGER",
        "ALTER TABLE aliases ADD COLUMN checksum INTEGER",
        "ALTER TABLE settings ADD COLUMN checksum INTEGER",
    ),
    (
        "CREATE TABLE deleted (id TEXT PRIMARY KEY, checksum INTEGER)",
        """CREATE TABLE games (
            key TEXT PRIMARY KEY,
            source TEXT NOT NULL,
            binned INTEGER NOT NULL,
            checksum INTEGER
        )""",
        "CREATE TABLE writes (count INTEGER NOT NULL)",
        "DELETE FROM settings WHERE name = 'mark'",
    ),
]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def build(connection: sqlite3.Connection, version: int) -> None:
    """The empty tables of a format."""
    for statement in chain(*MIGRATIONS[:version]):
        connection.execute(statement)
    connection.execute(f"PRAGMA user_version = {version}")


def columns(connection: sqlite3.Connection) -> dict[str, list[rows.Row]]:
    """By table, each column's name, type, whether it is required, default, and place in the key."""
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    described = 'SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_info(?)'
    tables = connection.execute(query).fetchall()
    return {table: connection.execute(described, [table]).fetchall() for (table,) in tables}


def _references(connection: sqlite3.Connection, table: str) -> list[rows.Row]:
    return connection.execute("SELECT * FROM pragma_foreign_key_list(?)", [table]).fetchall()


def has_tables_of(connection: sqlite3.Connection, version: int) -> bool:
    """Whether the tables are exactly that format's. A flipped bit can rename a column."""
    found = columns(connection)
    if version <= 0:
        return version == 0 and not found
    with closing(sqlite3.connect(":memory:")) as model:
        build(model, version)
        declared = columns(model)
        if any(_references(connection, it) != _references(model, it) for it in declared):
            return False
    ever_made = re.findall(r"CREATE TABLE (\w+)", " ".join(chain(*MIGRATIONS)))
    return all(found.get(table) == declared.get(table) for table in ever_made)


def migrate(connection: sqlite3.Connection) -> None:
    """Run the missing steps and upgrade every record, inside the caller's transaction."""
    found = version_of(connection)
    for statement in chain(*MIGRATIONS[found:]):
        connection.execute(statement)
    if 0 < found < len(MIGRATIONS):
        for (session,) in connection.execute("SELECT DISTINCT session FROM records").fetchall():
            connection.executemany(
                "UPDATE records SET body = ?3, checksum = ?4 WHERE session = ?1 AND position = ?2",
                _upgraded(connection, session, found),
            )
    if found < SEALED_SINCE:
        for table in rows.KEPT.keys() - {"records"}:
            _seal(connection, table)
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _upgraded(connection: sqlite3.Connection, session: str, version: int) -> Iterator[rows.Row]:
    """A damaged record is left as it is. The check that follows finds it."""
    query = "SELECT session, position, CAST(body AS BLOB), checksum FROM records WHERE session = ?"
    for row in connection.execute(query, [session]).fetchall():
        if version < SEALED_SINCE or rows.is_whole("records", row):
            with suppress(msgspec.DecodeError, UnicodeDecodeError, TypeError):
                body = msgspec.json.encode(upgrade(msgspec.json.decode(row[2]), version))
                yield rows.sealed("records", session, row[1], body)


def _seal(connection: sqlite3.Connection, table: str) -> None:
    for rowid, *values, _ in connection.execute(f"SELECT rowid, * FROM {table}").fetchall():
        statement = f"UPDATE {table} SET checksum = ? WHERE rowid = ?"
        connection.execute(statement, (rows.checksum(table, *values), rowid))
