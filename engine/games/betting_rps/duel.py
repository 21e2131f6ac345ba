"""One plays against the round's sign, and the other bets on how that goes."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from ...base import limits
from ...base.charts import Chart
from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Value, Who, refuse, say
from ..contest.duelling import DuelContest, round_by_round
from ..contest.entries import Answer, Play
from ..contest.offers import Asks, Offer, Pick, Purse
from ..contest.questions import Question, Seat, moved_already
from ..contest.ranking import Scores
from ..contest.rounds import SealedRounds
from .board import RpsBoard, SeenRound, SeenTable
from .entries import STAKE, Bet, HandIn, MarkPublic, StartRps, TakePart, Throw
from .rules import NAME, RpsRules
from .schedule import PlannedRound, draw_rounds
from .settlement import SettledRound, settle
from .signs import GUESSES, PARTS, SIGNS, chips

_ANY_SIGN = {"sign": Pick(tuple(SIGNS))}


class RpsDuel(DuelContest, SealedRounds, frozen=True, kw_only=True):
    title: Value = NAME
    score_name: Phrase = say("Chips")
    rules: RpsRules
    steps: tuple[SettledRound, ...] = ()
    #: The rounds that are being played through, by number.
    schedule: dict[int, PlannedRound]
    #: This round's player, once the parts are chosen.
    thrower: PlayerId | None = None
    bet: Bet | None = None
    #: The last round left the duel level. The final chips stay on show until the tie-break begins.
    tied: bool = False

    @classmethod
    def begin(cls, start: StartRps) -> Self:
        scores = dict.fromkeys(start.seated, start.rules.chips)
        return cls(
            players=start.seated, scores=scores, rules=start.rules, schedule=draw_rounds(start)
        )

    # Where it stands

    @property
    def throw(self) -> Throw | None:
        return next((Throw(*laid) for laid in self.said(Throw).items()), None)

    @property
    def progress(self) -> Phrase:
        return say("round {round} of {rounds}", round=self.round, rounds=max(self.schedule))

    @property
    def plan(self) -> PlannedRound:
        return self.schedule[self.round]

    @property
    def to_come(self) -> list[PlannedRound]:
        """This round and the later ones."""
        return [plan for plan in self.schedule.values() if plan.round > len(self.steps)]

    @property
    def leader(self) -> PlayerId:
        return self.players[len(self.steps) % 2]

    @property
    def in_hand(self) -> Scores:
        return self._with_tie_break_chips().scores if not self.finished else self.scores

    @property
    def _lacks_public_sign(self) -> bool:
        """A public sign must be entered first, since the leader chooses a part knowing it."""
        return self.thrower is None and self.plan.public and self.plan.sign is None

    @property
    def turn(self) -> PlayerId | None:
        if self.finished or self._lacks_public_sign:
            return None
        if self.thrower is None or self.throw is None:
            return self.thrower or self.leader
        bettor = self.rival(self.thrower)
        return bettor if self.bet is None and self.scores[bettor] else None

    @property
    def waiting(self) -> Phrase | None:
        if self.turn:
            return say("Waiting for {who}.", who=Who(self.turn))
        return None if self.plan.sign else say("The sign of this round has not been entered.")

    # Play

    def questions(self) -> Iterator[Question]:
        """The round's sign is turned over before the player's."""
        yield from map(self._sign_of, self.to_come)
        if self.thrower:
            yield self.ask(Throw("", "rock"), (self.thrower,), _ANY_SIGN)

    def _sign_of(self, plan: PlannedRound) -> Question:
        is_now, onlooker = plan.round == self.round, plan.onlooker
        handed_in: dict[Seat, Answer] = {}
        if plan.sign:
            handed_in[onlooker] = HandIn(plan.round, plan.sign, onlooker)
        is_final = plan.public or (is_now and self.thrower)
        return Question(
            HandIn(plan.round, "rock"),
            (onlooker,),
            _ANY_SIGN,
            handed_in,
            self.shown.get(HandIn, ()) if is_now else (),
            prompt=say("Round {round} is yours. Choose its sign", round=plan.round),
            required=is_now,
            is_open=not (is_now and self.shown),
            stays_down=plan.public or not is_now,
            lock_on_changes=say("Your sign is locked.") if is_final else None,
        )

    def actions(self, purse: Purse) -> Iterator[Offer]:
        player = self.turn
        if player and self.thrower is None:
            parts = {"part": Pick(tuple(PARTS))}
            prompt = say("{who}: play or bet?", who=Who(player))
            yield Offer(TakePart(player, "play"), parts, due=True, prompt=prompt)
        elif player and self.throw:
            stakes = Number(STAKE.label, 1, min(self.scores[player], limits.AMOUNT))
            asks: Asks = {"stake": stakes, "on": Pick(tuple(GUESSES))}
            prompt = say("Bet of {who}", who=Who(player))
            yield Offer(Bet(player, 1, "win"), asks, due=True, prompt=prompt)
        for plan in () if self.is_tie_break else self.to_come[1 if self.shown else 0 :]:
            yield Offer(MarkPublic(plan.round, not plan.public))

    @property
    def is_tie_break(self) -> bool:
        return 1 not in self.schedule

    def take(self, entry: Play, purse: Purse) -> Self:
        match entry:
            case HandIn(round=round, sign=sign):
                return self._with_round(replace(self._open_round(round), sign=sign))
            case MarkPublic(round, public):
                if self.is_tie_break:
                    raise refuse("In a tie-break, all signs are public.")
                return self._with_round(replace(self._open_round(round), public=public))
            case TakePart(player, part):
                self.require_present(player)
                if self.thrower:
                    raise refuse("The parts are chosen. To change them, undo that.")
                if self._lacks_public_sign:
                    raise refuse("The sign of this round has not been entered.")
                thrower = player if part == "play" else self.rival(player)
                return replace(self._with_tie_break_chips(), thrower=thrower)
            case Throw():
                self._require_part(entry.player, plays=True, made=self.throw)
            case Bet():
                self._require_part(entry.player, plays=False, made=self.bet)
                self._require_chips(entry.player, entry.stake)
                return replace(self, bet=entry)
        return super().take(entry, purse)

    def _open_round(self, round: int) -> PlannedRound:
        if round not in self.schedule or round < self.round:
            raise refuse("Round {round} is not among those still to be played.", round=round)
        if round == self.round and self.shown:
            raise refuse("This round is being turned over.")
        return self.schedule[round]

    def _with_round(self, plan: PlannedRound) -> Self:
        return replace(self, schedule={**self.schedule, plan.round: plan})

    def _with_tie_break_chips(self) -> Self:
        if not self.tied:
            return self
        return replace(self, scores=dict.fromkeys(self.players, self.rules.chips), tied=False)

    def _require_part(self, player: PlayerId, plays: bool, made: Play | None) -> None:
        self.require_present(player)
        if self.thrower is None:
            raise refuse("{who} has yet to choose a part.", who=Who(self.leader))
        if (player == self.thrower) != plays:
            raise refuse("{who} has the other part in this round.", who=Who(player))
        if made:
            raise moved_already(player)

    def _require_chips(self, player: PlayerId, needed: int) -> None:
        if not (held := self.scores[player]) and needed > 0:
            raise refuse("{who} has no chips.", who=Who(player))
        if needed > held:
            raise refuse("{who} holds only {chips}.", who=Who(player), chips=chips(held))

    def confirmation(self, entry: Play) -> Phrase | None:
        if isinstance(entry, MarkPublic) and entry.public and self._open_round(entry.round).sign:
            return say("This shows the room a sign that was handed in as a secret.")
        return None

    def adjust(self, player: PlayerId, points: int) -> Self:
        self.require_present(player)
        duel = self._with_tie_break_chips()
        staked = self.bet.stake if self.bet and self.bet.player == player else 0
        if staked and duel.scores[player] + points < staked:
            raise refuse("{who} has staked those chips. Undo the bet first.", who=Who(player))
        duel._require_chips(player, -points)
        # New chips may call for a bet, which comes before anything is shown.
        if self.shown and not duel.scores[player]:
            raise refuse("This round is being turned over.")
        return super(RpsDuel, duel).adjust(player, points)

    def preview(self) -> SettledRound:
        assert self.throw is not None
        return settle(self.plan, self.throw, self.rival(self.throw.player), self.bet)

    def settled(self) -> Self:
        after = replace(super().settled(), thrower=None, bet=None)
        if after.to_come:
            return after
        if not after.level:
            return after.finish()
        again = (plan.again(len(self.schedule)) for plan in self.schedule.values())
        return replace(after, schedule={plan.round: plan for plan in again}, tied=True)

    def finish(self) -> Self:
        return replace(super().finish(), thrower=None, bet=None)

    # What the room knows

    def news(self) -> Iterator[Phrase]:
        if self.thrower is None:
            yield from self.steps[-1].explain() if self.steps else ()
            if self.tied and not self.finished:
                yield self.score_call
                yield say(
                    "It is level, so it is played again from {chips} each, with all signs public.",
                    chips=chips(self.rules.chips),
                )
        elif self.throw is None:
            player, bettor = Who(self.thrower), Who(self.rival(self.thrower))
            yield say("{player} plays, and {bettor} bets.", player=player, bettor=bettor)
        elif Throw in self.shown:
            yield say("{who} has laid {sign}.", who=Who(self.thrower), sign=SIGNS[self.throw.sign])
        elif self.shown and self.plan.sign:
            yield say("The sign to beat is {sign}.", sign=SIGNS[self.plan.sign])
        elif self.bet:
            yield say("{sentence}.", sentence=self.bet.describe())
        elif self.turn is None:
            yield say("{who} has no chips, and makes no bet.", who=Who(self.rival(self.thrower)))

    def prompt(self) -> Iterator[Phrase]:
        plan = self.plan
        if self.thrower is None:
            yield say("Round {round}, for {chips}.", round=plan.round, chips=chips(plan.reward))
            if self._lacks_public_sign:
                yield say("Its sign is public, and comes first.")
                return
            if plan.public and plan.sign:
                yield say("The sign to beat is {sign}.", sign=SIGNS[plan.sign])
            yield say("{who}: play or bet?", who=Who(self.leader))
        elif self.throw is None:
            yield say("{who} to lay a sign.", who=Who(self.thrower))
        elif self.turn:
            yield say("{who} to bet.", who=Who(self.turn))

    def has_shown(self, entry: Play, then: SealedRounds) -> bool:
        if isinstance(entry, HandIn):
            plan = self.schedule.get(entry.round)
            return plan is None or self._seen(plan).sign is not None
        return super().has_shown(entry, then)

    def _seen(self, plan: PlannedRound) -> SeenRound:
        played = plan.round <= len(self.steps)
        is_shown = played or plan.public or (plan.round == self.round and HandIn in self.shown)
        sign = plan.sign if is_shown else None
        return SeenRound(plan.round, plan.reward, plan.onlooker, bool(plan.sign), sign, played)

    def _table(self) -> SeenTable:
        if self.thrower:
            throw = self.throw.sign if self.throw and Throw in self.shown else None
            return SeenTable(self._seen(self.plan), self.thrower, bool(self.throw), throw, self.bet)
        if not self.steps:
            return SeenTable(self._seen(self.schedule[1]))
        last = self.steps[-1]
        seen, throw = self._seen(last.plan), last.throw.sign
        return SeenTable(seen, last.throw.player, True, throw, last.bet, last.changes)

    def public(self) -> RpsBoard:
        return RpsBoard(
            shows_last_step=bool(self.steps) and self.thrower is None,
            chips=self.in_hand,
            rounds=list(map(self._seen, self.schedule.values())),
            table=self._table(),
        )

    def chart(self) -> Chart:
        subject = say("Chips won and lost, round by round")
        return round_by_round(subject, self, (it.changes for it in self.steps), are_changes=True)
