"""What the review asks of the Miner Game: its charts, and how another bid would have ended it."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from ...base.charts import BarColumn, BarRow, Bars, Chart
from ...base.words import Phrase, PlayerId, say, say_n, signed
from ..contest.protocol import Outcome
from .match import MinerMatch
from .odds import drawing_on, odds
from .settlement import SettledDig, settle

_DIFFERENCE = BarColumn(say("Difference"), "change")


def bids_against_hauls(match: MinerMatch) -> Chart:
    rows = [
        BarRow(step.label, [haul, asked, haul - asked], say("Bust") if step.dig.bust else "")
        for step in match.steps
        for haul, asked in [(step.dig.haul, sum(step.bids.values()))]
    ]
    return Bars(
        subject=say("Bids against hauls"),
        finding=say_n(
            "The haul covered the bids in {count} of {n} dig",
            "The haul covered the bids in {count} of {n} digs",
            len(rows),
            count=sum(step.case == "covered" for step in match.steps),
        ),
        columns=[BarColumn(say("Haul")), BarColumn(say("Sum of bids")), _DIFFERENCE],
        rows=sorted(rows, key=lambda row: -row.values[-1]),
    ).if_worth_drawing()


def hauls_against_the_odds(match: MinerMatch) -> Chart | None:
    """Only for digs whose pieces were counted."""
    if not (digs := sorted(luck(match), key=lambda dig: dig.average - dig.step.dig.haul)):
        return None
    rows = [
        BarRow(it.step.label, [haul, average, round(haul - average, 1)], it.verdict)
        for it in digs
        for haul, average in [(it.step.dig.haul, round(float(it.average), 1))]
    ]
    notes = [
        say("This looks at the haul alone. It ignores the bids, which give miners other aims.")
    ]
    if uncounted := len(match.steps) - len(digs):
        notes.append(say("Digs left out, since only their haul was entered: {n}.", n=uncounted))
    return Bars(
        subject=say("Luck: each haul against the average for that many pieces"),
        finding=say(
            "The luckiest dig was {dig}: {difference} against the average",
            dig=rows[0].label,
            difference=signed(rows[0].values[-1]),
        ),
        notes=notes,
        columns=[BarColumn(say("Haul")), BarColumn(say("Average")), _DIFFERENCE],
        rows=rows,
        is_wide=True,
    ).if_worth_drawing()


class Luck(NamedTuple):
    """One dig against the odds."""

    step: SettledDig
    #: What as many pieces haul on average, a bust counting as 0.
    average: Fraction
    #: What drawing on from the STOP hauls on average at best. None after a bust.
    drawing_on: Fraction | None

    @property
    def verdict(self) -> Phrase:
        if self.drawing_on is None:
            return say("Bust before any STOP")
        worth = f"{float(self.drawing_on):.1f}"
        if self.drawing_on > self.step.dig.haul:
            return say("Stopped early: going on would average {worth}", worth=worth)
        return say("Right to stop: going on would average {worth}", worth=worth)


def luck(match: MinerMatch) -> list[Luck]:
    bombs = match.rules.bombs_to_bust
    return [
        Luck(
            step,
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
