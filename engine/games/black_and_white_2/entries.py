"""What is recorded in Black and White II."""

from typing import Annotated

from ...base.entry import Player
from ...base.fields import Number
from ...base.words import Phrase, Value, Who, say
from ..contest.duelling import StartDuel
from ..contest.entries import Play

NAME = say("Black and White II")
POINTS = 99
BID = Number(say("bid"), 0, POINTS)


class StartLamps(StartDuel, frozen=True, tag="lamps.start"):
    title = say("Black and White II begins")


class BidPoints(Play, frozen=True, tag="lamps.bid"):
    title = say("Bid")
    personal = True
    in_turn = True

    player: Player
    points: Annotated[int, BID]

    def describe(self) -> Phrase:
        return say("Bid by {who}", who=Who(self.player))

    def secret(self) -> Value:
        return self.points
