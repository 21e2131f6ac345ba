"""The screens of any game that is played from a file."""

from collections.abc import Sequence

from engine.audience import ContestView
from engine.games.gamefile.board import FileBoard
from engine.games.gamefile.match import FileMatch

from ...desk.context import Desk
from ...desk.state import GameDrawer
from ...live.templating import View
from ..presenter import LastStep, Presenter
from .meetings import action_drawer
from .panel import table_panel
from .pictures import ARTWORK


class FileScene(View, frozen=True):
    contest: ContestView
    board: FileBoard
    pictures: Sequence[str] = ARTWORK.shapes


class FilePresenter(Presenter[FileMatch, FileBoard]):
    artwork = ARTWORK

    def panel(self, desk: Desk, contest: FileMatch) -> View:
        return table_panel(desk, contest)

    def drawer(self, desk: Desk, contest: FileMatch, drawer: GameDrawer) -> View:
        return action_drawer(desk, contest, drawer)

    def scene(self, board: FileBoard, contest: ContestView) -> View:
        return FileScene(contest, board)

    def on_a_phone(self, board: FileBoard) -> View | None:
        told = [it.text for it in board.told]
        return LastStep(told, board.shows_last_step) if told else None


PRESENTER = FilePresenter()
