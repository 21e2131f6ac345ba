"""Sessions in the database. An entry is on disk before any screen hears of it."""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from ..audience.cues import Cues
from ..audience.phones import locked, returning
from ..audience.stage_transitions import after_entry
from ..base.entry import Entry
from ..base.words import Phrase, PlayerId
from ..log.freshness import require_fresh
from ..log.identity import fingerprint
from ..log.records import Record
from ..log.session import Session, SessionInfo
from ..show.state import Show
from . import shows
from .database import Database
from .folder import data_folder
from .samples import SAMPLE_IDS, bundled
from .shows import Head, Imported

_T = TypeVar("_T")
_TAPS_REMEMBERED = 1000
_SESSIONS_KEPT_OPEN = 3


class Store:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.db = Database(data_folder(folder))
        #: What went wrong with each chore of keeping copies. Not stored, as the disk may be full.
        self.troubles: dict[str, Phrase | None] = {}
        #: The sessions in memory, least recently used first, each with `db.checks` at its reading.
        self._open: dict[str, tuple[int, Session]] = {}

    @property
    def backup_troubles(self) -> list[Phrase]:
        return list(dict.fromkeys(filter(None, list(self.troubles.values()))))

    def session(self, id: str) -> Session:
        """The session as it stands, kept in memory for the next entry. For one thread only."""

        def caught_up(connection: sqlite3.Connection) -> Session:
            head, session = shows.read_head(connection, id), self._kept(id)
            if session is None or session.revision > head.revision:
                session = Session(head.info, shows.read_records(connection, id))
            elif session.revision < head.revision:  # Another process has written.
                for record in shows.read_records(connection, id, after=session.revision):
                    session.add(record)
            session.info = head.info
            self._open.pop(id, None)
            self._open[id] = self.db.checks, session
            for old in list(self._open)[:-_SESSIONS_KEPT_OPEN]:
                del self._open[old]
            return session

        return self.db.read(caught_up)

    def _kept(self, id: str) -> Session | None:
        checks, session = self._open.get(id, (None, None))
        return session if checks == self.db.checks else None

    def load(self, id: str) -> Session:
        """A copy of a stored session or a sample, which no later entry disturbs."""
        with self.db.lock:
            if id not in self and id in SAMPLE_IDS:
                return bundled(id).copy()
            head, kept = self.db.read(lambda it: shows.read_head(it, id)), self._kept(id)
            if kept is not None and (kept.info, kept.revision) == (head.info, head.revision):
                return kept.copy()
            records = self.db.read(lambda it: shows.read_records(it, id))
        return Session(head.info, records)

    def head(self, id: str) -> Head | None:
        return self.db.read(lambda connection: shows.find_head(connection, id))

    def version(self, id: str) -> tuple[SessionInfo, int] | None:
        """Differs when a stored session has changed, and costs no replay."""
        return (head.info, head.revision) if (head := self.head(id)) else None

    def delete(self, id: str) -> None:
        with self.db.writing() as connection:
            shows.delete(connection, id)
            self._open.pop(id, None)

    def __contains__(self, id: str) -> bool:
        return bool(self.db.rows("SELECT 1 FROM sessions WHERE id = ?", id))

    def record(
        self,
        session_id: str,
        entry: Entry,
        id: str | None = None,
        seen: int | None = None,
        by: PlayerId | None = None,
    ) -> None:
        """Store an entry once, however often its `id` is sent. `seen` is the sender's revision."""
        with self.db.writing() as connection:
            session = self.session(session_id)
            if id is not None and id in session:
                return
            if id is not None and seen is not None:
                require_fresh(session, entry, id, seen)

            def save(record: Record, after: Show) -> None:
                head = shows.read_head(connection, session_id)
                shows.append(connection, head, [msgspec.json.encode(record)])
                cues = self.cues(session_id)
                if (followed := after_entry(cues, record, session.show, after)) != cues:
                    self.cue(session_id, followed)
                self.db.commit()

            session.record(entry, id, by, save)
        for sent in returning(session):
            self.record(session_id, sent.entry, f"{sent.id}+{session.revision}", by=sent.by)

    def once(self, tap: str, change: Callable[[], _T]) -> _T | None:
        """Make a change that leaves no record, once however often its tap is sent."""
        with self.db.writing() as connection:
            if self.has_taken(tap):
                return None
            row = connection.execute("INSERT INTO taps VALUES (?)", [tap]).lastrowid or 0
            connection.execute("DELETE FROM taps WHERE rowid <= ?", [row - _TAPS_REMEMBERED])
            return change()

    def has_taken(self, tap: str) -> bool:
        return bool(self.db.rows("SELECT 1 FROM taps WHERE id = ?", tap))

    def add(self, session: Session) -> None:
        with self.db.writing() as connection:
            shows.insert(connection, session.info, session.records)

    def import_session(self, session: Session) -> Imported:
        """Store a session unless it is there already. One that differs never replaces another."""
        info = replace(session.info, sample=False)
        if info.id in SAMPLE_IDS:
            info = replace(info, id=fingerprint(session.records, info.id))
        with self.db.writing() as connection:
            imported = shows.insert_or_extend(connection, info, session.records)
            shows.set_binned(connection, imported.info.id, False)
        return imported

    # The live session, which the stage and the phones follow

    def live_id(self) -> str | None:
        id = self.db.setting("live")
        return id if id and self.is_in_library(id) else None

    def live(self) -> Session | None:
        id = self.live_id()
        return self.session(id) if id else None

    def is_in_library(self, id: str) -> bool:
        return (head := self.head(id)) is not None and not head.binned

    def go_live(self, id: str) -> None:
        """A sample is copied in first, so that it can be played on."""
        if id not in self:
            self.add(self.load(id))
        self.session(id)
        with self.db.writing() as connection:
            shows.set_binned(connection, id, False)
            self.db.set("live", id)

    def cues(self, id: str) -> Cues:
        for _, body in self.db.select("cues", "session = ?", id):
            with suppress(msgspec.DecodeError):  # A recovery empties cues that it cannot trust.
                return msgspec.json.decode(body, type=Cues).at(time.time())
        return _cautious_cues(self.load(id).show) if id in self else Cues()

    def cue(self, id: str, cues: Cues) -> None:
        with self.db.writing():
            if id in self:
                self.db.put("cues", id, msgspec.json.encode(cues).decode())


def _cautious_cues(show: Show) -> Cues:
    """In place of lost cues: hide and lock whatever those might have."""
    episode = show.episode
    is_ending = episode is not None and episode.match.finished and not episode.opponent
    return locked(Cues("title", standings=False, ending="reveal" if is_ending else None), show)
