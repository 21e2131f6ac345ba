"""KJG on the stage and on a phone."""

from engine.audience import PlayerView
from engine.base.words import Phrase, PlayerId
from engine.games.kjg.board import KjgBoard, OwnHand
from engine.games.kjg.cards import CARDS, Card
from engine.games.kjg.entries import PlayCard, SeatBid

from ...live.templating import View
from ...widgets.control import Control
from .drawers import CardButton


class RoundScene(View, frozen=True):
    template = "stage.html"

    board: KjgBoard
    card_names: dict[Card, Phrase]
    volunteers: list[PlayerId | None]


class Handset(View, frozen=True):
    template = "phone.html"

    moment: str
    own: OwnHand
    cards: list[CardButton]
    locked: Phrase | None
    seat_bid: Control | None
    board: KjgBoard | None


def scene(board: KjgBoard) -> RoundScene:
    return RoundScene(board, CARDS, [seat.player for seat in board.seats if seat.volunteers])


def handset(player: PlayerView, board: KjgBoard | None) -> Handset | None:
    own, play, bid = player.own, player.offer(PlayCard), player.offer(SeatBid)
    if not isinstance(own, OwnHand) or play is None:
        return None

    def button(card: Card) -> CardButton:
        offered = not play.locked and card in play.choices("card")
        control = Control(play.filled(card=card), pressed=card == own.card, offered=offered)
        return CardButton(card, CARDS[card], control)

    seat_bid = Control(bid.entry) if bid and not bid.locked else None
    return Handset(player.moment, own, list(map(button, CARDS)), play.locked, seat_bid, board)
