"""This duel's own figures in the review."""

from ...contest.steps import Breakdown
from ...words import Who, say
from .duel import RpsDuel


def changes(duel: RpsDuel) -> Breakdown:
    one, other = duel.players
    return Breakdown(
        say("Chips won and lost, round by round"),
        say("Chips"),
        [say("Round"), Who(one), Who(other)],
        [(step.label, step.changes[one], step.changes[other]) for step in duel.steps],
        stacked=False,
    )
