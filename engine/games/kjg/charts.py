"""KJG's own figures in the review."""

from collections import Counter

from ...base.words import Who, say
from ..contest.steps import Breakdown
from .cards import CARDS
from .match import KjgMatch


def cards_played(match: KjgMatch) -> Breakdown:
    played = Counter(laid for step in match.steps for laid in step.table.cards.items())
    return Breakdown(
        say("Cards played by each player"),
        say("Rounds"),
        [say("Player"), *CARDS.values()],
        [(Who(player), *(played[player, card] for card in CARDS)) for player in match.players],
    )
