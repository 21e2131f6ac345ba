"""What a dealer records during KJG. Where a player may be None, None is the dealer."""

from typing import Annotated

from ...base.entry import Player
from ...base.fields import Choice, Group, Number, OnePlayer, Players
from ...base.words import Phrase, PlayerId, Value, say
from ..contest.entries import Answer, Play, Start, Wager
from ..contest.questions import DEALER, seat_name
from .cards import CARDS, Card
from .rules import KjgRules

PlayerOrDealer = Annotated[PlayerId | None, OnePlayer(say("player"), blank=DEALER)]
CardField = Annotated[Card, Choice(say("card"), CARDS)]


class StartKjg(Start, frozen=True, tag="kjg.start"):
    title = say("KJG begins")

    players: Annotated[tuple[PlayerId, ...], Players(say("players"))]
    rules: Annotated[KjgRules, Group(say("house rules"), KjgRules)] = KjgRules()

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        return self.players


class Buy(Play, frozen=True, tag="kjg.buy"):
    title = say("Buy a card")
    sentence = say("{who} buys a card")

    player: Player
    card: CardField

    def secret(self) -> Value:
        return CARDS[self.card]


class SeatBid(Wager, frozen=True, tag="kjg.seat_bid"):
    """Volunteers for the centre, with a sealed bid."""

    title = say("Auction bid")
    sentence = say("Auction bid by {who}")
    empty_sentence = say("{who} no longer volunteers")
    noun, nouns = say("bid"), say("bids")
    turns_over = False


class CloseAuction(Play, frozen=True, tag="kjg.close_auction"):
    title = say("Auction closed")
    decisive = True

    lot: Annotated[PlayerId | None, OnePlayer(say("winner of the lot"), say("no tie"))] = None


class TakeCentre(Play, frozen=True, tag="kjg.centre"):
    """A lone volunteer, the dealer, or the winner of an auction held aloud."""

    title = say("Centre")

    player: PlayerOrDealer
    price: Annotated[int, Number(say("price"))] = 0

    def describe(self) -> Phrase:
        who = seat_name(self.player)
        if self.price:
            return say("Centre: {who}, for {price}", who=who, price=self.price)
        return say("Centre: {who}", who=who)


class PlayCard(Answer, frozen=True, tag="kjg.card"):
    title = say("Card played")
    sentence = say("Card of {who}")
    noun, nouns = say("card"), say("cards")
    says = "card"

    player: PlayerOrDealer
    card: CardField


class CloseCards(Play, frozen=True, tag="kjg.close_cards"):
    title = say("Cards locked on phones")
    retired = True


class Stake(Wager, frozen=True, tag="kjg.stake"):
    """A stake is said aloud, so it is no secret."""

    title = say("Stake")
    sentence = say("{who} stakes {amount}")
    empty_sentence = say("Stake of {who} cleared")
    noun, nouns = say("stake"), say("stakes")
    personal = sealed = turns_over = False
    pivotal = True
