"""A player's own screen, at `/phone`. Its key acts for that player alone."""

import secrets
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar

import msgspec
from msgspec.structs import replace

from engine.audience import PlayerView, player_view
from engine.audience.lobby import Application
from engine.audience.pace import Pace
from engine.audience.phones import admit
from engine.audience.room import without_chart
from engine.audience.secrets import looked_at
from engine.base import limits
from engine.base.fields import tidy
from engine.base.words import PlayerId, refuse
from engine.log.session import Session
from engine.log.submissions import dealer_checksum, overruled
from engine.log.typed import read_entry
from engine.show.referee import changes_nothing
from engine.store.faults import StoreError
from engine.store.keys import PhoneKeys

from ..games import presenter_of
from ..live.hosting import Hosting
from ..live.messages import Json, Stamp, Tap
from ..live.screen import Screen
from ..live.templating import View
from ..widgets.control import Action
from ..widgets.parts import Cover
from .forms import Forms, forms
from .joining import AskToJoin, Joining, joining


class Look(Action, frozen=True):
    """The player has held a secret's cover."""

    key: str
    version: int


class Phone(View, frozen=True):
    #: None if the phone has no seat.
    seat: PlayerView | None = None
    #: None unless they take part in a game that is in play.
    play: Forms | None = None
    covers: Sequence[Cover] = ()
    #: Earlier lines that they have read. These stand below the forms.
    old_covers: Sequence[Cover] = ()
    #: What the room sees: a part of it in a main match, and all of it in a duel.
    aside: View | None = None
    board: View | None = None
    #: Without a seat: the way to one, if there is any, and whether it came with a key.
    joining: Joining | None = None
    has_old_key: bool = False
    is_rehearsal: bool = False


def _phone(view: PlayerView) -> Phone:
    play, contest = None, view.public.contest
    if view.game and view.own:
        play = forms(view, view.own, presenter_of(view.game).artwork)
    covers = [Cover(it, Look(it.key, it.version)) for it in view.secrets]
    old = [it for it in covers if not it.secret.is_of_the_game][1:]
    old = [it for it in old if it.secret.is_read]
    phone = Phone(view, play, [it for it in covers if it not in old], old)
    if contest is None:
        return phone
    presenter = presenter_of(contest.game)
    if view.public.duel:
        return replace(phone, board=presenter.scene(contest.board, contest))
    return replace(phone, aside=presenter.on_a_phone(contest.board) if view.game else None)


class PhoneScreen(Screen):
    # A phone's own taps are answered at once. Other news can wait, and spare the server.
    redraw_delay = 0.4
    #: Of each player's entries, over all their connections.
    _pace: ClassVar[Pace] = Pace()

    def __init__(self, hosting: Hosting, key: str | None, address: str | None = None) -> None:
        super().__init__(hosting.store)
        self._hosting, self._key, self._address = hosting, key, address
        #: Names its request to join. The page keeps it through a reload.
        self._token = secrets.token_urlsafe(18)
        #: The key that the dealer has just admitted it with.
        self._granted: str | None = None

    @property
    def wakes_others(self) -> bool:
        """Anybody on the network can send a phone's taps, as fast as they like."""
        return self.seat is not None

    def resume(self, opened: Json) -> None:
        if isinstance(token := opened.get("token"), str) and len(token) == len(self._token):
            self._token = token

    def remember(self) -> Json | None:
        if self._granted:
            return {"key": self._granted}
        return None if self.seat else {"token": self._token}

    def take(self, tap: Tap) -> None:
        act, seat = _read_act(tap), self._seat(self.store.live())
        if seat is None and isinstance(act, AskToJoin):
            self._ask_to_join(act.player)
            return
        if seat is None:
            raise refuse("This link is not valid for the show on the stage. Ask the dealer.")
        session, player = seat
        if isinstance(act, Look):
            cues = self.store.cues(session.info.id)
            if (looked := looked_at(session, cues, player, act.key, act.version)) != cues:
                self.store.cue(session.info.id, looked)
        if tap.entry is not None:
            self._enter(session, player, tap, tap.entry)
            self._hosting.follow_up()

    def take_again(self, tap: Tap) -> None:
        """A phone's acts leave no trace of their taps, and do no harm twice."""
        if tap.entry is None:
            self.take(tap)
        else:
            super().take_again(tap)

    def _ask_to_join(self, player: PlayerId | None) -> None:
        hosting, session = self._hosting, self.store.live()
        if player is None:
            hosting.lobby.withdraw(self._token)
            return
        if not (session and hosting.locked and player in session.show.active):
            raise refuse("That name is not in the show on the stage.")
        hosting.require_free(session.info.id, player)
        hosting.lobby.ask(self._token, session.info.id, player, self._address)

    def _enter(self, session: Session, player: PlayerId, tap: Tap, typed: Json) -> None:
        self._require_pace(session, player)
        if typed.get("player") != player:  # Reading it could tell another's bounds.
            raise refuse("Only the dealer can enter that.")
        if tap.session not in ("", session.info.id):  # The phone has followed into a new show.
            raise refuse("Not stored: the game had moved on before it arrived.")
        entry = read_entry(typed, session.show)
        admit(session, self.store.cues(session.info.id), player, entry, tap.moment, tap.seen)
        if any(isinstance(it, str) and not tidy(it) for it in typed.values()):
            raise refuse("Not sent: it is empty. Nothing has changed.")
        id = _record_id(player, tap)
        if changes_nothing(session.show, entry) and not overruled(session, player):
            self.store.once(id, lambda: None)
        else:
            self.store.record(session.info.id, entry, id, by=player)

    def has_taken(self, tap: Tap) -> bool:
        if (seat := self._seat(self.store.live())) is None:
            return False
        id = _record_id(seat[1], tap)
        return id in seat[0] or self.store.has_taken(id)

    def render(self) -> str:
        live = self.store.live()
        application = self._hosting.lobby.of(self._token, live.info.id) if live else None
        if application and application.key:
            self._key = self._granted = application.key
        if (seat := self._seat(live)) is None:
            self.stamp, self.seat, self._granted = Stamp(), None, None
            return self._without_a_seat(live, application)
        session, player = seat
        self.seat = session.info.id, player
        with suppress(StoreError):  # A store that cannot be written to can still be read.
            PhoneKeys(self.store.db, session.info.id).note_use(player)
        view = player_view(session, self.store.cues(session.info.id), player)
        self.stamp = Stamp(
            session=session.info.id, seen=dealer_checksum(session, player), moment=view.moment
        )
        return self._drawn(_phone(view), view.public.names)

    def _drawn(self, phone: Phone, names: Mapping[PlayerId, str]) -> str:
        return self.page(replace(phone, is_rehearsal=self._hosting.is_rehearsal), names)

    def _without_a_seat(self, live: Session | None, application: Application | None) -> str:
        if live is None or not self._hosting.locked:
            return self._drawn(Phone(has_old_key=bool(self._key)), {})
        public, id = without_chart(live, self.store.cues(live.info.id)), live.info.id
        way_in = joining(public, live.show.active, self._hosting.connected(id), application)
        has_old_key = bool(self._key) and application is None
        return self._drawn(Phone(joining=way_in, has_old_key=has_old_key), public.names)

    def _seat(self, session: Session | None) -> tuple[Session, PlayerId] | None:
        """Asked anew each time, so that a replaced link stops working at once."""
        player = session and PhoneKeys(self.store.db, session.info.id).holder(self._key)
        return (session, player) if session and player and player in session.show.names else None

    def _require_pace(self, session: Session, player: PlayerId) -> None:
        if not self._pace.admits((session.info.id, player), time.monotonic()):
            raise refuse(
                "Too fast: the limit is {entries} entries in {seconds} seconds.",
                entries=limits.PHONE_ENTRIES,
                seconds=limits.PHONE_SECONDS,
            )


def _read_act(tap: Tap) -> Look | AskToJoin | None:
    try:
        act: Look | AskToJoin | None = msgspec.convert(tap.act, Look | AskToJoin | None)
    except msgspec.ValidationError:
        raise refuse("Only the dealer can enter that.") from None
    return act


def _record_id(player: PlayerId, tap: Tap) -> str:
    """The prefix keeps a phone from using up an id of the dealer's."""
    return f"{player}:{tap.id}"
