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
from ..log.replay import Line, play_on, script_in
from ..log.timeline import Point
from ..show.offers import offers
from ..show.result import Result
from ..show.state import Show
from ..words import Phrase, PlayerId, Value, Who, everyone, say, signed

#: The search for another ending stops after replaying this many entries.
_EFFORT = 400_000


class Pivot(NamedTuple):
    """One bid or stake, and the value for it that gives another ending."""

    line: Line
    amount: int
    ending: Result

    def describe(self) -> Phrase:
        wager, match = self.line.entry, _result(self.line.before).contest
        assert isinstance(wager, Wager)
        values: dict[str, Value] = {
            "progress": match.progress,
            "who": Who(wager.player),
            "new": self.amount,
            "old": wager.amount or 0,
            "winners": everyone(self.ending.winners),
        }
        if not self.ending.finished:
            return say(
                "{progress}: had {who} said {new} instead of {old}, the winners after round "
                "{round} would be {winners}, with the rest still to play.",
                round=self.ending.contest.steps[-1].round,
                **values,
            )
        return say(
            "{progress}: had {who} said {new} instead of {old}, "
            "the winners would be {winners} and the candidates {candidates}.",
            candidates=everyone(self.ending.candidates),
            **values,
        )


def lead_changes(points: Sequence[Point]) -> list[tuple[Point, tuple[PlayerId, ...]]]:
    changes, leaders = [], points[0].result.contest.players
    for point in points[1:]:
        ranks = point.result.ranks
        ahead = tuple(player for player, rank in ranks.items() if rank == 1)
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


def pivots(lines: Sequence[Line]) -> tuple[list[Pivot], int | None]:
    """Every smallest change of one wager that gives other winners or candidates.

    `lines` are a finished match's episode. The second value is None if the search was complete,
    or else the largest change that it tried. No wager changes a result that was overruled.
    """
    if _result(lines[-1].after).overruled:
        return [], None
    lines = [line for line in lines if line.before.contest and not line.before.duel]
    real = {len(result.contest.steps): result for result in (_result(x.after) for x in lines)}

    def differs(ending: Result) -> bool:
        """Where the entries run out first, it is compared with the real match at that point."""
        if ending.finished:
            return _ending(ending) != _ending(real[max(real)])
        return _ending(ending)[0] != _ending(real[len(ending.contest.steps)])[0]

    wagers, effort = {at: _limit(lines[at]) for at in _standing_wagers(lines)}, 0
    for size in count(1):
        trials = [
            (at, amount)
            for at, limit in wagers.items()
            for amount in _neighbours(lines[at], size)
            if limit.low <= amount <= limit.high
        ]
        found = [
            Pivot(lines[at], amount, ending)
            for at, amount in trials
            if differs(ending := _played_with(lines[at:], amount))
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


def _played_with(lines: Sequence[Line], amount: int) -> Result:
    """The match with the first line's amount changed, as far as the rest carries it."""
    first, *rest = lines
    script = [(first.id, replace(first.entry, amount=amount)), *script_in(rest)]
    played, _ = play_on(first.before, script)
    return _result(played[-1].after if played else first.before)


def _result(show: Show) -> Result:
    return show.episodes[-1].result


def _ending(result: Result) -> tuple[set[PlayerId], set[PlayerId]]:
    return set(result.winners), set(result.candidates)
