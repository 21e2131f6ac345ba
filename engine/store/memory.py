"""What this process knows of the shows that it has open: enough to go on if the file fails."""

import sqlite3

from ..log.session import Session
from ..words import Refusal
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
        mark = Mark.of(connection)
        # Otherwise another process has gone on meanwhile, and its cues and links are the newer.
        is_newer = self.mark.writes > mark.writes
        cues: dict[str, str] = dict(rows.select(connection, "cues"))
        cues = cues | self.cues if is_newer else self.cues | cues
        returned = [self._put_back(connection, session) for session in list(self.sessions.values())]
        for id in self.cues:
            rows.put(connection, "cues", id, cues[id])
        for keys in self._keys.values():
            for key in keys.values():
                rows.put(connection, "phone_keys", *key, replace=is_newer)
        if self._live in self.sessions:
            rows.put(connection, "settings", "live", self._live, replace=is_newer)
        if is_newer:
            mark._replace(writes=self.mark.writes).store(connection)
        return [show for show in returned if show]

    def _put_back(self, connection: sqlite3.Connection, session: Session) -> Returned | None:
        id, ours = session.cover.id, Remains.in_memory(session)
        head = shows.find_head(connection, id)
        if head is None or Remains.of(connection, head).agrees_with(ours):
            return bring_back(connection, ours)
        # Another desk has gone on without our last records. They follow its own if they fit there.
        try:
            stored = Session(head.cover, shows.read_records(connection, id))
            for record in session.records:
                if stored.record_of(record.id) != record:
                    stored.add(record)
        except Refusal:
            return bring_back(connection, ours)  # As a second copy.
        return bring_back(connection, Remains.in_memory(stored))

    def forget_what_differs(self, connection: sqlite3.Connection) -> None:
        """Once it has been put back for good. Such a session is then read anew."""
        for id, session in list(self.sessions.items()):
            head = shows.find_head(connection, id)
            if head and not Remains.of(connection, head).agrees_with(Remains.in_memory(session)):
                self.forget(id)
