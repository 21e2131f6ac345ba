"""What is recorded in Black and White II."""

from typing import Annotated

from ...base.entry import Player
from ...base.fields import Number
from ...base.words import Phrase, Who, say
from ..contest.duelling import StartDuel
from ..contest.entries import Answer

NAME = say("Black and White II")
POINTS = 99
BID = Number(say("bid"), 0, POINTS)


class StartLamps(StartDuel, frozen=True, tag="lamps.start"):
    title = say("Black and White II begins")


class BidPoints(Answer, frozen=True, tag="lamps.bid"):
    title = say("Bid")
    noun, nouns = say("bid"), say("bids")
    says = "points"
    turns_over = False
    in_turn = True

    player: Player
    points: Annotated[int, BID]

    def describe(self) -> Phrase:
        return say("Bid by {who}", who=Who(self.player))
