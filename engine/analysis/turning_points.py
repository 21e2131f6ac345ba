"""Where a match turned: changes of lead, the largest swings, and the nearest other ending."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from ..contest.entries import Wager
from ..contest.protocol import Contest
from ..contest.steps import Step
from ..entry import slot_of
from ..fields import Number
from ..log.replay import Line
from ..log.session import Session
from ..log.timeline import Point
from ..show.offers import offers
from ..show.result import Result
from ..words import Phrase, PlayerId, Who, everyone, say, signed
from .what_if import ending, match_lines, replayed

#: The search for another ending stops after replaying this many entries.
_EFFORT = 400_000


class Pivot(NamedTuple):
    """One bid or stake, and the value for it that gives another ending."""

    line: Line
    amount: int
    result: Result

    @property
    def step(self) -> int:
        """The number of its dig or round in the match."""
        return len(self.line.before.require_contest().steps) + 1

    def describe(self) -> Phrase:
        wager = self.line.entry
        assert isinstance(wager, Wager)
        return say(
            "{step}: had {who} said {new} instead of {old}. {ending}.",
            step=self.result.contest.steps[self.step - 1].label,
            who=Who(wager.player),
            new=self.amount,
            old=wager.amount or 0,
            ending=ending(self.result),
        )


def lead_changes(points: Sequence[Point]) -> list[tuple[Point, tuple[PlayerId, ...]]]:
    changes, leaders = [], points[0].result.contest.players
    for point in points[1:]:
        ranks, ahead = point.result.ranks, point.result.leaders
        # One of several leaders leaving is no change for the others.
        if ahead != tuple(player for player in leaders if player in ranks):
            changes.append((point, ahead))
        leaders = ahead
    return changes


def largest_swings(match: Contest, most: int = 3) -> list[tuple[Step, PlayerId, int]]:
    swings = [(step, p, change) for step in match.steps for p, change in step.changes.items()]
    return sorted((swing for swing in swings if swing[2]), key=lambda s: -abs(s[2]))[:most]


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


def pivots(session: Session, index: int) -> tuple[list[Pivot], int | None]:
    """Every smallest change of one wager that gives other winners or candidates.

    The second value is None if the search was complete, or else the largest change that it tried.
    No wager changes a result that was overruled.
    """
    if session.show.episodes[index].overruled:
        return [], None
    lines = match_lines(session, index)
    wagers, effort = {at: _limit(lines[at]) for at in _standing_wagers(lines)}, 0
    for size in count(1):
        trials = [
            (at, amount)
            for at, limit in wagers.items()
            for amount in _neighbours(lines[at], size)
            if limit.low <= amount <= limit.high
        ]
        found = [
            Pivot(lines[at], amount, other.supposed)
            for at, amount in trials
            for other in [replayed(lines[at:], replace(lines[at].entry, amount=amount))]
            if other.ends_otherwise
        ]
        effort += sum(len(lines) - at for at, _ in trials)
        if found or not trials:
            return found, None
        if effort > _EFFORT:
            break
    return [], size


def _standing_wagers(lines: Sequence[Line]) -> list[int]:
    """Where each player's last word in each step is."""
    last = {
        (line.before.moment, line.entry.player): at
        for at, line in enumerate(lines)
        if isinstance(line.entry, Wager) and line.entry.pivotal
    }
    return sorted(last.values())


def _limit(line: Line) -> Number:
    # An entry may have picked the team that digs, so what is on offer after it is what counts.
    offer = offers(line.after).find(*slot_of(line.entry))
    offer = offer or offers(line.before).covering(line.entry)
    assert offer is not None
    return offer.bounds("amount")


def _neighbours(line: Line, size: int) -> tuple[int, ...]:
    amount = line.entry.amount if isinstance(line.entry, Wager) else None
    return () if amount is None else (amount - size, amount + size)
