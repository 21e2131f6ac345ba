"""Two players and one winner: a death match, a game of the final, or a duel on its own."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ..base.words import Phrase, PlayerId, Value, Who, everyone, refuse, say
from ..games import game_of
from ..games.contest.duelling import DuelContest, score_line
from ..games.contest.entries import Role
from ..games.contest.protocol import Outcome
from .result import Result

WINS_TO_TAKE_THE_FINAL = 2
ROLES: dict[Role, Phrase] = {
    "death_match": say("Death match"),
    "final": say("The final"),
    "alone": say("Duel"),
}


class Verdict(Struct, frozen=True):
    """Who won a duel, whether it was played at the desk or away from it. It is public."""

    winner: PlayerId
    loser: PlayerId
    game: Value
    #: The winner's and the loser's scores, if the desk kept any and the winner's is higher.
    score: tuple[int, ...] = ()
    forfeit: bool = False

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
        how = say("by forfeit") if self.forfeit else " : ".join(map(str, self.score))
        if how:
            return say("{result} ({game}, {how})", result=result, game=self.game, how=how)
        return say("{result} ({game})", result=result, game=self.game) if self.game else result


class Duel(Struct, frozen=True, gc=False):
    """A duel that is played at the desk."""

    role: Role
    contest: DuelContest
    #: The index of the episode that was open, or else of the next.
    at: int
    #: A duellist has moved.
    begun: bool = False
    #: None while it is in play, and if it was broken off.
    verdict: Verdict | None = None

    @property
    def earned(self) -> PlayerId | None:
        """The winner by the game's own rules, if there is one yet."""
        return self.contest.winner

    @property
    def is_refereed(self) -> bool:
        """Whether the desk finds its winner, so that naming a winner early is a forfeit."""
        return not (game_of(self.contest).hosts_own or self.contest.finished)

    def verdict_for(self, winner: PlayerId) -> Verdict:
        contest = self.contest
        verdict = Verdict.between(contest.players, winner, contest.title)
        won, lost = contest.scores[winner], contest.scores[verdict.loser]
        score = (won, lost) if won > lost else ()
        return replace(verdict, score=score, forfeit=self.is_refereed and winner != self.earned)

    @property
    def winner(self) -> PlayerId | None:
        return self.verdict.winner if self.verdict else self.earned

    @property
    def result(self) -> Result:
        if (winner := self.winner) is None:
            return replace(Result.of(self.contest), outcome=Outcome(), finished=False)
        named = Result.ruled(self.contest, Outcome(winners=((winner,),)))
        return replace(named, overruled=bool(self.verdict and self.verdict.forfeit))


class Final(Struct, frozen=True):
    players: tuple[PlayerId, ...]
    verdicts: tuple[Verdict, ...] = ()

    @property
    def score(self) -> tuple[int, ...]:
        """Games won, in the order of `players`."""
        return tuple(sum(v.winner == player for v in self.verdicts) for player in self.players)

    @property
    def standing(self) -> Phrase:
        return score_line(dict(zip(self.players, self.score, strict=True)))

    @property
    def decided(self) -> bool:
        return max(self.score) >= WINS_TO_TAKE_THE_FINAL
