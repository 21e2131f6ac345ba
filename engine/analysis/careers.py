"""Players across sessions. Each figure carries the count that it rests on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import permutations
from typing import Self

from ..contest.protocol import Contest
from ..fields import fold
from ..games import game_of
from ..show.duel import Duel
from ..show.episode import Episode
from ..show.state import Show
from ..words import PlayerId, Value
from .summary import Played


@dataclass
class Habit:
    """A player's bids or stakes in one game."""

    matches: int = 0
    wagers: int = 0
    total: int = 0
    gained: int = 0
    lost: int = 0


@dataclass
class Career:
    name: str
    sessions: int = 0
    matches: int = 0
    wins: int = 0
    candidacies: int = 0
    death_matches: int = 0
    death_matches_won: int = 0
    titles: int = 0
    #: What main matches paid, less what they cost.
    garnets: int = 0
    habits: dict[str, Habit] = field(default_factory=dict)
    #: By the game's name: duels at the desk, in any role, and those won.
    duels: Counter[Value] = field(default_factory=Counter)
    duels_won: Counter[Value] = field(default_factory=Counter)
    #: By the other's name: matches together, those finished ahead or behind, and death matches won.
    met: Counter[str] = field(default_factory=Counter)
    ahead: Counter[str] = field(default_factory=Counter)
    behind: Counter[str] = field(default_factory=Counter)
    knocked_out: Counter[str] = field(default_factory=Counter)


class Aliases:
    def __init__(self, merged: Mapping[str, str]) -> None:
        self._merged = {fold(name): person for name, person in merged.items()}

    def person(self, name: str) -> str:
        """The name that this one counts under."""
        followed = set()
        while fold(name) in self._merged and fold(name) not in followed:
            followed.add(fold(name))
            name = self._merged[fold(name)]
        return name


class Careers:
    def __init__(self, merged: Mapping[str, str]) -> None:
        self._aliases = Aliases(merged)
        self._people: dict[str, Career] = {}
        #: Each match or duel counted, with whether a death match has been counted for it.
        self._counted: dict[Played, bool] = {}
        #: How many matches were met again in a later session.
        self.repeats = 0

    def __iter__(self) -> Iterator[Career]:
        return iter(sorted(self._people.values(), key=lambda c: (-c.wins, -c.matches, c.name)))

    def __getitem__(self, name: str) -> Career:
        return self._called(self._aliases.person(name))

    def _called(self, name: str) -> Career:
        return self._people.setdefault(fold(name), Career(name))

    def adding(self, shows: Iterable[Show]) -> Self:
        for show in shows:
            cast = self._cast(show)
            finished = [episode for episode in show.episodes if episode.match.finished]
            are_new = [self._add(episode, show, cast) for episode in finished]
            are_new += [self._add_duel(duel, show, cast) for duel in show.duels if duel.winner]
            if any(are_new) or not are_new:
                for career in {career.name: career for career in cast.values()}.values():
                    career.sessions += 1
                if show.champion:
                    cast[show.champion].titles += 1
        return self

    def _cast(self, show: Show) -> dict[PlayerId, Career]:
        """Two who were merged, and have since sat in one match, stay apart in that show."""
        cast = {player: self[name] for player, name in show.names.items()}
        for contest in (*(e.match for e in show.episodes), *(d.contest for d in show.duels)):
            seats = Counter(cast[player].name for player in contest.players)
            doubles = [p for p in contest.players if seats[cast[p].name] > 1]
            cast |= {player: self._called(show.names[player]) for player in doubles}
        return cast

    def _add(self, episode: Episode, show: Show, cast: Mapping[PlayerId, Career]) -> bool:
        """Whether the match was new. An imported copy may lack the death match of its original."""
        played = Played.of(episode.match, show)
        is_new = not played.steps or played not in self._counted
        if is_new:
            _add_match(episode, cast)
        if is_new or not self._counted[played]:
            _add_death_matches(episode, cast)
            self._counted[played] = bool(episode.verdicts)
        self.repeats += not is_new
        return is_new

    def _add_duel(self, duel: Duel, show: Show, cast: Mapping[PlayerId, Career]) -> bool:
        """Whether it was new."""
        played, game = Played.of(duel.contest, show), duel.contest.title
        if played.steps and played in self._counted:
            self.repeats += 1
            return False
        self._counted[played] = True
        for player in duel.contest.players:
            cast[player].duels[game] += 1
            cast[player].duels_won[game] += player == duel.winner
        return True


def _add_match(episode: Episode, cast: Mapping[PlayerId, Career]) -> None:
    result = episode.result
    places = result.ranks
    for player, garnets in result.garnets.items():
        cast[player].matches += 1
        cast[player].wins += player in result.winners
        cast[player].candidacies += player in episode.nominated
        cast[player].garnets += garnets
    for one, other in permutations(places, 2):
        cast[one].met[cast[other].name] += 1
        cast[one].ahead[cast[other].name] += places[one] < places[other]
        cast[one].behind[cast[other].name] += places[one] > places[other]
    _add_habits(result.contest, cast)


def _add_death_matches(episode: Episode, cast: Mapping[PlayerId, Career]) -> None:
    for verdict in episode.verdicts:
        winner, loser = cast[verdict.winner], cast[verdict.loser]
        winner.death_matches += 1
        loser.death_matches += 1
        winner.death_matches_won += 1
        winner.knocked_out[loser.name] += 1


def _add_habits(match: Contest, cast: Mapping[PlayerId, Career]) -> None:
    game = game_of(match).key
    moves = [move for step in match.steps for move in step.moves() if move.wager is not None]
    for player in {move.player for move in moves}:
        cast[player].habits.setdefault(game, Habit()).matches += 1
    for move in moves:
        habit, gain = cast[move.player].habits[game], move.change
        gain *= -1 if match.low_wins else 1
        habit.wagers += 1
        habit.total += move.wager or 0
        habit.gained += gain > 0
        habit.lost += gain < 0
