"""A show's standings and their chart, beside the panel and on the first screen."""

from engine.base.voice import Voice
from engine.base.words import Phrase
from engine.charts.contest import score_subject
from engine.charts.garnets import BALANCES
from engine.log.session import Session
from engine.show.prospects import Prospects, prospects
from engine.show.standings import Standings, standings
from engine.show.state import Show

from ..live.templating import View


class Board(View, frozen=True):
    standings: Standings
    prospects: Prospects
    #: None for a board without a chart.
    chart_title: Phrase | None
    #: None until there is something to chart.
    chart: str | None


def public_board(show: Show) -> Board:
    """No more than the stage has, for a desk that the players come up to."""
    return Board(standings(show.as_seen), Prospects(), None, None)


def board(session: Session, table: Standings, voice: Voice) -> Board:
    """The chart is of the scores, or without any, of the garnets."""
    show, result = session.show, session.show.result
    scored = result if result and result.has_scores else None
    drawn: tuple[object, ...] = tuple(show.ledger.balances.items())
    if scored:
        drawn = *scored.scores.items(), scored.ranking, scored.outcome
    # The address changes when the chart would, so that the page fetches it only then.
    version = hash((show.moment, len(session.amendments), *show.names.values(), *drawn))
    chart = f"/live/{session.info.id}/chart?lang={voice.language}&v={version}"
    if scored or show.past or (result and result.finished):
        title = score_subject(scored.contest) if scored else BALANCES
        return Board(table, prospects(show), title, chart)
    title = score_subject(result.contest) if result else BALANCES
    return Board(table, prospects(show), title, None)
