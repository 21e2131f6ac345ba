"""Contests played in rounds: entries are handed in, turned over, and settled together."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, Self

from msgspec.structs import replace

from ...base.words import Phrase, PlayerId, Refusal, refuse, say
from .entries import Play
from .offers import Offer
from .protocol import Contest, Purse
from .steps import Step


class TurnOver(Play, frozen=True, tag="turn_over"):
    title = say("One secret turned over")
    decisive = True


class Settle(Play, frozen=True, tag="settle"):
    title = say("Settled")
    decisive = True


class SealedRounds(Contest, frozen=True, kw_only=True):
    #: How many of this round's secrets the room has seen.
    turned: int = 0

    @property
    @abstractmethod
    def waiting(self) -> Phrase | None:
        """What is missing before the round can be settled."""

    @abstractmethod
    def round_offers(self, purse: Purse) -> Iterator[Offer]:
        """What may be handed in."""

    @abstractmethod
    def take(self, entry: Play, purse: Purse) -> Self:
        """The state after one of the game's own entries."""

    @abstractmethod
    def preview(self) -> Step:
        """The step that settling would make, once nothing is waited for."""

    @abstractmethod
    def settled(self) -> Self:
        """The state with that step scored, and the next round laid out."""

    @property
    def sealed(self) -> int:
        """How many secrets the round has."""
        return 0

    def turning(self) -> Self:
        return replace(self, turned=self.turned + 1)

    def offers(self, purse: Purse) -> Iterator[Offer]:
        yield from self.round_offers(purse)
        if not self.waiting:
            if self.turned < self.sealed:
                yield Offer(TurnOver())
            yield Offer(Settle(), due=True)

    def play(self, entry: Play, purse: Purse) -> Self:
        if not isinstance(entry, (Settle, TurnOver)):
            return self.take(entry, purse)
        self.require_ready()
        if isinstance(entry, Settle):
            return replace(self.settled(), turned=0)
        if self.turned >= self.sealed:
            raise refuse("Everything is turned over.")
        return self.turning()

    def require_ready(self) -> None:
        if waiting := self.waiting:
            raise Refusal(waiting)


def noting(slips: Mapping[PlayerId, Any], player: PlayerId, value: Any) -> dict[PlayerId, Any]:
    """The slips with this player's replaced, or taken out if the value is None."""
    noted = {**slips, player: value}
    if value is None:
        del noted[player]
    return noted
