"""Two players and one winner: a death match, a game of the final, or a duel on its own."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ..contest.entries import Role
from ..contest.protocol import Contest, Outcome
from ..words import Phrase, PlayerId, Value, Who, everyone, refuse, say
from .result import Result

WINS_TO_TAKE_THE_FINAL = 2


class Verdict(Struct, frozen=True):
    """Who won a duel, whether it was played at the desk or away from it. It is public."""

    winner: PlayerId
    loser: PlayerId
    game: Value

    @classmethod
    def between(cls, duellists: tuple[PlayerId, ...], winner: PlayerId, game: Value) -> Self:
        if winner not in duellists:
            raise refuse(
                "{who} did not play: it was between {players}.",
                who=Who(winner),
                players=everyone(duellists),
            )
        return cls(winner, next(player for player in duellists if player != winner), game)

    def describe(self) -> Phrase:
        result = say("{winner} beats {loser}", winner=Who(self.winner), loser=Who(self.loser))
        return say("{result} ({game})", result=result, game=self.game) if self.game else result


class Duel(Struct, frozen=True, gc=False):
    """A duel that is played at the desk."""

    role: Role
    contest: Contest
    #: None while it is in play, and if it was broken off.
    verdict: Verdict | None = None

    @property
    def earned(self) -> PlayerId | None:
        """The winner by the game's own rules, if there is one yet."""
        match self.contest.outcome.winners:
            case ((winner,),):
                return winner
        return None

    @property
    def winner(self) -> PlayerId | None:
        return self.verdict.winner if self.verdict else self.earned

    @property
    def result(self) -> Result:
        if (winner := self.winner) is None:
            return replace(Result.of(self.contest), outcome=Outcome(), finished=False)
        named = Result.ruled(self.contest, Outcome(winners=((winner,),)))
        return replace(named, overruled=winner != self.earned)


class Final(Struct, frozen=True):
    players: tuple[PlayerId, ...]
    verdicts: tuple[Verdict, ...] = ()

    @property
    def score(self) -> tuple[int, ...]:
        """Games won, in the order of `players`."""
        return tuple(sum(v.winner == player for v in self.verdicts) for player in self.players)

    @property
    def decided(self) -> bool:
        return max(self.score) >= WINS_TO_TAKE_THE_FINAL
