"""The dealer's screen: takes its taps, and gathers what its templates show."""

import logging
from contextlib import suppress
from typing import Any

import jinja2
import msgspec

from engine.audience import standings
from engine.entry import Entry
from engine.games.base import Play
from engine.log.history import undo_and_redo
from engine.log.records import sender_of
from engine.log.session import Session
from engine.log.typed import read_entry
from engine.store.database import StoreError
from engine.words import Refusal, refuse, say

from ..server.venue import Venue
from . import drawers, home
from .acts import ACTS
from .screen import Json, Screen, Tap
from .view import View

_LATEST = 5


class DeskScreen(Screen):
    def __init__(self, venue: Venue) -> None:
        super().__init__(venue.store)
        self.venue = venue
        self.open = View()
        self._senders: set[str] = set()
        self._repeats: set[str] = set()

    def resume(self, view: Json) -> None:
        with suppress(msgspec.ValidationError):
            self.open = msgspec.convert(view, View)

    def view(self) -> Json:
        return msgspec.structs.asdict(self.open)

    def expect(self, taps: list[Tap]) -> None:
        """If an answer was lost, all taps up to the last stored one have been dealt with."""
        last = max((at for at, tap in enumerate(taps) if self._is_stored(tap)), default=-1)
        self._repeats = {tap.id for tap in taps[: last + 1]}

    def take(self, tap: Tap) -> None:
        self._senders.add(sender_of(tap.id))
        if tap.id in self._repeats:
            # It was refused at the time, and must not slip in after those that followed it.
            if tap.entry is not None and not self._is_stored(tap):
                raise refuse("An entry was refused as the connection broke. Check the latest ones.")
        elif tap.entry is not None:
            self._enter(tap, tap.entry)
        elif tap.act is not None:
            ACTS[tap.act](self, tap)
        self._live()
        self.open.follow(tap)

    def _is_stored(self, tap: Tap) -> bool:
        return tap.session in self.store and tap.id in self.store.session(tap.session)

    def record(self, tap: Tap, entry: Entry) -> None:
        self.store.record(tap.session, entry, tap.id, tap.seen)

    def _enter(self, tap: Tap, typed: Json) -> None:
        session = self.store.session(tap.session)
        if tap.of_the_moment and tap.moment != session.show.moment:
            raise refuse("Not stored: the game had moved on before it arrived.")
        entry = read_entry(typed, session.show)
        self.record(tap, entry)
        match = session.show.match
        if match and isinstance(entry, Play) and (caution := match.caution(entry)):
            self.notices.append(caution)

    def _live(self) -> Session | None:
        try:
            session = self.store.live()
        except StoreError:
            raise
        except Refusal as damaged:  # The first screen leads to the backups.
            self.notices += damaged.phrases
            self.store.db.set("live", None)
            return None
        if session is not None:
            self.open.move_to(session.cover.id, session.show.moment)
        return session

    def render(self) -> str:
        try:
            return self._render()
        except (KeyError, IndexError, TypeError, jinja2.TemplateError):
            if not (self.open.drawer or self.open.panel):
                raise
            # What was open has been undone or corrected away, perhaps in another tab.
            logging.getLogger(__name__).debug("The view no longer fits", exc_info=True)
            self.open.drawer, self.open.panel = {}, {}
            return self._render()

    def _render(self) -> str:
        session = self._live()
        shared: dict[str, Any] = {**self.view(), "lan": self.venue.locked}
        if session is None or not self.open.keep.get("at_desk"):
            self.stamp = {}
            names = session.show.names if session else {}
            return self.page("desk/home.html", names, **shared, **home.offers(self.store, session))
        self._tell_of_other_screens(session)
        show, cues = session.show, self.store.cues()
        self.stamp = {"session": session.cover.id, "seen": session.revision, "moment": show.moment}
        if show.match is None or show.match.waiting:
            self.open.panel.pop("preview", None)
        voice = self.voice.knowing(show.names)
        undo, redo = undo_and_redo(session)
        return self.page(
            "desk/desk.html",
            show.names,
            **shared,
            **drawers.contents(self.venue, session, self.open.drawer, voice),
            cover=session.cover,
            show=show,
            episode=show.episode,
            match=show.episode and show.episode.match,
            standings=standings(show, show.ledger.held),
            latest=session.done[: -_LATEST - 1 : -1],
            undo=undo,
            redo=redo,
            chart_version=_chart_version(session),
            cues=cues,
        )

    def _tell_of_other_screens(self, session: Session) -> None:
        if self.stamp.get("session") == session.cover.id:
            news = [
                say("Another screen recorded: {entry}.", entry=record.entry.describe())
                for record in session.records[self.stamp["seen"] :]
                if record.entry.decisive and sender_of(record.id) not in self._senders
            ]
            self.notices += news[-1:]


def _chart_version(session: Session) -> int:
    """Changes when the desk's chart would, so that the page fetches it only then."""
    show = session.show
    if show.episode is None:
        return session.revision
    match = show.episode.match
    return hash((show.moment, len(session.revisions), *match.scores.items(), *show.names.values()))
