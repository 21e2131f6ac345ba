"""The stored sessions: their listing, titles and dates, the bin, and merged names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from ..analysis.careers import Aliases
from ..analysis.summary import Summary, summarise
from ..base import limits
from ..base.fields import TITLE, fold
from ..base.words import Phrase, Refusal, quoted, refuse, say
from ..games import GAMES
from ..log.formats import NewerVersion
from ..log.session import Session, SessionInfo
from . import rows, shows
from .faults import StoreError
from .samples import SAMPLE_IDS
from .sessions import Store

_SUMMARY = msgspec.json.Decoder(Summary)
_OWN = "binned = ? AND NOT sample"
#: A year outside these is a typing error, and some systems could not show it.
_DAY = re.compile(r"(2[01]\d\d)\D{1,2}(\d\d?)\D{1,2}(\d\d?)\D?")


class Listing(NamedTuple):
    info: SessionInfo
    summary: Summary

    def as_json(self) -> dict[str, Any]:
        duels = [GAMES[duel.game].json_name for duel in self.summary.duels]
        return {
            "id": self.info.id,
            "title": self.info.title,
            "created": self.info.created,
            "players": list(self.summary.cast),
            "games": [match.game for match in self.summary.matches],
            "winners": list(self.summary.winners),
            **({"duels": duels} if duels else {}),
        }


class Library:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.db = store.db

    def count(self, binned: bool = False) -> int:
        return int(self.db.rows(f"SELECT count(*) FROM sessions WHERE {_OWN}", binned)[0][0])

    def listings(self, binned: bool = False, most: int = -1, skip: int = 0) -> list[Listing]:
        """The host's own sessions, latest first."""
        where = f"{_OWN} ORDER BY created DESC, rowid DESC LIMIT ? OFFSET ?"
        heads = self.db.read(lambda it: shows.heads(it, where, binned, most, skip))
        query = f"SELECT * FROM summaries WHERE session IN (SELECT id FROM sessions WHERE {where})"
        cached = {row[0]: row for row in self.db.rows(query, binned, most, skip)}
        return [Listing(it.info, self._summary(it, cached.get(it.info.id))) for it in heads]

    def saved_setups(self) -> list[dict[str, Any]]:
        """The host's own games, each as it was last set up, latest first."""
        found: dict[str, dict[str, Any]] = {}
        for _, summary in self.listings(most=limits.SHOWS_RECALLED):
            for setup in summary.saved_setups:
                found.setdefault(fold(setup["name"]), setup)
        return list(found.values())

    def sample_listings(self) -> list[Listing]:
        """The samples, each as the host has left it."""
        return [Listing(s.info, summarise(s.show)) for s in map(self.store.load, SAMPLE_IDS)]

    def sessions(self, unread: list[Phrase]) -> Iterator[Session]:
        """The host's own sessions, oldest first. Why any is left out is added to `unread`."""
        query = f"SELECT id, title FROM sessions WHERE {_OWN} ORDER BY created, rowid"
        for id, title in self.db.rows(query, False):
            try:
                yield self.store.load(id)
            except StoreError:
                raise
            except NewerVersion as newer:
                unread += newer.phrases
            except Refusal:
                unread.append(say("{title} is damaged, and is left out.", title=quoted(title)))

    def repeats(self, session: Session) -> list[Phrase]:
        """A warning for each other session that has one of this one's matches."""
        own = [match for match in summarise(session.show).contests if match.steps]
        return [
            say(
                "This match, or part of it, is already in {title}, of {day}. "
                "Careers count a match once.",
                title=quoted(info.title),
                day=info.day,
            )
            for info, summary in (self.listings() if own else ())
            if info.id != session.info.id
            and any(match.overlaps(other) for other in summary.contests for match in own)
        ]

    def relabel(self, info: SessionInfo) -> None:
        """Store a session's title and date."""
        with self.db.writing() as connection:
            if head := shows.find_head(connection, info.id):
                labelled = replace(head.info, title=info.title, created=info.created)
                shows.write_head(connection, head._replace(info=labelled))

    def bin(self, id: str, binned: bool = True) -> None:
        """Move a session to the bin, or back. Either way it stops being the live one."""
        with self.db.writing() as connection:
            shows.set_binned(connection, id, binned)
            if self.db.setting("live") == id:
                self.db.set("live", None)

    def empty_bin(self) -> None:
        with self.db.writing() as connection:
            for head in shows.heads(connection, "binned"):
                self.store.delete(head.info.id)

    def reset_sample(self, id: str) -> None:
        if (head := self.store.head(id)) and head.info.sample:
            self.store.delete(id)

    def aliases(self) -> dict[str, str]:
        """For each merged spelling, the name that it counts under."""
        return dict(sorted(self.db.select("aliases", "person != ''")))

    def merge(self, name: str, person: str) -> None:
        aliases = Aliases(self.aliases())
        pair = {fold(aliases.person(name)), fold(aliases.person(person))}
        if len(pair) == 1:
            raise refuse("Choose two different players.")
        for info, summary in self.listings():
            if any(pair <= {fold(aliases.person(n)) for n in m.players} for m in summary.contests):
                raise refuse(
                    "{name} and {person} sat in one match, in {title}, so they are two people.",
                    name=name,
                    person=person,
                    title=quoted(info.title),
                )
        self.db.put("aliases", name, person)

    def unmerge(self, name: str) -> None:
        """The row stays, empty, so that no backup brings the old one back."""
        self.db.put("aliases", name, "")

    def _summary(self, head: shows.Head, cached: rows.Row | None) -> Summary:
        if cached and cached[1] == head.revision and rows.is_whole("summaries", cached):
            with suppress(msgspec.DecodeError):
                summary = _SUMMARY.decode(cached[2])
                if all(played.name or played.game in GAMES for played in summary.contests):
                    return summary
        id = head.info.id
        try:
            session = self.store.load(id)
        except Refusal:
            # It stays listed, and says what is wrong when it is opened.
            return Summary(has_champion=False)
        summary = summarise(session.show)
        # A store that cannot be written to can still be read.
        with suppress(Refusal), self.db.writing():
            if id in self.store:
                self.db.put("summaries", id, session.revision, msgspec.json.encode(summary))
        return summary


def relabelled(info: SessionInfo, title: str, typed_day: str) -> SessionInfo:
    """With a typed title and date. It keeps its time of day, which orders one day's sessions."""
    was = datetime.fromisoformat(info.created).astimezone()
    day = was.date() if typed_day == info.day else _read_day(typed_day)
    moved = datetime.combine(day, was.time()).astimezone(UTC).isoformat(timespec="seconds")
    created = info.created if day == was.date() else moved
    return replace(info, title=TITLE.read(title), created=created)


def _read_day(text: str) -> date:
    """The year comes first, since 03/04 is read both ways."""
    if parts := _DAY.fullmatch(fold(text)):
        with suppress(ValueError):
            return date(*map(int, parts.groups()))
    raise refuse("{value} is not a date such as 2030-01-31.", value=quoted(text))
