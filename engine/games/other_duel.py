"""Any other duel: the dealer names it and rules it, and the desk keeps its points or chips."""

from collections.abc import Iterator
from random import Random
from typing import Annotated, Literal, Self

from ..base import limits
from ..base.entry import Player
from ..base.fields import Choice, Lines, Number, Text, tidy
from ..base.words import Phrase, PlayerId, Value, Who, refuse, say
from .contest.boards import Board
from .contest.duelling import DUEL_ROLES, PAIR, DuelContest, StartDuel
from .contest.entries import Play, misplaced, written_rules
from .contest.offers import Offer, Purse
from .contest.ranking import Scores
from .contest.stand_ins import Style
from .contest.steps import Step
from .contest.teaching import Blank, Cutout, Figure, Kit, Slide, Teaching, in_slides, numbered
from .game import Game

Unit = Literal["points", "chips"]
UNITS: dict[Unit, Phrase] = {"points": say("Points"), "chips": say("Chips")}
Way = Literal["gains", "loses", "passes"]
WAYS: dict[Way, Phrase] = {
    "gains": say("Add"),
    "loses": say("Take off"),
    "passes": say("Pass over"),
}


class StartOtherDuel(StartDuel, frozen=True, tag="duel.start"):
    title = say("Another duel begins")

    name: Annotated[str, Text(say("name of the game"), required=True, length=limits.NAME_LENGTH)]
    unit: Annotated[Unit, Choice(say("counted in"), UNITS)] = "points"
    opening: Annotated[int, Number(say("each starts with"))] = 0
    text: Annotated[str, Lines(say("rules, if wanted"), length=limits.NOTE_LENGTH)] = ""

    def describe(self) -> Phrase:
        return say("{name} begins", name=self.name)


class Shift(Play, frozen=True, tag="duel.shift"):
    title = say("Change of points or chips")

    player: Player
    way: Annotated[Way, Choice(say("change"), WAYS)]
    amount: Annotated[int, Number(say("amount"), 1)] = 1

    def describe(self, other: Value = say("the other")) -> Phrase:
        who, amount = Who(self.player), self.amount
        if self.way == "gains":
            return say("{who} gains {amount}", who=who, amount=amount)
        if self.way == "loses":
            return say("{who} loses {amount}", who=who, amount=amount)
        return say("{who} passes {amount} to {other}", who=who, amount=amount, other=other)


class Shifted(Step, frozen=True, kw_only=True):
    sentence: Phrase

    @property
    def label(self) -> Phrase:
        return say("Change {number}", number=self.round)

    def explain(self) -> list[Phrase]:
        return [say("{sentence}.", sentence=self.sentence)]


class Stacks(Board, frozen=True, kw_only=True):
    seen_without_scores = ("scores", "in_chips", "changes", "latest")

    scores: Scores
    in_chips: bool
    changes: int
    #: What the latest change moved.
    latest: Scores


class OtherDuel(DuelContest, frozen=True, kw_only=True):
    unit: Unit
    opening: int
    text: str

    @classmethod
    def begin(cls, start: StartOtherDuel) -> Self:
        return cls(
            players=start.seated,
            scores=dict.fromkeys(start.seated, start.opening),
            title=tidy(start.name),
            score_name=UNITS[start.unit],
            unit=start.unit,
            opening=start.opening,
            text=start.text,
        )

    @property
    def progress(self) -> Phrase:
        return say("in play")

    @property
    def moment(self) -> int:
        """This duel has no rounds, so earlier changes never make a tap out of date."""
        return 0

    @property
    def turn(self) -> None:
        return None

    def offers(self, purse: Purse) -> Iterator[Offer]:
        for player in self.players:
            for way in WAYS:
                is_bounded = self.unit == "chips" and way != "gains"
                most = min(self.scores[player], limits.AMOUNT) if is_bounded else limits.AMOUNT
                if most:
                    asks = {"amount": Number(say("amount"), 1, most)}
                    yield Offer(Shift(player, way), asks, due=True)

    def play(self, entry: Play, purse: Purse) -> Self:
        if not isinstance(entry, Shift):
            raise misplaced(entry)
        self.require_present(entry.player)
        changes = dict.fromkeys(self.players, entry.amount if entry.way == "passes" else 0)
        changes[entry.player] = entry.amount if entry.way == "gains" else -entry.amount
        self._require_chips(entry.player, changes[entry.player])
        sentence = entry.describe(Who(self.rival(entry.player)))
        return self.scoring(Shifted(round=self.round, changes=changes, sentence=sentence))

    def adjust(self, player: PlayerId, points: int) -> Self:
        ruled = super().adjust(player, points)
        self._require_chips(player, points)
        return ruled

    def _require_chips(self, player: PlayerId, change: int) -> None:
        if self.unit == "chips" and self.scores[player] + change < 0:
            raise refuse("{who} holds only {count}.", who=Who(player), count=self.scores[player])

    def news(self) -> Iterator[Phrase]:
        yield from self.steps[-1].explain() if self.steps else ()

    def prompt(self) -> Iterator[Phrase]:
        if not self.steps:
            yield say("{who} leads.", who=Who(self.players[0]))

    def public(self) -> Stacks:
        changes = self.steps[-1].changes if self.steps else {}
        latest = {player: change for player, change in changes.items() if change}
        in_chips = self.unit == "chips"
        return Stacks(scores=self.scores, in_chips=in_chips, changes=len(self.steps), latest=latest)


_ROWS = 20


def slides(duel: OtherDuel) -> list[Slide]:
    opening = say("{unit}: each starts with {count}.", unit=duel.score_name, count=duel.opening)
    return in_slides([*written_rules(duel.text), opening, say("The dealer names the winner.")])


def kit(duel: OtherDuel) -> Kit:
    chips = [Cutout(Figure("chip", say("Chip")), 2 * duel.opening)] if duel.unit == "chips" else []
    return Kit(Blank([say("round"), *map(Who, duel.players)], numbered(_ROWS)), chips)


def _point_by_lot(duel: OtherDuel, offered: object, lot: Random) -> list[Shift]:
    return [Shift(lot.choice(duel.players), "gains")]


GAME = Game(
    key="other-duel",
    name=say("Another duel"),
    summary=say("Your own duel. The desk keeps the points or the chips."),
    contest=OtherDuel,
    start=StartOtherDuel,
    plays=(Shift,),
    seats=PAIR,
    teaching=Teaching(slides, kit),
    roles=DUEL_ROLES,
    hosts_own=True,
    styles={"random": Style(at_the_table=_point_by_lot)},
)
