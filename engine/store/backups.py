"""Rotating copies of the database, and the way back from one."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ..base.voice import Voice
from ..base.words import Phrase, refuse, say
from . import backup_files, disk, faults, rows, schema, shows
from .faults import StoreError
from .games import SavedGames
from .merging import Returned, merge_in, read_backup
from .report import paragraph, restore_notice
from .sessions import Store

_RESTORED = "aliases", "games"


class ShowInBackup(NamedTuple):
    id: str
    title: str
    entries: int
    binned: bool


class Backup(NamedTuple):
    path: Path
    #: The host's own shows, latest first. None if the file cannot be read.
    shows: list[ShowInBackup] | None
    #: The database's count of writes, if it is of today's format.
    write: int | None = None


class Backups:
    def __init__(self, store: Store) -> None:
        self.store, self.db = store, store.db
        self.folder = store.db.folder / backup_files.FOLDER

    def all(self) -> list[Backup]:
        """Latest first."""
        paths = backup_files.latest_first(self.db.folder)
        return [_inspected(path, disk.trace(path)) for path in paths]

    def is_due(self) -> bool:
        """Whether anything has changed since the latest backup."""
        latest = backup_files.latest_first(self.db.folder)[:1]
        writes = (_inspected(path, disk.trace(path)).write for path in latest)
        return self.db.write_count() not in writes

    def make(self) -> Path | None:
        """Copy the database, if it holds anything. Entries go on meanwhile."""
        try:
            path = self._copy()
        except StoreError as error:
            trouble = paragraph([say("No backup was made."), *error.reasons])
            self.store.troubles["backup"] = trouble
            raise StoreError(trouble) from error
        self.store.troubles["backup"] = self._drop_the_surplus()
        return path

    def _copy(self) -> Path | None:
        if not self.db.rows("SELECT 1 FROM sessions UNION ALL SELECT 1 FROM games LIMIT 1"):
            return None
        try:
            with disk.locked(self.db.folder / "backups.lock"):
                disk.copy_database(self.db.path, path := backup_files.next_path(self.db.folder))
        except faults.ERRORS as error:
            if faults.may_be_damage(error):
                self.db.distrust()
            raise StoreError(faults.explain(error, self.folder)) from error
        return path

    def _drop_the_surplus(self) -> Phrase | None:
        """Delete old backups. One that cannot be deleted is reported, and stops nothing else."""
        trouble, report = None, self.db.report()
        # Until the host has read of a loss, every older backup may matter.
        for old in [] if report and report.has_losses else backup_files.surplus(self.db.folder):
            try:
                old.unlink(missing_ok=True)
            except OSError as error:
                trouble = say(
                    "Backups are being made, but an old one cannot be deleted: {file} ({cause}).",
                    file=str(old),
                    cause=error.strerror or str(error),
                )
        return trouble

    def restore(self, path: Path, only: str | None = None) -> Phrase:
        """Add what a backup has and the store lacks, and say what that was.

        A show that was deleted for good comes back only if it is asked for, as `only`.
        """
        if not (copies := read_backup(path).rows):
            raise refuse("The backup {name} is damaged, or from a newer version.", name=path.name)
        returned, left_out = list[Returned](), []
        saved = SavedGames(self.db)
        with self.db.writing() as connection:
            had = saved.sources()
            deleted = shows.deleted(connection)
            for id, copy in copies.items():
                head = shows.head_of(copy.get(("sessions", id)))
                if only not in (None, id) or (head and head.info.sample):
                    continue
                if id == rows.DESK:  # The settings may be another machine's.
                    merge_in(connection, id, {k: r for k, r in copy.items() if k[0] in _RESTORED})
                elif id in deleted and not only:
                    left_out.append(head.info.title if head else id)
                else:
                    brought = merge_in(connection, id, copy)
                    here = shows.find_head(connection, id)
                    if here and here.binned and (only or (head and not head.binned)):
                        shows.set_binned(connection, id, False)
                        brought = [Returned(id, here.info.title, here.revision, here.revision)]
                    returned += brought
        games = [Voice()(game.name) for game in saved.games() if game.key not in had]
        return restore_notice(returned, left_out, games)


@lru_cache(maxsize=256)
def _inspected(path: Path, trace: object) -> Backup:
    """Cached until the file changes, since the list of backups is redrawn often."""
    query = """SELECT id, title, revision, binned FROM sessions WHERE NOT sample
        ORDER BY created DESC, rowid DESC"""
    with suppress(*faults.ERRORS, TypeError, ValueError), disk.existing(path) as backup:
        found = backup.execute(query)
        held = [ShowInBackup(str(a), str(b), int(c), bool(d)) for a, b, c, d in found]
        is_todays = schema.version_of(backup) == len(schema.MIGRATIONS)
        return Backup(path, held, rows.write_count(backup) if is_todays else None)
    return Backup(path, None)
