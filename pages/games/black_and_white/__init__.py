"""The table of both Black and White games."""

from engine.audience import ContestView
from engine.base.words import Phrase
from engine.games.black_and_white.bouts import COLOURS, BoutBoard, Bouts, Colour
from engine.games.black_and_white_2 import LAMPS

from ...live.templating import View
from ..presenter import Presenter


class BoutTable(View, frozen=True):
    board: BoutBoard
    colours: dict[Colour, Phrase]
    lamps: dict[int, Phrase]


class BoutPresenter(Presenter[Bouts, BoutBoard]):
    def scene(self, board: BoutBoard, contest: ContestView) -> View:
        return BoutTable(board, COLOURS, LAMPS)


PRESENTER = BoutPresenter()
