"""The one result of a contest. Every screen, chart, export and command reads it."""

from typing import Self

from msgspec import Struct

from ..base.words import Phrase, PlayerId
from ..games.contest.protocol import Contest, Outcome
from ..games.contest.ranking import Scores, Tiers, announce, as_named, flat, ranks
from ..games.contest.steps import Payment


class Result(Struct, frozen=True):
    """A contest as it stands, with the dealer's rulings applied."""

    contest: Contest
    #: Without those who have withdrawn.
    ranking: Tiers
    outcome: Outcome
    finished: bool
    overruled: bool = False
    #: The prizes that the dealer paid, besides the contest's own payments.
    prizes: tuple[Payment, ...] = ()

    @classmethod
    def of(cls, contest: Contest) -> Self:
        return cls(contest, contest.ranking(), contest.outcome, contest.finished)

    @classmethod
    def ruled(cls, contest: Contest, outcome: Outcome) -> Self:
        ranking = as_named(contest.ranking(), flat(outcome.winners), flat(outcome.candidates))
        return cls(contest, ranking, outcome, finished=True, overruled=True)

    @property
    def scores(self) -> Scores:
        return self.contest.scores

    @property
    def has_scores(self) -> bool:
        """Whether a step or a ruling has given it anything to chart."""
        contest = self.contest
        return contest.shows_scores and (bool(contest.steps) or any(contest.ruled.values()))

    @property
    def ranks(self) -> Scores:
        return ranks(self.ranking)

    @property
    def leaders(self) -> tuple[PlayerId, ...]:
        return flat(self.ranking[:1])

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        return flat(self.outcome.winners)

    @property
    def candidates(self) -> tuple[PlayerId, ...]:
        return flat(self.outcome.candidates)

    @property
    def awards(self) -> tuple[Payment, ...]:
        return (*(payment for payment in self.contest.payments if payment.is_award), *self.prizes)

    @property
    def garnets(self) -> Scores:
        """What the contest has paid or cost each player."""
        net = dict.fromkeys(self.contest.players, 0)
        for payment in (*self.contest.payments, *self.prizes):
            net[payment.player] += payment.amount
        return net

    def describe(self) -> Phrase:
        return announce(self.winners, self.candidates)
