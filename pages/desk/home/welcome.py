"""The first screen: the latest standings, the shows to open or begin, and any trouble."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec import Struct

from engine.analysis.headlines import whole_cast
from engine.analysis.story import status
from engine.base.voice import Voice, isolated
from engine.base.words import Phrase, PlayerId, Refusal, Value, say
from engine.log.session import Session
from engine.store.library import Library
from engine.store.report import Report
from engine.store.samples import ABOUT, SAMPLE_IDS, TO_TRY, About, about, bundled
from engine.store.sessions import Store

from ...live.templating import View
from ...widgets.control import Control
from ..actions.commands import DismissReport, GoLive
from ..actions.practice import Rehearse
from ..board import Board, board
from ..openers import opener
from ..state import BackupsDrawer, NewShowDrawer, Opened
from .backups import BackupList, backup_list
from .new_show import NewShow, new_show

_RECENT = 4


class Card(Struct, frozen=True):
    title: Value
    lines: list[Value]
    control: Control


class Featured(Struct, frozen=True):
    id: str
    title: Value
    is_sample: bool
    status: Phrase
    names: Mapping[PlayerId, str]
    board: Board


class Welcome(View, frozen=True):
    #: The first card is the next step.
    chief: list[Card]
    recent: list[Card]
    samples: dict[str, About]
    latest: Featured
    folder: str


class Home(View, frozen=True):
    report: Report | None
    backup_troubles: list[Phrase]
    main: Welcome | NewShow | BackupList
    backups: Control = opener(BackupsDrawer())
    dismiss: Control = Control(act=DismissReport())

    @property
    def names(self) -> Mapping[PlayerId, str]:
        return self.main.latest.names if isinstance(self.main, Welcome) else {}


def home(store: Store, live: Session | None, opened: Opened, voice: Voice) -> Home:
    main: Welcome | NewShow | BackupList
    match opened.drawer:
        case NewShowDrawer() as drawer:
            main = new_show(store, opened, drawer)
        case BackupsDrawer():
            main = backup_list(store)
        case _:
            main = _welcome(store, live, voice)
    return Home(store.db.report(), store.backup_troubles, main)


def _welcome(store: Store, live: Session | None, voice: Voice) -> Welcome:
    def opening(id: str, key: str | None = None) -> Control:
        return Control(act=GoLive(id), key=key)

    live_id, to_try = live.info.id if live else None, bundled(TO_TRY)
    seat = say("Seat the players, and deal the first game.")
    chief = [Card(say("New show"), [seat], opener(NewShowDrawer(), "n" if live else "Enter"))]
    if live:
        lines = [about(live.info).title, status(live.show)]
        chief.insert(0, Card(say("Resume"), lines, opening(live.info.id, "Enter")))
    if live_id != TO_TRY:
        untouched = store.version(TO_TRY) in (None, (to_try.info, to_try.revision))
        blurb = about(to_try.info).blurb if untouched else say("Go on where you left it.")
        chief.append(Card(say("Deal a sample"), [blurb], opening(TO_TRY, "1")))
    rehearsal = say("Stand-ins play a whole night, with its stage, in three minutes.")
    chief.append(Card(say("Rehearse"), [rehearsal], Control(act=Rehearse(), key="r")))
    listings = Library(store).listings(most=_RECENT + 1)
    recent = [
        Card(info.title, [f"{info.day} · {', '.join(map(isolated, it.cast))}"], opening(info.id))
        for info, it in listings
        if info.id != live_id
    ]
    latest = live or _first_readable(store, [*(info.id for info, _ in listings), TO_TRY]) or to_try
    info, show = latest.info, latest.show
    table = board(latest, whole_cast(show), voice)
    return Welcome(
        chief=chief,
        recent=recent[:_RECENT],
        samples={id: ABOUT[name] for id, name in SAMPLE_IDS.items() if id != TO_TRY},
        latest=Featured(info.id, about(info).title, info.sample, status(show), show.names, table),
        folder=str(store.db.folder),
    )


def _first_readable(store: Store, ids: list[str]) -> Session | None:
    for id in ids:
        with suppress(Refusal):  # A damaged show says so when it is opened.
            return store.load(id)
    return None
