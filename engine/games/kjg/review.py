"""What the review asks of KJG: its chart, and how another stake would have ended a match."""

from collections import Counter

from msgspec.structs import replace

from ...base.charts import BarColumn, BarRow, Bars, Chart
from ...base.words import PlayerId, Who, say, say_n
from ..contest.protocol import Outcome
from .cards import CARDS
from .match import KjgMatch
from .settlement import settle


def cards_played(match: KjgMatch) -> Chart:
    played = Counter(laid for step in match.steps for laid in step.table.cards.items())
    totals = {card: sum(played[player, card] for player in match.players) for card in CARDS}
    cards = sorted(CARDS, key=lambda card: -totals[card])
    most = tuple(CARDS[card] for card in cards if totals[card] == totals[cards[0]])
    rows = [BarRow(Who(p), [played[p, card] for card in cards]) for p in match.players]
    return Bars(
        subject=say("Cards played by each player"),
        finding=say_n(
            "Played most: {card}, {count} of {all} cards",
            "Played most: {card}, each {count} of {all} cards",
            len(most),
            card=most,
            count=totals[cards[0]],
            all=sum(totals.values()),
        ),
        columns=[BarColumn(CARDS[card]) for card in cards],
        rows=sorted(rows, key=lambda row: list(row.values), reverse=True),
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
