"""The shelf of stored sessions: listing, search, titles, the bin, and merged names."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from ..analysis.summary import Summary, summarise
from ..fields import TITLE, fold
from ..log.session import Cover, Session
from ..words import Refusal
from .samples import samples
from .sessions import Store

_SUMMARY = msgspec.json.Decoder(Summary)
_SHELF = """FROM sessions LEFT JOIN summaries ON session = id
    WHERE binned = ?1 AND NOT sample AND (?2 = '' OR instr(fold(title), ?2) OR instr(names, ?2))"""


class Listing(NamedTuple):
    cover: Cover
    summary: Summary

    def as_json(self) -> dict[str, Any]:
        return {
            "id": self.cover.id,
            "title": self.cover.title,
            "created": self.cover.created,
            "players": list(self.summary.cast),
            "games": [key for key, _ in self.summary.games],
            "winners": list(self.summary.winners),
        }


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.db = store.db

    def count(self, search: str = "", binned: bool = False) -> int:
        if search:
            self._summarise_all()
        return int(self.db.rows(f"SELECT count(*) {_SHELF}", binned, fold(search))[0][0])

    def listings(
        self, search: str = "", binned: bool = False, most: int = -1, skip: int = 0
    ) -> list[Listing]:
        """The host's own sessions, latest first. A search looks at titles, players and games."""
        if search:
            self._summarise_all()
        rows = self.db.rows(
            f"""SELECT id, title, created, note, summaries.revision = sessions.revision, body
            {_SHELF} ORDER BY created DESC, sessions.rowid DESC LIMIT ?3 OFFSET ?4""",
            *(binned, fold(search), most, skip),
        )
        return [
            Listing(Cover(*cover), _SUMMARY.decode(body) if fresh else self._summarise(cover[0]))
            for *cover, fresh, body in rows
        ]

    def sample_listings(self, search: str = "") -> list[Listing]:
        """The samples, each as the host has left it."""
        listings = (Listing(s.cover, summarise(s.show)) for s in map(self.store.load, samples()))
        return [
            listing
            for listing in listings
            if fold(search) in fold(listing.cover.title) + listing.summary.searchable
        ]

    def sessions(self) -> Iterator[Session]:
        """The host's own sessions, oldest first, one in memory at a time."""
        query = "SELECT id FROM sessions WHERE NOT binned AND NOT sample ORDER BY created"
        for (id,) in self.db.rows(query):
            yield self.store.load(id)

    def rename(self, id: str, title: str) -> None:
        self.db.write("UPDATE sessions SET title = ? WHERE id = ?", TITLE.read(title), id)

    def bin(self, id: str, binned: bool = True) -> None:
        self.db.write("UPDATE sessions SET binned = ? WHERE id = ?", binned, id)

    def empty_bin(self) -> None:
        self.db.write("DELETE FROM sessions WHERE binned")

    def reset_sample(self, id: str) -> None:
        self.db.write("DELETE FROM sessions WHERE sample AND id = ?", id)

    def aliases(self) -> dict[str, str]:
        """For each merged spelling, the name that it counts under."""
        return dict(self.db.rows("SELECT name, person FROM aliases ORDER BY name"))

    def merge(self, name: str, person: str) -> None:
        self.db.write("INSERT OR REPLACE INTO aliases VALUES (?, ?)", name, person)

    def unmerge(self, name: str) -> None:
        self.db.write("DELETE FROM aliases WHERE name = ?", name)

    def _summarise_all(self) -> None:
        query = """SELECT id FROM sessions LEFT JOIN summaries ON session = id
            WHERE summaries.revision IS NOT sessions.revision"""
        for (id,) in self.db.rows(query):
            self._summarise(id)

    def _summarise(self, id: str) -> Summary:
        try:
            session = self.store.load(id)
        except Refusal:
            return Summary()  # It stays on the shelf, and says what is wrong when it is opened.
        summary = summarise(session.show)
        with suppress(Refusal):  # A store that cannot be written to can still be read.
            self.db.write(
                "INSERT OR REPLACE INTO summaries SELECT id, ?, ?, ? FROM sessions WHERE id = ?",
                *(session.revision, summary.searchable, msgspec.json.encode(summary), id),
            )
        return summary
