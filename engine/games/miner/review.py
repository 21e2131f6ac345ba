"""What the review asks of the Miner Game: its charts, and how another bid would have ended it."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ...base.words import Phrase, PlayerId, say
from ..contest.protocol import Outcome
from ..contest.steps import Breakdown
from .match import MinerMatch
from .odds import drawing_on, odds
from .settlement import SettledDig, settle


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


class Luck(NamedTuple):
    """One dig against the odds."""

    step: SettledDig
    pieces: int
    #: What that many pieces haul on average, a bust counting as 0.
    average: Fraction
    #: What drawing on from the STOP hauls on average at best. None after a bust.
    drawing_on: Fraction | None

    @property
    def verdict(self) -> Phrase:
        if self.drawing_on is None:
            return say("Bust before any STOP")
        worth = f"{float(self.drawing_on):.1f}"
        if self.drawing_on > self.step.dig.haul:
            return say("Early: drawing on hauls {worth} on average", worth=worth)
        return say("Right: drawing on hauls only {worth} on average", worth=worth)


def luck(match: MinerMatch) -> list[Luck]:
    bombs = match.rules.bombs_to_bust
    return [
        Luck(
            step,
            sum(pile),
            odds(sum(pile), bombs_to_bust=bombs).expected_haul,
            None if step.dig.bust else drawing_on(pile, bombs),
        )
        for step in match.steps
        if (pile := step.dig.pile) is not None
    ]


def outcome_if(match: MinerMatch, at: int, player: PlayerId, amount: int) -> Outcome:
    """No dig depends on the scores, so what one dig pays differently is carried to the end."""
    if player not in (real := match.steps[at]).bids:
        return match.outcome
    other = settle(real.round, real.dig, {**real.bids, player: amount})
    scores = {p: match.scores[p] - was + other.changes[p] for p, was in real.changes.items()}
    return Outcome.by_rank(replace(match, scores=match.scores | scores))
