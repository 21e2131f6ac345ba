"""Low Tide's folder of screens. The tests put it among the real games' folders."""

from engine.audience import ContestView, PlayerView
from engine.words import PlayerId
from pages.controls.control import Control
from pages.controls.desk import Desk
from pages.games.presenter import Presenter
from pages.live.templating import View
from tests.contract.toy import GAME, SHELLS, Lay, Shore, Tide


class Turn(View, frozen=True):
    template = "turn.html"

    player: PlayerId
    shells: dict[int, Control]


class TidePresenter(Presenter[Tide, Shore]):
    def panel(self, desk: Desk, contest: Tide) -> View:
        turn = contest.turn
        return Turn(turn, {shell: Control(Lay(turn, shell), key=str(shell)) for shell in SHELLS})

    def scene(self, board: Shore, contest: ContestView) -> View:
        return Turn(board.turn, {})

    def handset(self, player: PlayerView, board: Shore | None) -> View | None:
        if (offer := player.offer(Lay)) is None:
            return None
        shells = {shell: Control(offer.filled(shell=shell)) for shell in offer.choices("shell")}
        return Turn(player.player, shells)


PRESENTER = TidePresenter(GAME)
