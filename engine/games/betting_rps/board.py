"""What the room sees of the duel, and what one player does."""

from msgspec import Struct

from ...base.words import PlayerId
from ..contest.ranking import Scores
from .entries import Bet
from .signs import Sign


class SeenRound(Struct, frozen=True):
    round: int
    reward: int
    onlooker: PlayerId | None
    handed_in: bool
    #: Only if it is public, or has been turned over.
    sign: Sign | None
    played: bool


class SeenTable(Struct, frozen=True):
    """The round in play. After a verdict it stays until the next parts are chosen."""

    round: SeenRound
    thrower: PlayerId | None = None
    has_thrown: bool = False
    throw: Sign | None = None
    bet: Bet | None = None
    changes: Scores | None = None


class RpsBoard(Struct, frozen=True):
    chips: Scores
    rounds: list[SeenRound]
    table: SeenTable


class OwnSign(Struct, frozen=True):
    """An onlooker's for their round, or the one that a duellist has laid."""

    round: int
    sign: Sign | None
