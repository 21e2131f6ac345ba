"""What is recorded of a sealed question: the asking, the answers, the reveal and its use."""

from typing import Annotated, Literal

from ...base import limits
from ...base.entry import Player
from ...base.fields import Choice, Listed, Number, OnePlayer, Players, Text
from ...base.words import Phrase, PlayerId, say
from ..contest.entries import Answer, Play, Wager

Kind = Literal["number", "option", "player"]
KINDS: dict[Kind, Phrase] = {
    "number": say("A number"),
    "option": say("One of a few options"),
    "player": say("A player"),
}
Reveal = Literal["all", "tally", "secret"]
REVEALS: dict[Reveal, Phrase] = {
    "all": say("Answers revealed"),
    "tally": say("Tally revealed, with no names"),
    "secret": say("Answers kept secret"),
}


class AskQuestion(Play, frozen=True, tag="other.ask"):
    title = say("Sealed question")
    decisive = True

    text: Annotated[str, Text(say("question, if wanted"))] = ""
    kind: Annotated[Kind, Choice(say("answered with"), KINDS)] = "number"
    low: Annotated[int, Number(say("lowest"), -limits.AMOUNT)] = 1
    high: Annotated[int, Number(say("highest"), -limits.AMOUNT)] = 10
    options: Annotated[
        tuple[str, ...],
        Listed(say("options, with commas between"), limits.OPTIONS, limits.OPTION_LENGTH),
    ] = ()
    players: Annotated[tuple[PlayerId, ...], Players(say("who is asked"))] = ()

    @property
    def wanted(self) -> Phrase:
        """What an answer is."""
        if self.kind == "number":
            return say("A number from {low} to {high}", low=self.low, high=self.high)
        if self.kind == "option":
            return say("One of: {options}", options=", ".join(self.options))
        return KINDS["player"]

    def describe(self) -> Phrase:
        return say("Sealed question: {question}", question=self.text or self.wanted)


class AnswerNumber(Wager, frozen=True, tag="other.number"):
    title = say("Answer with a number")


class AnswerOption(Answer, frozen=True, tag="other.option"):
    title = say("Answer with an option")
    supposable = False

    player: Player
    choice: Annotated[str, Text(say("option"), length=limits.OPTION_LENGTH)] = ""


class AnswerPlayer(Answer, frozen=True, tag="other.vote"):
    title = say("Answer with a player")
    supposable = False

    player: Player
    choice: Annotated[PlayerId | None, OnePlayer(say("names"), blank=say("nobody"))] = None


#: An empty answer of each kind.
BLANKS: dict[Kind, Answer] = {
    "number": AnswerNumber("", None),
    "option": AnswerOption(""),
    "player": AnswerPlayer(""),
}


class CloseQuestion(Play, frozen=True, tag="other.close_question"):
    title = say("Question closed")
    decisive = True

    reveal: Annotated[Reveal, Choice(say("what the room gets"), REVEALS)]

    def describe(self) -> Phrase:
        return REVEALS[self.reveal]


class CarryNumbers(Play, frozen=True, tag="other.carry_numbers"):
    title = say("The answers become the round's scores")


class CarryVote(Play, frozen=True, tag="other.carry_vote"):
    title = say("The vote names the candidates")
