"""The Miner Game's own figures in the review."""

from ...base.words import say
from ..contest.steps import Breakdown
from .luck import luck
from .match import MinerMatch


def bids_against_hauls(match: MinerMatch) -> Breakdown:
    return Breakdown(
        say("Bids against hauls, dig by dig"),
        match.score_name,
        [say("Dig"), say("Haul"), say("Sum of bids")],
        [(step.label, step.dig.haul, sum(step.bids.values())) for step in match.steps],
        stacked=False,
    )


def hauls_against_the_odds(match: MinerMatch) -> Breakdown:
    digs = luck(match)
    notes = [
        say("This looks at the haul alone. It ignores the bids, which give miners other aims.")
    ]
    notes += [
        say("{dig} is left out: only its haul was entered, not its pieces.", dig=step.label)
        for step in match.steps
        if step.dig.pile is None
    ]
    return Breakdown(
        say("Each haul against the average for that many pieces"),
        match.score_name,
        [say("Dig"), say("Haul"), say("Average for that many"), say("Pieces"), say("The STOP")],
        [
            (d.step.label, d.step.dig.haul, round(float(d.average), 1), d.pieces, d.verdict)
            for d in digs
        ],
        stacked=False,
        drawn=2,
        notes=notes,
    )
