"""Setting the host's own game up: its name and rules, or an earlier one's, and any teams."""

from engine.base import limits
from engine.base.words import PlayerId, say
from engine.games.other import GAME
from engine.games.other.entries import StartOther

from ...desk.actions.setup import DrawLots, FormTeams, Recall
from ...desk.context import Desk
from ...desk.panels.teams import Teams
from ...live.templating import View
from ...widgets.control import Button, Control, partial_entry
from ...widgets.forms import Fields
from ..presenter import Setup

_MOST_RECALLED = 30


class Naming(View, frozen=True):
    template = "setup.html"

    earlier: list[Button]
    fields: Fields
    team_counts: list[Button]
    teams: Teams | None


def naming(desk: Desk, players: tuple[PlayerId, ...]) -> Setup:
    plan = desk.opened.plan
    count = len(plan.lineup.teams(desk.show.active)) if plan.teamed else 0
    teams = Teams.of(desk, DrawLots(count), smallest=1) if count else None
    start = partial_entry(StartOther, players=players, teams=teams.formed if teams else ())
    inputs = Fields.of(StartOther, plan.filled(GAME), "entry", desk.show, focus=True).by_field
    view = Naming(
        earlier=[
            Button(recipe["name"], Control(act=Recall(partial_entry(StartOther, **recipe))))
            for recipe in desk.recipes()[:_MOST_RECALLED]
        ],
        fields=Fields([input for name, input in inputs.items() if name not in start]),
        team_counts=[
            Button(number or say("None"), Control(act=FormTeams(number), pressed=number == count))
            for number in (0, *range(2, min(limits.TEAMS, len(players)) + 1))
        ],
        teams=teams,
    )
    return Setup(start, view)
