"""What is recorded in Betting Rock-Paper-Scissors."""

from typing import Annotated

from ...base.entry import Player
from ...base.fields import Choice, Flag, Group, Number, OnePlayer, Players
from ...base.words import Phrase, PlayerId, Who, everyone, say
from ..contest.duelling import StartDuel
from ..contest.entries import Answer, Play
from .rules import RpsRules
from .signs import GUESSES, PARTS, SIGNS, Guess, Part, Sign, chips

SignField = Annotated[Sign, Choice(say("sign"), SIGNS)]
Round = Annotated[int, Number(say("round"), 1, 100_000)]
STAKE = Number(say("stake"), 1)


class StartRps(StartDuel, frozen=True, tag="rps.start"):
    title = say("Betting Rock-Paper-Scissors begins")

    rules: Annotated[RpsRules, Group(say("house rules"), RpsRules)] = RpsRules()
    onlookers: Annotated[tuple[PlayerId, ...], Players(say("onlookers"))] = ()
    #: Any number. It settles which onlooker has which round.
    lot: int = 0

    def remarks(self) -> list[Phrase]:
        lots = say("The rounds go by lot to the onlookers: {who}.", who=everyone(self.onlookers))
        return [
            *([lots] if self.onlookers else []),
            say(
                "A round with no onlooker has a public sign. "
                "Enter the signs before or during the duel."
            ),
        ]


class HandIn(Answer, frozen=True, tag="rps.sign"):
    """The sign that a round's player has to beat."""

    title = say("Sign handed in")
    sentence = say("Sign of round {round}")
    noun, nouns = say("sign"), say("signs")
    says = "sign"

    round: Round
    sign: SignField
    #: An onlooker keeps their round if they leave the show.
    player: Annotated[
        PlayerId | None, OnePlayer(say("onlooker"), blank=say("nobody"), may_be_out=True)
    ] = None


class MarkPublic(Play, frozen=True, tag="rps.public"):
    title = say("Sign made public or secret")
    decisive = True

    round: Round
    public: Annotated[bool, Flag(say("public"))] = True

    def describe(self) -> Phrase:
        if self.public:
            return say("The sign of round {round} is public", round=self.round)
        return say("The sign of round {round} is secret", round=self.round)


class TakePart(Play, frozen=True, tag="rps.part"):
    title = say("Part chosen")
    sentence = say("{who} {part}")
    personal = True
    in_turn = True

    player: Player
    part: Annotated[Part, Choice(say("part"), PARTS)]


class Throw(Answer, frozen=True, tag="rps.throw"):
    title = say("Sign laid")
    sentence = say("Sign of {who}")
    noun, nouns = say("sign"), say("signs")
    says = "sign"
    in_turn = True

    player: Player
    sign: SignField


class Bet(Play, frozen=True, tag="rps.bet"):
    title = say("Bet made")
    personal = True
    in_turn = True

    player: Player
    stake: Annotated[int, STAKE]
    on: Annotated[Guess, Choice(say("bet"), GUESSES)]

    def describe(self) -> Phrase:
        return say(
            "{who} bets {chips} {guess}",
            who=Who(self.player),
            chips=chips(self.stake),
            guess=GUESSES[self.on],
        )
