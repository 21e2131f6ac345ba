"""What is recorded of a sealed question: the asking, the answers, the reveal and its use."""

from typing import Annotated, Literal

from ...base import limits
from ...base.entry import Player
from ...base.fields import Choice, Listed, Number, OnePlayer, Players, Text
from ...base.words import Phrase, PlayerId, Value, Who, say
from ..contest.entries import Play, Wager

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


def _described(player: PlayerId, answer: object) -> Phrase:
    if answer in (None, ""):
        return say("Answer of {who} cleared", who=Who(player))
    return say("Answer of {who}", who=Who(player))


class AnswerNumber(Wager, frozen=True, tag="other.number"):
    title = say("Answer with a number")
    personal = True
    turns_over = True

    def describe(self) -> Phrase:
        return _described(self.player, self.amount)

    def secret(self) -> "Value | None":
        return self.amount


class AnswerOption(Play, frozen=True, tag="other.option"):
    title = say("Answer with an option")
    personal = True
    turns_over = True
    supposable = False

    player: Player
    #: Empty takes it back.
    choice: Annotated[str, Text(say("option"), length=limits.OPTION_LENGTH)] = ""

    def describe(self) -> Phrase:
        return _described(self.player, self.choice)

    def secret(self) -> "Value | None":
        return self.choice or None


class AnswerPlayer(Play, frozen=True, tag="other.vote"):
    title = say("Answer with a player")
    personal = True
    turns_over = True
    supposable = False

    player: Player
    choice: Annotated[PlayerId | None, OnePlayer(say("names"), blank=say("nobody"))] = None

    def describe(self) -> Phrase:
        return _described(self.player, self.choice)

    def secret(self) -> "Value | None":
        return Who(self.choice) if self.choice else None


Answer = AnswerNumber | AnswerOption | AnswerPlayer
ANSWERS: dict[Kind, type[Answer]] = {
    "number": AnswerNumber,
    "option": AnswerOption,
    "player": AnswerPlayer,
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


QUESTION_ENTRIES = (AskQuestion, *ANSWERS.values(), CloseQuestion, CarryNumbers, CarryVote)
