"""What a dealer records during a game that the desk does not know."""

from typing import Annotated, Literal

from ... import limits
from ...contest.entries import Play, Start, Wager
from ...contest.ranking import announce
from ...fields import Choice, Players, Text
from ...words import Phrase, PlayerId, Who, say

BEST = {"high": say("the highest score"), "low": say("the lowest score")}


class StartOther(Start, frozen=True, tag="other.start"):
    title = say("Another game begins")

    name: Annotated[str, Text(say("name of the game"), required=True, length=limits.NAME_LENGTH)]
    players: Annotated[tuple[PlayerId, ...], Players(say("players"))]
    best: Annotated[Literal["high", "low"], Choice(say("who wins"), BEST)] = "high"

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        return self.players

    def describe(self) -> Phrase:
        return say("{game} begins", game=self.name)


class Score(Wager, frozen=True, tag="other.score"):
    title = say("Score")

    def describe(self) -> Phrase:
        if self.amount is None:
            return say("Score of {who} cleared", who=Who(self.player))
        return say("{who} scores {amount}", who=Who(self.player), amount=self.amount)


class Finish(Play, frozen=True, tag="other.finish"):
    title = say("Match decided by the scores")
    decisive = True


class Declare(Play, frozen=True, tag="other.declare"):
    title = say("Name winners and candidates")
    decisive = True

    winners: Annotated[tuple[PlayerId, ...], Players(say("winners"))]
    candidates: Annotated[tuple[PlayerId, ...], Players(say("candidates"))]

    def describe(self) -> Phrase:
        return announce(self.winners, self.candidates)
