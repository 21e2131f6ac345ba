"""The dealer's screen."""

from contextlib import suppress
from functools import partial

import msgspec

from engine.audience.phones import too_late
from engine.base.entry import Entry, tag_of
from engine.base.words import Phrase, PlayerId, Refusal, refuse, say
from engine.games.contest.entries import Answer, Play
from engine.games.contest.rounds import Settle
from engine.log.freshness import require_fresh
from engine.log.history import describe_entry
from engine.log.records import Correction, Late, Redo, Undo, joining, kinds, sender_of
from engine.log.session import Session
from engine.log.typed import NEXT, as_typed, read_entry
from engine.show.offers import require_offered
from engine.show.referee import changes_nothing
from engine.store.faults import StoreError
from engine.store.games import SavedGames
from engine.store.keys import PhoneKeys
from engine.store.library import Library
from engine.store.report import paragraph

from ..live.hosting import Hosting
from ..live.messages import Json, Stamp, Tap
from ..live.rehearsing import Rehearsal
from ..live.screen import Screen
from .actions.commands import Command, LockPhones
from .actions.view import Act, Confirm, Request, read_act
from .confirming import question_before
from .context import Desk
from .drawers.telling import handover
from .frame import frame
from .home.welcome import home
from .next_player import for_next_player, has_missed_a_move
from .rehearsal import RehearsalOver
from .state import (
    CHOSEN,
    ConfirmationDrawer,
    DraftDrawer,
    FormDrawer,
    HandoverDrawer,
    Opened,
    Panel,
    StaleView,
)

_ANOTHER_SHOW = say(
    "Another screen has opened another show, and the stage and the phones follow that one. "
    "This desk stays with its own."
)
_GOES_ON = say("New entries are being saved.")
_SCRIPT_WORDS = {
    "dropped": say("Some keys or taps were not taken. Look at the screen, then go on."),
    "doubled": say("A double press counted once."),
    "copied": say("Copied."),
}


class DeskScreen(Screen):
    # A tab may hold a long draft of a correction. Its own storage has room for less than this.
    megabytes = 16
    words = _SCRIPT_WORDS

    def __init__(self, hosting: Hosting) -> None:
        super().__init__(hosting.store)
        self.hosting = hosting
        self.opened = Opened()
        self._senders: set[str] = set()
        self._was_live: str | None = None
        self._alarms: list[Phrase] = []

    def resume(self, opened: Json) -> None:
        with suppress(msgspec.ValidationError):  # It may have been kept by another version.
            self.opened = msgspec.convert(opened, Opened)

    def remember(self) -> Json:
        remembered: Json = msgspec.to_builtins(self.opened)
        return remembered

    def trouble(self, error: Refusal) -> list[str]:
        return self.voice.refusal(error)

    # Taps

    def take(self, tap: Tap) -> None:
        chosen = self.opened.panel.chosen
        try:
            self._take(tap)
        except StoreError:  # The tap is sent again, and needs its names.
            self.opened.panel.chosen = chosen
            raise
        self.hosting.follow_up()

    def _take(self, tap: Tap) -> None:
        self._senders.add(sender_of(tap.id))
        act = read_act(tap.act) if tap.act is not None else None
        if isinstance(act, LockPhones) and act.on:
            self._take_back_what_came_late(tap, None)
        if tap.entry is not None:
            session = self.store.session(tap.session)
            if tap.again and tap.moment != session.show.moment:
                self.store.once(tap.id, lambda: None)
                return
            try:
                entry = self._read(session, tap, tap.entry)
                offer = require_offered(session.show, entry)
            except Refusal:
                if _is_for_a_pad(tap.entry) and tap.moment == self.opened.moment:
                    self.opened.panel.may_have_shifted = True
                raise
            if not isinstance(act, Confirm) and self._asks_first(session, entry):
                return
            self._enter(tap, entry)
            self.notices += [offer.warning] if offer and offer.warning else []
        if act is not None:
            self._act(tap, act)

    def has_taken(self, tap: Tap) -> bool:
        is_stored = tap.entry is not None and tap.id in self.store.session(tap.session)
        return is_stored or self.store.has_taken(tap.id)

    def take_again(self, tap: Tap) -> None:
        self._senders.add(sender_of(tap.id))
        act = read_act(tap.act) if tap.act is not None else None
        if tap.entry is not None and tap.entry.get("player") == CHOSEN:
            self.opened.panel.chosen = ()
        if tap.entry is not None or isinstance(act, Command):
            super().take_again(tap)
        if act is not None:
            # What it opened or closed was lost with the answer.
            with suppress(Refusal):
                self._act(tap, act)

    def _read(self, session: Session, tap: Tap, typed: Json) -> Entry:
        if typed.get("type") == tag_of(Correction):
            typed = {**typed, "edits": self._draft().stored}
        panel = self.opened.panel
        typed = panel.for_the_chosen(typed)
        blind = typed.get("player") == NEXT and not panel.insisted
        typed = for_next_player(session, panel, typed, partial(self._connected, session.info.id))
        entry = read_entry(typed, session.show)
        if not _is_about_the_log(entry):
            self._take_back_what_came_late(tap, entry)
        astray = blind and has_missed_a_move(session, panel, entry, tap)
        # The store checks this too, but a stale screen must hear it before any rule's reason.
        require_fresh(session, entry, tap.id, tap.seen, astray)
        if not (entry.aside or _is_about_the_log(entry)) and tap.moment != session.show.moment:
            raise refuse("Not stored: the game had moved on before it arrived.")
        return entry

    def _take_back_what_came_late(self, tap: Tap, entry: Entry | None) -> None:
        session = self.store.session(tap.session)
        if tap.at is None or tap.seen >= session.revision or tap.moment != session.show.moment:
            return
        if late := too_late(session, self.store.cues(tap.session), entry, tap.seen, tap.at):
            ids = tuple(record.id for record in late)
            self.store.record(tap.session, Late(ids), f"{tap.id}-late-{session.revision}")
            sent = tuple(
                dict.fromkeys(describe_entry(record.entry, session.show) for record in late)
            )
            self.notices.append(
                say("Not counted, since it came after your tap: {what}.", what=sent)
            )

    def _asks_first(self, session: Session, entry: Entry) -> bool:
        self._dealt()
        if _is_about_the_log(entry):
            return False
        if not question_before(session.completed(entry), session.show, self.opened.panel):
            return False
        from_form = isinstance(self.opened.drawer, FormDrawer)
        self.opened.turn_to(ConfirmationDrawer(as_typed(entry), from_form))
        return True

    def _enter(self, tap: Tap, entry: Entry) -> None:
        session, panel = self.store.session(tap.session), self.opened.panel
        if _is_about_the_log(entry) or not changes_nothing(session.show, session.completed(entry)):
            self.store.record(tap.session, entry, tap.id, tap.seen)
        else:
            self.store.once(tap.id, lambda: None)
        if isinstance(self.opened.drawer, ConfirmationDrawer):  # Undo has overtaken the question.
            self.opened.drawer = None
        panel.insisted = None
        panel.may_have_shifted &= not (isinstance(entry, Play) and entry.decisive)

    def _draft(self) -> DraftDrawer:
        draft = self.opened.drawer
        if not isinstance(draft, DraftDrawer) or not draft.stored:
            raise refuse("There is nothing to correct.")
        return draft

    def _act(self, tap: Tap, act: Act) -> None:
        request = Request(tap, self.hosting, self.opened)
        news: Phrase | None = None
        try:
            if isinstance(act, Command):
                news = self.store.once(tap.id, lambda: act.run(request))
            self._dealt()
            act.follow(request)
            self.destination = act.destination(request)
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
        session = self._dealt()
        self._tell_of_alarms(at_desk=session is not None and self.opened.at_desk)
        if session is None or not self.opened.at_desk:
            self.stamp = Stamp()
            view = home(self.store, session, self.opened, self.voice)
            return self.page(view, view.names)
        self._tell_of_other_screens(session)
        show, id, phones = session.show, session.info.id, self.hosting.locked
        saved = Library(self.store).saved_setups, SavedGames(self.store.db).games
        desk = Desk(
            session,
            self.opened,
            phones,
            self.store.cues(id),
            self._connected(id),
            *saved,
            is_rehearsal=self.hosting.is_rehearsal,
        )
        self.stamp = Stamp(session=id, seen=session.revision, moment=show.moment)
        if not desk.offers.of(Settle):
            desk.panel.preview = False
        names = self._names(session)
        if isinstance(self.opened.drawer, HandoverDrawer):
            return self.page(handover(desk, self.opened.drawer), names)
        return self.page(frame(desk, self.hosting, self.voice.knowing(names)), names)

    def _connected(self, id: str) -> frozenset[PlayerId]:
        return frozenset(PhoneKeys(self.store.db, id).in_use() if self.hosting.locked else ())

    def _names(self, session: Session) -> dict[PlayerId, str]:
        """The cast, and then those whom only the history or a draft knows."""
        draft = self.opened.drawer
        drafted = joining(Correction(draft.edits)) if isinstance(draft, DraftDrawer) else {}
        return session.show.names | session.ever_joined | drafted | session.show.names

    def _dealt(self) -> Session | None:
        """This desk's own show; on the first screen, the live one."""
        own = self.opened.session if self.opened.at_desk else ""
        if own and not self.store.is_in_library(own):
            self.opened.at_desk, self.opened.drawer, own = False, None, ""
        if (id := own or self.store.live_id()) is None:
            return None
        try:
            session = self.store.session(id)
        except StoreError:
            raise
        except Refusal as damaged:  # The first screen leads to the backups.
            self.notices += damaged.phrases
            self.opened.at_desk, self.opened.drawer = False, None
            if id == self.store.live_id():
                self.store.db.set("live", None)
            return None
        self.opened.keep_up(session, self.store.cues(id))
        return session

    def _tell_of_alarms(self, at_desk: bool) -> None:
        """Each once. The first screen shows them for as long as they last."""
        alarms = self.store.backup_troubles
        if report := self.store.db.report():
            alarms.append(paragraph([*report.lines(), _GOES_ON]))
        self.notices += [alarm for alarm in alarms if at_desk and alarm not in self._alarms]
        self._alarms = alarms

    def _tell_of_other_screens(self, session: Session) -> None:
        if self.stamp.session == session.info.id:
            news = [
                say("Another screen recorded: {entry}.", entry=record.entry.describe())
                for record in session.records[self.stamp.seen :]
                if record.entry.decisive and sender_of(record.id) not in self._senders
            ]
            self.notices += news[-1:]
        live = self.store.live_id()
        if self._was_live == session.info.id != live:
            self.notices.append(_ANOTHER_SHOW)
        self._was_live = live


class RehearsalScreen(DeskScreen):
    """It deals whichever rehearsal is running, and has no first screen."""

    hosting: Rehearsal

    def render(self) -> str:
        return super().render() if self.store.live_id() else self.page(RehearsalOver(), {})

    def _dealt(self) -> Session | None:
        if id := self.store.live_id():
            self.opened.sit_down(id)
        return super()._dealt()

    def _enter(self, tap: Tap, entry: Entry) -> None:
        session = self.store.session(tap.session)
        if isinstance(entry, Undo) and len(session.applied) <= self.hosting.copied:
            raise refuse("There is nothing to undo.")
        super()._enter(tap, entry)


def _is_about_the_log(entry: Entry) -> bool:
    return isinstance(entry, Undo | Redo | Correction)


def _is_for_a_pad(typed: Json) -> bool:
    kind = kinds().get(str(typed.get("type")), Entry)
    return typed.get("player") == NEXT and issubclass(kind, Answer)
