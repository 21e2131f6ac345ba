"""The table that the desk, the stage, the phones and the review all show."""

from msgspec import Struct

from ..base.words import Phrase, PlayerId
from .state import Show


class Standing(Struct, frozen=True):
    player: PlayerId
    rank: int | None
    score: int | None
    garnets: int
    black_garnets: int
    token: bool
    #: Eliminated or withdrawn. A guest who has left is neither.
    out: bool
    guest: bool = False


class Standings(Struct, frozen=True):
    #: Best first: by the result, or between contests by garnets.
    rows: tuple[Standing, ...]
    #: None where there are no scores.
    score_name: Phrase | None = None
    low_wins: bool = False

    def of(self, player: PlayerId) -> Standing | None:
        return next((row for row in self.rows if row.player == player), None)


def standings(show: Show) -> Standings:
    result = show.result
    ranks = result.ranks if result and (result.contest.shows_scores or result.finished) else {}
    scores = result.scores if result and result.contest.shows_scores else {}
    safe = show.episode.safe if show.episode else frozenset()
    rows = [
        Standing(
            player,
            ranks.get(player),
            scores.get(player),
            show.ledger.held(player),
            show.ledger.held(player, "black"),
            player in safe,
            player in show.eliminated,
            player in show.guests,
        )
        for player in show.names
        if player not in show.out or player in ranks
    ]
    table = tuple(sorted(rows, key=lambda row: (row.rank is None, row.rank or -row.garnets)))
    if result is None or not scores:
        return Standings(table)
    return Standings(table, result.contest.score_name, result.contest.low_wins)
