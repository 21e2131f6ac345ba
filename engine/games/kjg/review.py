"""What the review asks of KJG: its chart, and how another stake would have ended a match."""

from collections import Counter

from msgspec.structs import replace

from ...base.words import PlayerId, Who, say
from ..contest.protocol import Outcome
from ..contest.steps import Breakdown
from .cards import CARDS
from .match import KjgMatch
from .settlement import settle


def cards_played(match: KjgMatch) -> Breakdown:
    played = Counter(laid for step in match.steps for laid in step.table.cards.items())
    return Breakdown(
        say("Cards played by each player"),
        say("Rounds"),
        [say("Player"), *CARDS.values()],
        [(Who(player), *(played[player, card] for card in CARDS)) for player in match.players],
    )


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
