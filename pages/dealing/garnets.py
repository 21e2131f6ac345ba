"""The drawers for a gift and for a count check."""

from engine.show.entries import Count, Gift
from engine.show.ledger import Currency
from engine.words import PlayerId, Who, say

from ..controls.acts import Close, CompareCount, GiveCurrency, GivePrivately
from ..controls.control import Control, opener, unfinished
from ..controls.desk import Desk
from ..controls.forms import Fields
from ..controls.opened import CountDrawer, GiftDrawer
from ..controls.widgets import WhichPlayer
from ..live.templating import View

_MOST_AMOUNTS = 5


class GiftAmount(View, frozen=True):
    template = "gift.html"

    giver: PlayerId
    taker: PlayerId
    currency: Currency
    held: int
    private: Control
    black: Control
    give: Control
    #: The amounts that take one tap, besides all that is held. More would look like a keypad.
    amounts: range


class CountForm(View, frozen=True):
    template = "count_form.html"

    fields: Fields
    compare: Control


class CountGap(View, frozen=True):
    template = "count.html"

    count: Count
    expected: int
    gap: int
    another: Control
    book: Control


def gift(desk: Desk, drawer: GiftDrawer) -> WhichPlayer | GiftAmount:
    giver, taker, cast = drawer.giver, drawer.taker, desk.show.active
    if giver is None:
        givers = desk.picker(cast, lambda player: opener(GiftDrawer(player)), final=False)
        return WhichPlayer(Gift.title, say("Who gives?"), givers)
    if taker is not None:
        return _gift_amount(desk, drawer, giver, taker)

    def choose(player: PlayerId) -> Control:
        again = player == giver
        return opener(GiftDrawer() if again else GiftDrawer(giver, player), pressed=again)

    question = say("From {who} to whom?", who=Who(giver))
    return WhichPlayer(Gift.title, question, desk.picker(cast, choose, final=False))


def _gift_amount(desk: Desk, drawer: GiftDrawer, giver: PlayerId, taker: PlayerId) -> GiftAmount:
    currency, private = drawer.currency, drawer.private
    held, black = desk.show.ledger.held(giver, currency), currency == "black"
    entry = unfinished(Gift, giver=giver, taker=taker, currency=currency, private=private)
    return GiftAmount(
        giver=giver,
        taker=taker,
        currency=currency,
        held=held,
        private=Control(act=GivePrivately(not private), key="p", pressed=private),
        black=Control(act=GiveCurrency("garnet" if black else "black"), key="b", pressed=black),
        give=Control(entry, Close()),
        amounts=range(1, min(held, _MOST_AMOUNTS) + 1),
    )


def count(desk: Desk, drawer: CountDrawer) -> CountForm | CountGap:
    if (counted := drawer.count) is None:
        fields = Fields.of(Count, {}, "act.entry", desk.show, focus=True)
        return CountForm(fields, Control(act=CompareCount(unfinished(Count))))
    expected = desk.show.ledger.held(counted.player, counted.currency)
    another, book = opener(CountDrawer(), "n"), Control(counted, Close(), "Enter")
    return CountGap(counted, expected, counted.found - expected, another, book)
