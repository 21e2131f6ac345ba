"""The form of a new show, with who would be seated as it stands."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from engine.log.opening import Opening, seat_cast
from engine.log.session import Cover, Session
from engine.pasted_cast.cast import PastedCast, Person
from engine.pasted_cast.tables import ROLES
from engine.show.entries import Terms
from engine.show.state import Show
from engine.store.library import Library
from engine.store.sessions import Store
from engine.words import Phrase, Refusal

from ..controls.control import CLOSE, Button, Control, opener
from ..controls.errands import BeginShow
from ..controls.forms import Fields
from ..controls.opened import NewShowDrawer, Opened, StaleView
from ..live.templating import View

_EARLIER = 5


class Row(Struct, frozen=True):
    person: Person
    #: Their garnets and black garnets, if they are seated.
    purse: tuple[int, int] | None


class Preview(Struct, frozen=True):
    cast: PastedCast
    rows: Sequence[Row] = ()
    problems: Sequence[Phrase] = ()


class NewShow(View, frozen=True):
    template = "new_show.html"

    id: str
    today: str
    earlier: list[Button]
    cast: str
    terms: Fields
    preview: Preview
    roles: Mapping[str, Phrase]
    begin: Control = Control(act=BeginShow())
    back: Control = CLOSE


def new_show(store: Store, opened: Opened, drawer: NewShowDrawer) -> NewShow:
    try:
        given = Opening.like(store.load(drawer.like).show) if drawer.like else Opening()
    except Refusal as gone:
        raise StaleView from gone
    id = f"new-show-{drawer.like}" if drawer.like else "new-show"
    typed = opened.typed_in(id).get("act", {}).get("form")
    return NewShow(
        id=id,
        today=datetime.now().astimezone().date().isoformat(),
        earlier=[
            Button(cover.title, opener(NewShowDrawer("" if chosen else cover.id), pressed=chosen))
            for cover, _ in Library(store).listings(most=_EARLIER)
            for chosen in [cover.id == drawer.like]
        ],
        cast=given.cast,
        terms=Fields.of(Terms, given.terms, "act.form.terms", Show(), focus=False),
        preview=_preview(msgspec.convert(typed, Opening) if typed else given),
        roles=ROLES,
    )


def _preview(opening: Opening) -> Preview:
    session = Session(Cover.new(""))
    try:
        cast, players, problems = seat_cast(session, opening)
    except Refusal as refusal:
        return Preview(PastedCast({}), problems=refusal.phrases)
    held = session.show.ledger.held
    purses = {key: (held(player), held(player, "black")) for key, player in players.items()}
    return Preview(cast, [Row(it, purses.get(it.tick.key)) for it in cast.people], problems)
