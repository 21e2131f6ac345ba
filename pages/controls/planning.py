"""The acts that set up the next match or duel."""

import secrets
from abc import abstractmethod

from msgspec.structs import replace

from engine.contest.lineup import suggest_teams
from engine.games import duels_to_draw
from engine.words import PlayerId

from .acts import Act, Request
from .opened import DuelDrawer
from .plan import Plan

Cast = tuple[PlayerId, ...]


class _PlanAct(Act, frozen=True):
    @abstractmethod
    def adjust(self, plan: Plan, cast: Cast) -> None: ...

    def follow(self, request: Request) -> None:
        show = request.session.show
        if request.tap.moment == show.moment:
            self.adjust(request.opened.plan, show.active)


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


class DrawLots(_PlanAct, frozen=True):
    def adjust(self, plan: Plan, cast: Cast) -> None:
        playing = plan.lineup.playing(cast)
        drawn = secrets.SystemRandom().sample(playing, len(playing))
        plan.lineup = plan.lineup.formed(suggest_teams(drawn))


class DrawDuel(Act, frozen=True):
    """Draws a duel's game by lot. In the final, it is one that has not been played there."""

    pair: Cast = ()

    def follow(self, request: Request) -> None:
        final = request.session.show.final
        games = duels_to_draw([verdict.game for verdict in final.verdicts] if final else [])
        request.opened.turn_to(DuelDrawer(secrets.choice(games).key, self.pair, by_lot=True))
