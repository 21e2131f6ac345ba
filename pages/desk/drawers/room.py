"""The drawers for the other screens in the room: the stage and the phones."""

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from engine.audience.cues import CuedScene, Recall
from engine.audience.scenes import SCENE_NAMES
from engine.base.words import Phrase, PlayerId, say
from engine.charts import SHOW_CHARTS
from engine.log.contest_refs import contest_refs

from ...live.hosting import Hosting, is_loopback, qr_code
from ...live.templating import View
from ...widgets.control import Button, Control, choice_key, keyed
from ..actions.commands import ChooseHost, ReplaceLink
from ..actions.stage import AddTime, HoldStage, Invite, ShowCaption, ShowStep, Switch
from ..context import Desk
from ..openers import opener
from ..state import PhonesDrawer, StageDrawer, StepsDrawer

_HELD: tuple[CuedScene, ...] = "title", "cast", "rules", *SHOW_CHARTS
_SCENES: dict[CuedScene, Phrase] = {
    "live": say("Follow the show"),
    **{key: SCENE_NAMES[key] for key in _HELD},
}
_TIMES = tuple(
    Button(f"{seconds // 60}:{seconds % 60:02}", Control(act=AddTime(seconds), repeats="always"))
    for seconds in (30, 60, 180, 300, 600)
)


class Host(Struct, frozen=True):
    address: str
    adapter: str
    control: Control


class Link(View, frozen=True):
    #: None for the stage's link.
    player: PlayerId | None
    address: str
    code: Markup
    hosts: list[Host]
    #: No other machine can open it.
    is_local: bool


class StageCues(View, frozen=True):
    scenes: list[Button]
    caption: str
    hide_standings: Control
    show_odds: Control
    sounds: Control
    #: What is being announced. Its control takes it down.
    notice: Button | None
    fill: Control
    link: Link | None
    root: str
    times: tuple[Button, ...] = _TIMES
    show_caption: Control = Control(act=ShowCaption())


class Steps(View, frozen=True):
    steps: list[Button]
    contests: list[Button]
    go_live: Control = Control(act=HoldStage("live"), key="Enter")


class Seat(Struct, frozen=True):
    player: PlayerId
    control: Control
    is_connected: bool
    has_connected: bool


class Phones(View, frozen=True):
    players: list[Seat]
    stage: Control
    replace_link: Control | None
    link: Link
    invite: Control = Control(act=Invite(), key="j")


class NoPhones(View, frozen=True):
    """Says how to start the desk so that phones can join."""


def stage(desk: Desk, drawer: StageDrawer, hosting: Hosting) -> StageCues:
    cues = desk.cues
    scenes = [Button(label, desk.hold(scene)) for scene, label in _SCENES.items()]
    return StageCues(
        scenes=keyed([*scenes, Button(say("An earlier dig or round…"), opener(StepsDrawer()))]),
        caption=cues.caption,
        hide_standings=Control(
            act=Switch("standings", not cues.standings), key="s", pressed=not cues.standings
        ),
        show_odds=Control(act=Switch("odds", not cues.odds), key="o", pressed=cues.odds),
        sounds=Control(act=Switch("sound", not cues.sound), key="n", pressed=cues.sound),
        notice=desk.notice,
        fill=timer_filler(desk, "t"),
        link=_link(desk, hosting, None) if desk.phones else None,
        root=hosting.root,
    )


def timer_filler(desk: Desk, key: str | None = None) -> Control:
    fill = desk.hold("timer", key)
    if not fill.pressed:
        return fill
    under = desk.cues.under_the_timer
    return replace(fill, act=HoldStage(under if desk.hold(under).offered else "live"))


def steps(desk: Desk, drawer: StepsDrawer) -> Steps:
    show, cues = desk.show, desk.cues
    played = [ref for ref in contest_refs(show) if ref.result(show).contest.steps]
    if not played:
        return Steps([], [])
    chosen = drawer.ref if drawer.ref in played else played[-1]

    def recall(step: int) -> Control:
        it = Recall(chosen.index, chosen.is_duel, step)
        return Control(act=ShowStep(it), pressed=(cues.scene, cues.recall) == ("step", it))

    settled = enumerate(chosen.result(show).contest.steps)
    return Steps(
        steps=keyed(Button(step.label, recall(at)) for at, step in settled),
        contests=[
            Button(it.title(show), opener(StepsDrawer(it), pressed=it == chosen))
            for it in reversed(played)
        ],
    )


def phones(desk: Desk, drawer: PhonesDrawer, hosting: Hosting) -> Phones | NoPhones:
    if not desk.phones:
        return NoPhones()

    def choose(player: PlayerId | None, key: str | None = None) -> Control:
        return opener(replace(drawer, player=player), key, pressed=player == drawer.player)

    here = hosting.connected(desk.session.info.id)
    return Phones(
        players=[
            Seat(player, choose(player, choice_key(at)), player in here, player in desk.connected)
            for at, player in enumerate(desk.show.active)
        ],
        stage=choose(None, "s"),
        replace_link=Control(act=ReplaceLink(drawer.player)) if drawer.player else None,
        link=_link(desk, hosting, drawer.player),
    )


def _link(desk: Desk, hosting: Hosting, player: PlayerId | None) -> Link:
    host, id = hosting.host(), desk.session.info.id
    address = hosting.phone_url(host, id, player) if player else hosting.url(host, "/stage")
    hosts = [
        Host(it, adapter, Control(act=ChooseHost(it), pressed=it == host))
        for it, adapter in hosting.hosts().items()
    ]
    return Link(player, address, qr_code(address), hosts, is_loopback(host))
