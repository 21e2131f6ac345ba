"""Contests played in rounds: answers are handed in, turned over, and settled together."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, Self

from msgspec import field
from msgspec.structs import replace

from ...base.entry import player_of
from ...base.words import Phrase, PlayerId, Refusal, Value, refuse, say
from .boards import Board, Own, RoundBoard, Slip
from .entries import Answer, Play, misplaced
from .offers import Offer, Purse
from .protocol import Contest
from .questions import Question, Seat
from .steps import Step


class TurnOver(Play, frozen=True, tag="turn_over"):
    title = say("One secret turned over")
    decisive = True


class Settle(Play, frozen=True, tag="settle"):
    title = say("Settled")
    decisive = True


class SealedRounds(Contest, frozen=True, kw_only=True):
    """A game needs only `questions` and `preview` here, and an end in `settled`."""

    #: By kind, this round's answers, and whose have been turned over.
    answers: dict[type[Answer], dict[Seat, Answer]] = field(default_factory=dict)
    shown: dict[type[Answer], tuple[Seat, ...]] = field(default_factory=dict)
    #: The answers of the last step.
    last_answers: dict[type[Answer], dict[Seat, Answer]] = field(default_factory=dict)

    # What a game supplies

    @abstractmethod
    def questions(self) -> Iterator[Question]:
        """What is asked in this round, each made with `ask`, in the order of turning over."""

    @abstractmethod
    def preview(self) -> Step:
        """The step that settling would make, once nothing is waited for."""

    # What a game may change

    def settled(self) -> Self:
        """The state with that step scored, and the next round laid out."""
        return replace(self.scoring(self.preview()), answers={}, shown={})

    def actions(self, purse: Purse) -> Iterator[Offer]:
        """What may be entered besides answers."""
        yield from ()

    def take(self, entry: Play, purse: Purse) -> Self:
        """The state after an answer. A game with actions takes those here too."""
        for question in self.questions():
            if type(question.blank) is type(entry) and isinstance(entry, Answer):
                return self.answering(question, entry, purse)
        raise misplaced(entry)

    @property
    def waiting(self) -> Phrase | None:
        """What is missing before the round can be settled."""
        return waiting_for([it for question in self.questions() if (it := question.awaited)])

    def keeping(self, question: Question) -> Self:
        """The state with this question's answers. Those that outlive a round are kept elsewhere."""
        kind, shown = type(question.blank), self.shown
        if shown or question.shown:
            shown = _with(shown, kind, question.shown)
        return replace(self, answers=_with(self.answers, kind, question.answers), shown=shown)

    def turning(self) -> Self:
        """The state with one more answer turned over."""
        for question in self.questions():
            if question.face_down:
                return self.keeping(question.turning())
        raise refuse("No answer is left to turn over.")

    def has_shown(self, entry: Play, then: "SealedRounds") -> bool:
        """Whether the room has by now seen an entry that turns over, made in the state `then`."""
        asked = (it for it in self.questions() if type(it.blank) is type(entry))
        is_turned = any(player_of(entry) in question.shown for question in asked)
        return is_turned or len(self.steps) > len(then.steps)

    # What every such game shares

    def ask(self, blank: Answer, asked: tuple[Seat, ...], allowed: Any, **more: Any) -> Question:
        """A question with the answers that it has had in this round."""
        kind = type(blank)
        answers, shown = self.answers.get(kind, {}), self.shown.get(kind, ())
        return Question(blank, asked, allowed, answers, shown, **more)

    def answering(self, question: Question, answer: Answer, purse: Purse) -> Self:
        if (player := player_of(answer)) is not None:
            self.require_present(player)
        return self.keeping(question.answered(answer, purse))

    def said(self, kind: type[Answer]) -> dict[Any, Any]:
        """By seat, the value of each answer of this kind, in the order that they first came."""
        return {seat: getattr(it, kind.says) for seat, it in self.answers.get(kind, {}).items()}

    @property
    def turned(self) -> int:
        return sum(len(question.shown) for question in self.questions())

    @property
    def face_down(self) -> int:
        return sum(len(question.face_down) for question in self.questions())

    def offers(self, purse: Purse) -> Iterator[Offer]:
        yield from self.actions(purse)
        for question in self.questions():
            yield from question.offers(purse)
        if not self.waiting:
            if self.face_down:
                yield Offer(TurnOver())
            yield Offer(Settle(), due=True)

    def play(self, entry: Play, purse: Purse) -> Self:
        if not isinstance(entry, (Settle, TurnOver)):
            return self.take(entry, purse)
        self.require_ready()
        if isinstance(entry, TurnOver):
            return self.turning()
        return replace(self.settled(), last_answers=self.answers)

    def require_ready(self) -> None:
        if waiting := self.waiting:
            raise Refusal(waiting)

    def withdraw(self, player: PlayerId) -> Self:
        return super(SealedRounds, self.without_answers(player)).withdraw(player)

    def without_answers(self, seat: Seat) -> Self:
        left = self
        for question in self.questions():
            left = left.keeping(question.cleared(seat))
        return left

    def finish(self) -> Self:
        return replace(self, finished=True, answers={}, shown={})

    def public(self) -> Board:
        if self.answers or not self.steps:
            asked = (question for question in self.questions() if question.asked)
            return RoundBoard(slips=[(it.prompt or it.blank.nouns, it.slips()) for it in asked])
        step, slips = self.steps[-1], []
        for kind, answers in self.last_answers.items():
            if kind.turns_over or not kind.sealed:
                seats = (seat for seat in (None, *self.players) if seat in answers)
                slips.append((kind.nouns, [Slip(seat, True, answers[seat].word) for seat in seats]))
        return RoundBoard(
            shows_last_step=True, slips=slips, changes=step.changes, explanation=step.summary()
        )

    def own(self, player: PlayerId) -> Own:
        return Own([it.answers[player] for it in self.questions() if player in it.answers])


def waiting_for(awaited: list[Value]) -> Phrase | None:
    while awaited[1:]:
        awaited[:2] = [say("{one}; and {other}", one=awaited[0], other=awaited[1])]
    return say("Waiting for {what}.", what=awaited[0]) if awaited else None


def _with(by_kind: dict[type[Answer], Any], kind: type[Answer], value: object) -> dict[Any, Any]:
    """An empty value is left out, so that equal rounds are equal states."""
    changed = {**by_kind, kind: value}
    if not value:
        del changed[kind]
    return changed
