"""What stands around the panel: the top bar, the side, the tools and the open drawer."""

from collections.abc import Callable
from itertools import islice

from msgspec.structs import replace
from rich.cells import cell_len

from engine.audience.cues import Cues
from engine.audience.scenes import SCENE_NAMES, is_held, scene_of
from engine.base.entry import Entry
from engine.base.voice import Voice
from engine.base.words import Phrase, say, say_n
from engine.log.history import HistoryEvent, history, redo_text, undo_text
from engine.log.records import Record, Redo, Undo
from engine.log.session import Session
from engine.show.standings import standings
from engine.store.sessions import Store

from ..live.hosting import Hosting
from ..live.rehearsing import Rehearsal
from ..live.templating import View
from ..widgets.control import Button, Control
from ..widgets.parts import EntryText
from . import state
from .actions.commands import GoLive
from .actions.practice import EndRehearsal
from .actions.setup import StepLineup
from .actions.stage import AddTime, ClearTimer, HoldStage, Switch, ToggleTimer
from .actions.view import Close, Leave
from .board import Board, board, public_board
from .context import Desk
from .drawers.dispatch import drawer_id, drawer_view
from .drawers.room import timer_filler
from .openers import BRIEF, CLOSE, opener
from .panels.episode import panel_view
from .rehearsal import Rehearsing, rehearsing

_LATEST = 5
_LINEUP_CHANGE = say("change to the line-up")
_ANOTHER = say("another show")
_ROOMY_TABLE = 9
#: Where there is little room, an entry that takes more is called by its title.
_BRIEF_CELLS = 56
_TOOLS: list[tuple[state.Drawer, str, Phrase]] = [
    (state.GiftDrawer(), "f", say("Garnets")),
    (state.TellDrawer(), ";", say("Tell")),
    (state.RulingDrawer(), "u", say("Ruling")),
    (state.HistoryDrawer(), "h", say("History")),
    (state.CastDrawer(), ",", say("Cast")),
    (state.BriefingDrawer(), "/", say("Briefing and kit")),
    (state.StageDrawer(), "v", say("Stage")),
    (state.PhonesDrawer(), ".", say("Phones")),
]


class Side(View, frozen=True):
    board: Board
    #: Each with the control that announces it, if it can be.
    latest: list[tuple[EntryText, Control | None]]
    on_stage: Phrase
    rehearsing: Rehearsing | None


class Tools(View, frozen=True):
    #: None in a rehearsal, which has no overview.
    session: str | None
    drawers: list[Button]
    cues: Cues
    #: Only while the stage and the phones follow another show.
    take_back: Control | None
    #: Leads to the first screen, which says what is wrong with the store.
    alarm: Button | None
    fill: Control
    #: The name of the scene that the stage is held on.
    held: Phrase | None
    #: Opens the garnets' drawer on its sheet.
    sheet: Control = opener(state.GarnetsDrawer(), "j")
    go_live: Control = Control(act=HoldStage("live"))
    show_standings: Control = Control(act=Switch("standings", True))
    start_timer: Control = Control(act=AddTime(60), key="m", repeats="always")
    more_time: Control = Control(act=AddTime(30), key="m", repeats="always")
    toggle_timer: Control = Control(act=ToggleTimer(), key="-")
    clear_timer: Control = Control(act=ClearTimer())


class Frame(View, frozen=True):
    title: str
    place: Phrase
    moment: str
    undo: Control
    redo: Control
    undoes: Phrase | None
    redoes: Phrase | None
    panel: View
    previewing: bool
    #: The cast is so large that buttons are made smaller.
    crowded: bool
    drawer: View | None
    drawer_id: str | None
    #: None while players are looking at the desk.
    side: Side | None
    tools: Tools
    #: How many phones are asking to join.
    asking: int
    is_rehearsal: bool
    leave: Control
    admit: Control = opener(state.JoinDrawer())
    close: Control = CLOSE


def frame(desk: Desk, hosting: Hosting, voice: Voice) -> Frame:
    session, drawer = desk.session, desk.opened.drawer
    undoable, redoable, id = session.undoable(), session.redoable(), session.info.id
    back, forward = _lineup_step(desk, "z", back=True), _lineup_step(desk, "y", back=False)
    undo = Undo(along=tuple(record.id for record in undoable[1:]))
    watched = (
        isinstance(drawer, state.PhonesDrawer | state.JoinDrawer) or drawer == state.WHO_HAS_LOOKED
    )
    is_live, scene = hosting.store.live_id() == id, SCENE_NAMES[scene_of(session, desk.cues)]

    def label(
        records: tuple[Record, ...], tell: Callable[[Session, Record], Phrase]
    ) -> Phrase | None:
        if not records:
            return None
        first, *along = records
        text = first.entry.title if watched else _brief(tell(session, first), first.entry, voice)
        if not along:
            return text
        return say_n(
            "{entry}, with {n} from a phone",
            "{entry}, with {n} from phones",
            len(along),
            entry=text,
        )

    return Frame(
        title=session.info.title,
        place=desk.show.place,
        moment=desk.show.moment,
        undo=back or Control(undo, key="z", in_place=True, repeats="always"),
        redo=forward or Control(Redo(), key="y"),
        undoes=_LINEUP_CHANGE if back else label(undoable, undo_text),
        redoes=_LINEUP_CHANGE if forward else label(redoable, redo_text),
        panel=panel_view(desk),
        crowded=len(desk.show.active) > _ROOMY_TABLE,
        previewing=desk.panel.preview,
        drawer=drawer_view(desk, drawer, hosting, voice) if drawer else None,
        drawer_id=drawer_id(drawer) if drawer else None,
        side=None if watched else _side(desk, hosting, voice, scene if is_live else _ANOTHER),
        is_rehearsal=desk.is_rehearsal,
        leave=Control(act=EndRehearsal() if desk.is_rehearsal else Leave()),
        asking=len(hosting.lobby.waiting(id)),
        tools=Tools(
            session=None if desk.is_rehearsal else id,
            drawers=_openers(drawer),
            cues=desk.cues,
            take_back=None if is_live else Control(act=GoLive(id)),
            alarm=_alarm(hosting.store),
            fill=timer_filler(desk),
            held=scene if is_live and is_held(desk.show, desk.cues) else None,
        ),
    )


def _alarm(store: Store) -> Button | None:
    if report := store.db.report():
        label = say("Damage found") if report.has_losses else say("Shows recovered")
        return Button(label, Control(act=Leave()))
    return Button(say("Backup trouble"), Control(act=Leave())) if store.backup_troubles else None


def _brief(text: Phrase, entry: Entry, voice: Voice) -> Phrase:
    return text if cell_len(voice(text)) <= _BRIEF_CELLS else entry.title


def _side(desk: Desk, hosting: Hosting, voice: Voice, on_stage: Phrase) -> Side:
    def latest(event: HistoryEvent) -> tuple[EntryText, Control | None]:
        told = desk.entry_text(event.entry, event.before)
        told = replace(told, text=_brief(told.text, event.entry, voice))
        return told, desk.announcement(event.id, event.entry)

    show = desk.show
    shown = (
        public_board(show) if desk.is_overlooked else board(desk.session, standings(show), voice)
    )
    added = rehearsing(desk, hosting.stand_ins) if isinstance(hosting, Rehearsal) else None
    return Side(
        replace(shown, chart=None) if added else shown,
        list(map(latest, islice(history(desk.session), _LATEST))),
        on_stage,
        added,
    )


def _openers(current: state.Drawer | None) -> list[Button]:
    """The button of the drawer that is open closes it."""
    if isinstance(current, state.GarnetsDrawer):
        current = state.GiftDrawer()
    elif current == state.WHO_HAS_LOOKED:  # It follows a private line, and Tell begins the next.
        current = None

    def control(drawer: state.Drawer, key: str) -> Control:
        if type(drawer) is type(current):
            return Control(act=Close(), key=key, pressed=True)
        opens = BRIEF if isinstance(drawer, state.BriefingDrawer) else opener(drawer, key)
        return replace(opens, pressed=False)

    return [Button(label, control(drawer, key)) for drawer, key, label in _TOOLS]


def _lineup_step(desk: Desk, key: str, back: bool) -> Control | None:
    plan = desk.opened.plans.get(desk.session.info.id)
    can_step = plan is not None and plan.can_step(desk.session, back)
    return Control(act=StepLineup(back), key=key) if can_step else None
