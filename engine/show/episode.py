"""A main match and what follows from it: tokens, the candidate and the death match."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from ..base.words import Phrase, PlayerId, Refusal, Who, everyone, refuse, say
from ..games.contest.protocol import Contest, Outcome
from ..games.contest.ranking import flat, require_no_guest
from ..games.contest.steps import Payment
from .duel import Verdict
from .entries import BlackMission
from .ledger import Currency
from .result import Result

Phase = Literal["match", "candidate", "token", "opponent", "death_match", "close"]
GUESTS_RULE = say("A guest is passed over for the death match.")


class Episode(Struct, frozen=True, gc=False):
    number: int
    match: Contest
    #: Empty until the match is over.
    outcome: Outcome = Outcome()
    overruled: bool = False
    #: The winners who were still in the show to be given a token.
    rewarded: tuple[PlayerId, ...] = ()
    tokens: frozenset[PlayerId] = frozenset()
    spare_token: bool = False
    #: Who was given the spare token.
    favoured: PlayerId | None = None
    #: Who was paid the main match's black garnet.
    black_garnet: PlayerId | None = None
    #: What that black garnet is worth in garnets, if they have been turned in since the match.
    black_garnet_rate: int | None = None
    candidate: PlayerId | None = None
    #: The last to have been the candidate, even if they have left since.
    chosen: PlayerId | None = None
    opponent: PlayerId | None = None
    missions: tuple[BlackMission, ...] = ()
    verdicts: tuple[Verdict, ...] = ()
    out: tuple[PlayerId, ...] = ()
    called_off: bool = False
    #: What the dealer paid as the match's prizes.
    prizes: tuple[Payment, ...] = ()

    # Where it stands

    @property
    def result(self) -> Result:
        result = Result.ruled(self.match, self.outcome) if self.overruled else Result.of(self.match)
        return replace(result, prizes=self.prizes) if self.prizes else result

    @property
    def winners(self) -> tuple[PlayerId, ...]:
        """As they are announced, once the match is over."""
        return flat(self.outcome.winners)

    @property
    def sole_winner(self) -> PlayerId | None:
        """The one who earns a spare token and a black garnet, if anybody does."""
        return self.rewarded[0] if len(self.rewarded) == 1 and not self.outcome.knockout else None

    @property
    def winners_prize(self) -> tuple[int, Currency]:
        """What the main match's black garnet amounts to by now."""
        rate = self.black_garnet_rate
        return (1, "black") if rate is None else (rate, "garnet")

    @property
    def phase(self) -> Phase:
        if not self.match.finished:
            return "match"
        if self.opponent is not None:
            return "death_match"
        if self.verdicts:
            return "close"
        if self.candidate is None and self.tied:
            return "candidate"
        if self.spare_token:
            return "token"
        return "opponent" if self.candidate and self.opponents else "close"

    @property
    def is_pairing(self) -> bool:
        """Whether the choices that settle who is in the death match are still being made."""
        return self.phase in ("candidate", "token", "opponent")

    @property
    def waiting(self) -> Phrase:
        match self.phase:
            case "match":
                return say("The main match is not over yet.")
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
            case "death_match":
                return say("Who won the death match of {who}?", who=everyone(self.duellists))
        return say("The episode is ready to close.")

    @property
    def remarks(self) -> tuple[Phrase, ...]:
        """Why the result is not as the scores alone would suggest."""
        return (*self.outcome.remarks, GUESTS_RULE) if self.match.guests else self.outcome.remarks

    @property
    def standing(self) -> tuple[PlayerId, ...]:
        """The episode's players who are still in the show, without the guests."""
        passed_over = self.match.guests.union(self.out)
        return tuple(player for player in self.match.present if player not in passed_over)

    @property
    def safe(self) -> frozenset[PlayerId]:
        """The holders of tokens, and those who have won a match that still goes on."""
        if self.match.finished:
            return self.tokens
        return self.tokens.union(*self.match.outcome.winners)

    @property
    def spared(self) -> tuple[PlayerId, ...]:
        """Those who have passed the Black Mission."""
        return tuple(mission.player for mission in self.missions if mission.replacement)

    @property
    def at_risk(self) -> tuple[PlayerId, ...]:
        gone = {*self.out, *self.spared}
        return tuple(player for player in flat(self.outcome.candidates) if player not in gone)

    @property
    def tied(self) -> tuple[PlayerId, ...]:
        """The worst candidates, among whom one is to be chosen."""
        at_risk = self.at_risk
        levels = (tuple(p for p in level if p in at_risk) for level in self.outcome.candidates)
        return next((level for level in levels if level), ())

    @property
    def nominated(self) -> tuple[PlayerId, ...]:
        """The candidates as they are announced: once one is chosen, the rest of a tie is safe."""
        named = flat(self.outcome.candidates)
        if self.chosen and not self.outcome.knockout:
            named = (self.chosen,)
        for mission in self.missions:
            if mission.replacement:
                named = tuple(mission.replacement if p == mission.player else p for p in named)
        return tuple(dict.fromkeys(named))

    @property
    def duellists(self) -> tuple[PlayerId, ...]:
        return tuple(player for player in (self.candidate, self.opponent) if player is not None)

    @property
    def pairing(self) -> Phrase:
        one, other = map(Who, self.duellists)
        return say("{one} against {other}", one=one, other=other)

    @property
    def token_takers(self) -> tuple[PlayerId, ...]:
        return tuple(p for p in self.standing if p != self.candidate and p not in self.tokens)

    @property
    def opponents(self) -> tuple[PlayerId, ...]:
        """Those without a token; if everybody has one, it is for the dealer to rule."""
        if self.outcome.knockout:
            return tuple(p for p in self.replacements if p in self.at_risk)
        return self.replacements or tuple(p for p in self.standing if p != self.candidate)

    @property
    def replacements(self) -> tuple[PlayerId, ...]:
        """Those who are neither safe nor in the death match."""
        return tuple(p for p in self.token_takers if p != self.opponent and p not in self.spared)

    @property
    def due_out(self) -> tuple[PlayerId, ...]:
        """Who the game's own rules eliminate if the episode closes now."""
        if not self.outcome.knockout or self.verdicts:
            return ()
        return tuple(player for player in self.at_risk if player not in self.tokens)

    # Changes

    def decided(self, outcome: Outcome) -> Self:
        rewarded = tuple(player for player in flat(outcome.winners) if player not in self.out)
        episode = replace(
            self,
            outcome=outcome,
            rewarded=rewarded,
            tokens=(self.tokens - set(self.rewarded)) | set(rewarded),
            candidate=None,
            chosen=None,
            opponent=None,
        )
        return replace(episode, spare_token=episode.sole_winner is not None)._with_sole_candidate()

    def redecided(self, outcome: Outcome) -> Self:
        """Of the choices made under the old result, those that fit the new one stand."""
        new, candidates = self.decided(outcome), set(flat(outcome.candidates))
        if new.rewarded == self.rewarded and self.favoured not in candidates:
            new = replace(new, spare_token=self.spare_token)
        else:
            taken_back = {self.favoured} - set(new.rewarded)
            new = replace(new, favoured=None, tokens=new.tokens - taken_back)
        new = replace(new, tokens=new.tokens - candidates.difference(self.nominated))
        if self.candidate is None or self.candidate not in new.tied:
            return new
        new = new.naming(self.candidate)
        still_paired = new.phase == "opponent" and self.opponent in new.opponents
        return replace(new, opponent=self.opponent) if still_paired else new

    def naming(self, candidate: PlayerId) -> Self:
        return replace(self, candidate=candidate, chosen=candidate)

    def choose_candidate(self, player: PlayerId) -> Self:
        self.require("candidate")
        if player not in self.tied:
            raise refuse(
                "{who} is not among those level at the bottom: {tied}.",
                who=Who(player),
                tied=everyone(self.tied),
            )
        return replace(self.naming(player), tokens=self.tokens - {player})

    def give_token(self, player: PlayerId | None) -> Self:
        self.require("token")
        if player is None:
            return replace(self, spare_token=False)
        self.match.require_present(player)
        if player in self.match.guests:
            raise refuse("{who} is a guest, and needs no token.", who=Who(player))
        if player == self.candidate:
            raise refuse("{who} is the candidate, and cannot be given the token.", who=Who(player))
        if player in self.tokens:
            raise refuse("{who} already holds a token of life.", who=Who(player))
        return replace(self, spare_token=False, favoured=player, tokens=self.tokens | {player})

    def pick_opponent(self, player: PlayerId) -> Self:
        self.require("opponent")
        if player in self.opponents:
            return replace(self, opponent=player)
        require_no_guest([player], self.match.guests)
        if player in self.tokens:
            raise refuse("{who} holds a token of life, and cannot be picked.", who=Who(player))
        raise refuse(
            "{who} cannot be the opponent. The choice is among {players}.",
            who=Who(player),
            players=everyone(self.opponents),
        )

    def after_mission(self, mission: BlackMission) -> Self:
        candidate, opponent = (
            (mission.replacement or player) if player == mission.player else player
            for player in self.duellists
        )
        missions = (*self.missions, mission)
        return replace(self, missions=missions, candidate=candidate, opponent=opponent)

    def fought(self, verdict: Verdict) -> Self:
        return replace(self, verdicts=(*self.verdicts, verdict), opponent=None)

    def without(self, player: PlayerId) -> Self:
        """If the player who leaves is a duellist, the pairing is undone."""
        episode = replace(
            self,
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

    def require(self, phase: Phase) -> None:
        self.require_finished()
        if self.phase != phase:
            raise Refusal(say("That is not the next step. {next}", next=self.waiting))

    def _with_sole_candidate(self) -> Self:
        if self.candidate is None and not self.verdicts and len(self.tied) == 1:
            return self.naming(self.tied[0])
        return self
