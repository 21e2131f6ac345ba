"""Betting Rock-Paper-Scissors on the desk, the stage and the phones."""

from engine.audience import ContestView, PlayerView
from engine.base.words import PlayerId
from engine.games.betting_rps import GAME
from engine.games.betting_rps.board import RpsBoard
from engine.games.betting_rps.duel import RpsDuel
from engine.games.betting_rps.entries import StartRps

from ...desk.context import Desk
from ...desk.state import GameDrawer
from ...live.templating import View
from ...widgets.control import partial_entry
from ..presenter import DuelPresenter, Setup
from . import audience, panel


class Onlookers(View, frozen=True):
    template = "setup.html"

    players: tuple[PlayerId, ...]


class RpsPresenter(DuelPresenter[RpsDuel, RpsBoard]):
    def setup(self, desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
        (leader, follower), show = players, desk.show
        onlookers = tuple(player for player in show.active if player not in players)
        lot = desk.opened.plan.lot + len(show.duels)
        start = partial_entry(
            StartRps, leader=leader, follower=follower, onlookers=onlookers, lot=lot
        )
        return Setup(start, Onlookers(onlookers))

    def panel(self, desk: Desk, contest: RpsDuel) -> View:
        return panel.panel(desk, contest)

    def drawer(self, desk: Desk, contest: RpsDuel, drawer: GameDrawer) -> View:
        return panel.signs(desk, contest)

    def scene(self, board: RpsBoard, contest: ContestView) -> View:
        return audience.RpsScene(board)

    def handset(self, player: PlayerView, board: RpsBoard | None) -> View | None:
        return audience.handset(player)


PRESENTER = RpsPresenter(GAME)
