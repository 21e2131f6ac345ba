"""The acts that set up the next match or duel."""

import random
from abc import abstractmethod

from msgspec.structs import replace

from engine.base import limits
from engine.base.words import PlayerId
from engine.games import duels_to_draw
from engine.games.contest.entries import Start
from engine.games.contest.lineup import even_teams, suggest_teams
from engine.log.typed import read_entry

from ...live.messages import Json
from ..plan import Plan
from ..state import DuelDrawer
from .view import Act, Request

Cast = tuple[PlayerId, ...]
_UNDOABLE = 50


class _PlanAct(Act, frozen=True):
    @abstractmethod
    def adjust(self, plan: Plan, cast: Cast) -> None: ...

    def follow(self, request: Request) -> None:
        session, plan = request.session, request.opened.plan
        if request.tap.moment != session.show.moment:
            return
        before = plan.snapshot(session)
        self.adjust(plan, session.show.active)
        if plan.snapshot(session) != before:
            plan.earlier, plan.later = [*plan.earlier[-_UNDOABLE:], before], []


class StepLineup(Act, frozen=True):
    """Undo or Redo of a change to the line-up, which is in no log."""

    back: bool

    def follow(self, request: Request) -> None:
        if (plan := request.opened.plan).can_step(request.session, self.back):
            source, other = (plan.earlier, plan.later) if self.back else (plan.later, plan.earlier)
            other.append(plan.snapshot(request.session))
            plan.lineup, plan.teamed, _ = source.pop()


class ChooseGame(_PlanAct, frozen=True):
    game: str

    def adjust(self, plan: Plan, cast: Cast) -> None:
        plan.game = self.game


class ChoosePreset(_PlanAct, frozen=True):
    preset: str

    def adjust(self, plan: Plan, cast: Cast) -> None:
        plan.preset = self.preset


class SitOut(_PlanAct, frozen=True):
    player: PlayerId
    out: bool

    def adjust(self, plan: Plan, cast: Cast) -> None:
        others = plan.lineup.resting - {self.player}
        plan.lineup = replace(plan.lineup, resting=others | {self.player} if self.out else others)


class MoveToTeam(_PlanAct, frozen=True):
    player: PlayerId
    team: int

    def adjust(self, plan: Plan, cast: Cast) -> None:
        plan.lineup = plan.lineup.moving(self.player, self.team, cast)


class FormTeams(_PlanAct, frozen=True):
    #: 0 for a game without teams.
    count: int

    def adjust(self, plan: Plan, cast: Cast) -> None:
        _form_teams(plan, cast, self.count)


class ReuseSetup(_PlanAct, frozen=True):
    """Sets one of the host's own games up as it was before."""

    saved: Json

    def adjust(self, plan: Plan, cast: Cast) -> None:
        plan.given, plan.recalls = dict(self.saved), plan.recalls + 1
        _form_teams(plan, cast, plan.given.pop("teams", 0))


class ChangeRules(Act, frozen=True):
    """Changes some house rules in the form. The page fills `typed` with what the form holds."""

    changes: Json
    typed: Json | None = None

    def follow(self, request: Request) -> None:
        show, plan, typed = request.session.show, request.opened.plan, self.typed or {}
        start = read_entry({**typed, "rules": {**typed.get("rules", {}), **self.changes}}, show)
        if isinstance(start, Start) and request.tap.moment == show.moment:
            changed = Plan.of(start, show.active)
            plan.preset, plan.given, plan.recalls = changed.preset, changed.given, plan.recalls + 1


def _form_teams(plan: Plan, cast: Cast, count: int) -> None:
    plan.teamed = count > 0
    if plan.teamed:
        teams = even_teams(plan.lineup.playing(cast), min(count, limits.TEAMS))
        plan.lineup = plan.lineup.formed(teams)


class DrawLots(_PlanAct, frozen=True):
    #: How many teams, or 0 for the suggested ones.
    count: int = 0

    def adjust(self, plan: Plan, cast: Cast) -> None:
        playing = plan.lineup.playing(cast)
        drawn = random.sample(playing, len(playing))
        plan.lineup = plan.lineup.formed(even_teams(drawn, self.count) or suggest_teams(drawn))


class DrawDuel(Act, frozen=True):
    """Draws a duel's game by lot. In the final, it is one that has not been played there."""

    pair: Cast = ()

    def follow(self, request: Request) -> None:
        final = request.session.show.final
        games = duels_to_draw([verdict.game for verdict in final.verdicts] if final else [])
        request.opened.turn_to(DuelDrawer(random.choice(games).key, self.pair, by_lot=True))
