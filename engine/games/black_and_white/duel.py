"""Nine tiles each, laid face down, so that the room sees only their colours."""

from collections.abc import Iterator
from typing import Self

from msgspec import Struct

from ...base.words import Phrase, PlayerId, Value, Who, refuse, say
from ..contest.entries import Play, misplaced
from ..contest.offers import Offer, Pick
from ..contest.protocol import Purse
from .bouts import COLOURS, ROUNDS, Bouts, Colour, Track
from .entries import NAME, TILES, LayTile


class TileBoard(Struct, frozen=True):
    track: Track
    #: How many tiles of each colour each duellist has left.
    left: dict[PlayerId, dict[Colour, int]]


class OwnTiles(Struct, frozen=True):
    hand: tuple[int, ...]
    laid: int | None


class TileDuel(Bouts, frozen=True, kw_only=True):
    tie_break = ROUNDS

    @property
    def title(self) -> Value:
        return NAME

    @staticmethod
    def colour(number: int) -> Colour:
        return "white" if number % 2 else "black"

    def hand(self, player: PlayerId) -> tuple[int, ...]:
        spent = self.spent(player)
        return tuple(tile for tile in TILES if tile not in spent)

    def require_held(self, player: PlayerId, number: int) -> None:
        if number not in self.hand(player):
            raise refuse("{who} has played that tile already.", who=Who(player))

    def round_offers(self, purse: Purse) -> Iterator[Offer]:
        if player := self.turn:
            yield Offer(LayTile(player, 0), {"tile": Pick(self.hand(player))}, due=True)

    def take(self, entry: Play, purse: Purse) -> Self:
        if not isinstance(entry, LayTile):
            raise misplaced(entry)
        return self.laying(entry.player, entry.tile)

    def remaining(self, player: PlayerId) -> Value:
        return self.hand(player) or "–"

    def afresh(self) -> Phrase:
        return say("It is level, so both take nine fresh tiles.")

    def prompt(self) -> Iterator[Phrase]:
        if self.turn:
            yield say("{who} to lay a tile.", who=Who(self.turn))

    def public(self) -> TileBoard:
        def backs(player: PlayerId) -> dict[Colour, int]:
            colours = list(map(self.colour, self.hand(player)))
            return {colour: colours.count(colour) for colour in COLOURS}

        return TileBoard(self.track(), {player: backs(player) for player in self.players})

    def own(self, player: PlayerId) -> OwnTiles | None:
        if player not in self.players:
            return None
        return OwnTiles(self.hand(player), self.laid.get(player))
