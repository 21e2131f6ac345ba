"""What many matches of stand-ins come to. Each figure has its range."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple, Self

from ..base.words import Phrase
from .trials import MATCHES, Flaw, Played, Trial, play_matches

#: The chance that a share's range misses the true one; and that an edge is named where none is.
_DOUBT, _FALSE_EDGE = 0.05, 0.01


class Spread(NamedTuple):
    mean: float
    low: int
    high: int
    #: Nine matches in ten lie between these.
    usual_low: int
    usual_high: int

    @classmethod
    def of(cls, values: Sequence[int]) -> Self | None:
        if not (ordered := sorted(values)):
            return None
        tail = len(ordered) // 20
        return cls(round(fmean(ordered), 4), ordered[0], ordered[-1], ordered[tail], ordered[~tail])


class Share(NamedTuple):
    share: float
    low: float
    high: float

    @classmethod
    def of(cls, count: float, matches: int, doubt: float = _DOUBT) -> Self:
        """By Wilson's interval, which also holds for what never or always happened."""
        if not matches:
            return cls(0, 0, 1)
        share, spare = count / matches, NormalDist().inv_cdf(1 - doubt / 2) ** 2 / matches
        margin = math.sqrt(max(0, spare * share * (1 - share) + spare**2 / 4))
        low, high = ((share + spare / 2 + it) / (1 + spare) for it in (-margin, margin))
        return cls(round(share, 4), round(max(0, low), 4), round(min(1, high), 4))


class Chance(NamedTuple):
    """Of coming first, for one player. Those who share first place share it equally."""

    #: A seat, counted from 1; or the size of a team.
    of: int
    wins: Share
    #: 1 or -1 where it does better or worse than luck explains.
    edge: int


class Fault(NamedTuple):
    #: The first match that has it, counted from 1, and how many do.
    match: int
    matches: int
    flaw: Flaw


class Forecast(NamedTuple):
    trial: Trial
    #: The matches that the figures are of. One with a flaw is not among them.
    played: Sequence[Played]
    faults: list[Fault]

    @classmethod
    def of(cls, trial: Trial, played: Sequence[Played]) -> Self:
        flawed = [(number, it.flaw) for number, it in enumerate(played, 1) if it.flaw]
        times = Counter(flaw.reason for _, flaw in flawed)
        first: dict[Phrase, Fault] = {}
        for number, flaw in flawed:
            first.setdefault(flaw.reason, Fault(number, times[flaw.reason], flaw))
        return cls(trial, [it for it in played if not it.flaw], list(first.values()))

    @classmethod
    def run(cls, trial: Trial, matches: int) -> Self:
        MATCHES.check(matches)
        return cls.of(trial, list(play_matches(trial, matches)))

    @property
    def rounds(self) -> Spread | None:
        return Spread.of([it.rounds for it in self.played])

    @property
    def garnets(self) -> Spread | None:
        return Spread.of([it.paid for it in self.played])

    @property
    def to_winner(self) -> Spread | None:
        return Spread.of([it.to_winner for it in self.played if it.to_winner is not None])

    @property
    def endings(self) -> dict[str, Share]:
        tests: dict[str, Callable[[Played], bool]] = {
            "tie_for_first": lambda it: len(it.first) > 1,
            "tie_for_last": lambda it: it.last > 1,
            "no_winner": lambda it: not it.first,
            "no_candidate": lambda it: not it.last,
        }
        count = len(self.played)
        return {name: Share.of(sum(map(test, self.played)), count) for name, test in tests.items()}

    @property
    def seats(self) -> list[Chance]:
        """A seat is compared only with those in teams of its own size."""
        wins, count = self._wins(), len(self.played)
        found = {}
        for alike in self._by_team_size().values():
            usual = fmean(wins[seat] for seat in alike)
            for seat in alike:
                edge = _edge(wins[seat], usual, count, len(wins))
                found[seat] = Chance(seat + 1, Share.of(wins[seat], count), edge)
        return [found[seat] for seat in sorted(found)]

    @property
    def team_sizes(self) -> list[Chance]:
        """None where the teams are all of one size."""
        wins, count, groups = self._wins(), len(self.played), self._by_team_size()
        found = []
        for size, seats in sorted(groups.items()) if len(groups) > 1 else ():
            won = sum(wins[seat] for seat in seats)
            each = Share(*(round(it / len(seats), 4) for it in Share.of(won, count)))
            found.append(
                Chance(size, each, _edge(won, fmean(wins) * len(seats), count, len(groups)))
            )
        return found

    def _wins(self) -> list[float]:
        wins = [0.0] * self.trial.players
        for first, times in Counter(it.first for it in self.played).items():
            for seat in first:
                wins[seat] += times / len(first)
        return wins

    def _by_team_size(self) -> dict[int, list[int]]:
        sizes = {player: len(team) for team in self.trial.teams for player in team}
        groups: dict[int, list[int]] = {}
        for seat, player in enumerate(self.trial.seats):
            groups.setdefault(sizes.get(player, 0), []).append(seat)
        return groups


def _edge(won: float, usual: float, matches: int, compared: int) -> int:
    """The more are compared, the further luck alone takes one of them."""
    share, fair = Share.of(won, matches, _FALSE_EDGE / compared), round(usual / (matches or 1), 4)
    return (share.low > fair) - (share.high < fair)
