"""What this process knows of the shows that it has open: enough to go on if the file fails."""

import sqlite3

from ..log.session import Session
from . import rows, shows
from .remains import Remains, Returned, bring_back
from .tally import Mark, Tally

_SESSIONS_KEPT_OPEN = 3


class Memory:
    """It is used only under its database's lock."""

    def __init__(self) -> None:
        #: The one used last comes last.
        self.sessions: dict[str, Session] = {}
        #: The state of the database that the rest was noted at.
        self.mark = Mark()
        self.cues: dict[str, str] = {}
        self._keys: dict[str, dict[str, rows.Row]] = {}
        self._revisions: dict[str, int] = {}
        self._live: str | None = None

    @property
    def tally(self) -> Tally:
        return Tally(self.mark, self._revisions)

    def keep(self, connection: sqlite3.Connection, session: Session) -> None:
        id = session.cover.id
        is_new = self.sessions.pop(id, None) is None
        self.sessions[id] = session
        for old in list(self.sessions)[:-_SESSIONS_KEPT_OPEN]:
            self.forget(old)
        if is_new and not connection.in_transaction:
            self.note(connection)

    def forget(self, id: str) -> None:
        for known in (self.sessions, self.cues, self._keys):
            known.pop(id, None)

    def note(self, connection: sqlite3.Connection) -> None:
        """Take in what is committed. Of a row that is damaged, the older note stays."""
        self.mark, self._live = Mark.of(connection), rows.setting(connection, "live")
        self._revisions = {}
        for id in list(self.sessions):
            if (head := shows.find_head(connection, id)) is None or head.binned:
                self.forget(id)
                continue
            self._revisions[id] = head.revision
            self.cues |= dict(rows.select(connection, "cues", "session = ?", id))
            keys = rows.select(connection, "phone_keys", "session = ?", id)
            self._keys.setdefault(id, {}).update({row[1]: row for row in keys})

    def put_back(self, connection: sqlite3.Connection) -> list[Returned]:
        """Store what the database lacks, and say which sessions it lacked records of."""
        mark, returned = Mark.of(connection), []
        # Otherwise another process has gone on meanwhile, and its cues and links are the newer.
        is_newer = self.mark.writes > mark.writes
        for id, session in list(self.sessions.items()):
            stored: dict[str, str] = dict(rows.select(connection, "cues", "session = ?", id))
            cues = (stored | self.cues if is_newer else self.cues | stored).get(id)
            if show := bring_back(connection, Remains.in_memory(session)):
                returned.append(show)
            if not _is_stored(connection, session):  # It is kept as a second copy.
                self.forget(id)
                continue
            if cues is not None:
                rows.put(connection, "cues", id, cues)
            for key in self._keys.get(id, {}).values():
                rows.put(connection, "phone_keys", *key, replace=is_newer)
        if self._live in self.sessions:
            rows.put(connection, "settings", "live", self._live, replace=is_newer)
        if is_newer:
            mark._replace(writes=self.mark.writes).store(connection)
        return returned


def _is_stored(connection: sqlite3.Connection, session: Session) -> bool:
    stored = Remains.of(connection, shows.read_head(connection, session.cover.id))
    return stored.agrees_with(Remains.in_memory(session))
