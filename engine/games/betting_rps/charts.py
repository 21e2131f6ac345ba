"""This duel's own figures in the review."""

from ...base.words import say
from ..contest.duelling import round_by_round
from ..contest.steps import Breakdown
from .duel import RpsDuel


def changes(duel: RpsDuel) -> Breakdown:
    title = say("Chips won and lost, round by round")
    return round_by_round(title, say("Chips"), duel, (step.changes for step in duel.steps))
