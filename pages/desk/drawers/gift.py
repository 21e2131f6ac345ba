"""The drawer for a gift."""

from engine.base.words import PlayerId, Who, say
from engine.show.entries import Gift
from engine.show.ledger import Currency

from ...live.templating import View
from ...widgets.control import Control, partial_entry
from ...widgets.parts import WhichPlayer
from ..actions.view import Close, GiveCurrency, GivePrivately
from ..context import Desk
from ..openers import opener
from ..state import GiftDrawer

_MOST_AMOUNTS = 5


class GiftAmount(View, frozen=True):
    template = "gift.html"

    giver: PlayerId
    taker: PlayerId
    currency: Currency
    held: int
    private: Control
    black: Control | None
    give: Control
    #: The amounts that take one tap, besides all that is held. More would look like a keypad.
    amounts: range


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
    entry = partial_entry(Gift, giver=giver, taker=taker, currency=currency, private=private)
    return GiftAmount(
        giver=giver,
        taker=taker,
        currency=currency,
        held=held,
        private=Control(act=GivePrivately(not private), key="p", pressed=private),
        black=Control(act=GiveCurrency("garnet" if black else "black"), key="b", pressed=black)
        if black or desk.show.has_black_garnets
        else None,
        give=Control(entry, Close()),
        amounts=range(1, min(held, _MOST_AMOUNTS) + 1),
    )
