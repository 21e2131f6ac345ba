"""Contests of two, who move in turn while the dealer tells the room what it may know."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Self

from ...base import limits
from ...base.charts import BarColumn, BarRow, Bars, Chart
from ...base.fields import OnePlayer
from ...base.words import Phrase, PlayerId, Refusal, Who, quoted, refuse, say
from .entries import Role, Start
from .protocol import Contest, Outcome
from .ranking import Scores
from .steps import Step

DUEL_ROLES: tuple[Role, ...] = ("death_match", "final", "alone")
PAIR = range(2, 3)


class StartDuel(Start, frozen=True):
    leader: Annotated[PlayerId, OnePlayer(say("leads first"))]
    follower: Annotated[PlayerId, OnePlayer(say("against"))]

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        return self.leader, self.follower

    def describe(self) -> Phrase:
        return say("{begins}, with {who} to lead", begins=self.title, who=Who(self.leader))


class DuelContest(Contest, frozen=True, kw_only=True):
    """Its `players` begin with the one who leads first."""

    @property
    @abstractmethod
    def turn(self) -> PlayerId | None:
        """Whose move play is waiting for."""

    @abstractmethod
    def news(self) -> Iterator[Phrase]:
        """What the room is told of the latest move or verdict."""

    @abstractmethod
    def prompt(self) -> Iterator[Phrase]:
        """What the room is told of the next move, until the duel is over."""

    @property
    def decided(self) -> bool:
        """Whether no round that is left can change the winner."""
        return self.finished

    @property
    def in_hand(self) -> Scores:
        """The scores that the next round starts from. A tie-break may reset them."""
        return self.scores

    @property
    def level(self) -> bool:
        return len(set(self.scores.values())) == 1

    @property
    def winner(self) -> PlayerId | None:
        return self.ranking()[0][0] if self.decided and not self.level else None

    @property
    def outcome(self) -> Outcome:
        return Outcome(winners=((self.winner,),)) if self.winner else Outcome()

    @property
    def score_call(self) -> Phrase:
        (one, won), (other, lost) = self.scores.items()
        return say(
            "{one} {won}, {other} {lost}.", one=Who(one), won=won, other=Who(other), lost=lost
        )

    def call(self) -> list[Phrase]:
        """What the dealer says aloud now."""
        if self.winner is None:
            return [*self.news(), *([say("It ends level.")] if self.finished else self.prompt())]
        if self.finished:
            return [*self.news(), say("{who} wins the duel.", who=Who(self.winner))]
        return [*self.news(), say("{who} cannot be caught, and has won.", who=Who(self.winner))]

    def scoring(self, step: Step) -> Self:
        """Tie-breaks could go on for ever, and each state keeps all the steps before it."""
        limits.check_limit(say("The number of rounds"), len(self.steps) + 1, limits.DUEL_STEPS)
        return super().scoring(step)

    def rival(self, player: PlayerId) -> PlayerId:
        return next(other for other in self.players if other != player)


def score_line(scores: Scores) -> Phrase:
    (one, won), (other, lost) = scores.items()
    return say("{one} {won} : {lost} {other}", one=Who(one), won=won, lost=lost, other=Who(other))


def round_by_round(
    subject: Phrase, duel: DuelContest, figures: Iterable[Scores], are_changes: bool = False
) -> Chart:
    """The two duellists side by side. `figures` has one item for each of the duel's steps."""
    one, other = duel.players
    steps = zip(duel.steps, figures, strict=True)
    rows = [BarRow(step.label, [it[one], it[other]]) for step, it in steps]
    widest = max(rows, key=lambda row: abs(row.values[0] - row.values[1]))
    gap = int(abs(widest.values[0] - widest.values[1]))
    finding = say("{step} had the widest gap: {gap}", step=widest.label, gap=gap)
    return Bars(
        subject=subject,
        finding=finding if gap else say("Level in every round"),
        columns=[BarColumn(Who(p), "change" if are_changes else "amount") for p in duel.players],
        rows=rows,
        by_time=True,
    ).if_worth_drawing()


def not_a_duellist(name: str, duellists: Iterable[PlayerId]) -> Refusal:
    one, other = map(Who, duellists)
    return refuse("{value} is neither {one} nor {other}", value=quoted(name), one=one, other=other)
