"""KJG: its cards and its stage, and on the desk, the centre's seat."""

from msgspec.structs import replace

from engine.audience import ContestView
from engine.base.entry import tag_of
from engine.base.words import Phrase, PlayerId, Value, Who, say, say_n
from engine.games.contest.offers import Offer, Pick
from engine.games.contest.questions import Seat, seat_name
from engine.games.kjg.board import KjgBoard
from engine.games.kjg.cards import CARDS, Card
from engine.games.kjg.entries import Buy, CloseAuction, PlayCard, SeatBid, TakeCentre
from engine.games.kjg.match import KjgMatch
from engine.log.typed import NEXT
from engine.show.ledger import money

from ...desk.actions.view import Close
from ...desk.context import Desk
from ...desk.openers import form_opener, opener
from ...desk.state import GameDrawer
from ...live.templating import View
from ...widgets.control import Button, Control
from ...widgets.parts import PeekButton, PhoneLock, Picker, WhichPlayer
from ..actions import action
from ..answers import Slips, answers
from ..pads import Artwork
from ..presenter import LastStep, Presenter
from ..rounds import in_a_frame

AUCTION, VOLUNTEER, SHOP = GameDrawer("auction"), GameDrawer("volunteer"), GameDrawer("shop")


class Auction(View, frozen=True):
    peek: PeekButton
    #: None once the seat has gone.
    bids: Slips | None
    centre: Value
    tied: tuple[PlayerId, ...]
    lot: Picker
    phone_lock: PhoneLock
    held_aloud: Control
    close: Control


class TableScene(View, frozen=True):
    board: KjgBoard
    card_names: dict[Card, Phrase]


class KjgPresenter(Presenter[KjgMatch, KjgBoard]):
    artwork = Artwork(keys={PlayCard: "kns", Buy: "kns"}, shapes=tuple(CARDS))

    def panel(self, desk: Desk, contest: KjgMatch) -> View:
        cards, stakes, _ = contest.questions()
        remarks: dict[Seat, Value] = {p: _holdings(contest, p) for p in contest.playing}
        actions = [
            Button(say("Centre…"), opener(VOLUNTEER, "e")),
            Button(say("Dealer"), desk.control(TakeCentre(None), "d")),
            Button(say("Auction"), opener(AUCTION, "a")),
            Button(say("Buy"), opener(SHOP, "b")),
        ]
        asked = answers(desk, contest, self.artwork, (cards, stakes), remarks)
        return in_a_frame(desk, contest, asked, _centre(contest), actions, _seating(desk))

    def drawer(self, desk: Desk, contest: KjgMatch, drawer: GameDrawer) -> View:
        players = desk.show.in_seats(contest.playing)
        if drawer == AUCTION:
            return _auction(desk, contest)
        if drawer == VOLUNTEER:
            picker = desk.picker(players, lambda p: desk.control(TakeCentre(p), then=Close()))
            return WhichPlayer(TakeCentre.title, say("Who takes the centre?"), picker)
        usual = Offer(Buy("", "king"), {"card": Pick(tuple(CARDS))})
        price = money(contest.rules.card_price)
        note = say("A card costs {price}, never the reserve. Its kind is secret.", price=price)
        return replace(action(desk, drawer, usual, players, self.artwork), note=note)

    def scene(self, board: KjgBoard, contest: ContestView) -> View:
        return TableScene(board, CARDS)

    def on_a_phone(self, board: KjgBoard) -> View | None:
        return LastStep(told) if (told := board.explanation or board.verdict) else None


def _holdings(match: KjgMatch, player: PlayerId) -> Value:
    cards = say_n("{n} card", "{n} cards", len(match.hands[player]))
    turns = say_n("{n} turn", "{n} turns", match.turns_left[player])
    return say("{game} · {score}", game=cards, score=turns)


def _centre(match: KjgMatch) -> Phrase:
    table = match.layout
    if not table.seated:
        return say("Who takes the centre?")
    return TakeCentre(table.centre, table.price).describe()


def _seating(desk: Desk) -> Button | None:
    if desk.offers.due(CloseAuction):
        close = replace(desk.control(CloseAuction(), "c"), heeds=desk.element_id(tag_of(SeatBid)))
        return Button(say("Close the auction"), close if close.offered else opener(AUCTION, "c"))
    if (offer := desk.offers.due(TakeCentre)) and offer.player:
        label = say("Centre: {who}, next in turn", who=Who(offer.player))
        return Button(label, Control(TakeCentre(NEXT), key="c", in_place=True))
    return None


def _auction(desk: Desk, match: KjgMatch) -> Auction:
    *_, bids = match.questions()
    top = match.table.within(desk.show.ledger.held).top_bidders
    tied = top if top[1:] and bids.is_open else ()
    return Auction(
        peek=desk.peek(),
        bids=replace(Slips.of(desk, bids), in_a_drawer=True) if bids.is_open else None,
        centre=seat_name(match.layout.centre),
        tied=tied,
        lot=desk.picker(tied, lambda player: desk.control(CloseAuction(player), then=Close())),
        phone_lock=desk.phone_lock,
        held_aloud=form_opener(TakeCentre, "a"),
        close=desk.control(CloseAuction(), "Enter", then=Close()),
    )


PRESENTER = KjgPresenter()
