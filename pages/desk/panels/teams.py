"""Choosing the teams."""

from engine.base.words import PlayerId
from engine.games.contest.ranking import Tiers

from ...live.templating import View
from ...widgets.control import Control
from ..actions.setup import DrawLots, MoveToTeam
from ..context import Desk


class Teams(View, frozen=True):
    draw_lots: Control
    #: By team and member, the controls that move them to each team.
    teams: dict[int, dict[PlayerId, dict[int, Control]]]

    @classmethod
    def of(cls, desk: Desk, count: int) -> "Teams":
        """`count` is how many the dealer asked for, or 0 where the game needs teams."""
        lineup, cast = desk.opened.plan.lineup, desk.show.active
        numbers = lineup.team_numbers(cast, smallest=1 if count else 2)

        def moves(player: PlayerId, team: int) -> dict[int, Control]:
            return {to: Control(act=MoveToTeam(player, to), pressed=to == team) for to in numbers}

        formed = lineup.teams(cast).items()
        teams = {
            team: {player: moves(player, team) for player in members} for team, members in formed
        }
        return cls(Control(act=DrawLots(count), key="l"), teams)

    @property
    def formed(self) -> Tiers:
        return tuple(map(tuple, self.teams.values()))
