"""One round's reward and bet."""

from collections.abc import Iterator

from ...base.words import Phrase, PlayerId, Value, Who, say
from ..contest.steps import Move, Step
from .entries import Bet, Throw
from .schedule import PlannedRound
from .signs import GUESSES, SIGNS, Sign, chips, clash


class SettledRound(Step, frozen=True, kw_only=True):
    plan: PlannedRound
    sign: Sign
    throw: Throw
    bettor: PlayerId
    #: None if the bettor had no chips.
    bet: Bet | None

    @property
    def result(self) -> int:
        """The player's: 1 for a win, 0 for a draw, -1 for a loss."""
        return clash(self.throw.sign, self.sign)

    @property
    def signs(self) -> dict[str, Value]:
        return {"throw": SIGNS[self.throw.sign], "sign": SIGNS[self.sign]}

    def moves(self) -> list[Move]:
        player, bettor, bet = self.throw.player, self.bettor, self.bet
        played = say("{throw} against {sign}", **self.signs)
        staked = (
            say("{chips} {guess}", chips=chips(bet.stake), guess=GUESSES[bet.on]) if bet else ""
        )
        return [
            Move(player, played, self.changes[player], say("Rewards")),
            Move(bettor, staked, self.changes[bettor], say("Bets"), bet.stake if bet else None),
        ]

    def explain(self) -> list[Phrase]:
        return [*self._played(), *self._betted()]

    def _played(self) -> Iterator[Phrase]:
        who = Who(self.throw.player)
        if self.result > 0:
            reward = chips(self.changes[self.throw.player])
            yield say(
                "{who} beats {sign} with {throw}, and gets {chips}.",
                who=who,
                chips=reward,
                **self.signs,
            )
        elif self.result < 0:
            yield say("{who} loses with {throw} against {sign}.", who=who, **self.signs)
        else:
            yield say("{who} draws with {sign}.", who=who, sign=SIGNS[self.sign])

    def _betted(self) -> Iterator[Phrase]:
        who, change = Who(self.bettor), self.changes[self.bettor]
        if self.bet is None:
            yield say("{who} has no chips, and makes no bet.", who=who)
        elif change > 0:
            yield say("{who} bet right, and gains {chips}.", who=who, chips=chips(change))
        elif change < 0:
            yield say("{who} bet wrong, and loses {chips}.", who=who, chips=chips(-change))
        else:
            yield say("{who} keeps the stake.", who=who)

    def secrets(self) -> list[Phrase]:
        if self.plan.public:
            return []
        return [say("The round's sign was {sign}.", sign=SIGNS[self.sign])]


def settle(plan: PlannedRound, throw: Throw, bettor: PlayerId, bet: Bet | None) -> SettledRound:
    assert plan.sign is not None
    result = clash(throw.sign, plan.sign)
    reward = plan.reward if result > 0 else 0
    won_by_the_bet = bet.stake * (result if bet.on == "win" else -result) if bet else 0
    return SettledRound(
        round=plan.round,
        changes={throw.player: reward, bettor: won_by_the_bet},
        plan=plan,
        sign=plan.sign,
        throw=throw,
        bettor=bettor,
        bet=bet,
    )
