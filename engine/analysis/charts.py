"""The charts of a contest and of a season."""

from collections.abc import Sequence

import plotly.graph_objects as go

from ..contest.protocol import Contest
from ..contest.steps import Breakdown
from ..games import game_of
from ..log.session import Session
from ..log.timeline import Point, current_timeline
from ..voice import Voice
from ..words import say
from . import plots, tables
from .colours import colours
from .plots import Chart


def score_chart(points: Sequence[Point], voice: Voice) -> Chart:
    contest = points[-1].result.contest
    if contest.low_wins:
        title = voice.text("{score} over time: lower is better", score=contest.score_name)
        axis = voice.text("{score} (lower is better)", score=contest.score_name)
    else:
        title = voice.text("{score} over time", score=contest.score_name)
        axis = voice(contest.score_name)
    return plots.line_chart(title, tables.scores(points, voice), _colours(voice), axis)


def desk_chart(session: Session, voice: Voice) -> go.Figure:
    """The scores behind the standings, or between contests the garnets; small, to fill its box."""
    if points := current_timeline(session):
        figure = score_chart(points, voice).figure
    else:
        figure = _garnet_chart(session, voice, private=True).figure
    figure.update_xaxes(showticklabels=False)
    figure.update_yaxes(title_text="")
    return figure.update_layout(height=None, font_size=11, margin={"t": 2, "b": 2, "l": 0})


def contest_charts(points: Sequence[Point], voice: Voice) -> list[Chart]:
    result = points[-1].result
    if not result.has_scores:
        return []
    contest, rank = result.contest, voice.text("Rank")
    places, sources = tables.places(points, voice), tables.sources(contest, voice)
    by_source = voice.text("{score}: each player's changes by source", score=contest.score_name)
    own = game_of(contest).charts if contest.steps else ()
    return [
        score_chart(points, voice),
        plots.line_chart(voice.text("Rank over time"), places, _colours(voice), rank, True),
        plots.bar_chart(by_source, sources, voice(contest.score_name)),
        *(breakdown_chart(figures(contest), voice) for figures in own),
    ]


def luck_of(contest: Contest) -> Breakdown | None:
    reckon = game_of(contest).luck
    return reckon(contest) if reckon else None


def breakdown_chart(figures: Breakdown, voice: Voice) -> Chart:
    table = tables.table(voice, figures.headers, figures.rows).set_index(voice(figures.headers[0]))
    drawn = table.iloc[:, : figures.drawn]
    chart = plots.bar_chart(
        voice(figures.title), drawn, voice(figures.axis), stacked=figures.stacked
    )
    return chart._replace(table=table)


def season_charts(session: Session, voice: Voice, private: bool = True) -> list[Chart]:
    hues, garnets = _colours(voice), voice.text("Garnets")
    charts = [_garnet_chart(session, voice, private)]
    black = tables.balances(session, voice, "black", private)
    if black.any(axis=None):
        title = voice.text("Black garnets over the season")
        charts.append(plots.line_chart(title, black, hues, voice.text("Black garnets")))
    paid = tables.payments(tables.bookings(session, private), voice)
    if not paid.empty:
        title = voice.text("Who paid garnets to whom: a bar for each giver, split by taker")
        charts.append(plots.bar_chart(title, paid, garnets, hues))
    return charts


def _garnet_chart(session: Session, voice: Voice, private: bool) -> Chart:
    held, title = tables.balances(session, voice, "garnet", private), say("Garnets over the season")
    return plots.line_chart(voice(title), held, _colours(voice), voice.text("Garnets"))


def _colours(voice: Voice) -> dict[str, str]:
    return {voice.names[player]: colour for player, colour in colours(voice.names).items()}
