"""A contest's settled steps, and its payments."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from ...base.charts import Mark
from ...base.words import Phrase, PlayerId, Value, say
from .boards import Board
from .ranking import Scores


class Payment(Struct, frozen=True):
    """Garnets from the bank to a player, or the other way when negative."""

    player: PlayerId
    amount: int
    reason: Phrase
    #: A prize, as against a price or its refund.
    is_award: bool = True
    #: The room's ledger leaves it out, as it does a private gift.
    private: bool = False
    #: It is no prize of the ending, but was won in a round.
    is_winnings: bool = False


def awards_label(amounts: Iterable[int]) -> Phrase:
    are_prizes = {amount > 0 for amount in amounts if amount}
    if False not in are_prizes:
        return say("Prizes")
    return say("Prizes and fines") if True in are_prizes else say("Fines")


class Move(Struct, frozen=True):
    """One player's part in a settled step."""

    player: PlayerId
    played: Value
    change: int
    source: Phrase
    wager: int | None = None
    #: For the chart of scores.
    mark: Mark | None = None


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
    #: Its name with none of the host's words, and its name in full.
    label: Phrase
    title: Phrase
    sentences: list[Phrase]
    #: What each player said, and the part of the sentences that tells what it came to.
    answers: Mapping[PlayerId, Value]
    outcome: Sequence[Phrase]
    #: What the stage showed of it.
    board: Board
