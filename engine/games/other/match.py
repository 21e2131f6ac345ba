"""A match whose scores the dealer works out, and the desk adds up."""

from collections.abc import Iterator
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ... import limits
from ...contest.entries import Play, misplaced
from ...contest.offers import Offer, Several
from ...contest.protocol import Outcome, Purse
from ...contest.ranking import Scores, Tiers, as_named, doubt_result, one_tier, require_apart
from ...contest.rounds import SealedRounds, noting
from ...contest.steps import Move, Step
from ...fields import Number, tidy
from ...words import Phrase, PlayerId, Value, Who, everyone, refuse, say, signed
from .entries import BEST, Declare, Finish, Score, StartOther

_SCORE = Number(say("score"), -limits.AMOUNT, optional=True)


class ScoredRound(Step, frozen=True, kw_only=True):
    def moves(self) -> list[Move]:
        return [Move(p, "", points, say("Scored")) for p, points in self.changes.items()]

    def explain(self) -> list[Phrase]:
        scored = tuple(
            say("{who} {amount}", who=Who(player), amount=signed(points))
            for player, points in self.changes.items()
        )
        return [say("As entered by the dealer: {scores}.", scores=scored)]


class OtherBoard(Struct, frozen=True):
    last_round: Scores


class OtherMatch(SealedRounds, frozen=True, kw_only=True):
    name: str
    best: Literal["high", "low"]
    entered: Scores
    declared: Declare | None = None

    @classmethod
    def begin(cls, start: StartOther) -> Self:
        scores = dict.fromkeys(start.players, 0)
        name = tidy(start.name)
        return cls(players=start.players, scores=scores, name=name, best=start.best, entered={})

    @property
    def title(self) -> Value:
        return self.name

    @property
    def low_wins(self) -> bool:
        return self.best == "low"

    @property
    def progress(self) -> Phrase:
        return say("round {round}", round=self.round)

    @property
    def waiting(self) -> Phrase | None:
        missing = [player for player in self.present if player not in self.entered]
        return say("Waiting for the score of {who}.", who=everyone(missing)) if missing else None

    @property
    def outcome(self) -> Outcome:
        if named := self.declared:
            return Outcome(one_tier(named.winners), one_tier(named.candidates))
        return super().outcome

    def ranking(self) -> Tiers:
        ranking, named = super().ranking(), self.declared
        return as_named(ranking, named.winners, named.candidates) if named else ranking

    def round_offers(self, purse: Purse) -> Iterator[Offer]:
        for player in self.present:
            yield Offer(Score(player, None), {"amount": _SCORE}, due=player not in self.entered)
        if not (self.entered and self.waiting):
            anybody = Several(self.present)
            yield Offer(Declare((), ()), {"winners": anybody, "candidates": anybody})
            if self.steps or self.entered:
                yield Offer(Finish())

    def preview(self) -> ScoredRound:
        return ScoredRound(round=self.round, changes={p: self.entered[p] for p in self.present})

    def doubt(self, entry: Play) -> Phrase | None:
        return doubt_result(entry.winners, entry.candidates) if isinstance(entry, Declare) else None

    def take(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case Score(player, amount):
                self.require_present(player)
                return replace(self, entered=noting(self.entered, player, amount))
            case Finish():
                if not self.steps and not self.entered:
                    raise refuse("There are no scores yet. Enter some, or name the winners.")
                return self._closing()
            case Declare(winners, candidates):
                for player in (*winners, *candidates):
                    self.require_present(player)
                require_apart(winners, candidates)
                return replace(self, declared=entry)._closing()
        raise misplaced(entry)

    def settled(self) -> Self:
        return replace(self.scoring(self.preview()), entered={})

    def _closing(self) -> Self:
        """Scores typed for a last round count, without a separate Settle."""
        if not self.entered:
            return self.finish()
        self.require_ready()
        return self.settled().finish()

    def withdraw(self, player: PlayerId) -> Self:
        return replace(super().withdraw(player), entered=noting(self.entered, player, None))

    def public(self) -> OtherBoard:
        return OtherBoard(self.steps[-1].changes if self.steps else {})

    def own(self, player: PlayerId) -> None:
        return None

    def brief(self) -> list[Phrase]:
        return [say("The winner has {best}.", best=BEST[self.best])]
