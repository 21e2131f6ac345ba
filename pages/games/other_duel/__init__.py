"""A duel that the desk does not know, on the desk and the stage."""

from engine.audience import ContestView
from engine.games.other_duel import GAME
from engine.games.other_duel.duel import OtherDuel, Tally
from engine.games.other_duel.entries import WAYS, Shift
from engine.words import PlayerId

from ...controls.control import Button
from ...controls.desk import Desk
from ...live.templating import View
from ..presenter import DuelPresenter

_KEYS = "qwe", "asd"


class Shifting(View, frozen=True):
    template = "desk.html"

    id: str
    buttons: dict[PlayerId, list[Button]]
    #: The keys that work from inside the amount.
    passes: str = "".join(_KEYS) + "nzy"


class Stacks(View, frozen=True):
    template = "stage.html"

    tally: Tally


class OtherDuelPresenter(DuelPresenter[OtherDuel, Tally]):
    def panel(self, desk: Desk, contest: OtherDuel) -> View:
        buttons = {
            player: [
                Button(label, desk.control(Shift(player, way), key))
                for (way, label), key in zip(WAYS.items(), keys, strict=True)
            ]
            for player, keys in zip(contest.players, _KEYS, strict=True)
        }
        return Shifting(desk.element_id("shift"), buttons)

    def scene(self, board: Tally, contest: ContestView) -> View:
        return Stacks(board)


PRESENTER = OtherDuelPresenter(GAME)
