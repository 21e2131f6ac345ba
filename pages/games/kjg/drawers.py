"""KJG's own drawers: the auction, the list of volunteers and the shop."""

from msgspec import Struct
from msgspec.structs import replace

from engine.base.words import Phrase, PlayerId
from engine.games.kjg.cards import CARDS, Card
from engine.games.kjg.entries import Buy, CloseAuction, SeatBid, TakeCentre
from engine.games.kjg.match import KjgMatch

from ...desk.actions.view import Close, Open
from ...desk.context import Desk
from ...desk.openers import form_opener
from ...desk.state import GameDrawer
from ...live.templating import View
from ...widgets.control import Control
from ...widgets.parts import Amount, PeekButton, PhoneLock, Picker

AUCTION, VOLUNTEER, SHOP = GameDrawer("auction"), GameDrawer("volunteer"), GameDrawer("shop")
CARD_KEYS = dict(zip(CARDS, "kns", strict=True))


class CardButton(Struct, frozen=True):
    card: Card
    name: Phrase
    control: Control


class Auction(View, frozen=True):
    template = "auction.html"

    peek: PeekButton
    #: Each with the bidder's garnets.
    bids: list[tuple[Amount, int]]
    #: Why there are no bids to type, if the seat has gone.
    taken: Phrase | None
    tied: tuple[PlayerId, ...]
    lot: Picker
    phone_lock: PhoneLock
    held_aloud: Control
    close: Control


class Volunteer(View, frozen=True):
    template = "volunteer.html"

    picker: Picker


class Shop(View, frozen=True):
    template = "shop.html"

    price: int
    buyers: Picker
    cards: list[CardButton]


def auction(desk: Desk, match: KjgMatch) -> Auction:
    table = match.table.within(desk.show.ledger.held)
    tied = table.top_bidders if len(table.top_bidders) > 1 and not table.seated else ()
    fields = [
        desk.amount(offer, match.table.seat_bids.get(offer.player or ""), masked=True)
        for offer in desk.offers.of(SeatBid)
    ]
    return Auction(
        peek=desk.peek(),
        bids=[
            (replace(field, keeps=True), desk.show.ledger.held(field.player)) for field in fields
        ],
        taken=match.seat_taken,
        tied=tied,
        lot=desk.picker(tied, lambda p: desk.control(CloseAuction(p), settles=True, then=Close())),
        phone_lock=desk.phone_lock,
        held_aloud=form_opener(TakeCentre, "a"),
        close=desk.control(CloseAuction(), "Enter", settles=True, then=Close()),
    )


def volunteer(desk: Desk, match: KjgMatch) -> Volunteer:
    return Volunteer(
        desk.picker(
            desk.show.in_seats(match.playing), lambda p: desk.control(TakeCentre(p), then=Close())
        )
    )


def shop(desk: Desk, match: KjgMatch, buyer: PlayerId | None) -> Shop:
    def choose(player: PlayerId) -> Control:
        may_buy = desk.offers.find(Buy, player) is not None
        act = Open(replace(SHOP, player=player))
        return Control(act=act, pressed=player == buyer, offered=may_buy)

    cards = [
        CardButton(card, name, Control(Buy(buyer, card), Close(), CARD_KEYS[card]))
        for card, name in CARDS.items()
        if buyer
    ]
    return Shop(
        match.rules.card_price,
        desk.picker(desk.show.in_seats(match.playing), choose, final=False),
        cards,
    )
