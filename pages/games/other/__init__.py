"""The host's own game on the desk, the stage and the phones."""

from engine.audience import ContestView
from engine.base.words import Value
from engine.games.other.asking import REVEALS
from engine.games.other.board import OtherBoard
from engine.games.other.match import OtherMatch

from ...desk.context import Desk
from ...desk.state import GameDrawer
from ...live.templating import View
from ..presenter import Presenter
from . import asking, scoring


class Scene(View, frozen=True):
    title: Value
    board: OtherBoard


class OtherPresenter(Presenter[OtherMatch, OtherBoard]):
    def panel(self, desk: Desk, contest: OtherMatch) -> View:
        if poll := contest.open_poll:
            return asking.answering(desk, contest, poll)
        return scoring.scoring(desk, contest)

    def drawer(self, desk: Desk, contest: OtherMatch, drawer: GameDrawer) -> View:
        return asking.question_form(desk, contest, drawer)

    def scene(self, board: OtherBoard, contest: ContestView) -> View:
        return Scene(contest.title, board)

    def on_a_phone(self, board: OtherBoard) -> View | None:
        poll = board.poll
        return asking.PollResult(REVEALS[poll.reveal], poll) if poll and poll.reveal else None


PRESENTER = OtherPresenter()
