"""The database's tables, as the steps that build them: one for each format."""

import sqlite3
from collections.abc import Iterator

import msgspec

from ..log.formats import upgrade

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
            body BLOB NOT NULL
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
    ),
]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """Run the missing steps and upgrade every record, inside the caller's transaction."""
    found = version_of(connection)
    for step in MIGRATIONS[found:]:
        for statement in step:
            connection.execute(statement)
    if 0 < found < len(MIGRATIONS):
        for (session,) in connection.execute("SELECT id FROM sessions").fetchall():
            connection.executemany(
                "UPDATE records SET body = ? WHERE session = ? AND position = ?",
                _upgraded(connection, session, found),
            )
    connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _upgraded(
    connection: sqlite3.Connection, session: str, version: int
) -> Iterator[tuple[bytes, str, int]]:
    query = "SELECT position, CAST(body AS BLOB) FROM records WHERE session = ?"
    for position, body in connection.execute(query, [session]).fetchall():
        try:
            record = msgspec.json.decode(body)
        except (msgspec.DecodeError, UnicodeDecodeError):
            continue  # Its session says so when it is opened. The others must not wait for it.
        yield msgspec.json.encode(upgrade(record, version)), session, position
