"""Damage to single rows of a file that is otherwise sound. It is mended where it is."""

import sqlite3
from collections.abc import Collection

from msgspec.structs import replace

from . import rows, schema, shows
from .damage import Damage
from .memory import Memory

#: A damaged row of these is dropped. A cover is pieced together instead, for its records' sake.
_DISPENSABLE = [table for table in schema.SMALL_TABLES if table != "sessions"]


def is_needed(connection: sqlite3.Connection) -> bool:
    """Whether any row but a record is damaged. It is quick, unlike a look at those."""
    return not all(head.is_whole for head in shows.heads(connection)) or any(
        rows.damaged(connection, table) for table in _DISPENSABLE
    )


def mend(
    connection: sqlite3.Connection, memory: Memory, damage: Damage, suspects: Collection[str]
) -> Damage:
    """Returns the report with what was done, and with those of `suspects` that stay damaged."""
    dropped = [(table, row) for table in _DISPENSABLE for row in rows.damaged(connection, table)]
    for table, rowid in dropped:
        connection.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
    returned = memory.put_back(connection)
    damage, covers, broken = damage.after(returned), {}, {}
    for head in shows.heads(connection):
        if not head.is_whole:
            shows.write_head(connection, head)
            covers[head.cover.id] = head.cover.title
        if head.cover.id in suspects and not shows.is_intact(connection, head):
            broken[head.cover.id] = head.cover.title
    return replace(
        damage,
        saved=damage.saved | {show.id: show.title for show in returned},
        broken=damage.broken | broken,
        covers=damage.covers | covers,
        dropped=damage.dropped or bool(dropped),
    )
