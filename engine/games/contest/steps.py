"""A contest's settled steps, its payments, and the figures that the review draws of it."""

from abc import abstractmethod
from collections.abc import Sequence

from msgspec import Struct

from ...base.words import Phrase, PlayerId, Value, say
from .ranking import Scores


class Payment(Struct, frozen=True):
    """Garnets from the bank to a player, or the other way when negative."""

    player: PlayerId
    amount: int
    reason: Phrase
    #: A prize, as against a price or its refund.
    is_award: bool = True


class Move(Struct, frozen=True):
    """One player's part in a settled step."""

    player: PlayerId
    played: Value
    change: int
    source: Phrase
    wager: int | None = None


class Step(Struct, frozen=True, kw_only=True):
    """A settled dig or round."""

    round: int
    changes: Scores

    @property
    def label(self) -> Phrase:
        return say("Round {round}", round=self.round)

    def moves(self) -> list[Move]:
        """What each player did, for the review. By default, only what they scored."""
        return [Move(player, "", change, say("Scored")) for player, change in self.changes.items()]

    @abstractmethod
    def explain(self) -> list[Phrase]:
        """The settlement with its arithmetic. The room hears it, so it holds no secret."""

    def summary(self) -> list[Phrase]:
        """As much of the explanation as a room can read."""
        return self.explain()

    def secrets(self) -> list[Phrase]:
        """What the room did not know at the time."""
        return []


class Account(Struct, frozen=True):
    """Something that happened in a round, and scored nothing by itself."""

    round: int
    title: Phrase
    sentences: list[Phrase]


class Breakdown(Struct, frozen=True):
    """Figures that only one game has. The review draws a bar for each row."""

    title: Phrase
    axis: Phrase
    #: The first is over the rows' labels. A player's column is drawn in their colour.
    headers: Sequence[Value]
    rows: Sequence[Sequence["Value | float"]]
    stacked: bool = True
    #: How many columns after the labels are drawn, if the rest are for the table alone.
    drawn: int | None = None
    notes: Sequence[Phrase] = ()
