"""99 points each, bid in secret. The room sees each bid's colour, and lamps for what is left."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, refuse, say
from ..black_and_white.bouts import ROUNDS, Bouts, Colour
from ..contest.boards import Own
from ..contest.offers import Asks, Purse
from .entries import BID, NAME, POINTS, BidPoints

TIE_BREAK_POINTS = 33
POINTS_A_LAMP = 20
LOWEST_WHITE = 10
WINS_TO_END = 5
LAMPS = {
    1: say("one lamp"),
    2: say("two lamps"),
    3: say("three lamps"),
    4: say("four lamps"),
    5: say("five lamps"),
}


class LampDuel(Bouts, frozen=True, kw_only=True):
    name = NAME
    tie_break = 3
    move = BidPoints("", 0)

    @staticmethod
    def colour(number: int) -> Colour:
        return "white" if number >= LOWEST_WHITE else "black"

    def left(self, player: PlayerId) -> int:
        return (POINTS if self.round <= ROUNDS else TIE_BREAK_POINTS) - sum(self.spent(player))

    def lamps(self, player: PlayerId) -> int:
        return 1 + self.left(player) // POINTS_A_LAMP

    def playable(self, player: PlayerId, purse: Purse) -> Asks:
        return {"points": Number(BID.label, 0, self.left(player))}

    def not_held(self, move: BidPoints) -> Refusal:
        return refuse("{who} has fewer points left than that.", who=Who(move.player))

    def seen_hand(self, player: PlayerId) -> dict[str, int]:
        return {"lamps": self.lamps(player)}

    def settled(self) -> Self:
        after = super().settled()
        winner = after.steps[-1].winner
        is_fifth_win = winner is not None and after.scores[winner] >= WINS_TO_END
        return (
            after.finish() if is_fifth_win and self.round <= ROUNDS and not after.level else after
        )

    def signals(self, player: PlayerId) -> Iterator[Phrase]:
        yield from super().signals(player)
        yield say("{who} has {lamps}.", who=Who(player), lamps=LAMPS[self.lamps(player)])

    def told(self, player: PlayerId) -> Value:
        return super().told(player), LAMPS[self.lamps(player)]

    def remaining(self, player: PlayerId) -> Value:
        return self.left(player)

    def afresh(self) -> Phrase:
        return say("It is level, so each has 33 points for three more rounds.")

    def prompt(self) -> Iterator[Phrase]:
        if self.turn:
            yield say("{who} to bid.", who=Who(self.turn))

    def own(self, player: PlayerId) -> Own:
        if player not in self.players:
            return Own()
        return replace(super().own(player), holdings={say("Points left"): self.left(player)})
