"""The Miner Game on the desk, the stage and the phones."""

from engine.audience import ContestView, PlayerView
from engine.games.miner import GAME
from engine.games.miner.board import MinerBoard
from engine.games.miner.match import MinerMatch
from engine.words import PlayerId

from ...controls.desk import Desk
from ...live.templating import View
from ..presenter import Presenter, Setup
from . import audience, panel, setup


class MinerPresenter(Presenter[MinerMatch, MinerBoard]):
    def setup(self, desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
        return setup.teams(desk)

    def panel(self, desk: Desk, contest: MinerMatch) -> View:
        if contest.dig is None:
            return panel.team_choice(desk, contest)
        return panel.digging(desk, contest, contest.dig)

    def scene(self, board: MinerBoard, contest: ContestView) -> View:
        return audience.scene(board, contest)

    def handset(self, player: PlayerView, board: MinerBoard | None) -> View:
        return audience.handset(player, board)


PRESENTER = MinerPresenter(GAME)
