"""The background chores of a running desk: checks, backups and the second folder."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress

from ..base.words import Phrase, Refusal, refuse, say
from . import disk, faults, recovery, second_folder
from .backups import Backups
from .faults import StoreError
from .report import paragraph
from .sessions import Store

_log = logging.getLogger(__name__)
_SECONDS_BETWEEN_BACKUPS = 300
_SECONDS_BETWEEN_COPIES = 30
_SECONDS_AFTER_A_FAILURE = 30


class Caretaker:
    def __init__(self, store: Store) -> None:
        self._store, self._db = store, store.db
        self._second_folder = second_folder.SecondFolder(store.db)
        self._lock = threading.Lock()
        #: By chore: when it is next due, and a value whose change makes it due at once.
        self._last: dict[str, tuple[float, object]] = {}

    def run_due_chores(self, now: float) -> None:
        """Run the chores that are due. `now` is monotonic. A failure is reported, never raised."""
        chosen = None
        with suppress(StoreError):
            chosen = self._db.setting(second_folder.SETTING)
        # An entry changes neither trace: it goes to the write-ahead log and an existing file.
        files = self._db.files
        signs = disk.trace(self._db.path), disk.trace(files.folder), files.are_lagging
        chores: dict[str, tuple[Callable[[], Phrase | None], int, object]] = {
            "check": (self.check, _SECONDS_BETWEEN_BACKUPS, signs),
            "backup": (self._back_up, _SECONDS_BETWEEN_BACKUPS, None),
            "second folder": (self._second_folder.update, _SECONDS_BETWEEN_COPIES, chosen),
        }
        for name, (chore, pause, sign) in chores.items():
            due, last_sign = self._last.get(name, (now, sign))
            if now >= due or sign != last_sign:
                pause = pause if self._run(name, chore) else _SECONDS_AFTER_A_FAILURE
                self._last[name] = now + pause, sign

    def stop(self) -> None:
        """The most urgent step comes first: Windows gives a closing console five seconds."""
        self._db.flush()
        self._run("backup", self._back_up)
        self._run("second folder", self._second_folder.update)
        self._db.close()

    def check(self) -> None:
        """Read every row and every changed file. Taps wait only if something is amiss."""
        db, is_well = self._db, False
        db.write_count()
        db.files.are_lagging = False
        with suppress(*faults.ERRORS), disk.existing(db.path) as reader:
            disk.require_sound(reader)
            is_well = not recovery.files_ahead(reader, db.files, every_line=True)
        if not is_well:
            db.distrust()
            db.write_count()
        if db.files.are_lagging:
            raise refuse(
                "Entries are saved in the database, but their second copy in {folder} cannot be "
                "written.",
                folder=str(db.files.folder),
            )

    def _back_up(self) -> Phrase | None:
        backups = Backups(self._store)
        if self._store.troubles.get("backup") or backups.is_due():
            backups.make()
        return self._store.troubles.get("backup")

    def _run(self, name: str, chore: Callable[[], Phrase | None]) -> bool:
        """Whether the chore ran to its end. Any phrase that it returns is shown as a trouble."""
        try:
            with self._lock:
                self._store.troubles[name] = chore()
            return True
        except Refusal as refusal:
            self._store.troubles[name] = paragraph(refusal.reasons)
        except Exception:
            _log.exception("The store's %s failed", name)
            self._store.troubles[name] = say("A backup has failed. The server's log says why.")
        return False
