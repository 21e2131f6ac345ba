"""Any other game: the dealer names it, and enters its scores or simply its result."""

from typing import Annotated, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from .. import limits
from ..fields import Choice, Number, Players, Text, tidy
from ..words import Phrase, PlayerId, Value, Who, everyone, refuse, say, signed
from .base import (
    Game,
    Match,
    Move,
    Play,
    Purse,
    Scores,
    Settle,
    Start,
    Step,
    Tiers,
    Wager,
    misplaced,
    noting,
    require_apart,
    tiers,
)

_BEST = {"high": say("the highest score"), "low": say("the lowest score")}


class StartOther(Start, frozen=True, tag="other.start"):
    game = "other"
    title = say("Another game begins")

    name: Annotated[str, Text(say("name of the game"), required=True, length=limits.NAME_LENGTH)]
    players: Annotated[tuple[PlayerId, ...], Players(say("players"))]
    best: Annotated[Literal["high", "low"], Choice(say("who wins"), _BEST)] = "high"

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
        return say(
            "Winners: {winners}. Candidates: {candidates}",
            winners=everyone(self.winners),
            candidates=everyone(self.candidates),
        )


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


class OtherMatch(Match, frozen=True, kw_only=True):
    game = "other"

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
    def round(self) -> int:
        return len(self.steps) + (not self.finished)

    @property
    def progress(self) -> Phrase:
        return say("round {round}", round=self.round)

    @property
    def waiting(self) -> Phrase | None:
        missing = [player for player in self.present if player not in self.entered]
        return say("Waiting for the score of {who}.", who=everyone(missing)) if missing else None

    @property
    def winners(self) -> Tiers:
        return _one_tier(self.declared.winners) if self.declared else super().winners

    @property
    def candidates(self) -> Tiers:
        return _one_tier(self.declared.candidates) if self.declared else super().candidates

    def ranking(self) -> Tiers:
        if (named := self.declared) is None:
            return super().ranking()
        place = {p: at for at, level in enumerate(super().ranking()) for p in level}
        return tiers(
            self.present, lambda p: ((p in named.candidates) - (p in named.winners), place[p])
        )

    def limit(self, kind: type[Wager]) -> Number:
        return Number(say("score"), -limits.AMOUNT, limits.AMOUNT)

    def preview(self) -> ScoredRound:
        self.require_ready()
        return ScoredRound(round=self.round, changes={p: self.entered[p] for p in self.present})

    def play(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case Score(player, amount):
                self.require_present(player)
                return replace(self, entered=noting(self.entered, player, amount))
            case Settle():
                return self._settled()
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

    def _settled(self) -> Self:
        return replace(self.scoring(self.preview()), entered={})

    def _closing(self) -> Self:
        """Scores typed for a last round count, without a separate Settle."""
        return (self._settled() if self.entered else self).finish()

    def withdraw(self, player: PlayerId) -> Self:
        match = replace(super().withdraw(player), entered=noting(self.entered, player, None))
        return match.finish() if len(match.present) <= 1 else match

    def board(self) -> OtherBoard:
        return OtherBoard(self.steps[-1].changes if self.steps else {})

    def brief(self) -> list[Phrase]:
        return [say("The winner has {best}.", best=_BEST[self.best])]


def _one_tier(players: tuple[PlayerId, ...]) -> Tiers:
    return (players,) if players else ()


GAME = Game(
    name=say("Another game"),
    start=StartOther,
    begin=OtherMatch.begin,
    plays=(Score, Finish, Declare),
    seats=range(2, limits.TABLE + 1),
)
