"""The first screen: the shows that can be opened, a new one, and the backups."""

from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from engine.log.session import Session
from engine.show.entries import Terms
from engine.show.state import Show
from engine.store.backups import Backups
from engine.store.database import damage_notice
from engine.store.library import Library
from engine.store.samples import about, samples
from engine.store.sessions import Store
from engine.words import Phrase, Value

from ..controls.control import CLOSE, Button, Control, choice_key, opener
from ..controls.errands import BackUp, BeginShow, DismissDamage, GoLive, Restore
from ..controls.forms import Fields
from ..controls.opened import BackupsDrawer, Drawer, NewShowDrawer
from ..live.templating import View

_RECENT = 4


class Card(Struct, frozen=True):
    title: Value
    note: Value
    control: Control


class Welcome(View, frozen=True):
    template = "welcome.html"

    live: Card | None
    new_show: Control
    recent: list[Card]
    samples: list[Card]


class NewShow(View, frozen=True):
    template = "new_show.html"

    today: str
    terms: Fields
    begin: Control
    back: Control = CLOSE


class BackupList(View, frozen=True):
    template = "backups.html"

    folder: str
    #: Each is labelled with when it was made.
    backups: list[Button]
    back_up: Control = Control(act=BackUp())
    back: Control = CLOSE


class Damage(Struct, frozen=True):
    notice: Phrase
    rescue: Button | None
    dismiss: Control = Control(act=DismissDamage())


class Home(View, frozen=True):
    template = "home.html"

    damage: Damage | None
    main: Welcome | NewShow | BackupList
    backups: Control


def home(store: Store, live: Session | None, drawer: Drawer | None) -> Home:
    main: Welcome | NewShow | BackupList
    match drawer:
        case NewShowDrawer():
            today = datetime.now().astimezone().date().isoformat()
            terms = Fields.of(Terms, {}, "act.terms", Show(), focus=False)
            main = NewShow(today, terms, Control(act=BeginShow()))
        case BackupsDrawer():
            main = BackupList(str(store.db.folder), list(map(_restoring, Backups(store).all())))
        case _:
            main = _welcome(store, live)
    return Home(_damage(store), main, opener(BackupsDrawer()))


def _welcome(store: Store, live: Session | None) -> Welcome:
    def opening(id: str, key: str | None = None) -> Control:
        return Control(act=GoLive(id), key=key)

    return Welcome(
        live=Card(live.cover.title, live.show.place, opening(live.cover.id, "Enter"))
        if live
        else None,
        new_show=opener(NewShowDrawer(), "n" if live else "Enter"),
        recent=[
            Card(cover.title, f"{cover.day} · {', '.join(summary.cast)}", opening(cover.id))
            for cover, summary in Library(store).listings(most=_RECENT)
            if not live or cover.id != live.cover.id
        ],
        samples=[
            Card(*about(sample.cover), opening(id, choice_key(at)))
            for at, (id, sample) in enumerate(samples().items())
        ],
    )


def _damage(store: Store) -> Damage | None:
    if not (damaged := store.db.setting("damaged")):
        return None
    rescue = Backups(store).latest_good(before=damaged)
    return Damage(damage_notice(damaged), _restoring(rescue) if rescue else None)


def _restoring(backup: Path) -> Button:
    made = datetime.fromtimestamp(backup.stat().st_mtime, UTC).astimezone()
    return Button(made.strftime("%Y-%m-%d %H:%M:%S"), Control(act=Restore(backup.name)))
