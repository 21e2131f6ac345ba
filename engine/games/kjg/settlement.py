"""The clashes of a round, the centre's verdict, who wins and leaves, and why."""

from collections.abc import Mapping

from ...base.charts import Mark
from ...base.words import Phrase, PlayerId, Value, Who, say, signed
from ..contest.questions import seat_name
from ..contest.ranking import Scores
from ..contest.steps import Move, Payment, Step
from .cards import CARDS, Hand, clash
from .rules import KjgRules
from .table import Table

_WON = Mark("★", say("Won, by an empty hand or a reserve of 0"))
_CENTRE_LOST = Mark("✕", say("Lost in the centre"))


def settle(
    round: int, table: Table, reserves: Scores, hands: Mapping[PlayerId, Hand], rules: KjgRules
) -> "SettledRound":
    """Settle a round for the players whose `reserves` are given."""
    centre = table.centre
    clashes = {p: clash(table.cards[p], table.cards[centre]) for p in reserves if p != centre}

    direction = -1 if rules.rival_win == "lowers" else 1
    due = {rival: direction * result * table.stakes[rival] for rival, result in clashes.items()}
    if centre is not None:
        due[centre] = -2 * _verdict(clashes, rules) * table.stakes[centre]

    changes = {p: _landing(reserves[p], due[p], rules) - reserves[p] for p in reserves}

    prizes = []
    for player, before in reserves.items():
        reserve = before + changes[player]
        if reserve == 0:
            prizes.append(Payment(player, 1, say("Reserve brought to 0")))
        elif player == centre and len(hands[player]) == 1:
            prizes.append(Payment(player, rules.for_an_empty_hand(reserve), say("Hand emptied")))

    return SettledRound(
        round=round,
        changes=changes,
        table=table,
        reserves=reserves,
        hands={player: hands[player] for player in reserves},
        clashes=clashes,
        due=due,
        verdict=_verdict(clashes, rules),
        prizes=tuple(prizes),
    )


def _verdict(clashes: Scores, rules: KjgRules) -> int:
    """1 if the centre has won, -1 if it has lost, 0 if nothing changes."""
    lead = -sum(clashes.values())
    if lead == 0:
        return 1 if rules.centre_level == "wins" else 0
    return 1 if lead > 0 else -1


def _landing(reserve: int, change: int, rules: KjgRules) -> int:
    if reserve + change >= 0:
        return reserve + change
    return 0 if rules.overshoot == "wins" else reserve


class SettledRound(Step, frozen=True, kw_only=True):
    table: Table
    #: Reserves and hands as the cards were played.
    reserves: Scores
    hands: dict[PlayerId, Hand]
    #: Each rival's result against the centre.
    clashes: Scores
    #: Each change before the floor of 0 is applied.
    due: Scores
    verdict: int
    prizes: tuple[Payment, ...]

    def moves(self) -> list[Move]:
        return [
            Move(
                player,
                say("{card}, stake {stake}", card=CARDS[self.table.cards[player]], stake=stake),
                change,
                say("As centre") if player == self.table.centre else say("As rival"),
                stake,
                self._mark(player),
            )
            for player, change in self.changes.items()
            for stake in [self.table.stakes[player]]
        ]

    def _mark(self, player: PlayerId) -> Mark | None:
        if any(prize.player == player for prize in self.prizes):
            return _WON
        return _CENTRE_LOST if player == self.table.centre and self.changes[player] > 0 else None

    def explain(self) -> list[Phrase]:
        return [
            self.explain_centre(),
            *(say("{who}: {clash}.", who=Who(p), clash=self.clash_of(p)) for p in self.clashes),
            *self.explain_prizes(),
        ]

    def summary(self) -> list[Phrase]:
        return [self.explain_centre(), *self.explain_prizes()]

    def without_reserves(self) -> list[Phrase]:
        """The summary for a room that is not to know the scores. A prize may be a whole reserve."""
        verdict = {1: say("A win"), 0: say("Level, which changes nothing"), -1: say("A loss")}
        return [
            self._in_the_centre(verdict[self.verdict]),
            *(say("{who} wins and leaves the table.", who=Who(p.player)) for p in self.prizes),
        ]

    def explain_prizes(self) -> list[Phrase]:
        return [
            say(
                "{who} wins and leaves the table. {reason}: garnets {amount}.",
                who=Who(prize.player),
                reason=prize.reason,
                amount=signed(prize.amount),
            )
            for prize in self.prizes
        ]

    def clash_of(self, rival: PlayerId) -> Phrase:
        card = CARDS[self.table.cards[rival]]
        if not self.clashes[rival]:
            return say("{card} ties, so the reserve stays", card=card)
        values: dict[str, Value] = {
            "card": card,
            "other": CARDS[self.table.cards[self.table.centre]],
            "sum": self._arithmetic(rival, str(self.table.stakes[rival])),
        }
        if self.clashes[rival] > 0:
            return say("{card} beats {other}, {sum}", **values)
        return say("{card} loses to {other}, {sum}", **values)

    def explain_centre(self) -> Phrase:
        centre = self.table.centre
        if centre is None or not self.verdict:
            return self._in_the_centre(say("Level, which changes nothing"))
        total = self._arithmetic(centre, f"2×{self.table.stakes[centre]}")
        if not sum(self.clashes.values()):
            return self._in_the_centre(say("Level counts as a win: {sum}", sum=total))
        if self.verdict > 0:
            return self._in_the_centre(say("A win: {sum}", sum=total))
        return self._in_the_centre(say("A loss: {sum}", sum=total))

    def _in_the_centre(self, verdict: Phrase) -> Phrase:
        centre, results = self.table.centre, list(self.clashes.values())
        return say(
            "In the centre, {who} plays {card}: {won} won, {lost} lost. {verdict}.",
            who=seat_name(centre),
            card=CARDS[self.table.cards[centre]],
            won=results.count(-1),
            lost=results.count(1),
            verdict=say("The dealer stakes nothing") if centre is None else verdict,
        )

    def _arithmetic(self, player: PlayerId, amount: str) -> Value:
        before, due = self.reserves[player], self.due[player]
        after = before + self.changes[player]
        if not due:
            return say("nothing staked")
        if due == self.changes[player]:
            return f"{before} {'+' if due > 0 else '−'} {amount} = {after}"
        return say("{sum} is past 0, so {after}", sum=f"{before} − {amount}", after=after)

    def secrets(self) -> list[Phrase]:
        return [
            *(
                say("{who} bought: {card}.", who=Who(player), card=CARDS[card])
                for player, card in self.table.bought
            ),
            *(
                say("{who} bid {amount} for the centre.", who=Who(player), amount=bid)
                for player, bid in self.table.seat_bids.items()
            ),
            *(
                say("{who} held: {cards}.", who=Who(player), cards=tuple(CARDS[c] for c in hand))
                for player, hand in self.hands.items()
            ),
        ]
