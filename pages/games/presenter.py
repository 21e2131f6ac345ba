"""What a game's folder supplies to the screens."""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from engine.audience import ContestView, PlayerView
from engine.base.words import PlayerId
from engine.games.contest.entries import Start
from engine.games.contest.protocol import Contest
from engine.games.game import Game

from ..desk.context import Desk
from ..desk.state import GameDrawer, StaleView
from ..live.messages import Json
from ..live.templating import View
from ..widgets.control import partial_entry

_C = TypeVar("_C", bound=Contest)
_Board = TypeVar("_Board")


class Setup(NamedTuple):
    #: What begins the contest. The form adds the house rules, and any fields of `view`.
    start: Start | Json
    view: View | None = None


class Presenter(ABC, Generic[_C, _Board]):
    """Makes the views of one game, given its kind of contest and of public board."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def panel(self, desk: Desk, contest: _C) -> View:
        """The desk, while the contest is in play."""

    @abstractmethod
    def scene(self, board: _Board, contest: ContestView) -> View:
        """The stage. It is given nothing that the room may not see."""

    def setup(self, desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
        return Setup(partial_entry(self.game.start, players=players))

    def drawer(self, desk: Desk, contest: _C, drawer: GameDrawer) -> View:
        raise StaleView

    def handset(self, player: PlayerView, board: _Board | None) -> View | None:
        """The phone of somebody who is playing. There is no board while the stage is held."""
        return None

    def preset(self, desk: Desk) -> str:
        """The name of the house rules that the set-up opens with."""
        chosen = desk.opened.plan.preset or ""
        return chosen if chosen in self.game.presets else next(iter(self.game.presets), "")


class DuelPresenter(Presenter[_C, _Board]):
    """Its `scene` is also drawn on the desk and the phones, and every phone gets a `handset`."""

    def setup(self, desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
        leader, follower = players
        return Setup(partial_entry(self.game.start, leader=leader, follower=follower))


AnyPresenter = Presenter[Any, Any]
