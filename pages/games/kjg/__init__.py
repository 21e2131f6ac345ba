"""KJG on the desk, the stage and the phones."""

from engine.audience import ContestView, PlayerView
from engine.base.words import PlayerId
from engine.games.kjg import GAME
from engine.games.kjg.board import KjgBoard
from engine.games.kjg.entries import StartKjg
from engine.games.kjg.match import KjgMatch

from ...desk.actions.setup import ChoosePreset
from ...desk.context import Desk
from ...desk.state import GameDrawer, StaleView
from ...live.templating import View
from ...widgets.control import Control
from ..presenter import Presenter, Setup
from . import audience, drawers, panel


class Presets(View, frozen=True):
    template = "setup.html"

    written: Control
    example: Control
    reserve: int


class KjgPresenter(Presenter[KjgMatch, KjgBoard]):
    def setup(self, desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
        chosen = self.preset(desk)
        written, example = (
            Control(act=ChoosePreset(name), key=name[0], pressed=name == chosen)
            for name in ("written", "example")
        )
        return Setup(StartKjg(players), Presets(written, example, GAME.presets[chosen]["reserve"]))

    def panel(self, desk: Desk, contest: KjgMatch) -> View:
        return panel.round_in_play(desk, contest)

    def drawer(self, desk: Desk, contest: KjgMatch, drawer: GameDrawer) -> View:
        match drawer:
            case drawers.AUCTION:
                return drawers.auction(desk, contest)
            case drawers.VOLUNTEER:
                return drawers.volunteer(desk, contest)
            case GameDrawer(drawers.SHOP.key, buyer):
                return drawers.shop(desk, contest, buyer)
        raise StaleView

    def scene(self, board: KjgBoard, contest: ContestView) -> View:
        return audience.scene(board)

    def handset(self, player: PlayerView, board: KjgBoard | None) -> View | None:
        return audience.handset(player, board)


PRESENTER = KjgPresenter(GAME)
