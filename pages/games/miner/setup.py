"""Choosing the teams."""

from engine.games.miner.entries import StartMiner
from engine.words import PlayerId

from ...controls.control import Control
from ...controls.desk import Desk
from ...controls.planning import DrawLots, MoveToTeam
from ...live.templating import View
from ..presenter import Setup


class Teams(View, frozen=True):
    template = "setup.html"

    draw_lots: Control
    #: By team and member, the controls that move them to each team.
    teams: dict[int, dict[PlayerId, dict[int, Control]]]
    uneven: bool


def teams(desk: Desk) -> Setup:
    lineup, cast = desk.opened.plan.lineup, desk.show.active
    formed, numbers = lineup.teams(cast), lineup.team_numbers(cast)

    def moves(player: PlayerId, team: int) -> dict[int, Control]:
        return {to: Control(act=MoveToTeam(player, to), pressed=to == team) for to in numbers}

    view = Teams(
        draw_lots=Control(act=DrawLots(), key="l"),
        teams={team: {p: moves(p, team) for p in members} for team, members in formed.items()},
        uneven=len({len(members) for members in formed.values()}) > 1,
    )
    return Setup(StartMiner(tuple(formed.values())), view)
