"""The drawers for the other screens in the room: the stage and the phones."""

import segno
from markupsafe import Markup
from msgspec.structs import replace

from engine.cues import Hold
from engine.store.keys import PhoneKeys
from engine.words import Phrase, PlayerId, say

from ..controls.control import Button, Control, choice_key, opener
from ..controls.desk import Desk
from ..controls.errands import AddTime, HoldStage, ReplaceLink, ShowCaption, ShowOdds, ShowStandings
from ..controls.opened import PhonesDrawer, StageDrawer
from ..controls.widgets import Picker
from ..live.templating import View
from ..live.venue import Venue

_SCENES: dict[Hold, Phrase] = {
    "live": say("Follow the show"),
    "title": say("Title card"),
    "cast": say("Cast"),
    "rules": say("Rules in brief"),
}
_TIMES = [
    Button(f"{seconds // 60}:{seconds % 60:02}", Control(act=AddTime(seconds)))
    for seconds in (30, 60, 180, 300, 600)
]


class Link(View, frozen=True):
    template = "link.html"

    #: None for the stage's.
    player: PlayerId | None
    address: str
    code: Markup
    hosts: dict[str, Control]


class StageCues(View, frozen=True):
    template = "stage.html"

    scenes: list[Button]
    caption: str
    show_caption: Control
    hide_standings: Control
    show_odds: Control
    times: list[Button]
    link: Link | None


class Phones(View, frozen=True):
    template = "phones.html"

    players: Picker
    stage: Control
    replace_link: Control | None
    link: Link


class NoPhones(View, frozen=True):
    template = "no_phones.html"


def stage(desk: Desk, drawer: StageDrawer, venue: Venue) -> StageCues:
    cues = desk.cues
    return StageCues(
        scenes=[
            Button(label, Control(act=HoldStage(to), key=choice_key(at), pressed=to == cues.scene))
            for at, (to, label) in enumerate(_SCENES.items())
        ],
        caption=cues.caption,
        show_caption=Control(act=ShowCaption()),
        hide_standings=Control(
            act=ShowStandings(not cues.standings), key="s", pressed=not cues.standings
        ),
        show_odds=Control(act=ShowOdds(not cues.odds), key="o", pressed=cues.odds),
        times=_TIMES,
        link=_link(desk, drawer, venue, None) if desk.phones else None,
    )


def phones(desk: Desk, drawer: PhonesDrawer, venue: Venue) -> Phones | NoPhones:
    if not desk.phones:
        return NoPhones()

    def choose(player: PlayerId | None, key: str | None = None) -> Control:
        return opener(replace(drawer, player=player), key, pressed=player == drawer.player)

    return Phones(
        players=desk.picker(desk.show.active, choose, final=False, purses=False),
        stage=choose(None, "s"),
        replace_link=Control(act=ReplaceLink(drawer.player)) if drawer.player else None,
        link=_link(desk, drawer, venue, drawer.player),
    )


def _link(
    desk: Desk, drawer: StageDrawer | PhonesDrawer, venue: Venue, player: PlayerId | None
) -> Link:
    hosts = venue.hosts()
    host = drawer.host if drawer.host in hosts else hosts[0]
    keys = PhoneKeys(venue.store.db, desk.session.cover.id)
    address = venue.url(host, f"/phone?key={keys.of(player)}" if player else "/stage")
    code = segno.make(address, micro=False).svg_inline(light="#fff", omitsize=True, border=3)
    choices = {other: opener(replace(drawer, host=other), pressed=other == host) for other in hosts}
    return Link(player, address, Markup(code), choices)
