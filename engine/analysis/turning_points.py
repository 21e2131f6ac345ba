"""Where a match turned: changes of lead, the largest swings, and the nearest other ending."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from ..games.base import Match, Step, Wager, flat
from ..log.replay import Line, play_on
from ..words import Phrase, PlayerId, Value, Who, everyone, say, signed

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
        values: dict[str, Value] = {
            "progress": match.progress,
            "who": Who(wager.player),
            "new": self.amount,
            "old": wager.amount or 0,
            "winners": everyone(flat(self.ending.winners)),
        }
        if not self.ending.finished:
            return say(
                "{progress}: had {who} said {new} instead of {old}, the winners after round "
                "{round} would be {winners}, with the rest still to play.",
                round=self.ending.steps[-1].round,
                **values,
            )
        return say(
            "{progress}: had {who} said {new} instead of {old}, "
            "the winners would be {winners} and the candidates {candidates}.",
            candidates=everyone(flat(self.ending.candidates)),
            **values,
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
    real = {len(line.after.matches[-1].steps): line.after.matches[-1] for line in lines}

    def differs(ending: Match) -> bool:
        """Where the entries run out first, it is compared with the real match at that point."""
        if ending.finished:
            return _ending(ending) != _ending(real[max(real)])
        return _ending(ending)[0] != _ending(real[len(ending.steps)])[0]

    wagers, effort = _standing_wagers(lines), 0
    for size in count(1):
        trials = [(at, amount) for at in wagers for amount in _neighbours(lines[at], size)]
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


def _neighbours(line: Line, size: int) -> Iterator[int]:
    wager = line.entry
    if isinstance(wager, Wager) and wager.amount is not None:
        limit = line.before.matches[-1].limit(type(wager))
        for amount in (wager.amount - size, wager.amount + size):
            if limit.low <= amount <= limit.high:
                yield amount


def _played_with(lines: Sequence[Line], amount: int) -> Match:
    """The match with the first line's amount changed, as far as the rest carries it."""
    first, *rest = lines
    script = [(first.id, replace(first.entry, amount=amount)), *((x.id, x.entry) for x in rest)]
    played, _ = play_on(first.before, script)
    return (played[-1].after if played else first.before).matches[-1]


def _ending(match: Match) -> tuple[set[PlayerId], set[PlayerId]]:
    return set(flat(match.winners)), set(flat(match.candidates))
