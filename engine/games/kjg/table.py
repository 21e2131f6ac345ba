"""What lies on the table during one round."""

from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from ...base.words import PlayerId
from ..contest.offers import Purse
from ..contest.ranking import Scores
from .cards import Card


class Table(Struct, frozen=True, gc=False):
    bought: tuple[tuple[PlayerId, Card], ...] = ()
    seat_bids: Scores = field(default_factory=dict)
    #: Whether the centre is decided; `centre` is None for the dealer.
    seated: bool = False
    centre: PlayerId | None = None
    price: int = 0
    cards: dict[PlayerId | None, Card] = field(default_factory=dict)
    stakes: Scores = field(default_factory=dict)
    cards_closed: bool = False

    def is_centre(self, seat: PlayerId | None) -> bool:
        return self.seated and self.centre == seat

    @property
    def dealer_plays(self) -> bool:
        return self.is_centre(None)

    def within(self, purse: Purse) -> Self:
        """A sealed bid counts as no more than its bidder still holds."""
        return replace(self, seat_bids={p: min(bid, purse(p)) for p, bid in self.seat_bids.items()})

    @property
    def top_bidders(self) -> tuple[PlayerId, ...]:
        top = max(self.seat_bids.values(), default=None)
        return tuple(player for player, bid in self.seat_bids.items() if bid == top)

    @property
    def auction_price(self) -> int:
        """It takes several volunteers to make an auction: one alone pays nothing."""
        return max(self.seat_bids.values()) if len(self.seat_bids) > 1 else 0
