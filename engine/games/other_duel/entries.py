"""What a dealer records during a duel that the desk does not know."""

from typing import Annotated, Literal

from ...base import limits
from ...base.entry import Player
from ...base.fields import Choice, Lines, Number, Text
from ...base.words import Phrase, Value, Who, say
from ..contest.duelling import StartDuel
from ..contest.entries import Play

Unit = Literal["points", "chips"]
UNITS: dict[Unit, Phrase] = {"points": say("Points"), "chips": say("Chips")}
Way = Literal["gains", "loses", "passes"]
WAYS: dict[Way, Phrase] = {
    "gains": say("Add"),
    "loses": say("Take off"),
    "passes": say("Pass over"),
}


class StartOtherDuel(StartDuel, frozen=True, tag="duel.start"):
    title = say("Another duel begins")

    name: Annotated[str, Text(say("name of the game"), required=True, length=limits.NAME_LENGTH)]
    unit: Annotated[Unit, Choice(say("counted in"), UNITS)] = "points"
    opening: Annotated[int, Number(say("each starts with"))] = 0
    text: Annotated[str, Lines(say("rules, if wanted"), length=limits.NOTE_LENGTH)] = ""

    def describe(self) -> Phrase:
        return say("{game} begins", game=self.name)


class Shift(Play, frozen=True, tag="duel.shift"):
    title = say("Change of points or chips")

    player: Player
    way: Annotated[Way, Choice(say("change"), WAYS)]
    amount: Annotated[int, Number(say("amount"), 1)] = 1

    def describe(self, other: Value = say("the other")) -> Phrase:
        who, amount = Who(self.player), self.amount
        if self.way == "gains":
            return say("{who} gains {amount}", who=who, amount=amount)
        if self.way == "loses":
            return say("{who} loses {amount}", who=who, amount=amount)
        return say("{who} passes {amount} to {other}", who=who, amount=amount, other=other)
