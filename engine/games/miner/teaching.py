"""The Miner Game's briefing and kit."""

from ...base.words import Phrase, Who, everyone, say, say_n
from ..contest.teaching import Blank, Cutout, Figure, Kit, Slide, Slips, Teaching
from .bag import FULL_BAG, PIECES, Piece, Pile
from .dig import Dig
from .entries import Counts
from .match import MinerMatch
from .rules import MinerRules
from .settlement import settle


def slides(match: MinerMatch) -> list[Slide]:
    return [_teams(match), _bag(match.rules), _bids(match.rules), _team_garnets(match.rules)]


def _teams(match: MinerMatch) -> Slide:
    rounds = say_n(
        "There is {n} round, in which each team digs once.",
        "In each of {n} rounds, each team digs once: from round 2, the lowest total first.",
        match.rules.rounds,
    )
    return Slide(
        say("Dig together, score alone"),
        [rounds, *(team.describe() for team in match.team_standings())],
        [Figure("bag", say("One team digs")), Figure("slip", say("The others bid"), mark="?")],
    )


def _bag(rules: MinerRules) -> Slide:
    lines = [
        say("The miners draw in turn, as many pieces as they like, until they call STOP."),
        say("Nobody takes two turns running. The bag is refilled for every dig."),
        say("Bombs that bust a dig: {bombs}.", bombs=rules.bombs_to_bust),
    ]
    figures = [
        Figure(piece, say("{what} ×{count}", what=name, count=FULL_BAG.of(piece)), _worth(piece))
        for piece, name in PIECES.items()
    ]
    return Slide(say("The bag"), lines, figures)


def _worth(piece: Piece) -> Phrase:
    if points := Pile().plus(piece).points:
        return say_n("{n} point", "{n} points", points)
    return say("doubles the haul") if piece == "diamond" else say("may bust the dig")


def _bids(rules: MinerRules) -> Slide:
    lines = [
        say("Before the first draw, all the others bid 1 to {high} in secret.", high=rules.max_bid),
        say("The haul covers the bids: every bid is paid, and the miners share the rest."),
        say(
            "It falls short: the miners share all of it, "
            "and the highest bidder loses their bid to the lowest."
        ),
        say("A bust: every bid is paid, and the miners get nothing."),
        say("Shares round down. If all bids are equal, no bidder loses."),
    ]
    return Slide(say("The bids"), lines, [Figure("slip", mark=f"1–{rules.max_bid}")])


def _team_garnets(rules: MinerRules) -> Slide:
    paid = (
        say("They are paid after every round, by the running totals.")
        if rules.team_award == "round"
        else say("They are paid once, at the end.")
    )
    tie = (
        say("If several are level at the top of a team, each is paid.")
        if rules.team_tie == "each"
        else say("If several are level at the top of a team, nobody is paid.")
    )
    best = say_n(
        "The best of each team gets {n} garnet.",
        "The best of each team gets {n} garnets.",
        rules.team_garnets,
    )
    prize = Figure("garnet", f"×{rules.team_garnets}")
    return Slide(say("Team prizes"), [best, paid, tie], [prize])


def example(match: MinerMatch) -> Slide:
    rules, drawn = match.rules, Counts(gold=2, silver=1, diamond=1)
    bids = {p: min(bid, rules.max_bid) for p, bid in {"C": 12, "D": 7, "E": 1}.items()}
    step = settle(1, Dig(1, ("A", "B"), rules.bombs_to_bust, holder="A").play(drawn), bids)
    figures = [Figure(piece, PIECES[piece]) for piece in drawn.pile.laid_out()]
    figures += (Figure("slip", bidder, mark=bid) for bidder, bid in bids.items())
    miners, bidders = everyone(step.dig.miners), everyone(bids)
    who_digs = say("{miners} dig, and {bidders} bid.", miners=miners, bidders=bidders)
    return Slide.example([who_digs, *step.explain()], figures)


def kit(match: MinerMatch) -> Kit:
    rules, rounds, teams = match.rules, match.rules.rounds, match.teams
    paid = len(match.present if rules.team_tie == "each" else teams)
    return Kit(
        sheet=Blank(
            [say("round"), *PIECES.values(), *map(Who, match.present)],
            [[round] for round in range(1, rounds + 1) for _ in teams],
            say("A row for each dig: its pieces, each bid, and “mine” for the miners."),
        ),
        cutouts=[Cutout(Figure(piece, name), FULL_BAG.of(piece)) for piece, name in PIECES.items()],
        slips=[
            Slips(
                say("Bid, 1 to {high}", high=match.rules.max_bid),
                match.present,
                each=rounds * (len(teams) - 1),
            )
        ],
        bring=[say("A bag that nobody can see into")],
        garnets=rules.team_garnets * paid * (rounds if rules.team_award == "round" else 1),
    )


TEACHING = Teaching(slides, kit, example)
