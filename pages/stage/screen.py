"""The public screen, at `/stage`. It is drawn from the public view and nothing else."""

from typing import ClassVar
from zlib import crc32

from markupsafe import Markup

from engine.audience import ContestView, DuelView, PublicView, public_view
from engine.base.charts import Chart
from engine.base.words import Phrase, PlayerId, Value, say
from engine.charts.season import ProgressTable
from engine.show.duel import ROLES
from engine.show.fates import FATES, Fate
from engine.show.progress import Column, Progress, Run

from ..games import presenter_of
from ..live.hosting import Hosting, qr_code
from ..live.screen import Screen
from ..live.templating import View

#: The scenes that leave room for the standings.
_BESIDE_THE_STANDINGS = ("play", "podium", "death_match")
#: How many of the progress chart's latest columns can be read across a room.
_COLUMNS = 12


class Versus(View, frozen=True):
    public: PublicView
    role: Phrase
    pair: tuple[PlayerId, ...]
    #: If so, the second of the pair has lost.
    decided: bool


class Arena(View, frozen=True):
    """A duel at the desk."""

    title: Value
    role: Phrase
    duel: DuelView
    board: View
    #: None when looking back.
    public: PublicView | None


class ShowScene(View, frozen=True):
    """A scene that is the same whatever the game."""

    public: PublicView


class Ending(ShowScene, frozen=True):
    """A part of a match's ending, an elimination or the champion."""


class Invitation(View, frozen=True):
    address: str
    code: Markup
    #: By player, whether their phone is connected.
    cast: dict[PlayerId, bool]


class ChartScene(View, frozen=True):
    chart: Chart
    #: Differs when the chart does, so that the page draws it anew only then.
    version: int


class ProgressChart(View, frozen=True):
    columns: list[Column]
    runs: list[Run]
    legend: dict[Fate, Phrase]

    @classmethod
    def of(cls, chart: Progress) -> "ProgressChart":
        runs = [run._replace(fates=run.fates[-_COLUMNS:]) for run in chart.runs]
        met = {fate for run in runs for fate in run.fates}
        return cls(chart.columns[-_COLUMNS:], runs, {f: FATES[f] for f in FATES if f in met})


class Stage(View, frozen=True):
    #: None until there is a show.
    public: PublicView | None = None
    scene: View | None = None
    has_standings: bool = False
    is_rehearsal: bool = False


class StageScreen(Screen):
    words: ClassVar = {"title": say("Stage")}

    def __init__(self, hosting: Hosting) -> None:
        super().__init__(hosting.store)
        self._hosting = hosting

    def render(self) -> str:
        if (session := self.store.live()) is None:
            return self.page(Stage(is_rehearsal=self._hosting.is_rehearsal), {})
        public = public_view(session, self.store.cues(session.info.id))
        beside = public.scene in _BESIDE_THE_STANDINGS and not (public.duel or public.duellists)
        scene = (
            self._invitation(session.info.id, public) if public.scene == "join" else _scene(public)
        )
        beside = beside and public.standings is not None
        return self.page(Stage(public, scene, beside, self._hosting.is_rehearsal), public.names)

    def _invitation(self, session: str, public: PublicView) -> Invitation:
        hosting = self._hosting
        address, here = hosting.url(hosting.host(), "/phone"), hosting.connected(session)
        return Invitation(address, qr_code(address), {it: it in here for it in public.cast})


def _scene(public: PublicView) -> View:
    if public.recalled:
        return play_scene(public.recalled.contest, public.recalled.duel)
    if isinstance(public.chart, ProgressTable):
        return ProgressChart.of(public.chart.table)
    if public.chart:
        return ChartScene(public.chart, crc32(repr((public.chart, public.names)).encode()))
    match public.scene:
        case "play" if public.contest:
            return play_scene(public.contest, public.duel, public)
        case "rules" if public.duel and (briefing := public.briefing) and not briefing.at:
            role = ROLES[public.duel.role]
            return Arena(briefing.title, role, public.duel, ShowScene(public), public)
        case "reveal" | "places" | "prizes" | "winner" | "podium" | "out" | "champion":
            return Ending(public)
        case "death_match" | "final" | "alone" if public.duellists:
            return Versus(public, ROLES[public.scene], public.duellists, decided=False)
        case "death_match" | "final" | "alone":
            last = public.verdicts[-1]
            return Versus(public, ROLES[public.scene], (last.winner, last.loser), decided=True)
    return ShowScene(public)


def play_scene(
    contest: ContestView, duel: DuelView | None, public: PublicView | None = None
) -> View:
    board = presenter_of(contest.game).scene(contest.board, contest)
    return Arena(contest.title, ROLES[duel.role], duel, board, public) if duel else board
