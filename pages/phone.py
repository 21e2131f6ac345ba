"""A player's own screen, at `/phone`. Its key acts for that player alone."""

import time
from collections import defaultdict, deque
from typing import ClassVar

from engine import limits
from engine.audience import admit, player_view
from engine.log.session import Session
from engine.log.typed import read_entry
from engine.store.keys import PhoneKeys
from engine.store.sessions import Store
from engine.words import PlayerId, refuse

from .live.screen import Screen, Tap


class PhoneScreen(Screen):
    # A phone's own taps are answered at once. Other news can wait, and spare the server.
    patience = 0.4
    #: When each player last sent entries, over all their connections.
    _recent: ClassVar[defaultdict[tuple[str, PlayerId], deque[float]]] = defaultdict(
        lambda: deque(maxlen=limits.PHONE_ENTRIES)
    )

    def __init__(self, store: Store, key: str | None) -> None:
        super().__init__(store)
        self._key = key

    def take(self, tap: Tap) -> None:
        if (seat := self._seat()) is None:
            raise refuse("This link is not valid. Ask the dealer for yours.")
        session, player = seat
        # The prefix keeps a phone from using up an id of the dealer's.
        id = f"{player}:{tap.id}"
        if tap.entry is None or id in session:
            return
        self._require_pace(session, player)
        entry = read_entry(tap.entry, session.show)
        admit(session.show, player, entry, tap.moment)
        self.store.record(session.cover.id, entry, id, by=player)

    def render(self) -> str:
        seat = self._seat()
        view = seat and player_view(seat[0], self.store.cues(), seat[1])
        self.stamp = {"moment": view.moment} if view else {}
        return self.page("phone/phone.html", view.public.names if view else {}, view=view)

    def _seat(self) -> tuple[Session, PlayerId] | None:
        """Asked anew each time, so that a replaced link stops working at once."""
        session = self.store.live()
        player = session and PhoneKeys(self.store.db, session.cover.id).holder(self._key)
        return (session, player) if session and player and player in session.show.names else None

    def _require_pace(self, session: Session, player: PlayerId) -> None:
        sent, now = self._recent[session.cover.id, player], time.monotonic()
        if len(sent) == limits.PHONE_ENTRIES and now - sent[0] < limits.PHONE_SECONDS:
            raise refuse(
                "Too fast: the limit is {entries} entries in {seconds} seconds.",
                entries=limits.PHONE_ENTRIES,
                seconds=limits.PHONE_SECONDS,
            )
        sent.append(now)
