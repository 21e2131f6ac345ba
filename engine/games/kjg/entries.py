"""What a dealer records during KJG. Where a player may be None, None is the dealer."""

from typing import Annotated

from ...base.entry import Player
from ...base.fields import Choice, Group, Number, OnePlayer, Players
from ...base.words import Phrase, PlayerId, Value, Who, say
from ..contest.entries import Play, Start, Wager
from .cards import CARDS, Card
from .rules import KjgRules

DEALER = say("the dealer")

PlayerOrDealer = Annotated[PlayerId | None, OnePlayer(say("player"), blank=DEALER)]
CardField = Annotated[Card, Choice(say("card"), CARDS)]


def seat_name(player: PlayerId | None) -> Value:
    return DEALER if player is None else Who(player)


class StartKjg(Start, frozen=True, tag="kjg.start"):
    title = say("KJG begins")

    players: Annotated[tuple[PlayerId, ...], Players(say("players"))]
    rules: Annotated[KjgRules, Group(say("house rules"), KjgRules)] = KjgRules()

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        return self.players


class Buy(Play, frozen=True, tag="kjg.buy"):
    title = say("Buy a card")

    player: Player
    card: CardField

    def describe(self) -> Phrase:
        return say("{who} buys a card", who=Who(self.player))

    def secret(self) -> Value:
        return CARDS[self.card]


class SeatBid(Wager, frozen=True, tag="kjg.seat_bid"):
    """Volunteers for the centre, with a sealed bid."""

    title = say("Auction bid")
    personal = True

    def describe(self) -> Phrase:
        if self.amount is None:
            return say("{who} no longer volunteers", who=Who(self.player))
        return say("Auction bid by {who}", who=Who(self.player))

    def secret(self) -> "Value | None":
        return self.amount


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


class PlayCard(Play, frozen=True, tag="kjg.card"):
    title = say("Card played")
    personal = True
    turns_over = True

    player: PlayerOrDealer
    card: CardField

    def describe(self) -> Phrase:
        return say("Card of {who}", who=seat_name(self.player))

    def secret(self) -> Value:
        return CARDS[self.card]


class CloseCards(Play, frozen=True, tag="kjg.close_cards"):
    title = say("Cards locked on phones")
    retired = True


class Stake(Wager, frozen=True, tag="kjg.stake"):
    title = say("Stake")
    pivotal = True

    def describe(self) -> Phrase:
        if self.amount is None:
            return say("Stake of {who} cleared", who=Who(self.player))
        return say("{who} stakes {amount}", who=Who(self.player), amount=self.amount)
