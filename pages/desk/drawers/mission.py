"""The Black Mission: its buttons, and the drawer that records how it went."""

from engine.base.words import PlayerId, Who, say
from engine.show.entries import BlackMission
from engine.show.mission import PRICE

from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.parts import Picker
from ..actions.view import Close
from ..context import Desk
from ..openers import opener
from ..state import MissionDrawer, StaleView


class Mission(View, frozen=True):
    player: PlayerId
    price: int
    replacements: Picker
    failed: Control


def mission_buttons(desk: Desk) -> list[Button]:
    challengers = [offer.player for offer in desk.offers.of(BlackMission) if offer.player]
    return [
        Button(say("Black Mission: {who}", who=Who(player)), opener(MissionDrawer(player), key))
        for player, key in zip(challengers, "bg", strict=False)
    ]


def mission(desk: Desk, drawer: MissionDrawer) -> Mission:
    if (offer := desk.offers.find(BlackMission, drawer.player)) is None:
        raise StaleView
    passing = desk.picker(
        filter(None, offer.choices("replacement")),
        lambda player: Control(offer.filled(replacement=player), Close()),
    )
    return Mission(drawer.player, PRICE, passing, Control(offer.entry, Close(), "x"))
