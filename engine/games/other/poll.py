"""One of the host's sealed questions, and what its answers come to."""

from collections import Counter
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...base.fields import Number, fold
from ...base.words import Phrase, PlayerId, Value, Who, everyone, quoted, refuse, say, say_n
from ..contest.boards import Board
from ..contest.entries import Answer
from ..contest.offers import Asks, Pick
from ..contest.questions import Question, Seat, seat_name
from ..contest.steps import Account
from .asking import BLANKS, REVEALS, AnswerOption, AskQuestion, Reveal


class Poll(Struct, frozen=True, gc=False):
    ask: AskQuestion
    #: Counted through the match.
    number: int
    round: int
    #: Those at the table when it was asked. A vote is for one of them.
    table: tuple[PlayerId, ...]
    #: Those who have withdrawn since are no longer asked.
    question: Question
    #: None while it is open.
    reveal: Reveal | None = None

    @classmethod
    def put(cls, ask: AskQuestion, number: int, round: int, table: tuple[PlayerId, ...]) -> Self:
        if not ask.players:
            raise refuse("Tick at least one player to ask.")
        if ask.kind == "number" and ask.low > ask.high:
            raise refuse(
                "The lowest, {low}, is above the highest, {high}.", low=ask.low, high=ask.high
            )
        if ask.kind == "option" and len(ask.options) < 2:
            raise refuse("Give two options or more, with a comma and a space between them.")
        question = Question(BLANKS[ask.kind], ask.players, _allowed(ask, table))
        return cls(ask, number, round, table, replace(question, prompt=ask.text or None))

    # Where it stands

    @property
    def title(self) -> Phrase:
        question = self.ask.text or self.ask.wanted
        return say("Question {number}: {question}", number=self.number, question=question)

    @property
    def answers(self) -> dict[Seat, Value]:
        answers = self.question.answers.items()
        return {seat: word for seat, answer in answers if (word := answer.word) is not None}

    @property
    def shown(self) -> tuple[Seat, ...]:
        """Whose answers the room has seen."""
        return self.question.asked if self.reveal == "all" else self.question.shown

    @property
    def is_tallied(self) -> bool:
        """Whether the room has been given the tally."""
        return self.reveal in ("all", "tally")

    @property
    def numbers(self) -> dict[PlayerId, int]:
        return {p: answer for p, answer in self.answers.items() if p and isinstance(answer, int)}

    def tally(self) -> dict[Value, int]:
        """How often each answer was given, in an order that tells nothing of who gave it."""
        counts = Counter(self.answers.values())
        if self.ask.kind == "option":
            return {option: counts[option] for option in self.ask.options}
        if self.ask.kind == "number":
            return {number: counts[number] for number in sorted(self.numbers.values())}
        named = (Who(player) for player in self.table if counts[Who(player)])
        return {who: counts[who] for who in sorted(named, key=lambda who: -counts[who])}

    def most_voted(self, among: tuple[PlayerId, ...]) -> tuple[PlayerId, ...]:
        votes = {player: self.tally().get(Who(player), 0) for player in among}
        return tuple(p for p, count in votes.items() if count == max(votes.values()) and count)

    # Entries

    def normalised(self, answer: Answer) -> Answer:
        """The answer, with its option as the question spells it."""
        if type(answer) is not type(self.question.blank):
            raise refuse("This question takes another answer. {wanted}.", wanted=self.ask.wanted)
        if not isinstance(answer, AnswerOption) or not answer.choice:
            return answer
        for option in self.ask.options:
            if fold(option) == fold(answer.choice):
                return replace(answer, choice=option)
        typed = quoted(answer.choice)
        raise refuse("{value} is no option. {wanted}.", value=typed, wanted=self.ask.wanted)

    def among(self, present: tuple[PlayerId, ...]) -> Self:
        """Votes for those who have left stay: to ask again would show whose they were."""
        asked = tuple(player for player in self.question.asked if player in present)
        question = replace(self.question, asked=asked, allowed=_allowed(self.ask, present))
        return replace(self, question=question)

    # In words

    def findings(self, named: bool) -> list[Phrase]:
        """The sum and the extremes, or the most and least given. `named` says whose they are."""
        if not self.answers:
            return [say("Nobody answered.")]
        if numbers := self.numbers:
            low, high = min(numbers.values()), max(numbers.values())
            return [
                say("Sum: {sum}.", sum=sum(numbers.values())),
                say("Lowest: {number} ({who}).", number=low, who=self._givers(low, named)),
                say("Highest: {number} ({who}).", number=high, who=self._givers(high, named)),
            ]
        tally = self.tally()
        most, fewest = max(tally.values()), min(tally.values())
        sentences = [say("Most chosen: {what}, with {count}.", what=self._given(most), count=most)]
        if self.ask.kind == "option" and fewest < most:
            sentences += [
                say("Least chosen: {what}, with {count}.", what=self._given(fewest), count=fewest)
            ]
        return sentences

    def account(self, private: bool, board: Board) -> Account:
        seats = (p for p in self.question.asked if p and (private or p in self.shown))
        answers = {player: self.answers[player] for player in seats if player in self.answers}
        state = [say("{sentence}.", sentence=REVEALS[self.reveal])] if self.reveal else []
        sentences, findings = [*state], []
        if answers:
            shown = (say("{who}: {answer}", who=Who(p), answer=it) for p, it in answers.items())
            sentences.append(say("Answers: {answers}.", answers=tuple(shown)))
        if missing := self.question.missing:
            sentences.append(say("No answer from {who}.", who=tuple(map(seat_name, missing))))
        if self.answers and (private or self.is_tallied):
            counts = tuple(
                say("{what} ×{count}", what=it, count=n) for it, n in self.tally().items()
            )
            findings = self.findings(named=private or self.reveal == "all")
            sentences += say("Tally: {counts}.", counts=counts), *findings
        label, outcome = say("Question {number}", number=self.number), [*state, *findings]
        return Account(self.round, label, self.title, sentences, answers, outcome, board)

    def _givers(self, answer: int, named: bool) -> Value:
        givers = [p for p in self.question.asked if p and self.answers.get(p) == answer]
        return everyone(givers) if named else say_n("{n} player", "{n} players", len(givers))

    def _given(self, times: int) -> Value:
        level = tuple(answer for answer, count in self.tally().items() if count == times)
        return say("{what} (a tie)", what=level) if level[1:] else level[0]


def _allowed(ask: AskQuestion, present: tuple[PlayerId, ...]) -> Asks:
    if ask.kind == "number":
        return {"amount": Number(say("answer"), ask.low, ask.high, optional=True)}
    return {"choice": Pick((*ask.options, "") if ask.kind == "option" else (*present, None))}
