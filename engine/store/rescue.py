"""Setting a damaged database aside, and building a new one of what can be read from it.

All of it happens while this process has its turn at the folder.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from . import copies, disk, faults, rows, salvage, schema, shows
from .damage import Cause, Damage
from .remains import Remains, all_remains, bring_back
from .tally import Mark, Tally

#: The new database, until it is finished. It marks a rescue that was cut off, to be taken up again.
_UNFINISHED = "damaged-*.partial"


def let_go(connection: sqlite3.Connection, path: Path, gone: set[str]) -> Cause | None:
    """Close a connection that is in doubt. If its file was deleted or replaced, copy it first."""
    cause: Cause | None = None
    # Another process's rescue takes the log along, and leaves a new database or the start of one.
    if "" in gone and not any(path.parent.glob(_UNFINISHED)):
        cause = "missing" if not path.exists() else None if "-wal" in gone else "replaced"
    if cause:
        to = path if cause == "missing" else copies.next_path(path.parent)
        if _copied(connection, to) or cause == "replaced":
            disk.drop_companions(path)
    if gone:
        if "" not in gone:  # Only this connection can still read the log that was deleted.
            with suppress(sqlite3.Error):
                connection.execute("PRAGMA wal_checkpoint(FULL)")
        connection.close()
        return cause
    # The last writer to close would write a log that may be damaged over pages that are not.
    with closing(disk.connect(path, "ro")) as reader:
        with suppress(sqlite3.Error, UnicodeDecodeError):
            schema.version_of(reader)
        connection.close()
    return None


def _copied(connection: sqlite3.Connection, to: Path) -> bool:
    try:
        disk.copy_database(connection, to)
    except sqlite3.DatabaseError as error:
        if faults.is_damage(error):
            return False
        raise
    return True


def diagnose(path: Path, thorough: bool) -> Cause | None:
    """Why the database cannot be used as it is. Only if `thorough` is the whole file read."""
    folder = path.parent
    tally = Tally.read(folder)  # First, since another process may be writing.
    was_used = bool(tally.mark.writes or copies.latest_first(folder))
    if not path.exists():
        if any(folder.glob(_UNFINISHED)):
            return "damaged"
        return "missing" if was_used or Path(f"{path}-wal").exists() else None
    if (size := path.stat().st_size) <= 1:  # SQLite would take it for new, and delete its log.
        return "damaged" if size or was_used else None
    try:
        # Read-only, since closing a writer would checkpoint into the damaged file.
        with closing(disk.connect(path, "ro")) as probe:
            return _examine(probe, folder, tally, thorough)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if faults.is_misreading(error):
            return "damaged"
        raise


def _examine(probe: sqlite3.Connection, folder: Path, tally: Tally, thorough: bool) -> Cause | None:
    version = schema.version_of(probe)
    if version > len(schema.MIGRATIONS):
        return None  # It is refused, and left alone.
    if thorough and not disk.is_sound(probe):
        return "damaged"
    # Only a copy has no write-ahead log. The host has gone back to it, and has lost nothing.
    is_copy = probe.execute("PRAGMA journal_mode").fetchone()[0] != "wal"
    if is_copy or 0 < version < schema.SEALED_SINCE:
        Tally.drop(folder)
        return None
    mark = Mark.of(probe) if version else Mark()
    if not tally.mark.is_ahead_of(mark):
        return None
    return "damaged" if version and rows.damaged(probe, "settings") else "behind"


def rescue(path: Path, cause: Cause) -> None:
    folder = path.parent
    new = _set_aside(path)
    aside = new.with_suffix(".sqlite3")
    with salvage.salvaged(aside) as old, closing(disk.connect(new, "rw")) as connection:
        connection.execute("PRAGMA journal_mode = OFF")
        with connection:
            connection.execute("BEGIN")
            schema.migrate(connection)
            damage = _rebuild(old, connection, folder)
            replace(damage, cause=cause, aside=aside.name).store(connection)
    disk.drop_companions(path)
    new.replace(path)


def _set_aside(path: Path) -> Path:
    """Returns the empty file to build the new database in."""
    unfinished = sorted(path.parent.glob(_UNFINISHED))
    if path.exists() or not unfinished:
        for stale in unfinished:
            stale.unlink()
        unfinished = [path.with_name(f"damaged-{disk.stamp()}.partial")]
    new = unfinished[-1]
    new.write_bytes(b"")
    # The database goes first: from then on, no other process counts a write to it as saved.
    for ending in disk.ENDINGS:
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{new.with_suffix('.sqlite3')}{ending}")
    return new


def _rebuild(old: sqlite3.Connection, new: sqlite3.Connection, folder: Path) -> Damage:
    tally, mark = Tally.read(folder), Mark.of(old)
    returned, wanting = [], []
    for remains in all_remains(old):
        head = remains.head
        revision = max(head.revision, tally.revisions.pop(head.cover.id, 0))
        remains = remains._replace(head=head._replace(revision=revision))
        if remains.is_whole and head.is_whole:
            returned.append(bring_back(new, remains))
        else:
            wanting.append(remains)
    for id, revision in tally.revisions.items():  # Nothing is left of these but their count.
        wanting.append(Remains(shows.stand_in(old, id)._replace(revision=revision), {}))
    returned += [bring_back(new, remains) for remains in _filled(wanting, folder)]

    covers = {head.cover.id: head.cover for head in shows.heads(new)}
    for table in ("phone_keys", "aliases", "settings"):
        for row in rows.select(old, table):
            if table != "phone_keys" or row[0] in covers:
                rows.put(new, table, *row)
    if tally.mark.writes > mark.writes:  # A cue that hid something may be among the lost writes.
        new.execute("DELETE FROM cues WHERE session = ?", [rows.setting(new, "live")])
    Mark(writes=mark.writes).store(new)

    outcomes = [show for show in returned if show]
    damage = Damage.so_far(new, folder).after(outcomes)
    doubted = {id: cover.title for id, cover in covers.items() if shows.is_doubted(cover)}
    return replace(
        damage, salvaged=sum(show.is_whole for show in outcomes), covers=doubted, saved={}
    )


def _filled(wanting: list[Remains], folder: Path) -> list[Remains]:
    """With their gaps filled from the latest backup, so that what follows a gap is not lost."""
    for backup in copies.latest_first(folder)[:1] if wanting else ():
        with suppress(OSError), salvage.opened(backup) as copy:
            for at, remains in enumerate(wanting):
                head = shows.find_head(copy, remains.head.cover.id) if copy else None
                if copy and head and remains.agrees_with(older := Remains.of(copy, head)):
                    wanting[at] = remains.filled_from(older)
    return wanting
