"""KJG's briefing and kit."""

from itertools import cycle

from ...base.words import PlayerId, Value, Who, say, say_n
from ..contest.questions import seat_name
from ..contest.teaching import Blank, Cutout, Figure, Kit, Slide, Slips, Teaching
from .cards import BEATS, CARDS, Card
from .match import KjgMatch
from .rules import KjgRules, read_hand
from .settlement import settle
from .table import Table

_EXAMPLE_STAKES = {"A": 2, "B": 3, "C": 4, "D": 1}


def slides(match: KjgMatch) -> list[Slide]:
    rules = match.rules
    return [_cards(match), _centre(rules), _clash(rules), _winning(rules)]


def _cards(match: KjgMatch) -> Slide:
    rules, hand = match.rules, read_hand(match.rules.hand)
    lines = [
        say("Your reserve starts at {reserve}. Lower is better.", reserve=rules.reserve),
        say_n(
            "Before a round you may buy cards in secret, for {n} garnet each.",
            "Before a round you may buy cards in secret, for {n} garnets each.",
            rules.card_price,
        ),
        say("The game ends after round {last}, or with one player left.", last=match.rounds),
    ]
    figures = [
        Figure(
            card,
            say("{what} ×{count}", what=name, count=hand.count(card)),
            say("beats {other}", other=CARDS[BEATS[card]]),
        )
        for card, name in CARDS.items()
    ]
    return Slide(say("Your hand"), lines, figures)


def _centre(rules: KjgRules) -> Slide:
    lines = [
        say(
            "Each round, one plays from the centre against all. Centre turns each: {turns}.",
            turns=rules.centre_turns,
        ),
        say("Several volunteers bid garnets for it in secret. Only the highest pays."),
        say("A tie goes to a lot, and a lone volunteer pays nothing."),
        say("With no volunteer, the dealer is the centre."),
    ]
    figures = [Figure("slip", say("Auction"), mark="?"), Figure("garnet", say("Garnets"))]
    return Slide(say("The centre"), lines, figures)


def _clash(rules: KjgRules) -> Slide:
    rival = (
        say("Beat the centre and your reserve falls by your stake. Lose and it rises.")
        if rules.rival_win == "lowers"
        else say("Beat the centre and your reserve rises by your stake. Lose and it falls.")
    )
    level = (
        say("As many wins as losses counts as a win for the centre.")
        if rules.centre_level == "wins"
        else say("As many wins as losses changes nothing for the centre.")
    )
    lines = [
        say("Show the dealer a card, then stake 0 to {high} aloud.", high=rules.max_stake),
        rival,
        say("The centre stakes double: down with more wins than losses, up with fewer."),
        level,
        say("Equal cards tie. Only the centre discards the card."),
    ]
    return Slide(say("A round"), lines, [Figure(card, name) for card, name in CARDS.items()])


def _winning(rules: KjgRules) -> Slide:
    past = (
        say("A fall past 0 stops at 0, and wins too.")
        if rules.overshoot == "wins"
        else say("A fall past 0 does not happen: you must land on it.")
    )
    emptied = (
        say("Or empty your hand, and win your whole reserve in garnets.")
        if rules.conversion_cap is None
        else say(
            "Or empty your hand, and win your reserve in garnets, up to {cap}.",
            cap=rules.conversion_cap,
        )
    )
    lines = [
        say("Bring your reserve to 0, and win 1 garnet."),
        past,
        emptied,
        say("Both at once pay 1. A winner leaves the table."),
    ]
    return Slide(say("Two ways to win"), lines, [Figure("garnet", say("Garnets"))])


def example(match: KjgMatch) -> Slide:
    rules, hand = match.rules, read_hand(match.rules.hand)
    stakes = {player: min(stake, rules.max_stake) for player, stake in _EXAMPLE_STAKES.items()}
    cards: dict[PlayerId | None, Card] = dict(zip(stakes, cycle(hand)))
    table = Table(seated=True, centre="A", cards=cards, stakes=stakes)
    step = settle(
        1, table, dict.fromkeys(stakes, rules.reserve), dict.fromkeys(stakes, hand), rules
    )
    figures = [Figure(cards[move.player], move.player, move.played) for move in step.moves()]
    return Slide.example(step.explain(), figures)


def kit(match: KjgMatch) -> Kit:
    players, rules, hand = match.present, match.rules, read_hand(match.rules.hand)
    # One of each is the dealer's, and the rest are for sale.
    spare = 1 + (len(players) + 1) // 2
    columns = [say("round"), say("player"), say("card"), say("stake")]
    seats: list[Value] = [*map(Who, players), seat_name(None)]
    return Kit(
        sheet=Blank(
            [*columns, say("centre"), say("paid"), say("buys"), say("reserve")],
            [[round, seat] for round in range(1, match.rounds + 1) for seat in seats],
            say(
                "Tick the centre. Note what the seat cost, any cards bought, and each reserve "
                "after the round. It opens at {reserve}.",
                reserve=rules.reserve,
            ),
        ),
        cutouts=[
            Cutout(Figure(card, name), hand.count(card) * len(players) + spare, is_card=True)
            for card, name in CARDS.items()
        ],
        slips=[Slips(say("Bid for the centre"), players, match.rounds * (rules.centre_turns > 0))],
        bring=[say("Paper thick enough that no card shows through")],
        # Everybody can empty their hand with their opening reserve, by staking nothing.
        garnets=max(1, rules.for_an_empty_hand(rules.reserve)) * len(players),
    )


TEACHING = Teaching(slides, kit, example)
