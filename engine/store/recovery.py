"""Checking the database against itself and the plain files, and putting it right from them.

An error is only ever a reason to check. A database is set aside when it fails the check again and
again, each time on a new connection.
"""

import sqlite3
import time
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from . import backup_files, disk, faults, plain_files, rows, schema, shows
from .merging import Returned, Source, merge_in, read_backup, read_database
from .plain_files import Contents, PlainFiles
from .report import Report

_PAUSES_BEFORE_CHECKS = 0, 0.02, 0.1


def is_damaged(path: Path, every_record: bool, wait: float) -> bool:
    for pause in _PAUSES_BEFORE_CHECKS:
        time.sleep(pause)
        try:
            with disk.existing(path, wait) as connection, disk.transaction(connection):
                if (version := schema.version_of(connection)) > (ours := len(schema.MIGRATIONS)):
                    raise faults.newer_version(version, ours)
                disk.require_sound(connection)
                if version == ours:
                    ids = shows.ids(connection)
                    for id in (rows.DESK, *(ids if every_record else ())):
                        shows.checked_rows(connection, id)
            return False
        except faults.ERRORS as error:
            if not faults.may_be_damage(error):
                raise
    return True


def files_ahead(connection: sqlite3.Connection, files: PlainFiles, every_line: bool) -> list[Path]:
    """The plain files that may have what the database lacks. Bad ones are written again."""
    last_writes = {path: plain_files.last_write(path) for path in files.all()}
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
    """Add what these files have to a sound database. Returns the ids of their shows."""
    write, deleted = rows.write_count(connection), shows.deleted(connection)
    found, changes = _read(paths), connection.total_changes
    for id in [id for id in deleted & found.keys() if found[id].write <= write]:
        files.remove(found.pop(id).id)  # The desk stopped before it could remove the file.
    returned = _add_files(connection, found)
    if connection.total_changes > changes:
        _report(connection, Report("behind", 0), returned)
    return set(found)


def rebuild(connection: sqlite3.Connection, files: PlainFiles, aside: Path | None) -> None:
    """Fill an empty database: from a backup, then what was set aside, then the plain files."""
    data, found = files.folder.parent, _read(files.all())
    earlier = [path for path in _recently_set_aside(data) if path != aside]
    sources = [_latest_backup(data), *map(read_database, [*earlier, *filter(None, [aside])])]
    #: The shows of which some copy is known to be up to date.
    sure = {id for id, file in found.items() if file.is_clean}
    desks = [source.rows.get(rows.DESK, {}) for source in sources]
    deleted = set[str]().union(*map(_deleted, [*desks, *(file.rows for file in found.values())]))

    returned, current = list[Returned](), set[str]()
    for source, desk in zip(sources, desks, strict=True):
        if aside and source is sources[-1]:  # It may have entries that never reached their files.
            current = {id for id, copy in source.rows.items() if not id or ("sessions", id) in copy}
        unwanted = (sure - current) | (deleted - _deleted(desk))
        for id, copy in source.rows.items():
            if id not in unwanted:
                returned += merge_in(connection, id, copy, source.write >= sources[0].write)
    rows.set_write_count(connection, max(source.write for source in sources))
    returned += _add_files(connection, found)

    live = rows.setting(connection, "live")
    if live and live not in {*shows.ids(connection), *deleted, *(show.id for show in returned)}:
        returned.append(Returned(live, live, 0, 1))  # Nothing is left of it but its id.
    if sources[-1].write == rows.write_count(connection):  # The damaged database was up to date.
        sure |= current
    report = Report("damaged", 0, aside.name) if aside else Report("missing", 0)
    _report(connection, report, returned, sure)


def _read(paths: Iterable[Path]) -> dict[str, Contents]:
    """By id, oldest first. Of two files for one show, the later counts."""
    found = sorted(map(plain_files.read, sorted(paths)), key=lambda file: file.write)
    return {file.id: file for file in found if file.rows}


def _add_files(connection: sqlite3.Connection, found: dict[str, Contents]) -> list[Returned]:
    write, deleted = rows.write_count(connection), _deleted(rows.owned_by(connection, rows.DESK))
    newest = max((file.write for file in found.values()), default=0)
    returned = [
        show
        for file in found.values()
        for show in merge_in(connection, file.id, file.rows, newest >= write)
    ]
    for id in _deleted(rows.owned_by(connection, rows.DESK)) - deleted - found.keys():
        shows.set_binned(connection, id, True)  # It was deleted after this database's last write.
    if newest > write:
        rows.set_write_count(connection, newest)
    return returned


def _latest_backup(data: Path) -> Source:
    """The latest backup that can be read whole, or else the latest of all."""
    paths = backup_files.latest_first(data)
    whole = (source for source in map(read_backup, paths) if source.is_whole)
    return next(whole, None) or (read_backup(paths[0]) if paths else Source({}, 0, False))


def _deleted(copy: rows.Rows) -> set[str]:
    return {key[1] for key in copy if key[0] == "deleted"}


def _report(
    connection: sqlite3.Connection,
    report: Report,
    returned: list[Returned],
    sure: set[str] | None = None,
) -> None:
    """Store the report. `sure` holds the shows known to be up to date, and None means all."""
    heads = {head.info.id: head for head in shows.heads(connection)}
    rows.set_write_count(connection, rows.write_count(connection) + 1)
    # A later copy may have made up what an earlier one lacked.
    fullest = {show.id: show for show in sorted(returned, key=lambda show: show.revision)}
    shown = [
        replace(it, kept=heads[id].revision if id in heads else 0) for id, it in fullest.items()
    ]
    marred = [show for show in shown if show.is_copy or not show.is_whole]
    short = {show.id for show in marred if not show.is_whole}
    doubtful = [] if sure is None else [show for show in shown if show.id not in sure]
    unsure = {show.id: show.title for show in doubtful if show not in marred}
    for id in heads.keys() & {*short, *unsure}:
        rows.put(connection, "cues", id, "")  # A cue that hid something may be among the lost.
    own = {id for id, head in heads.items() if not (head.binned or head.info.sample)}
    replace(report, marred=marred, unsure=unsure).store(connection, own)


def set_aside(path: Path) -> Path | None:
    """The main file is renamed first: from then on, no process counts a write to it as saved."""
    aside = path.with_name(f"damaged-{disk.stamp()}.sqlite3")
    for ending in disk.ENDINGS:
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{aside}{ending}")
    return aside if aside.exists() else None


def was_used(files: PlainFiles) -> bool:
    data = files.folder.parent
    return bool(files.all() or backup_files.latest_first(data) or _recently_set_aside(data))


def _recently_set_aside(data: Path) -> list[Path]:
    """The databases set aside since the latest backup. Their rebuild may have been cut off."""
    since = [path.name.replace("desk-", "damaged-") for path in backup_files.latest_first(data)[:1]]
    return sorted(path for path in data.glob("damaged-*.sqlite3") if [path.name] > since)
