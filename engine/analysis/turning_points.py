"""Where a match turned: changes of lead, the largest swings, and the nearest other ending."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from ..games.base import Match, Step, Wager, flat
from ..log.replay import Line, play_on
from ..words import Phrase, PlayerId, Who, everyone, say, signed

#: The search for another ending stops after replaying this many entries.
_EFFORT = 400_000


class Pivot(NamedTuple):
    """One bid or stake, and the value for it that gives another ending."""

    line: Line
    amount: int
    ending: Match

    def describe(self) -> Phrase:
        wager, match = self.line.entry, self.line.before.matches[-1]
        assert isinstance(wager, Wager)
        return say(
            "{progress}: had {who} said {new} instead of {old}, "
            "the winners would be {winners} and the candidates {candidates}.",
            progress=match.progress,
            who=Who(wager.player),
            new=self.amount,
            old=wager.amount or 0,
            winners=everyone(flat(self.ending.winners)),
            candidates=everyone(flat(self.ending.candidates)),
        )


def lead_changes(match: Match) -> list[tuple[Step, tuple[PlayerId, ...]]]:
    changes, leaders = [], match.players
    for step, (ahead, *_) in zip(match.steps, match.rankings(), strict=True):
        if ahead != leaders:
            changes.append((step, leaders := ahead))
    return changes


def largest_swings(match: Match, most: int = 3) -> list[tuple[Step, PlayerId, int]]:
    swings = [(step, p, change) for step in match.steps for p, change in step.changes.items()]
    return sorted((swing for swing in swings if swing[2]), key=lambda s: -abs(s[2]))[:most]


def describe_turns(match: Match) -> tuple[list[Phrase], list[Phrase]]:
    leads = [
        say("{step}: the lead goes to {who}.", step=step.label, who=everyone(leaders))
        for step, leaders in lead_changes(match)
    ]
    swings = [
        say("{step}: {who} {change}.", step=step.label, who=Who(player), change=signed(change))
        for step, player, change in largest_swings(match)
    ]
    return leads, swings


def pivots(lines: Sequence[Line]) -> tuple[list[Pivot], int | None]:
    """Every smallest change of one wager that gives other winners or candidates.

    `lines` are a finished match's episode. The second value is None if the search was complete,
    or else the largest change that it tried.
    """
    lines = [line for line in lines if line.before.match]
    real = _ending(lines[-1].after.matches[-1])
    wagers, effort = _standing_wagers(lines), 0
    for size in count(1):
        trials = [(at, amount) for at in wagers for amount in _neighbours(lines[at], size)]
        found = [
            Pivot(lines[at], amount, ending)
            for at, amount in trials
            if (ending := _played_with(lines[at:], amount)) and _ending(ending) != real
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


def _neighbours(line: Line, size: int) -> Iterator[int]:
    wager = line.entry
    if isinstance(wager, Wager) and wager.amount is not None:
        limit = line.before.matches[-1].limit(type(wager))
        for amount in (wager.amount - size, wager.amount + size):
            if limit.low <= amount <= limit.high:
                yield amount


def _played_with(lines: Sequence[Line], amount: int) -> Match | None:
    """The finished match with the first line's amount changed, if the rest still finishes it."""
    first, *rest = lines
    script = [(first.id, replace(first.entry, amount=amount)), *((x.id, x.entry) for x in rest)]
    played, _ = play_on(first.before, script)
    match = played[-1].after.matches[-1] if played else None
    return match if match and match.finished else None


def _ending(match: Match) -> tuple[set[PlayerId], set[PlayerId]]:
    return set(flat(match.winners)), set(flat(match.candidates))
