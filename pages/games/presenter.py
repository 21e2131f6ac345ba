"""The screens of a game. Each has a default, made from the game's offers and steps."""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from engine.audience import ContestView
from engine.base.words import Phrase
from engine.games.contest.boards import Board, RoundBoard
from engine.games.contest.protocol import Contest
from engine.games.contest.rounds import SealedRounds

from ..desk.context import Desk
from ..desk.state import GameDrawer
from ..live.templating import View
from .actions import action_drawer
from .pads import Artwork
from .rounds import round_panel

_C = TypeVar("_C", bound=Contest)
_Board = TypeVar("_Board", bound=Board)


class RoundScene(View, frozen=True):
    contest: ContestView
    board: RoundBoard


class LastStep(View, frozen=True):
    explanation: Sequence[Phrase]
    #: If not, it is what the open round has told so far.
    is_settled: bool = True


class Presenter(Generic[_C, _Board]):
    """A game with artwork subclasses this, for its kinds of contest and of board."""

    artwork = Artwork()

    def panel(self, desk: Desk, contest: _C) -> View:
        """The desk, while the contest is in play."""
        assert isinstance(contest, SealedRounds), "Only a game of rounds has a default panel."
        return round_panel(desk, contest, self.artwork)

    def drawer(self, desk: Desk, contest: _C, drawer: GameDrawer) -> View:
        return action_drawer(desk, drawer, self.artwork)

    def scene(self, board: _Board, contest: ContestView) -> View:
        """The stage; and in a duel, a part of the desk and the phones too."""
        assert isinstance(board, RoundBoard), "A board of its own needs a scene of its own."
        return RoundScene(contest, board)

    def on_a_phone(self, board: _Board) -> View | None:
        """What a phone shows of a main match's board, under its forms."""
        explanation = board.explanation if isinstance(board, RoundBoard) else ()
        return LastStep(explanation) if explanation else None


AnyPresenter = Presenter[Any, Any]
