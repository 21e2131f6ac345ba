"""Where a match turned: its changes of lead, and its largest swings."""

from collections.abc import Sequence

from ..base.words import Phrase, PlayerId, Who, everyone, say, signed
from ..games.contest.protocol import Contest
from ..games.contest.steps import Step
from ..log.timeline import Point, lead_changes


def largest_swings(match: Contest) -> list[tuple[Step, PlayerId, int]]:
    swings = [(step, p, change) for step in match.steps for p, change in step.changes.items()]
    return sorted((swing for swing in swings if swing[2]), key=lambda s: -abs(s[2]))[:3]


def describe_turns(points: Sequence[Point]) -> tuple[list[Phrase], list[Phrase]]:
    leads = [
        say("{step}: the lead goes to {who}.", step=point.label, who=everyone(leaders))
        for point, leaders in lead_changes(points)
    ]
    swings = [
        say("{step}: {who} {change}.", step=step.label, who=Who(player), change=signed(change))
        for step, player, change in largest_swings(points[-1].result.contest)
    ]
    return leads, swings
