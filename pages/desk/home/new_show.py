"""The form of a new show, with who would be seated as it stands."""

from collections.abc import Mapping, Sequence
from datetime import datetime

import msgspec
from msgspec import Struct

from engine.base.words import Phrase, Refusal
from engine.files.new_show import Opening, seat_cast
from engine.files.pasted_cast.cast import PastedCast, Person
from engine.files.pasted_cast.tables import ROLES
from engine.log.session import Session, SessionInfo
from engine.show.entries import Terms
from engine.show.state import Show
from engine.store.library import Library
from engine.store.sessions import Store

from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.forms import Fields
from ..actions.commands import BeginShow
from ..openers import CLOSE, opener
from ..state import NewShowDrawer, Opened, StaleView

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
    id: str
    today: str
    earlier: list[Button]
    given: Opening
    terms: Fields
    preview: Preview
    roles: Mapping[str, Phrase]
    begin: Control = Control(act=BeginShow())
    back: Control = CLOSE


def new_show(store: Store, opened: Opened, drawer: NewShowDrawer) -> NewShow:
    try:
        given = Opening.like(store.load(drawer.like)) if drawer.like else Opening()
    except Refusal as gone:
        raise StaleView from gone
    id = f"new-show-{drawer.like}" if drawer.like else "new-show"
    typed = opened.typed_in(id).get("act", {}).get("form")
    return NewShow(
        id=id,
        today=datetime.now().astimezone().date().isoformat(),
        earlier=[
            Button(info.title, opener(NewShowDrawer("" if chosen else info.id), pressed=chosen))
            for info, _ in Library(store).listings(most=_EARLIER)
            for chosen in [info.id == drawer.like]
        ],
        given=given,
        terms=Fields.of(Terms, given.terms, "act.form.terms", Show(), focus=False),
        preview=_preview(msgspec.convert(typed, Opening) if typed else given),
        roles=ROLES,
    )


def _preview(opening: Opening) -> Preview:
    session = Session(SessionInfo.new(""))
    try:
        cast, players, problems = seat_cast(session, opening)
    except Refusal as refusal:
        return Preview(PastedCast({}), problems=refusal.phrases)
    held = session.show.ledger.held
    purses = {key: (held(player), held(player, "black")) for key, player in players.items()}
    return Preview(cast, [Row(it, purses.get(it.tick.key)) for it in cast.people], problems)
