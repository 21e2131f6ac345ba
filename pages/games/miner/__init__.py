"""The Miner Game on the desk, the stage and the phones."""

from msgspec.structs import replace

from engine.audience import ContestView, PlayerView
from engine.base.words import PlayerId, say
from engine.games.miner import GAME
from engine.games.miner.board import MinerBoard
from engine.games.miner.entries import StartMiner
from engine.games.miner.match import MinerMatch

from ...desk.actions.setup import DrawLots
from ...desk.context import Desk
from ...desk.panels.teams import Teams
from ...live.templating import View
from ..presenter import Presenter, Setup
from . import audience, panel


class MinerPresenter(Presenter[MinerMatch, MinerBoard]):
    def setup(self, desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
        teams = Teams.of(desk, DrawLots(), smallest=2)
        if len(set(map(len, teams.formed))) > 1:
            uneven = say("Uneven teams favour the small one: its haul is shared among fewer.")
            teams = replace(teams, note=uneven)
        return Setup(StartMiner(teams.formed), teams)

    def panel(self, desk: Desk, contest: MinerMatch) -> View:
        if contest.dig is None:
            return panel.team_choice(desk, contest)
        return panel.digging(desk, contest, contest.dig)

    def scene(self, board: MinerBoard, contest: ContestView) -> View:
        return audience.scene(board, contest)

    def handset(self, player: PlayerView, board: MinerBoard | None) -> View:
        return audience.handset(player, board)


PRESENTER = MinerPresenter(GAME)
