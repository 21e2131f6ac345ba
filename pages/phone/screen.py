"""A player's own screen, at `/phone`. Its key acts for that player alone."""

import time
from collections import defaultdict, deque
from contextlib import suppress
from typing import ClassVar

from engine.audience import PlayerView, player_view
from engine.audience.phones import admit
from engine.base import limits
from engine.base.fields import tidy
from engine.base.words import PlayerId, refuse
from engine.games.contest.boards import Own
from engine.log.session import Session
from engine.log.submissions import dealer_checksum, overruled
from engine.log.typed import read_entry
from engine.show.referee import changes_nothing
from engine.store.faults import StoreError
from engine.store.keys import PhoneKeys
from engine.store.sessions import Store

from ..games import presenter_of
from ..live.messages import Stamp, Tap
from ..live.screen import Screen
from ..live.templating import View
from .forms import Forms, forms


class Phone(View, frozen=True):
    #: None if the link is not valid.
    seat: PlayerView | None = None
    #: None if they are asked nothing, and hold nothing.
    play: Forms | None = None
    #: What the room sees: a part of it in a main match, and all of it in a duel.
    aside: View | None = None
    board: View | None = None


def _phone(view: PlayerView) -> Phone:
    play, contest = None, view.public.contest
    if view.game and view.own and (view.offers or view.own != Own()):
        play = forms(view, view.own, presenter_of(view.game).artwork)
    if contest is None:
        return Phone(view, play)
    presenter = presenter_of(contest.game)
    if view.public.duel:
        return Phone(view, play, board=presenter.scene(contest.board, contest))
    return Phone(view, play, presenter.on_a_phone(contest.board) if view.game else None)


class PhoneScreen(Screen):
    # A phone's own taps are answered at once. Other news can wait, and spare the server.
    redraw_delay = 0.4
    #: When each player last sent entries, over all their connections.
    _recent: ClassVar[defaultdict[tuple[str, PlayerId], deque[float]]] = defaultdict(
        lambda: deque(maxlen=limits.PHONE_ENTRIES)
    )

    def __init__(self, store: Store, key: str | None) -> None:
        super().__init__(store)
        self._key = key

    def take(self, tap: Tap) -> None:
        if (seat := self._seat()) is None:
            raise refuse("This link is not valid for the show on the stage. Ask the dealer.")
        session, player = seat
        if tap.entry is None:
            return
        self._require_pace(session, player)
        if tap.entry.get("player") != player:  # Reading it could tell another's bounds.
            raise refuse("Only the dealer can enter that.")
        entry = read_entry(tap.entry, session.show)
        admit(session, self.store.cues(session.info.id), player, entry, tap.moment, tap.seen)
        if any(isinstance(typed, str) and not tidy(typed) for typed in tap.entry.values()):
            raise refuse("Not sent: it is empty. Nothing has changed.")
        id = _record_id(player, tap)
        if changes_nothing(session.show, entry) and not overruled(session, player):
            self.store.once(id, lambda: None)
        else:
            self.store.record(session.info.id, entry, id, by=player)

    def has_taken(self, tap: Tap) -> bool:
        if (seat := self._seat()) is None:
            return False
        id = _record_id(seat[1], tap)
        return id in seat[0] or self.store.has_taken(id)

    def render(self) -> str:
        if (seat := self._seat()) is None:
            self.stamp, self.seat = Stamp(), None
            return self.page(Phone(), {})
        session, player = seat
        self.seat = session.info.id, player
        with suppress(StoreError):  # A store that cannot be written to can still be read.
            PhoneKeys(self.store.db, session.info.id).note_use(player)
        view = player_view(session, self.store.cues(session.info.id), player)
        self.stamp = Stamp(seen=dealer_checksum(session, player), moment=view.moment)
        return self.page(_phone(view), view.public.names)

    def _seat(self) -> tuple[Session, PlayerId] | None:
        """Asked anew each time, so that a replaced link stops working at once."""
        session = self.store.live()
        player = session and PhoneKeys(self.store.db, session.info.id).holder(self._key)
        return (session, player) if session and player and player in session.show.names else None

    def _require_pace(self, session: Session, player: PlayerId) -> None:
        sent, now = self._recent[session.info.id, player], time.monotonic()
        if len(sent) == limits.PHONE_ENTRIES and now - sent[0] < limits.PHONE_SECONDS:
            raise refuse(
                "Too fast: the limit is {entries} entries in {seconds} seconds.",
                entries=limits.PHONE_ENTRIES,
                seconds=limits.PHONE_SECONDS,
            )
        sent.append(now)


def _record_id(player: PlayerId, tap: Tap) -> str:
    """The prefix keeps a phone from using up an id of the dealer's."""
    return f"{player}:{tap.id}"
