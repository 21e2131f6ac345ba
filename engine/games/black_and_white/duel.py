"""Nine tiles each, laid face down, so that the room sees only their colours."""

from ...base.words import PlayerId, Refusal, Value, Who, refuse, say
from ..contest.offers import Asks, Pick, Purse
from .bouts import COLOURS, ROUNDS, Bouts, Colour
from .entries import NAME, TILES, LayTile


class TileDuel(Bouts, frozen=True, kw_only=True):
    name = NAME
    tie_break = ROUNDS
    move = LayTile("", 0)
    turn_call = say("{who} to lay a tile.")
    tie_break_call = say("It is level, so both take nine fresh tiles.")
    hand_name = say("Your tiles")

    @staticmethod
    def colour(number: int) -> Colour:
        return "white" if number % 2 else "black"

    def hand(self, player: PlayerId) -> tuple[int, ...]:
        spent = self.spent(player)
        return tuple(tile for tile in TILES if tile not in spent)

    def playable(self, player: PlayerId, purse: Purse) -> Asks:
        return {"tile": Pick(self.hand(player), among=tuple(TILES))}

    def not_held(self, move: LayTile) -> Refusal:
        return refuse("{who} has played that tile already.", who=Who(move.player))

    def seen_hand(self, player: PlayerId) -> dict[str, int]:
        colours = list(map(self.colour, self.hand(player)))
        return {colour: colours.count(colour) for colour in COLOURS}

    def remaining(self, player: PlayerId) -> Value:
        return self.hand(player) or "–"
