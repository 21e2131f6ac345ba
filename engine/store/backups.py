"""Rotating copies of the database, and the way back from one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from ..log.formats import NewerVersion
from ..log.session import Session
from ..words import Phrase, Refusal, refuse, say
from . import copies, disk, faults, rows, salvage, shows
from .damage import Damage, named, paragraph, shortfalls
from .database import StoreError
from .remains import Remains, Returned, all_remains, bring_back
from .sessions import Store

KEPT = 20


class Backups:
    def __init__(self, store: Store) -> None:
        self.store, self.db = store, store.db
        self.folder = store.db.folder / copies.FOLDER

    def all(self) -> list[Path]:
        """Latest first."""
        return copies.latest_first(self.db.folder)

    def latest_good(self, damage: Damage) -> Path | None:
        """From before the damage: one with the damaged sessions whole, or else any sound one."""
        older = [path for path in self.all() if path.name <= damage.backup]
        for wanted in (frozenset({*damage.broken, *damage.short}), frozenset[str]()):
            for path in older:
                with suppress(OSError):
                    if _is_good(path, path.stat().st_mtime_ns, wanted):
                        return path
        return None

    def make(self) -> Path | None:
        """Copy the database, if it holds anything. Entries go on meanwhile."""
        try:
            path = self._copy()
        except StoreError as error:
            self.store.backup_trouble = paragraph([say("No backup was made."), *error.reasons])
            raise
        self.store.backup_trouble = self._drop_the_oldest()
        return path

    def _copy(self) -> Path | None:
        if not self.db.rows("SELECT 1 FROM sessions LIMIT 1"):
            return None
        try:
            path = copies.next_path(self.db.folder)
            with closing(disk.connect(self.db.path, "ro")) as source:
                disk.copy_database(source, path)
        except (sqlite3.Error, OSError) as error:
            if faults.is_damage(error):
                self.db.doubt()
            raise StoreError(faults.explain(error, self.folder)) from error
        return path

    def _drop_the_oldest(self) -> Phrase | None:
        """One that will not go costs neither the new backup nor the others' turn."""
        trouble = None
        # Until the host has dealt with damage, every older backup may matter.
        for old in [] if self.db.damage() else list(filter(copies.named_at, self.all()))[KEPT:]:
            try:
                old.unlink(missing_ok=True)
            except OSError as error:
                trouble = say(
                    "Backups are being made, but an old one cannot be deleted: {file} ({cause}).",
                    file=str(old),
                    cause=error.strerror or str(error),
                )
        return trouble

    def restore(self, path: Path) -> list[Returned]:
        """Bring back, session by session, what a backup has and the store lacks.

        No whole record is overwritten, so restoring an old backup cannot lose a newer entry.
        """
        with self.db.writing() as connection, salvage.opened(path) as backup:
            if backup is None:
                name = path.name
                raise refuse("The backup {name} is damaged, or from a newer version.", name=name)
            found = (remains for remains in all_remains(backup) if not remains.head.cover.sample)
            returned = [show for remains in found if (show := _restore(connection, remains))]
            for row in rows.select(backup, "aliases"):
                rows.put(connection, "aliases", *row, replace=False)
            if live := rows.setting(backup, "live"):
                rows.put(connection, "settings", "live", live, replace=False)
            left = Damage.so_far(connection, self.db.folder).after(returned)
            Damage(backup=left.backup, short=left.short, broken=left.broken).store(connection)
        return returned


def _restore(connection: sqlite3.Connection, remains: Remains) -> Returned | None:
    cover = remains.head.cover
    here = shows.find_head(connection, cover.id)
    returned = bring_back(connection, _playable(remains))
    if here is None or not here.binned or remains.head.binned:
        return returned
    shows.set_binned(connection, cover.id, False)
    whole = Returned(cover.id, here.cover.title, here.revision, here.revision)
    return replace(returned or whole, binned=False)


def _playable(remains: Remains) -> Remains:
    """A backup in format 1 has no checksums, so only a replay can find a bad record in it."""
    records = shows.decoded(run := remains.run)
    try:
        shows.require_readable(run[len(records) :], remains.head.cover)
    except NewerVersion:
        return remains
    try:
        Session(remains.head.cover, records)
        good = len(records)
    except Refusal:
        session = Session(remains.head.cover)
        with suppress(Refusal):
            for record in records:
                session.add(record)
        good = session.revision
    return remains if good == len(run) else remains._replace(bodies=dict(enumerate(run[:good], 1)))


def restore_notice(returned: list[Returned]) -> Phrase:
    return paragraph(_told(returned))


def _told(returned: list[Returned]) -> Iterator[Phrase]:
    if not returned:
        yield say("The desk already has everything that is in this backup.")
    if shelved := [show.title for show in returned if show.is_whole and not show.binned]:
        yield say("Brought back: {titles}.", titles=named(shelved))
    if binned := [show.title for show in returned if show.is_whole and show.binned]:
        yield say("Brought back into the bin: {titles}.", titles=named(binned))
    yield from shortfalls(returned)


@lru_cache(maxsize=256)
def _is_good(path: Path, modified: int, wanted: frozenset[str]) -> bool:
    """The first screen asks each time that it is drawn."""
    with suppress(sqlite3.Error), closing(disk.connect(path, "ro")) as file:
        if disk.is_sound(file):
            with salvage.opened(path) as backup:
                if backup is not None:
                    heads = (shows.find_head(backup, id) for id in wanted)
                    return all(head and shows.is_intact(backup, head) for head in heads)
    return False
