"""One sealed question: who has answered what, and how much of that the room has seen."""

from collections import Counter
from collections.abc import Iterator
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...base.fields import Number, fold
from ...base.words import Phrase, PlayerId, Value, Who, everyone, quoted, refuse, say, say_n
from ..contest.offers import Offer, Pick
from ..contest.rounds import TurnOver, noting
from ..contest.steps import Account
from .asking import (
    ANSWERS,
    REVEALS,
    Answer,
    AnswerNumber,
    AnswerOption,
    AnswerPlayer,
    AskQuestion,
    CloseQuestion,
    Reveal,
)


class Question(Struct, frozen=True, gc=False):
    ask: AskQuestion
    #: Counted through the match.
    number: int
    round: int
    #: Those at the table when it was asked. A vote is for one of them.
    table: tuple[PlayerId, ...]
    #: Without those who have withdrawn since.
    asked: tuple[PlayerId, ...]
    answers: dict[PlayerId, Value]
    turned: tuple[PlayerId, ...] = ()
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
        return cls(ask, number, round, table, ask.players, {})

    # Where it stands

    @property
    def title(self) -> Phrase:
        question = self.ask.text or self.ask.wanted
        return say("Question {number}: {question}", number=self.number, question=question)

    @property
    def missing(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in self.asked if player not in self.answers)

    @property
    def face_down(self) -> tuple[PlayerId, ...]:
        return tuple(p for p in self.asked if p in self.answers and p not in self.shown)

    @property
    def shown(self) -> tuple[PlayerId, ...]:
        """Whose answers the room has seen."""
        return self.asked if self.reveal == "all" else self.turned

    @property
    def is_tallied(self) -> bool:
        """Whether the room has been given the tally."""
        return self.reveal in ("all", "tally")

    @property
    def numbers(self) -> dict[PlayerId, int]:
        return {p: answer for p, answer in self.answers.items() if isinstance(answer, int)}

    def tally(self) -> dict[Value, int]:
        """How often each was given, in an order that tells nothing of who gave it."""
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

    def offers(self, present: tuple[PlayerId, ...]) -> Iterator[Offer]:
        locked = say("The answers are being turned over. Ask the dealer.") if self.turned else None
        for player in self.asked:
            offer = self._offer(player, present)
            yield replace(offer, due=player not in self.answers, locked=locked)
        if self.face_down:
            yield Offer(TurnOver())
        yield from (Offer(CloseQuestion(reveal), due=not self.missing) for reveal in REVEALS)

    def _offer(self, player: PlayerId, present: tuple[PlayerId, ...]) -> Offer:
        if self.ask.kind == "number":
            return Offer(AnswerNumber(player, None), {"amount": self._limit()})
        if self.ask.kind == "option":
            return Offer(AnswerOption(player), {"choice": Pick((*self.ask.options, ""))})
        return Offer(AnswerPlayer(player), {"choice": Pick((*present, None))})

    def answered(self, entry: Answer) -> Self:
        if type(entry) is not ANSWERS[self.ask.kind]:
            raise refuse("This question takes another answer. {wanted}.", wanted=self.ask.wanted)
        if entry.player not in self.asked:
            raise refuse("{who} was not asked this question.", who=Who(entry.player))
        answer = entry.secret()
        if isinstance(entry, AnswerNumber):
            entry.check(self._limit())
        elif isinstance(entry, AnswerOption) and entry.choice:
            answer = self._option(entry.choice)
        turned = tuple(p for p in self.turned if answer is not None or p != entry.player)
        return replace(self, answers=noting(self.answers, entry.player, answer), turned=turned)

    def turning(self) -> Self:
        if not self.face_down:
            raise refuse("No answer is left to turn over.")
        return replace(self, turned=(*self.turned, self.face_down[0]))

    def without(self, player: PlayerId) -> Self:
        """The votes for them stay: to ask again would show whose they were."""
        return replace(
            self,
            asked=tuple(other for other in self.asked if other != player),
            answers=noting(self.answers, player, None),
            turned=tuple(other for other in self.turned if other != player),
        )

    def _limit(self) -> Number:
        return Number(say("answer"), self.ask.low, self.ask.high, optional=True)

    def _option(self, typed: str) -> str:
        for option in self.ask.options:
            if fold(option) == fold(typed):
                return option
        raise refuse("{value} is no option. {wanted}.", value=quoted(typed), wanted=self.ask.wanted)

    # In words

    def reckoning(self, named: bool) -> list[Phrase]:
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
        told = [say("Most chosen: {what}, with {count}.", what=self._given(most), count=most)]
        if self.ask.kind == "option" and fewest < most:
            told += [
                say("Least chosen: {what}, with {count}.", what=self._given(fewest), count=fewest)
            ]
        return told

    def account(self, private: bool) -> Account:
        shown = tuple(
            say("{who}: {answer}", who=Who(player), answer=self.answers[player])
            for player in self.asked
            if player in self.answers and (private or player in self.shown)
        )
        told = [say("{sentence}.", sentence=REVEALS[self.reveal])] if self.reveal else []
        told += [say("Answers: {answers}.", answers=shown)] if shown else []
        if self.missing:
            told.append(say("No answer from {who}.", who=everyone(self.missing)))
        if self.answers and (private or self.is_tallied):
            counts = tuple(
                say("{what} ×{count}", what=it, count=n) for it, n in self.tally().items()
            )
            told.append(say("Tally: {counts}.", counts=counts))
            told += self.reckoning(named=private or self.reveal == "all")
        return Account(self.round, self.title, told)

    def _givers(self, answer: int, named: bool) -> Value:
        givers = [player for player in self.asked if self.answers.get(player) == answer]
        return everyone(givers) if named else say_n("{n} player", "{n} players", len(givers))

    def _given(self, times: int) -> Value:
        level = tuple(answer for answer, count in self.tally().items() if count == times)
        return say("{what} (a tie)", what=level) if level[1:] else level[0]
