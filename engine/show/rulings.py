"""Dealer's rulings: whatever the rules do not cover, each with its reason."""

from typing import Annotated

from ..base import limits
from ..base.entry import Entry, Player, Reason, kinds_in
from ..base.fields import Flag, Number, OnePlayer, Players
from ..base.words import Phrase, PlayerId, Who, say, signed
from ..games.contest.ranking import announce


class Ruling(Entry, frozen=True, kw_only=True):
    reason: Reason

    def ruled(self) -> Phrase:
        return super().describe()

    def describe(self) -> Phrase:
        return say("Ruling: {ruled} ({reason})", ruled=self.ruled(), reason=self.reason)


class RuleGarnets(Ruling, frozen=True, tag="rule.garnets"):
    title = say("Pay or charge")
    aside = True

    player: Player
    garnets: Annotated[int, Number(say("garnets, + or −"), -limits.AMOUNT)] = 0
    black_garnets: Annotated[int, Number(say("black garnets, + or −"), -limits.AMOUNT)] = 0

    def ruled(self) -> Phrase:
        if not self.black_garnets:
            return say(
                "{who}'s garnets {amount}", who=Who(self.player), amount=signed(self.garnets)
            )
        return say(
            "{who}, garnets {garnets}, black garnets {black}",
            who=Who(self.player),
            garnets=signed(self.garnets),
            black=signed(self.black_garnets),
        )


class RuleScore(Ruling, frozen=True, tag="rule.score"):
    title = say("Change a score")

    player: Player
    points: Annotated[int, Number(say("points, + or −"), -limits.AMOUNT, sums=True)]

    def ruled(self) -> Phrase:
        return say("{who}, score {points}", who=Who(self.player), points=signed(self.points))


class RuleToken(Ruling, frozen=True, tag="rule.token"):
    title = say("Give or take a token")

    player: Player
    holds: Annotated[bool, Flag(say("holds a token of life"))] = True

    def ruled(self) -> Phrase:
        if self.holds:
            return say("{who} gets a token of life", who=Who(self.player))
        return say("{who} loses the token of life", who=Who(self.player))


class RuleResult(Ruling, frozen=True, tag="rule.result"):
    title = say("Overrule the result")
    decisive = True

    winners: Annotated[tuple[PlayerId, ...], Players(say("winners"))]
    candidates: Annotated[tuple[PlayerId, ...], Players(say("candidates"))]

    def ruled(self) -> Phrase:
        return announce(self.winners, self.candidates)


class RuleDuel(Ruling, frozen=True, tag="rule.duel"):
    title = say("Set the duellists")
    decisive = True

    candidate: Annotated[PlayerId, OnePlayer(say("candidate"))]
    opponent: Annotated[PlayerId, OnePlayer(say("opponent"))]

    def ruled(self) -> Phrase:
        return say("{one} against {other}", one=Who(self.candidate), other=Who(self.opponent))


class EndMatch(Ruling, frozen=True, tag="rule.end_match"):
    title = say("End the match as it stands")
    decisive = True


class CallOff(Ruling, frozen=True, tag="rule.call_off"):
    title = say("Call the episode off")
    decisive = True


class Withdraw(Ruling, frozen=True, tag="rule.withdraw"):
    title = say("Withdraw a player")
    sentence = say("{who} leaves the show")
    aside = True

    player: Player


class Reinstate(Ruling, frozen=True, tag="rule.reinstate"):
    title = say("Bring a player back")
    sentence = say("{who} is back in the show")
    aside = True

    player: Annotated[PlayerId, OnePlayer(say("player"), may_be_out=True)]


class Arrive(Ruling, frozen=True, tag="rule.arrive"):
    """One of the cast joins the main match in play."""

    title = say("Late arrival")
    sentence = say("{who} joins team {team} on {score}")
    empty_sentence = say("{who} joins the match on {score}")

    player: Player
    team: Annotated[int | None, Number(say("team"), 1, limits.TEAMS, optional=True)] = None
    score: Annotated[int, Number(say("opening score"), -limits.AMOUNT)] = 0


RULINGS = kinds_in(__name__, Ruling)
