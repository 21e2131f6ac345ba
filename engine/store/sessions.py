"""Sessions in the database. An entry is on disk before any screen hears of it."""

import sqlite3
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import astuple, replace

from ..audience.following import following
from ..cues import Cues
from ..entry import Entry
from ..log.freshness import require_fresh
from ..log.identity import fingerprint, gist
from ..log.records import Record, record_type
from ..log.session import Cover, Session
from ..show.state import Show
from ..words import PlayerId, Refusal, quoted, refuse
from .database import Database, data_folder
from .samples import SAMPLE_IDS, bundled

_T = TypeVar("_T")
_SESSIONS_KEPT_OPEN = 3
_TAPS_REMEMBERED = 1000


class Imported(NamedTuple):
    cover: Cover
    #: False if it was there already, and nothing was stored.
    is_new: bool


class Store:
    def __init__(self, folder: str | Path | None = None) -> None:
        self.db = Database(data_folder(folder), self._rescue)
        self._open: dict[str, Session] = {}

    def session(self, id: str) -> Session:
        """The session as it stands, kept in memory for the next entry. For one thread only."""
        with self.db.reading() as connection:
            cover, revision = read_cover(connection, id)
            session = self._open.get(id)
            if session is None or session.revision > revision:
                session = Session(cover, _records(connection, id))
            elif session.revision < revision:  # Another process has written.
                for record in _records(connection, id, after=session.revision):
                    session.add(record)
            session.cover = cover
            self._open.pop(id, None)
            self._open = dict([*self._open.items(), (id, session)][-_SESSIONS_KEPT_OPEN:])
            return session

    def load(self, id: str) -> Session:
        """A copy of a stored session or a sample, which no later entry disturbs."""
        with self.db.reading() as connection:
            if id not in self and id in SAMPLE_IDS:
                return bundled(id).copy()
            cover, revision = read_cover(connection, id)
            kept = self._open.get(id)
            if kept is not None and (kept.cover, kept.revision) == (cover, revision):
                return kept.copy()
            records = _records(connection, id)
        return Session(cover, records)

    def version(self, id: str) -> tuple[Cover, int] | None:
        """Differs when a stored session has changed, and costs no replay."""
        with self.db.reading() as connection:
            return read_cover(connection, id) if id in self else None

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
                _append(connection, session_id, [record], after=session.revision)
                cues = self.cues(session_id)
                if (followed := following(cues, record, session.show, after)) != cues:
                    self.cue(session_id, followed)
                connection.commit()

            session.record(entry, id, by, save)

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
            _insert(connection, session.cover, session.records)

    def import_session(self, session: Session) -> Imported:
        """Store a session unless it is there already. One that differs never replaces another."""
        cover = replace(session.cover, sample=False)
        if cover.id in SAMPLE_IDS:
            cover = replace(cover, id=fingerprint(session.records, cover.id))
        with self.db.writing() as connection:
            while cover.id in self:
                if _begins_with(connection, cover.id, session.records):
                    connection.execute("UPDATE sessions SET binned = 0 WHERE id = ?", [cover.id])
                    return Imported(read_cover(connection, cover.id)[0], is_new=False)
                cover = replace(cover, id=fingerprint(session.records, cover.id))
            _insert(connection, cover, session.records)
        return Imported(cover, is_new=True)

    # The live session, which the stage and the phones follow

    def live_id(self) -> str | None:
        id = self.db.setting("live")
        return id if id and self.is_on_the_shelf(id) else None

    def live(self) -> Session | None:
        id = self.live_id()
        return self.session(id) if id else None

    def is_on_the_shelf(self, id: str) -> bool:
        return bool(self.db.rows("SELECT 1 FROM sessions WHERE id = ? AND NOT binned", id))

    def go_live(self, id: str) -> None:
        """A sample is copied in first, so that it can be played on."""
        if id not in self:
            self.add(self.load(id))
        self.session(id)
        with self.db.writing() as connection:
            connection.execute("UPDATE sessions SET binned = 0 WHERE id = ?", [id])
            self.db.set("live", id)

    def cues(self, id: str) -> Cues:
        found = self.db.rows("SELECT body FROM cues WHERE session = ?", id)
        return msgspec.json.decode(found[0][0], type=Cues).at(time.time()) if found else Cues()

    def cue(self, id: str, cues: Cues) -> None:
        body = msgspec.json.encode(cues).decode()
        self.db.write(
            "INSERT OR REPLACE INTO cues SELECT id, ? FROM sessions WHERE id = ?", body, id
        )

    def _rescue(self, damaged: Path) -> None:
        """The database was set aside. A show in progress is still whole in memory."""
        self.db.set("damaged", damaged.name)
        for id, session in self._open.items():
            self.add(session)
            self.db.set("live", id)


def read_cover(connection: sqlite3.Connection, id: str) -> tuple[Cover, int]:
    query = "SELECT title, created, note, sample, revision FROM sessions WHERE id = ?"
    if (row := connection.execute(query, [id]).fetchone()) is None:
        raise refuse("There is no session with the id {id}.", id=quoted(id))
    title, created, note, sample, revision = row
    return Cover(id, title, created, note, bool(sample)), revision


def read_stored(connection: sqlite3.Connection, id: str) -> Session:
    return Session(read_cover(connection, id)[0], _records(connection, id))


def _records(connection: sqlite3.Connection, id: str, after: int = 0) -> list[Record]:
    query = "SELECT body FROM records WHERE session = ? AND position > ? ORDER BY position"
    decode = msgspec.json.Decoder(record_type()).decode
    try:
        return [decode(body) for (body,) in connection.execute(query, (id, after))]
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise refuse(
            "Session {id} is damaged ({cause}). Restore it from a backup.", id=id, cause=str(error)
        ) from None


def _begins_with(connection: sqlite3.Connection, id: str, records: list[Record]) -> bool:
    try:
        return gist(_records(connection, id)[: len(records)]) == gist(records)
    except Refusal:
        return False


def _insert(connection: sqlite3.Connection, cover: Cover, records: Iterable[Record]) -> None:
    connection.execute("INSERT INTO sessions VALUES (?, ?, ?, ?, ?, 0, 0)", astuple(cover))
    _append(connection, cover.id, records, after=0)


def _append(connection: sqlite3.Connection, id: str, records: Iterable[Record], after: int) -> None:
    rows = [(id, at, msgspec.json.encode(record)) for at, record in enumerate(records, after + 1)]
    connection.executemany("INSERT INTO records VALUES (?, ?, ?)", rows)
    connection.execute("UPDATE sessions SET revision = ? WHERE id = ?", (after + len(rows), id))
