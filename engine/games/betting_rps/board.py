"""What the room sees of the duel."""

from msgspec import Struct

from ...base.words import PlayerId
from ..contest.boards import Board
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


class RpsBoard(Board, frozen=True, kw_only=True):
    seen_without_scores = ("chips", "rounds", "table")

    chips: Scores
    rounds: list[SeenRound]
    table: SeenTable
