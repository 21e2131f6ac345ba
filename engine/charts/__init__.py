"""The charts of a show and of a contest, as data. Each finds what its title says."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ..base.charts import Chart
from ..base.words import Phrase, say
from ..log.session import Session
from . import contest, garnets, season, ties

ChartKey = Literal["scores", "garnets", "progress", "flow", "ties", "time"]


class ShowChart(NamedTuple):
    name: Phrase
    #: None where the show has nothing of the kind.
    build: Callable[[Session], Chart | None]
    #: It is held back while the standings are hidden.
    tells_standings: bool = True


#: The one list for the overview, the recap and the stage.
SHOW_CHARTS: dict[ChartKey, ShowChart] = {
    "scores": ShowChart(say("Chart of scores"), contest.latest_scores),
    "garnets": ShowChart(garnets.BALANCES, garnets.balances),
    "progress": ShowChart(season.PROGRESS, season.progress_chart, tells_standings=False),
    "flow": ShowChart(garnets.FLOW, garnets.flow),
    "ties": ShowChart(ties.SUBJECT, ties.cast_web),
    "time": ShowChart(season.TIME, season.time_taken, tells_standings=False),
}


def show_charts(session: Session, standings: bool = True) -> dict[ChartKey, Chart]:
    allowed = {key: it for key, it in SHOW_CHARTS.items() if standings or not it.tells_standings}
    return {key: chart for key, it in allowed.items() if (chart := it.build(session))}
