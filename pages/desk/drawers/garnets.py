"""The drawer for garnets: a tab for gifts, and a sheet to pay, to award prizes or to count."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Entry
from engine.base.words import Phrase, PlayerId, Refusal, Who, per_player_signed, say
from engine.log.typed import read_entry
from engine.show.entries import Gift
from engine.show.ledger import Currency
from engine.show.purses import CountPurses, Exchange, Prizes, RulePurses
from engine.show.referee import apply
from engine.show.state import Show

from ...live.messages import Json
from ...live.templating import View
from ...widgets.control import Button, Control, partial_entry
from ...widgets.parts import Picker, Tabs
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
_MOST_AMOUNTS = 5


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


class GiftAmount(View, frozen=True):
    drawer: GiftDrawer
    held: int
    private: Control
    black: Control | None
    give: Control
    #: The amounts that take one tap, besides all that is held. More would look like a keypad.
    amounts: range


class GiftParties(View, frozen=True):
    tabs: Tabs
    question: Phrase
    players: Picker


def _currency_switch(drawer: GiftDrawer | GarnetsDrawer, currency: Currency) -> Control:
    black = currency == "black"
    return opener(replace(drawer, currency="garnet" if black else "black"), "b", pressed=black)


def _tabs(desk: Desk, current: GiftDrawer | GarnetsDrawer) -> Tabs:
    """The tab that is open has no key, which leaves F to close the drawer."""
    return Tabs(
        say("Garnets"),
        [
            Button(label, opener(drawer, None if is_open else key, pressed=is_open))
            for drawer, label, key in _TABS
            if desk.show.episode or drawer != GarnetsDrawer("prizes")
            for is_open in [drawer == current]
        ],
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
    typed = desk.opened.typed_in(id).get("entry", {})
    prizes = show.episode.prizes if show.episode and purpose == "prizes" else ()
    return Sheet(
        id=id,
        purpose=purpose,
        tabs=_tabs(desk, GarnetsDrawer(purpose)),
        currency=currency,
        black=_currency_switch(drawer, currency) if has_black else None,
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
    # The reason is typed last, so a stand-in is used. A row that changes nothing is allowed.
    reason = {"reason": "to come"} if "changes" in cells else {}
    try:
        alone = read_entry(entry | cells | reason, show)
        is_idle = isinstance(alone, Prizes | RulePurses) and not alone.changes
        after = show if is_idle else apply(show, alone)
    except Refusal as refusal:
        return Row(player, held, problems=refusal.phrases)
    return Row(player, held, after.ledger.held(player, currency) - held)


def gift(desk: Desk, drawer: GiftDrawer) -> GiftParties | GiftAmount:
    giver, taker = drawer.giver, drawer.taker
    if giver and taker:
        return _amount(desk, drawer, giver, taker)

    def choose(player: PlayerId) -> Control:
        if player == giver:
            return opener(GiftDrawer(), pressed=True)
        return opener(GiftDrawer(giver, player) if giver else GiftDrawer(player))

    question = say("From {who} to whom?", who=Who(giver)) if giver else say("Who gives?")
    return GiftParties(_tabs(desk, GiftDrawer()), question, desk.picker(desk.show.active, choose))


def _amount(desk: Desk, drawer: GiftDrawer, giver: PlayerId, taker: PlayerId) -> GiftAmount:
    currency, private = drawer.currency, drawer.private
    held = desk.show.ledger.held(giver, currency)
    has_black = currency == "black" or desk.show.has_black_garnets
    entry = partial_entry(Gift, giver=giver, taker=taker, currency=currency, private=private)
    return GiftAmount(
        drawer=drawer,
        held=held,
        private=opener(replace(drawer, private=not private), "p", pressed=private),
        black=_currency_switch(drawer, currency) if has_black else None,
        give=Control(entry, Close()),
        amounts=range(1, min(held, _MOST_AMOUNTS) + 1),
    )
