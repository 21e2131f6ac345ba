"""What stands around the panel: the top bar, the side, the tools and the open drawer."""

from engine.cues import Timer
from engine.log.history import undo_and_redo
from engine.log.records import Redo, Undo
from engine.log.session import Session
from engine.show.standings import Standings, standings
from engine.voice import Voice
from engine.words import Phrase, say

from ..controls import opened
from ..controls.acts import Close, Leave, Open
from ..controls.control import CLOSE, Button, Control
from ..controls.desk import Desk
from ..controls.errands import AddTime, ClearTimer, HoldStage, ToggleTimer
from ..controls.widgets import EntryText
from ..live.templating import View
from ..live.venue import Venue
from .drawers import drawer_id, drawer_view
from .panels import panel_view

_LATEST = 5
_TOOLS: list[tuple[opened.Drawer, str, Phrase]] = [
    (opened.GiftDrawer(), "f", say("Gift")),
    (opened.CountDrawer(), "j", say("Count")),
    (opened.RulingDrawer(), "u", say("Ruling")),
    (opened.HistoryDrawer(), "h", say("History")),
    (opened.CastDrawer(), ",", say("Cast")),
    (opened.StageDrawer(), "v", say("Stage")),
    (opened.PhonesDrawer(), ".", say("Phones")),
]


class Side(View, frozen=True):
    template = "side.html"

    standings: Standings
    #: None until there is something to chart.
    chart: str | None
    latest: list[EntryText]


class Tools(View, frozen=True):
    template = "tools.html"

    session: str
    drawers: list[Button]
    stage_is_held: bool
    timer: Timer
    go_live: Control = Control(act=HoldStage("live"))
    start_timer: Control = Control(act=AddTime(60), key="m")
    more_time: Control = Control(act=AddTime(30), key="m")
    toggle_timer: Control = Control(act=ToggleTimer(), key="-")
    clear_timer: Control = Control(act=ClearTimer())


class Frame(View, frozen=True):
    template = "desk.html"

    title: str
    place: Phrase
    moment: str
    undoes: Phrase | None
    redoes: Phrase | None
    panel: View
    previewing: bool
    drawer: View | None
    drawer_id: str | None
    side: Side
    tools: Tools
    leave: Control = Control(act=Leave())
    undo: Control = Control(Undo(), key="z")
    redo: Control = Control(Redo(), key="y")
    close: Control = CLOSE


def frame(desk: Desk, venue: Venue, voice: Voice) -> Frame:
    session, drawer = desk.session, desk.opened.drawer
    undoes, redoes = undo_and_redo(session)
    cues = venue.store.cues()
    return Frame(
        title=session.cover.title,
        place=desk.show.place,
        moment=desk.show.moment,
        undoes=undoes,
        redoes=redoes,
        panel=panel_view(desk),
        previewing=desk.panel.preview,
        drawer=drawer_view(desk, drawer, venue, voice) if drawer else None,
        drawer_id=drawer_id(drawer) if drawer else None,
        side=Side(
            standings(desk.show, desk.show.ledger.held),
            _chart_address(session, voice),
            [desk.entry_text(record.entry) for record in session.done[: -_LATEST - 1 : -1]],
        ),
        tools=Tools(session.cover.id, _openers(drawer), cues.scene != "live", cues.timer),
    )


def _openers(current: opened.Drawer | None) -> list[Button]:
    return [
        Button(label, Control(act=Close() if is_open else Open(drawer), key=key, pressed=is_open))
        for drawer, key, label in _TOOLS
        for is_open in [type(drawer) is type(current)]
    ]


def _chart_address(session: Session, voice: Voice) -> str | None:
    """It changes when the chart would, so that the page fetches it only then."""
    show, result = session.show, session.show.result
    if not (result.has_scores if result else show.past):
        return None
    version = session.revision
    if result is not None:
        drawn = *result.scores.items(), result.ranking, result.outcome, *show.names.values()
        version = hash((show.moment, len(session.amendments), *drawn))
    return f"/live/{session.cover.id}/chart?lang={voice.language}&v={version}"
