"""The database's tables, as the steps that build them. Its version is the number of steps run."""

import sqlite3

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
    )
]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection) -> None:
    """All the missing steps or none. Another process may be doing the same."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for step in MIGRATIONS[version_of(connection) :]:
            for statement in step:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
