"""Checking the database against itself and the plain files, and putting it right from them.

An error is only ever a reason to check. A database is set aside when it fails the check again and
again, each time on a new connection.
"""

import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path

from . import backup_files, disk, faults, plain_files, rows, schema, shows
from .merging import Merged, Returned, merge_in, read_database
from .plain_files import PlainFiles
from .report import Report

_PAUSES_BEFORE_CHECKS = 0, 0.02, 0.1


def is_damaged(path: Path, every_record: bool, wait: float) -> bool:
    for pause in _PAUSES_BEFORE_CHECKS:
        time.sleep(pause)
        try:
            with disk.existing(path, wait) as connection, disk.snapshot(connection):
                if (version := schema.version_of(connection)) > (ours := len(schema.MIGRATIONS)):
                    raise faults.newer_version(version, ours)
                disk.require_sound(connection)
                if version == ours:
                    ids = [head.cover.id for head in shows.heads(connection)]
                    for id in (rows.DESK, *(ids if every_record else ())):
                        shows.checked_rows(connection, id)
            return False
        except faults.ERRORS as error:
            if not faults.is_misreading(error):
                raise
    return True


def files_ahead(connection: sqlite3.Connection, files: PlainFiles, every_line: bool) -> list[Path]:
    """The plain files that may have what the database lacks. Bad ones are written again."""
    last_writes = {path: plain_files.read(path, only_tail=True).write for path in files.all()}
    ids = {files.path(id): id for id in (rows.DESK, *shows.ids(connection))}
    write = rows.write_count(connection)
    ahead = {
        path for path, last in last_writes.items() if last > write or (last and path not in ids)
    }
    for path, id in ids.items():
        if (every_line or path not in last_writes) and not files.mend(connection, id):
            ahead.add(path)
    return sorted(ahead)


def catch_up(connection: sqlite3.Connection, files: PlainFiles, paths: list[Path]) -> set[str]:
    """Add what these files have to a sound database. Returns whose files they were."""
    write, deleted = rows.write_count(connection), shows.deleted(connection)
    ever_deleted = _deleted_in(rows.owned_by(connection, rows.DESK))
    found, returned, changes = [], list[Returned](), connection.total_changes
    for file in _oldest_first(paths):
        if file.id in deleted and file.write <= write:  # Its desk ended before it could remove it.
            files.remove(file.id)
        elif file.id is not None:
            found.append(file)
            returned += merge_in(connection, file.id, file.rows, is_newer=file.write > write)
    ids = {file.id for file in found if file.id is not None}
    for id in _deleted_in(rows.owned_by(connection, rows.DESK)) - ever_deleted - ids:
        shows.set_binned(connection, id, True)  # It was deleted after this database's last write.
    newest = max((file.write for file in found), default=0)
    if newest > write or connection.total_changes > changes:
        rows.set_write_count(connection, max(write, newest) + 1)
        _report(connection, Report("behind", 0), returned)
    return ids


def set_aside(path: Path) -> Path | None:
    """The database goes first: from then on, no process counts a write to it as saved."""
    aside = path.with_name(f"damaged-{disk.stamp()}.sqlite3")
    for ending in disk.ENDINGS:
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    return aside if aside.exists() else None


def was_used(files: PlainFiles) -> bool:
    data = files.folder.parent
    return bool(files.all() or backup_files.latest_first(data) or _recently_set_aside(data))


def _recently_set_aside(data: Path) -> list[Path]:
    """Since the latest backup, latest first. The rebuild that followed may have been cut off."""
    since = [path.name.replace("desk-", "damaged-") for path in backup_files.latest_first(data)[:1]]
    found = (path for path in data.glob("damaged-*.sqlite3") if [path.name] > since)
    return sorted(found, reverse=True)


def rebuild(connection: sqlite3.Connection, files: PlainFiles, aside: Path | None) -> None:
    """Fill an empty database from the plain files, what was set aside, and the backups."""
    data, merged = files.folder.parent, dict[str, Merged]()
    #: The shows of which some copy is known to be up to date.
    sure: set[str | None] = set()

    def add(id: str, copy: rows.Rows, is_newer: bool = False) -> None:
        merged.setdefault(id, Merged(id)).add(copy, is_newer)

    write, deleted = 0, set[str]()
    for file in _oldest_first(files.all()):
        if file.id is not None:
            add(file.id, file.rows)
            write, deleted = max(write, file.write), deleted | _deleted_in(file.rows)
            sure |= {file.id} if file.is_clean else set()

    has_all, order = False, list[str]()
    damaged = dict.fromkeys([*filter(None, [aside]), *_recently_set_aside(data)])
    for path in (*damaged, *backup_files.latest_first(data)):
        # Older backups only fill gaps. Under formats 1 and 2, a deletion left no trace.
        if has_all and all(show.is_whole for show in merged.values()):
            break
        source = read_database(path)
        for id, copy in source.rows.items():
            is_wanted = id in merged or not (has_all or (id in deleted and source.write < write))
            if is_wanted and not (path != aside and id in sure and merged[id].is_whole):
                add(id, copy if path in damaged else without_keys(copy), source.write > write)
                if path == aside and ("sessions", id) in copy and source.write >= write:
                    sure.add(id)
        order += source.rows
        write = max(write, source.write)
        deleted |= _deleted_in(source.rows.get(rows.DESK, {}))
        has_all = has_all or (source.is_whole and path not in damaged)

    # Shows of one date and time are listed in the order that they were stored in.
    ids = [id for id in dict.fromkeys([*order, *merged]) if id in merged]
    returned = [show for id in ids for show in merged[id].store(connection)]
    unsure = {it.id: it.title for it in returned if it.is_whole and it.id in merged.keys() - sure}
    rows.set_write_count(connection, write + 1)
    report = Report("damaged", 0, aside.name) if aside else Report("missing", 0)
    _report(connection, report, returned, unsure)


def _oldest_first(paths: Iterable[Path]) -> list[plain_files.Contents]:
    return sorted(map(plain_files.read, sorted(paths)), key=lambda file: file.write)


def without_keys(copy: rows.Rows) -> rows.Rows:
    """For a backup: a phone link that has been replaced since must not work again."""
    return {key: row for key, row in copy.items() if key[0] != "phone_keys"}


def _deleted_in(copy: rows.Rows) -> set[str]:
    return {key[1] for key in copy if key[0] == "deleted"}


def _report(
    connection: sqlite3.Connection,
    report: Report,
    returned: Iterable[Returned],
    unsure: dict[str, str] | None = None,
) -> None:
    marred = [show for show in returned if show.is_copy or not show.is_whole]
    doubted = {*(unsure or {}), *(show.id for show in marred if not show.is_whole)}
    heads = shows.heads(connection)
    for id in doubted.intersection(head.cover.id for head in heads):
        rows.put(connection, "cues", id, "")  # A cue that hid something may be among the lost.
    whole = sum(not (h.binned or h.cover.sample or h.cover.id in doubted) for h in heads)
    Report(report.cause, whole, report.aside, marred, unsure or {}).store(connection)
