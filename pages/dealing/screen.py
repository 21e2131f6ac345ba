"""The dealer's screen."""

from contextlib import suppress

import msgspec

from engine.contest.entries import Play
from engine.contest.rounds import Settle
from engine.entry import tag_of
from engine.log.records import Correction, sender_of
from engine.log.session import Session
from engine.log.typed import read_entry
from engine.show.offers import require_offered
from engine.store.database import StoreError
from engine.words import Phrase, Refusal, refuse, say

from ..controls.acts import Act, Request, read_act
from ..controls.desk import Desk
from ..controls.errands import Errand
from ..controls.opened import DraftDrawer, Opened, Panel, StaleView
from ..live.messages import Json, Stamp, Tap
from ..live.screen import Screen
from ..live.venue import Venue
from .frame import frame
from .home import home


class DeskScreen(Screen):
    # A tab may hold a long draft of a correction. Its own storage has room for less than this.
    megabytes = 16

    def __init__(self, venue: Venue) -> None:
        super().__init__(venue.store)
        self.venue = venue
        self.opened = Opened()
        self._senders: set[str] = set()

    def resume(self, opened: Json) -> None:
        with suppress(msgspec.ValidationError):  # It may have been kept by another version.
            self.opened = msgspec.convert(opened, Opened)

    def remember(self) -> Json:
        remembered: Json = msgspec.to_builtins(self.opened)
        return remembered

    # Taps

    def take(self, tap: Tap) -> None:
        self._senders.add(sender_of(tap.id))
        act = read_act(tap.act) if tap.act is not None else None
        if tap.entry is not None:
            self._enter(tap, tap.entry)
        if act is not None:
            self._act(tap, act)

    def has_taken(self, tap: Tap) -> bool:
        if tap.entry is None:
            return self.store.has_taken(tap.id)
        return tap.id in self.store.session(tap.session)

    def take_again(self, tap: Tap) -> None:
        self._senders.add(sender_of(tap.id))
        act = read_act(tap.act) if tap.act is not None else None
        if tap.entry is not None or isinstance(act, Errand):
            super().take_again(tap)
        if act is not None:
            # What it opened or closed was lost with the answer.
            with suppress(Refusal):
                self._act(tap, act)

    def _enter(self, tap: Tap, typed: Json) -> None:
        session = self.store.session(tap.session)
        if tap.of_the_moment and tap.moment != session.show.moment:
            raise refuse("Not stored: the game had moved on before it arrived.")
        if typed.get("type") == tag_of(Correction):
            typed = {**typed, "edits": self._draft().stored}
        entry = read_entry(typed, session.show)
        # The store checks this too, but a stale screen must hear it before any rule's reason.
        session.require_fresh(entry, tap.id, tap.seen)
        require_offered(session.show, entry)
        self.store.record(tap.session, entry, tap.id, tap.seen)
        contest = session.show.contest
        if contest and isinstance(entry, Play) and (caution := contest.caution(entry)):
            self.notices.append(caution)

    def _draft(self) -> DraftDrawer:
        draft = self.opened.drawer
        if not isinstance(draft, DraftDrawer) or not draft.stored:
            raise refuse("There is nothing to correct.")
        return draft

    def _act(self, tap: Tap, act: Act) -> None:
        request = Request(tap, self.store, self.opened)
        news: Phrase | None = None
        try:
            if isinstance(act, Errand):
                news = self.store.once(tap.id, lambda: act.run(request))
            self._live()
            act.follow(request)
        except StoreError as error:
            if tap.entry is not None:  # Only an entry is worth holding the queue up for.
                raise
            raise Refusal(*error.reasons) from error
        self.notices += [news] if news else []

    # Drawing

    def render(self) -> str:
        try:
            return self._render()
        except StaleView:
            self.opened.drawer = None
            return self._render()

    def fall_back(self) -> bool:
        if self.opened.drawer is not None:
            self.opened.drawer = None
        elif self.opened.panel != Panel():
            self.opened.panel = Panel()
        else:
            return False
        return True

    def _render(self) -> str:
        session = self._live()
        if session is None or not self.opened.at_desk:
            self.stamp = Stamp()
            view = home(self.store, session, self.opened.drawer)
            return self.page(view, session.show.names if session else {})
        self._tell_of_other_screens(session)
        show, desk = session.show, Desk(session, self.opened, phones=self.venue.locked)
        self.stamp = Stamp(session=session.cover.id, seen=session.revision, moment=show.moment)
        if not desk.offers.of(Settle):
            desk.panel.preview = False
        return self.page(frame(desk, self.venue, self.voice.knowing(show.names)), show.names)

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
            self.opened.move_to(session.cover.id, session.show.moment)
        return session

    def _tell_of_other_screens(self, session: Session) -> None:
        if self.stamp.session == session.cover.id:
            news = [
                say("Another screen recorded: {entry}.", entry=record.entry.describe())
                for record in session.records[self.stamp.seen :]
                if record.entry.decisive and sender_of(record.id) not in self._senders
            ]
            self.notices += news[-1:]
