"""The host's own game on the desk, the stage and the phones."""

from engine.audience import ContestView, PlayerView
from engine.base.words import PlayerId
from engine.games.other import GAME
from engine.games.other.board import OtherBoard
from engine.games.other.match import OtherMatch

from ...desk.context import Desk
from ...desk.state import GameDrawer
from ...live.templating import View
from ..presenter import Presenter, Setup
from . import asking, audience, scoring, setup


class OtherPresenter(Presenter[OtherMatch, OtherBoard]):
    def setup(self, desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
        return setup.naming(desk, players)

    def panel(self, desk: Desk, contest: OtherMatch) -> View:
        if question := contest.open_question:
            return asking.answering(desk, question)
        return scoring.scoring(desk, contest)

    def drawer(self, desk: Desk, contest: OtherMatch, drawer: GameDrawer) -> View:
        return asking.question_form(desk, contest, drawer)

    def scene(self, board: OtherBoard, contest: ContestView) -> View:
        return audience.Scene(contest.title, board)

    def handset(self, player: PlayerView, board: OtherBoard | None) -> View:
        return audience.handset(player, board)


PRESENTER = OtherPresenter(GAME)
