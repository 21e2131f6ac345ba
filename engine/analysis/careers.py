"""Players across sessions. Averages are kept as a total and a count."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from ..base.fields import fold
from ..base.words import PlayerId, Value
from ..games.contest.entries import Play
from ..games.contest.protocol import Contest
from ..log.contest_refs import ContestRef, contest_refs
from ..log.records import sender_of
from ..log.session import Session
from ..show.duel import Duel
from ..show.episode import Episode
from ..show.state import Show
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
    #: By the game's name.
    habits: dict[Value, Habit] = field(default_factory=dict)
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


class _Copy(NamedTuple):
    """A finished match or duel, as one session has it.

    An imported scoresheet, or a season on two laptops, puts one match in several sessions.
    """

    contest: Episode | Duel
    #: Of two copies, the greater holds more besides the play itself, or is in the longer session.
    fullness: tuple[int, ...]
    #: Its session's position among those that are counted.
    session: int


class Careers:
    """Each match or duel counts once, from its fullest copy."""

    def __init__(self, merged: Mapping[str, str], sessions: Iterable[Session]) -> None:
        self._aliases = Aliases(merged)
        self._people: dict[str, Career] = {}
        #: How many copies were left out.
        self.repeats = 0
        self._fullest: list[_Copy] = []
        self._places: dict[Hashable, int] = {}
        casts, champions, bare_titles = [], [], set()
        for at, session in enumerate(sessions):
            casts.append(cast := self._cast(session.show))
            champions.append(champion := session.show.champion)
            if not self._gather(session, at, cast) and champion:
                bare_titles.add(at)
        for contest, _, at in self._fullest:
            if isinstance(contest, Duel):
                _add_duel(contest, casts[at])
            else:
                _add_match(contest, casts[at])
        for at in bare_titles.union(copy.session for copy in self._fullest):
            for career in {career.name: career for career in casts[at].values()}.values():
                career.sessions += 1
            if champion := champions[at]:
                casts[at][champion].titles += 1

    def __iter__(self) -> Iterator[Career]:
        played = (career for career in self._people.values() if career.sessions)
        return iter(sorted(played, key=lambda c: (-c.wins, -c.matches, c.name)))

    def __getitem__(self, name: str) -> Career:
        return self._called(self._aliases.person(name))

    def _called(self, name: str) -> Career:
        return self._people.setdefault(fold(name), Career(name))

    def _cast(self, show: Show) -> dict[PlayerId, Career]:
        """Each player's career. Two merged names that sat in one match stay apart in this show."""
        cast = {player: self[name] for player, name in show.names.items()}
        for contest in (*(e.match for e in show.episodes), *(d.contest for d in show.duels)):
            seats = Counter(cast[player].name for player in contest.players)
            doubles = [p for p in contest.players if seats[cast[p].name] > 1]
            cast |= {player: self._called(show.names[player]) for player in doubles}
        return cast

    def _gather(self, session: Session, at: int, cast: Mapping[PlayerId, Career]) -> bool:
        """Keep the fullest copy of each finished contest. Returns whether the session has any."""
        show, names = session.show, {player: career.name for player, career in cast.items()}
        finished = [ref for ref in contest_refs(show) if ref.result(show).finished]
        for ref in finished:
            beyond_play = sum(not isinstance(it.entry, Play) for it in ref.applied(session))
            fullness = beyond_play, bool(show.champion), session.revision
            marks = _identities(session, ref, names)
            contest = (show.duels if ref.is_duel else show.episodes)[ref.index]
            copy, new = _Copy(contest, fullness, at), len(self._fullest)
            place = next((self._places[mark] for mark in marks if mark in self._places), new)
            self._places |= dict.fromkeys(marks, place)
            if place == new:
                self._fullest.append(copy)
            else:
                self.repeats += 1
                self._fullest[place] = max(self._fullest[place], copy, key=lambda it: it.fullness)
        return bool(finished)


def _identities(session: Session, ref: ContestRef, names: Mapping[PlayerId, str]) -> list[Hashable]:
    """Two copies are of one match if they share any of these."""
    result, start = ref.result(session.show), session.record_of(ref.applied(session)[0].id)
    played = Played.of(result.contest, names)
    marks: list[Hashable] = [played] if played.steps else []
    if start and sender_of(start.id):  # A desk's ids are random, and no correction changes them.
        marks.append((start.id, start.at))
    elif start and not played.steps:
        scores = tuple(result.scores.values())
        marks.append((start.id, start.at, session.info.created, played, scores))
    return marks


def _add_duel(duel: Duel, cast: Mapping[PlayerId, Career]) -> None:
    for player in duel.contest.players:
        cast[player].duels[duel.contest.title] += 1
        cast[player].duels_won[duel.contest.title] += player == duel.winner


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
    for verdict in episode.verdicts:
        winner, loser = cast[verdict.winner], cast[verdict.loser]
        winner.death_matches += 1
        loser.death_matches += 1
        winner.death_matches_won += 1
        winner.knocked_out[loser.name] += 1


def habits_in(show: Show, player: PlayerId) -> dict[Value, Habit]:
    cast = {other: Career(name) for other, name in show.names.items()}
    for episode in show.episodes:
        _add_habits(episode.match, cast)
    return cast[player].habits


def _add_habits(match: Contest, cast: Mapping[PlayerId, Career]) -> None:
    game = match.title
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
