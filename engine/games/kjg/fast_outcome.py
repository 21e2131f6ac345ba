"""How a match would have ended with one other stake."""

from msgspec.structs import replace

from ...base.words import PlayerId
from ..contest.protocol import Outcome
from .match import KjgMatch
from .settlement import settle


def outcome_if(match: KjgMatch, at: int, player: PlayerId, amount: int) -> Outcome | None:
    """A stake moves its own player's reserve alone, which matters once it changes a prize."""
    ahead = 0
    for real in match.steps[at:]:
        if player not in real.reserves:
            break
        reserves, table = {**real.reserves, player: real.reserves[player] + ahead}, real.table
        if real is match.steps[at]:
            table = replace(table, stakes={**table.stakes, player: amount})
        other = settle(real.round, table, reserves, real.hands, match.rules)
        ahead += other.changes[player] - real.changes[player]
        # A ruling on the reserve might no longer fit.
        if other.prizes != real.prizes or (ahead and player in match.ruled):
            return None
        if not ahead:
            break
    return match.outcome
