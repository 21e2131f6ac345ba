"""Who is to play, and in which team, while a contest is being set up."""

from collections.abc import Sequence
from itertools import islice
from typing import Self

from msgspec import Struct, field
from msgspec.structs import replace

from ...base import limits
from ...base.words import PlayerId
from .entries import Role
from .ranking import Tiers

#: Fewer than four players make no match, but may be what is left over once others have teams.
SUGGESTED_SIZES = {
    2: (2,),
    3: (3,),
    4: (2, 2),
    5: (3, 2),
    6: (3, 3),
    7: (3, 2, 2),
    8: (3, 3, 2),
    9: (3, 3, 3),
    10: (4, 3, 3),
    11: (4, 4, 3),
    12: (3, 3, 3, 3),
    13: (4, 3, 3, 3),
}


def suggest_teams(players: Sequence[PlayerId], formed: Tiers = ()) -> Tiers:
    """The teams already formed, then everybody else in order, in teams of the suggested sizes."""
    rest = [player for player in players if not any(player in team for team in formed)]
    sizes = list(SUGGESTED_SIZES.get(len(players), ()))
    for team in formed:
        if len(team) in sizes:
            sizes.remove(len(team))
    if sum(sizes) != len(rest):
        sizes = list(SUGGESTED_SIZES.get(len(rest), (len(rest),) if rest else ()))
    queue = iter(rest)
    return (*formed, *(tuple(islice(queue, size)) for size in sizes))


def joined(teams: Tiers, player: PlayerId, team: int | None) -> Tiers:
    return tuple((*it, player) if at == team else it for at, it in enumerate(teams, 1))


def even_teams(players: Sequence[PlayerId], count: int) -> Tiers:
    """Neighbours play together, and the larger teams come first."""
    queue, sizes = iter(players), (len(players[first::count]) for first in range(count))
    return tuple(tuple(islice(queue, size)) for size in sizes if size)


def two_teams_or_more(players: Sequence[PlayerId]) -> Tiers:
    return suggest_teams(players) if players[3:] else even_teams(players, 2)


class Lineup(Struct, frozen=True):
    resting: frozenset[PlayerId] = frozenset()
    #: Each player's team, in their order of play. Empty until the dealer draws or moves.
    places: dict[PlayerId, int] = field(default_factory=dict)

    def playing(self, cast: Sequence[PlayerId]) -> tuple[PlayerId, ...]:
        return tuple(player for player in cast if player not in self.resting)

    def teams(self, cast: Sequence[PlayerId]) -> dict[int, tuple[PlayerId, ...]]:
        """By number. A player who has no place joins the smallest team."""
        playing = self.playing(cast)
        teams: dict[int, tuple[PlayerId, ...]] = {}
        for player, number in self.places.items():
            if player in playing:
                teams[number] = (*teams.get(number, ()), player)
        if not teams:
            return dict(enumerate(suggest_teams(playing), 1))
        for player in playing:
            if player not in self.places:
                teams[min(teams, key=lambda number: len(teams[number]))] += (player,)
        return dict(sorted(teams.items()))

    def formed(self, teams: Tiers) -> Self:
        return replace(self, places={p: n for n, team in enumerate(teams, 1) for p in team})

    def moving(self, player: PlayerId, team: int, cast: Sequence[PlayerId]) -> Self:
        """Everybody else stays where they are shown."""
        shown = {p: number for number, members in self.teams(cast).items() for p in members}
        return replace(self, places={**self.places, **shown, player: team})

    def team_numbers(self, cast: Sequence[PlayerId], smallest: int = 2) -> range:
        """Where a player may be moved: to any team, or to one more if the table can fill it."""
        one_more = max(self.teams(cast), default=1) + 1
        return range(1, min(one_more, limits.TEAMS, len(self.playing(cast)) // smallest) + 1)


class Seating(Struct, frozen=True):
    """Who is to play a contest, and as what. A game's start takes what it needs of this."""

    #: In a duel, the first leader first.
    players: tuple[PlayerId, ...]
    role: Role = "main"
    teams: Tiers = ()
    onlookers: tuple[PlayerId, ...] = ()
    #: Any number. It settles whatever the game draws by lot as it starts.
    lot: int = 0
