"""The phones that are asking to join, until the dealer admits them. None of it is stored."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from ..base import limits
from ..base.words import PlayerId, Who, refuse
from .pace import Pace

#: Each is in both languages, since a phone and the desk need not speak the same one.
WORDS = (
    *("banana 바나나", "piano 피아노", "robot 로봇", "lemon 레몬", "taxi 택시", "radio 라디오"),
    *("pizza 피자", "koala 코알라", "camera 카메라", "hotel 호텔", "tomato 토마토", "panda 판다"),
    *("rocket 로켓", "coffee 커피", "tennis 테니스", "sofa 소파", "penguin 펭귄", "guitar 기타"),
    *("kiwi 키위", "waffle 와플", "gorilla 고릴라", "yoga 요가", "candy 캔디", "ribbon 리본"),
    *("tulip 튤립", "tent 텐트", "cheese 치즈", "jazz 재즈", "helmet 헬멧", "puzzle 퍼즐"),
)


@dataclass
class Application:
    #: Only its phone knows this.
    token: str
    #: What the desk knows it by.
    id: int
    session: str
    player: PlayerId
    word: str
    #: Where it came from. None if that tells no phones apart, as behind a proxy.
    address: str | None
    made: float
    state: Literal["waiting", "admitted", "turned away"] = "waiting"
    #: The player's key, once it is admitted.
    key: str | None = None


@dataclass
class Lobby:
    """For one thread only."""

    clock: Callable[[], float] = time.monotonic
    _by_token: dict[str, Application] = field(default_factory=dict)
    _pace: Pace = field(default_factory=Pace)

    def of(self, token: str, session: str) -> Application | None:
        self._expire()
        found = self._by_token.get(token)
        return found if found and found.session == session else None

    def waiting(self, session: str | None) -> list[Application]:
        self._expire()
        return [
            it for it in self._by_token.values() if (it.session, it.state) == (session, "waiting")
        ]

    def ask(self, token: str, session: str, player: PlayerId, address: str | None) -> None:
        """A phone has one application at a time, and one device cannot crowd the others out."""
        now = self.clock()
        if not self._pace.admits(address, now):
            raise refuse("Too many phones are asking. Try again in a moment.")
        self.withdraw(token)
        own = [it for it in self.waiting(session) if address and it.address == address]
        for stale in (it for it in own if it.player == player):  # Such as from a closed tab.
            self.withdraw(stale.token)
        waiting = self.waiting(session)
        if sum(it.player == player for it in waiting) >= limits.APPLICANTS_A_NAME:
            raise refuse("Other phones are asking to be {who}. Tell the dealer.", who=Who(player))
        words = sorted(set(WORDS) - {it.word for it in waiting})
        if not words or sum(it in waiting for it in own) >= limits.APPLICANTS_AN_ADDRESS:
            raise refuse("Too many phones are asking. Try again in a moment.")
        id, word = random.getrandbits(48), random.choice(words)
        self._by_token[token] = Application(token, id, session, player, word, address, now)

    def withdraw(self, token: str) -> None:
        self._by_token.pop(token, None)

    def find(self, id: int, session: str) -> Application:
        for application in self.waiting(session):
            if application.id == id:
                return application
        raise refuse("That phone is no longer asking to join.")

    def admit(self, application: Application, key: str) -> None:
        """Any other phone that asks for the same name is turned away."""
        self.turn_away(application.session, application.player)
        application.state, application.key, application.made = "admitted", key, self.clock()

    def turn_away(self, session: str, player: PlayerId | None = None) -> None:
        """Those who ask for this name; or without one, all."""
        for application in self.waiting(session):
            if player in (None, application.player):
                application.state = "turned away"

    def _expire(self) -> None:
        oldest = self.clock() - limits.APPLICATION_SECONDS
        self._by_token = {token: it for token, it in self._by_token.items() if it.made > oldest}
