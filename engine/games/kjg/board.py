"""What the room may see of KJG."""

from collections.abc import Container, Sequence

from msgspec import Struct

from ...base.words import Phrase, PlayerId
from ..contest.boards import Board
from ..contest.questions import Seat
from .cards import Card, clash
from .settlement import SettledRound
from .table import Table


class Place(Struct, frozen=True):
    player: Seat
    is_centre: bool
    volunteers: bool
    has_card: bool
    stake: int | None
    #: The card and its result against the centre, only once it has been turned over.
    card: Card | None
    clash: int | None
    change: int | None


class KjgBoard(Board, frozen=True, kw_only=True):
    seen_without_scores = (
        *("places", "centre_chosen", "price", "next_in_turn", "card_counts"),
        *("settled", "verdict"),
    )

    #: The centre's first.
    places: tuple[Place, ...]
    centre_chosen: bool
    price: int
    next_in_turn: PlayerId | None
    card_counts: dict[PlayerId, int]
    #: The round before, until the next centre is chosen. Only its explanation names reserves.
    settled: tuple[Place, ...]
    verdict: Sequence[Phrase]
    explanation: Sequence[Phrase] = ()


def places(
    table: Table,
    players: tuple[PlayerId, ...],
    shown: Container[Seat],
    step: SettledRound | None = None,
) -> tuple[Place, ...]:
    def place(player: Seat) -> Place:
        card = table.cards.get(player) if player in shown else None
        is_rival = table.centre in shown and not table.is_centre(player)
        return Place(
            player=player,
            is_centre=table.is_centre(player),
            volunteers=not table.seated and player in table.seat_bids,
            has_card=player in table.cards,
            stake=table.stakes.get(player) if player else None,
            card=card,
            clash=clash(card, table.cards[table.centre]) if card and is_rival else None,
            change=step.changes[player] if step and player else None,
        )

    return tuple(map(place, dict.fromkeys((table.centre, *players) if table.seated else players)))
