"""Each round's reward, onlooker and sign."""

from hashlib import sha256
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...base.words import PlayerId
from .entries import StartRps
from .rules import read_rewards
from .signs import Sign


class PlannedRound(Struct, frozen=True):
    """What is settled about a round before it is played."""

    round: int
    reward: int
    onlooker: PlayerId | None
    public: bool
    sign: Sign | None = None

    def again(self, later_by: int) -> Self:
        """The same round in a tie-break. Its sign is public, since the room has seen it."""
        return replace(self, round=self.round + later_by, onlooker=None, public=True)


def draw_rounds(start: StartRps) -> dict[int, PlannedRound]:
    """A hash draws the lots, so that a stored duel has the same onlookers on any Python."""

    def lot(drawn: object) -> bytes:
        return sha256(f"{start.lot}:{drawn}".encode()).digest()

    rewards = dict(enumerate(read_rewards(start.rules.rewards), 1))
    onlookers = [player for player in start.onlookers if player not in start.seated]
    given = dict(zip(sorted(rewards, key=lot), sorted(onlookers, key=lot), strict=False))
    return {
        round: PlannedRound(round, reward, given.get(round), public=round not in given)
        for round, reward in rewards.items()
    }
