"""The rounds of a running desk: it looks for damage, and makes the backups."""

import logging
from contextlib import suppress

from ..words import say
from .backups import Backups
from .database import StoreError
from .inspection import Inspector
from .sessions import Store

_log = logging.getLogger(__name__)
_SECONDS_BETWEEN_BACKUPS = 300
_SECONDS_AFTER_A_FAILURE = 30


class Caretaker:
    def __init__(self, store: Store) -> None:
        self._store, self._inspector = store, Inspector(store.db)
        self._due = float("-inf")
        #: What the file was like at the last inspection, and what it held at the last backup.
        self._inspected: object = None
        self._backed_up: object = None

    def make_a_round(self, now: float) -> None:
        """`now` is by a clock that cannot be set. No failure keeps the next round from coming."""
        is_due = now >= self._due
        if is_due or self._inspector.trace() != self._inspected:
            self._inspect()
        if is_due:
            pause = _SECONDS_BETWEEN_BACKUPS if self._back_up() else _SECONDS_AFTER_A_FAILURE
            self._due = now + pause

    def _inspect(self) -> None:
        trace = self._inspector.trace()
        try:
            self._inspector.inspect()
        except StoreError:  # The desk hears of it from its own use of the store.
            return
        except Exception:
            _log.exception("The database could not be inspected")
        self._inspected = trace

    def _back_up(self) -> bool:
        """If entries have been made since the last one."""
        extent = None
        with suppress(StoreError):  # Then the backup fails too, and says why.
            extent = self._store.db.rows("SELECT count(*), sum(revision) FROM sessions")
        try:
            if extent is None or extent != self._backed_up or self._store.backup_trouble:
                Backups(self._store).make()
        except StoreError as error:
            _log.warning("No backup was made. %s", error)
            return False
        except Exception:
            _log.exception("No backup was made")
            self._store.backup_trouble = say("No backup was made. The server's log says why.")
            return False
        self._backed_up = extent
        return True
