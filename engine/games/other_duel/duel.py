"""A duel that the dealer rules, while the desk keeps a number for each side."""

from collections.abc import Iterator
from typing import Self

from ...base import limits
from ...base.fields import Number, tidy
from ...base.words import Phrase, PlayerId, Who, refuse, say
from ..contest.boards import Board
from ..contest.duelling import DuelContest
from ..contest.entries import Play, misplaced
from ..contest.offers import Offer, Purse
from ..contest.ranking import Scores
from ..contest.steps import Move, Step
from .entries import UNITS, WAYS, Shift, StartOtherDuel, Unit


class Shifted(Step, frozen=True, kw_only=True):
    told: Phrase

    @property
    def label(self) -> Phrase:
        return say("Change {number}", number=self.round)

    def moves(self) -> list[Move]:
        return [Move(p, "", change, say("Scored")) for p, change in self.changes.items()]

    def explain(self) -> list[Phrase]:
        return [say("{sentence}.", sentence=self.told)]


class Stacks(Board, frozen=True, kw_only=True):
    seen_without_scores = ("scores", "in_chips", "changes", "latest")

    scores: Scores
    in_chips: bool
    changes: int
    #: What the last of them moved.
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
        """It has no rounds, so a tap is good however many changes came just before it."""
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
        told = entry.describe(Who(self.rival(entry.player)))
        return self.scoring(Shifted(round=self.round, changes=changes, told=told))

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
