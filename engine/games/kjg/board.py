"""What the room and each player may see of KJG."""

from msgspec import Struct

from ...base.words import Phrase, PlayerId
from .cards import Card, Hand, clash
from .settlement import SettledRound
from .table import Table


class Seat(Struct, frozen=True):
    #: None is the dealer.
    player: PlayerId | None
    is_centre: bool
    volunteers: bool
    has_card: bool
    stake: int | None
    #: The card and its result against the centre, only once it has been turned over.
    card: Card | None
    clash: int | None
    change: int | None


class KjgBoard(Struct, frozen=True):
    seats: tuple[Seat, ...]
    centre_chosen: bool
    price: int
    next_in_turn: PlayerId | None
    card_counts: dict[PlayerId, int]
    #: The round before, until the next centre is chosen.
    settled: tuple[Seat, ...]
    explanation: tuple[Phrase, ...]


class OwnHand(Struct, frozen=True):
    hand: Hand
    card: Card | None
    seat_bid: int | None
    turns_left: int


def in_reveal_order(table: Table, players: tuple[PlayerId, ...]) -> tuple[PlayerId | None, ...]:
    """The centre first, so that each rival's card shows its clash."""
    if not table.seated:
        return players
    return (table.centre, *(player for player in players if player != table.centre))


def seats(
    table: Table, players: tuple[PlayerId, ...], turned: int = 0, step: SettledRound | None = None
) -> tuple[Seat, ...]:
    def seat(at: int, player: PlayerId | None) -> Seat:
        card = table.cards.get(player) if step or at < turned else None
        against = table.cards.get(table.centre) if at else None
        return Seat(
            player=player,
            is_centre=table.is_centre(player),
            volunteers=not table.seated and player in table.seat_bids,
            has_card=player in table.cards,
            stake=table.stakes.get(player) if player else None,
            card=card,
            clash=clash(card, against) if card and against else None,
            change=step.changes[player] if step and player else None,
        )

    return tuple(seat(*place) for place in enumerate(in_reveal_order(table, players)))
