"""The drawer in which the dealer admits the phones that have scanned the stage's code."""

from msgspec import Struct
from msgspec.structs import replace

from engine.base.words import PlayerId

from ...live.hosting import Hosting, is_loopback
from ...live.templating import View
from ...widgets.control import Button, Control, choice_key
from ..actions.commands import Admit, ReplaceLink, TurnAway
from ..actions.stage import HoldStage
from ..context import Desk
from ..state import StaleView


class Place(Struct, frozen=True):
    """Each player's stays where it is, so that no request moves a button under the finger."""

    player: PlayerId
    is_connected: bool
    has_connected: bool
    #: Each is labelled with its phone's word.
    applicants: list[Button]
    #: For a phone that was admitted by mistake.
    shut_out: Control


class Admitting(View, frozen=True):
    places: list[Place]
    code_on_stage: Control
    turn_away: Control
    #: No other machine can open the code.
    is_local: bool


def admitting(desk: Desk, hosting: Hosting) -> Admitting:
    if not desk.phones:
        raise StaleView
    id = desk.session.info.id
    waiting, here = hosting.lobby.waiting(id), hosting.connected(id)

    def place(at: int, player: PlayerId) -> Place:
        own = [it for it in waiting if it.player == player]
        # With a rival, or a phone to shut out, the word has to be looked at.
        key = choice_key(at) if len(own) == 1 and player not in desk.connected else None
        buttons = [Button(it.word, Control(act=Admit(it.id), key=key)) for it in own]
        return Place(
            player,
            player in here,
            player in desk.connected,
            buttons,
            Control(act=ReplaceLink(player)),
        )

    code = desk.hold("join", "j")
    return Admitting(
        [place(at, player) for at, player in enumerate(desk.show.active)],
        replace(code, act=HoldStage("live")) if code.pressed else code,
        Control(act=TurnAway(), key="x", offered=bool(waiting)),
        is_loopback(hosting.host()),
    )
