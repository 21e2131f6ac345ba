"""A main match and what follows from it: tokens, the candidate and the death match."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ..games.base import Match, Tiers, flat
from ..words import Phrase, PlayerId, Refusal, Who, everyone, refuse, say

Stage = Literal["match", "candidate", "token", "opponent", "duel", "close"]


class Duel(Struct, frozen=True):
    """A death match, or one game of the final."""

    winner: PlayerId
    loser: PlayerId
    game: str

    def describe(self) -> Phrase:
        result = say("{winner} beats {loser}", winner=Who(self.winner), loser=Who(self.loser))
        return say("{result} ({game})", result=result, game=self.game) if self.game else result


class Episode(Struct, frozen=True, gc=False):
    number: int
    match: Match
    winners: tuple[PlayerId, ...] = ()
    #: Worst first, before any choice.
    candidates: Tiers = ()
    tokens: frozenset[PlayerId] = frozenset()
    spare_token: bool = False
    #: Who was paid the main match's black garnet.
    black_garnet: PlayerId | None = None
    candidate: PlayerId | None = None
    #: The last to have been the candidate, even if they have left since.
    chosen: PlayerId | None = None
    opponent: PlayerId | None = None
    duels: tuple[Duel, ...] = ()
    out: tuple[PlayerId, ...] = ()

    # Where it stands

    @property
    def stage(self) -> Stage:
        if not self.match.finished:
            return "match"
        if self.opponent is not None:
            return "duel"
        if self.duels:
            return "close"
        if self.candidate is None and self.tied:
            return "candidate"
        if self.spare_token:
            return "token"
        return "opponent" if self.candidate and self.opponents else "close"

    @property
    def waiting(self) -> Phrase | None:
        match self.stage:
            case "match":
                return self.match.waiting
            case "candidate":
                choosers = [player for player in self.winners if player not in self.tied]
                return say(
                    "{tied} are level at the bottom. The candidate is chosen by {who}.",
                    tied=everyone(self.tied),
                    who=everyone(choosers) if choosers else say("the dealer"),
                )
            case "token":
                return say("{who} has a spare token of life to give.", who=everyone(self.winners))
            case "opponent":
                return say("{who} picks an opponent.", who=everyone(self.duellists))
            case "duel":
                return say("Who won the death match of {who}?", who=everyone(self.duellists))
        return say("The episode is ready to close.")

    @property
    def standing(self) -> tuple[PlayerId, ...]:
        """The episode's players who are still in the show."""
        return tuple(player for player in self.match.present if player not in self.out)

    @property
    def safe(self) -> frozenset[PlayerId]:
        """The holders of tokens, and those who have won a match that still goes on."""
        return self.tokens if self.match.finished else self.tokens | set(flat(self.match.winners))

    @property
    def at_risk(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in flat(self.candidates) if player not in self.out)

    @property
    def tied(self) -> tuple[PlayerId, ...]:
        """The worst candidates, among whom one is to be chosen."""
        levels = (tuple(p for p in level if p not in self.out) for level in self.candidates)
        return next((level for level in levels if level), ())

    @property
    def nominated(self) -> tuple[PlayerId, ...]:
        """The candidates as they are announced: once one is chosen, the rest of a tie is safe."""
        if self.match.losers_are_out or self.chosen is None:
            return flat(self.candidates)
        return (self.chosen,)

    @property
    def duellists(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in (self.candidate, self.opponent) if player is not None)

    @property
    def token_takers(self) -> tuple[PlayerId, ...]:
        return tuple(p for p in self.standing if p != self.candidate and p not in self.tokens)

    @property
    def opponents(self) -> tuple[PlayerId, ...]:
        """Those without a token; if everybody has one, it is for the dealer to rule."""
        if self.match.losers_are_out:
            return tuple(p for p in self.token_takers if p in self.at_risk)
        return self.token_takers or tuple(p for p in self.standing if p != self.candidate)

    @property
    def due_out(self) -> tuple[PlayerId, ...]:
        """Who the game's own rules eliminate if the episode closes now."""
        if not self.match.losers_are_out or self.duels:
            return ()
        return tuple(player for player in self.at_risk if player not in self.tokens)

    # Changes

    def decided(self, winners: tuple[PlayerId, ...], candidates: Tiers) -> Self:
        winners = tuple(player for player in winners if player not in self.out)
        episode = replace(
            self,
            winners=winners,
            candidates=candidates,
            tokens=(self.tokens - set(self.winners)) | set(winners),
            spare_token=len(winners) == 1 and not self.match.losers_are_out,
            candidate=None,
            chosen=None,
            opponent=None,
        )
        return episode._with_sole_candidate()

    def naming(self, candidate: PlayerId) -> Self:
        return replace(self, candidate=candidate, chosen=candidate)

    def choose_candidate(self, player: PlayerId) -> Self:
        self._require("candidate")
        if player not in self.tied:
            raise refuse(
                "{who} is not among those level at the bottom: {tied}.",
                who=Who(player),
                tied=everyone(self.tied),
            )
        return replace(self.naming(player), tokens=self.tokens - {player})

    def give_token(self, player: PlayerId | None) -> Self:
        self._require("token")
        if player is None:
            return replace(self, spare_token=False)
        self.match.require_present(player)
        if player == self.candidate:
            raise refuse("{who} is the candidate, and cannot be given the token.", who=Who(player))
        if player in self.tokens:
            raise refuse("{who} already holds a token of life.", who=Who(player))
        return replace(self, spare_token=False, tokens=self.tokens | {player})

    def pick_opponent(self, player: PlayerId) -> Self:
        self._require("opponent")
        if player in self.opponents:
            return replace(self, opponent=player)
        if player in self.tokens:
            raise refuse("{who} holds a token of life, and cannot be picked.", who=Who(player))
        raise refuse(
            "{who} cannot be the opponent. The choice is among {players}.",
            who=Who(player),
            players=everyone(self.opponents),
        )

    def fought(self, winner: PlayerId, game: str) -> Self:
        self._require("duel")
        duel = duel_between(self.duellists, winner, game)
        return replace(self, duels=(*self.duels, duel), opponent=None)

    def without(self, player: PlayerId) -> Self:
        """A duellist who leaves takes the pairing with them."""
        match = self.match
        if not match.finished and player in match.present:
            match = match.withdraw(player)
        episode = replace(
            self,
            match=match,
            out=(*self.out, player),
            tokens=self.tokens - {player},
            spare_token=self.spare_token and player not in self.winners,
            candidate=None if player == self.candidate else self.candidate,
            opponent=None if player in self.duellists else self.opponent,
        )
        return episode._with_sole_candidate()

    def require_finished(self) -> None:
        if not self.match.finished:
            raise refuse("The main match is not over yet.")

    def _with_sole_candidate(self) -> Self:
        if self.candidate is None and not self.duels and len(self.tied) == 1:
            return self.naming(self.tied[0])
        return self

    def _require(self, stage: Stage) -> None:
        self.require_finished()
        if self.stage != stage:
            raise Refusal(say("That is not the next step. {next}", next=self.waiting or ""))


def duel_between(duellists: tuple[PlayerId, ...], winner: PlayerId, game: str) -> Duel:
    if winner not in duellists:
        raise refuse(
            "{who} did not play: it was between {players}.",
            who=Who(winner),
            players=everyone(duellists),
        )
    return Duel(winner, next(player for player in duellists if player != winner), game)
