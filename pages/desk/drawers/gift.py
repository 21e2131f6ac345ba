"""A gift: from whom, to whom, and how much."""

from msgspec.structs import replace

from engine.base.words import Phrase, PlayerId, Who, say
from engine.show.entries import Gift
from engine.show.ledger import Currency

from ...live.templating import View
from ...widgets.control import Control, partial_entry
from ...widgets.parts import Picker
from ..actions.view import Close
from ..context import Desk
from ..openers import opener
from ..state import GiftDrawer
from .garnets import Tabs, tabs

_MOST_AMOUNTS = 5


class GiftAmount(View, frozen=True):
    giver: PlayerId
    taker: PlayerId
    currency: Currency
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


def gift(desk: Desk, drawer: GiftDrawer) -> GiftParties | GiftAmount:
    giver, taker = drawer.giver, drawer.taker
    if giver and taker:
        return _amount(desk, drawer, giver, taker)

    def choose(player: PlayerId) -> Control:
        if player == giver:
            return opener(GiftDrawer(), pressed=True)
        return opener(GiftDrawer(giver, player) if giver else GiftDrawer(player))

    question = say("From {who} to whom?", who=Who(giver)) if giver else say("Who gives?")
    return GiftParties(tabs(desk, GiftDrawer()), question, desk.picker(desk.show.active, choose))


def _amount(desk: Desk, drawer: GiftDrawer, giver: PlayerId, taker: PlayerId) -> GiftAmount:
    currency, private = drawer.currency, drawer.private
    held, black = desk.show.ledger.held(giver, currency), currency == "black"
    entry = partial_entry(Gift, giver=giver, taker=taker, currency=currency, private=private)
    switch = opener(replace(drawer, currency="garnet" if black else "black"), "b", pressed=black)
    return GiftAmount(
        giver=giver,
        taker=taker,
        currency=currency,
        held=held,
        private=opener(replace(drawer, private=not private), "p", pressed=private),
        black=switch if black or desk.show.has_black_garnets else None,
        give=Control(entry, Close()),
        amounts=range(1, min(held, _MOST_AMOUNTS) + 1),
    )
