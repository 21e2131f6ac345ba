"""The Miner Game: the dig on the desk, the stage and the phones."""

from engine.audience import ContestView
from engine.base.words import Phrase
from engine.games.miner.bag import PIECES
from engine.games.miner.board import DigBoard, MinerBoard
from engine.games.miner.match import MinerMatch

from ...desk.context import Desk
from ...live.templating import View
from ..presenter import Presenter
from . import panel


class DigScene(View, frozen=True):
    board: MinerBoard
    #: None while the first team to dig is still to be chosen.
    dig: DigBoard | None
    counts: dict[Phrase, int]
    chances: list[Phrase]


class DigOnAPhone(View, frozen=True):
    board: MinerBoard


class MinerPresenter(Presenter[MinerMatch, MinerBoard]):
    def panel(self, desk: Desk, contest: MinerMatch) -> View:
        if contest.dig is None:
            return panel.team_choice(desk, contest)
        return panel.digging(desk, contest, contest.dig)

    def scene(self, board: MinerBoard, contest: ContestView) -> View:
        dig = board.settled or board.current
        pile = dig.pile if dig else None
        counts = {name: pile.of(piece) for piece, name in PIECES.items() if pile and pile.of(piece)}
        return DigScene(board, dig, counts, dig.chances([1]) if dig and contest.shows_odds else [])

    def on_a_phone(self, board: MinerBoard) -> View:
        return DigOnAPhone(board)


PRESENTER = MinerPresenter()
