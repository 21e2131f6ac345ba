"""The drawer for garnets: its tabs, and one sheet to pay, to award prizes, or to count."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Entry
from engine.base.words import Phrase, PlayerId, Refusal, per_player_signed, say
from engine.log.typed import read_entry
from engine.show.entries import Gift
from engine.show.ledger import Currency
from engine.show.purses import CountPurses, Exchange, Prizes, RulePurses
from engine.show.referee import apply
from engine.show.state import Show

from ...live.messages import Json
from ...live.templating import View
from ...widgets.control import Button, Control, partial_entry
from ..actions.view import Close
from ..context import Desk
from ..openers import form_opener, opener
from ..state import GarnetsDrawer, GiftDrawer, Purpose, StaleView

_ENTRIES: dict[Purpose, type[Entry]] = {"pay": RulePurses, "prizes": Prizes, "count": CountPurses}
_TABS: list[tuple[GiftDrawer | GarnetsDrawer, Phrase, str]] = [
    (GiftDrawer(), Gift.title, "f"),
    (GarnetsDrawer("pay"), say("Pay or charge"), "g"),
    (GarnetsDrawer("prizes"), say("Prizes"), "p"),
    (GarnetsDrawer("count"), say("Count check"), "c"),
]
#: The sheet's columns, by the entry's field that each fills.
_PAYING = {"changes": say("Add, or −take"), "totals": say("or new total")}
_COUNTING = {"found": say("Found")}


class Tabs(View, frozen=True):
    """The drawer's heading, which leads to each way of moving garnets."""

    buttons: list[Button]


class Row(Struct, frozen=True):
    player: PlayerId
    held: int
    #: What the row would do, as it is typed; or why it cannot.
    change: int | None = None
    problems: tuple[Phrase, ...] = ()


class Sheet(View, frozen=True):
    id: str
    purpose: Purpose
    tabs: Tabs
    currency: Currency
    black: Control | None
    exchange: Control | None
    columns: dict[str, Phrase]
    rows: list[Row]
    #: What this match has paid already.
    paid: tuple[Phrase, ...]
    confirm: Control


def tabs(desk: Desk, current: GiftDrawer | GarnetsDrawer) -> Tabs:
    """The tab that is open has no key, which leaves F to close the drawer."""
    return Tabs(
        [
            Button(label, opener(drawer, None if is_open else key, pressed=is_open))
            for drawer, label, key in _TABS
            if desk.show.episode or drawer != GarnetsDrawer("prizes")
            for is_open in [drawer == current]
        ]
    )


def sheet(desk: Desk, drawer: GarnetsDrawer) -> Sheet:
    show, purpose = desk.show, drawer.purpose
    entry, players = partial_entry(_ENTRIES[purpose]), show.active
    has_black = show.has_black_garnets and purpose != "prizes"
    currency = drawer.currency if has_black else "garnet"
    if purpose != "prizes":
        entry["currency"] = currency
    elif show.episode:
        players = tuple(player for player in players if player in show.episode.match.present)
    else:
        raise StaleView
    columns = _COUNTING if purpose == "count" else _PAYING
    id = desk.element_id(f"{purpose}-{currency}")
    typed, black = desk.opened.typed_in(id).get("entry", {}), currency == "black"
    switch = opener(replace(drawer, currency="garnet" if black else "black"), "b", pressed=black)
    prizes = show.episode.prizes if show.episode and purpose == "prizes" else ()
    return Sheet(
        id=id,
        purpose=purpose,
        tabs=tabs(desk, GarnetsDrawer(purpose)),
        currency=currency,
        black=switch if has_black else None,
        exchange=form_opener(Exchange, "x") if show.has_black_garnets else None,
        columns=columns,
        rows=[_row(show, p, currency, entry, _cells(typed, columns, p)) for p in players],
        paid=per_player_signed((prize.player, prize.amount) for prize in prizes),
        confirm=Control(entry, Close()),
    )


def _cells(typed: Json, columns: Iterable[str], player: PlayerId) -> Json:
    """The sheet, as if it had this player's row alone."""
    return {name: {player: typed.get(name, {}).get(player, "")} for name in columns}


def _row(show: Show, player: PlayerId, currency: Currency, entry: Json, cells: Json) -> Row:
    held = show.ledger.held(player, currency)
    if not any(cell[player].strip() for cell in cells.values()):
        return Row(player, held)
    # The reason is typed last, and a row that changes nothing is no fault in a sheet.
    reason = {"reason": "to come"} if "changes" in cells else {}
    try:
        alone = read_entry(entry | cells | reason, show)
        is_idle = isinstance(alone, Prizes | RulePurses) and not alone.changes
        after = show if is_idle else apply(show, alone)
    except Refusal as refusal:
        return Row(player, held, problems=refusal.phrases)
    return Row(player, held, after.ledger.held(player, currency) - held)
