"""A duel that the desk does not know, on the desk and the stage."""

from msgspec.structs import replace

from engine.audience import ContestView
from engine.base.words import PlayerId
from engine.games.other_duel import WAYS, OtherDuel, Shift, Stacks

from ...desk.context import Desk
from ...live.templating import View
from ...widgets.control import Button
from ..presenter import Presenter

_KEYS = "qwe", "asd"


class Shifting(View, frozen=True):
    id: str
    buttons: dict[PlayerId, list[Button]]
    #: The keys that work from inside the amount.
    passes: str = "".join(_KEYS) + "nzy"


class StacksScene(View, frozen=True):
    stacks: Stacks


class OtherDuelPresenter(Presenter[OtherDuel, Stacks]):
    def panel(self, desk: Desk, contest: OtherDuel) -> View:
        buttons = {
            player: [
                Button(label, replace(desk.control(Shift(player, way), key), repeats="always"))
                for (way, label), key in zip(WAYS.items(), keys, strict=True)
            ]
            for player, keys in zip(contest.players, _KEYS, strict=True)
        }
        return Shifting(desk.element_id("shift"), buttons)

    def scene(self, board: Stacks, contest: ContestView) -> View:
        return StacksScene(board)


PRESENTER = OtherDuelPresenter()
