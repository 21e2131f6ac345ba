"""Who gains and loses what when the bids are revealed, and why."""

from typing import Literal

from ...base.charts import Mark
from ...base.words import Phrase, PlayerId, Who, everyone, per_player, say, say_n
from ..contest.ranking import Scores
from ..contest.steps import Move, Step
from .dig import Dig

Case = Literal["bust", "covered", "short", "level"]
_BUST, _LOST_BID = Mark("✕", say("Bust")), Mark("▼", say("Lost bid"))


def settle(round: int, dig: Dig, bids: Scores) -> "SettledDig":
    """The first case that fits settles the dig."""
    asked = sum(bids.values())
    case: Case
    if dig.bust:
        case, shared, gains = "bust", 0, bids
    elif dig.haul >= asked:
        case, shared, gains = "covered", dig.haul - asked, bids
    elif len(set(bids.values())) == 1:
        case, shared, gains = "level", dig.haul, dict.fromkeys(bids, 0)
    else:
        case, shared, gains = "short", dig.haul, _highest_pay_lowest(bids)
    changes = dict.fromkeys(dig.miners, shared // len(dig.miners)) | gains
    return SettledDig(round=round, changes=changes, dig=dig, bids=bids, case=case, shared=shared)


def _highest_pay_lowest(bids: Scores) -> Scores:
    highest, lowest = _bidding(bids, max(bids.values())), _bidding(bids, min(bids.values()))
    lost = sum(bids[player] for player in highest)
    return (
        dict.fromkeys(bids, 0)
        | {player: -bids[player] for player in highest}
        | dict.fromkeys(lowest, lost // len(lowest))
    )


def _bidding(bids: Scores, amount: int) -> list[PlayerId]:
    return [player for player, bid in bids.items() if bid == amount]


class SettledDig(Step, frozen=True, kw_only=True):
    dig: Dig
    bids: Scores
    case: Case
    #: What the miners divide.
    shared: int
    #: The teams' garnets, if this dig ends a round before the last, and every round pays.
    awards: tuple[Phrase, ...] = ()

    @property
    def label(self) -> Phrase:
        return say("Round {round}, team {team}", round=self.round, team=self.dig.team)

    def moves(self) -> list[Move]:
        mined, bust = (say("bust"), _BUST) if self.dig.bust else (say("mined"), None)
        moves = [Move(m, mined, self.changes[m], say("Mining"), mark=bust) for m in self.dig.miners]
        for player, bid in self.bids.items():
            played, change = say("bid {amount}", amount=bid), self.changes[player]
            lost = _LOST_BID if change < 0 else None
            moves.append(Move(player, played, change, self._source(player), bid, lost))
        return moves

    def _source(self, bidder: PlayerId) -> Phrase:
        if self.case != "short" or not self.changes[bidder]:
            return say("Bids paid")
        return say("Lowest-bid gains") if self.changes[bidder] > 0 else say("Highest-bid losses")

    def explain(self) -> list[Phrase]:
        return [*self.explain_points(), *self.awards]

    def explain_points(self) -> list[Phrase]:
        asked, haul = sum(self.bids.values()), self.dig.haul
        paid = say("Every bidder gets their bid.")
        if self.case == "bust":
            return [say("The dig is bust, so the miners get nothing."), paid]
        if self.case == "covered":
            covered = say(
                "The bids add up to {asked}, and the haul of {haul} covers them with {left} left.",
                asked=asked,
                haul=haul,
                left=self.shared,
            )
            return [*self._explain_haul(), covered, paid, self._explain_shares()]
        short = say(
            "The bids add up to {asked}, more than the haul of {haul}.", asked=asked, haul=haul
        )
        return [*self._explain_haul(), short, self._explain_shares(), *self._explain_penalty()]

    def _explain_haul(self) -> list[Phrase]:
        pile = self.dig.pile
        if pile is None or not pile.points:
            return []
        arithmetic = f"{pile.gold}×3 + {pile.silver}×2 + {pile.bronze}×1"
        if pile.diamond:
            arithmetic = f"({arithmetic}){' × 2' * pile.diamond}"
        return [say("Haul: {arithmetic} = {haul}.", arithmetic=arithmetic, haul=pile.haul)]

    def _explain_shares(self) -> Phrase:
        each = self.changes[self.dig.miners[0]]
        division = _division(self.shared, len(self.dig.miners))
        return say("The miners get {each} each ({division}).", each=each, division=division)

    def _explain_penalty(self) -> list[Phrase]:
        if self.case == "level":
            return [say("All bids are equal, so no bidder gains or loses.")]
        top = max(self.bids.values())
        highest, lowest = _bidding(self.bids, top), _bidding(self.bids, min(self.bids.values()))
        lost = top * len(highest)
        return [
            say_n(
                "{who} bid highest and loses {bid}.",
                "{who} bid highest and lose {bid} each.",
                len(highest),
                who=everyone(highest),
                bid=top,
            ),
            say("{who} bid lowest and gains {lost}.", who=Who(lowest[0]), lost=lost)
            if len(lowest) == 1
            else say(
                "{who} bid lowest and gain {each} each ({division}).",
                who=everyone(lowest),
                each=self.changes[lowest[0]],
                division=_division(lost, len(lowest)),
            ),
        ]

    def secrets(self) -> list[Phrase]:
        return [say("Sealed bids: {bids}.", bids=per_player(self.bids.items()))]


def _division(total: int, shares: int) -> Phrase:
    if rest := total % shares:
        return say("{total} ÷ {shares}, {rest} thrown away", total=total, shares=shares, rest=rest)
    return say("{total} ÷ {shares}", total=total, shares=shares)
