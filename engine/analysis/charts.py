"""The charts of a contest and of a season."""

from collections.abc import Iterable, Sequence
from typing import cast

import pandas as pd
import plotly.graph_objects as go
from msgspec.structs import replace

from ..base.voice import Voice
from ..base.words import Value, Who
from ..games import game_of
from ..games.contest.steps import Breakdown
from ..log.contest_refs import ContestRef
from ..log.series import Series, purse_series, score_series
from ..log.session import Session
from ..log.timeline import Point, current_timeline, timeline
from . import accounts, plots, tables
from .colours import GAIN, LOSS, NEUTRAL, colours
from .plots import Chart


def series_chart(series: Series, voice: Voice) -> Chart:
    table = tables.over_time(voice, series.points, series.players)
    return plots.line_chart(voice(series.title), table, _colours(voice), voice(series.axis))


def score_chart(points: Sequence[Point], voice: Voice) -> Chart:
    return series_chart(score_series(points), voice)


def current_chart(session: Session, voice: Voice) -> Chart | None:
    """The scores of the contest on the table, once it has any."""
    result = session.show.result
    return score_chart(current_timeline(session), voice) if result and result.has_scores else None


def opening_charts(session: Session, voice: Voice) -> list[Chart]:
    """What an overview opens with. A session of nothing but duels has no garnets to speak of."""
    show = session.show
    if show.is_only_duels:
        points = timeline(session, ContestRef(len(show.duels) - 1, is_duel=True))
        if points[-1].result.has_scores:
            return [score_chart(points, voice)]
    scores = current_chart(session, voice)
    return [*([scores] if scores else []), garnet_chart(session, voice)]


def desk_chart(session: Session, voice: Voice) -> go.Figure:
    """The scores behind the standings, or without any the garnets; small, to fill its box."""
    figure = (current_chart(session, voice) or garnet_chart(session, voice)).figure
    figure.update_yaxes(title_text="")
    margin = {"t": 2, "b": 2, "l": 0}
    return figure.update_layout(height=None, font_size=11, margin=margin, showlegend=False)


def contest_charts(points: Sequence[Point], voice: Voice) -> list[Chart]:
    result = points[-1].result
    if not result.has_scores:
        return []
    contest, rank = result.contest, voice.text("Rank")
    game = game_of(contest)
    own = [breakdown_chart(figures(contest), voice) for figures in game.charts if contest.steps]
    if game.is_duel:
        return [score_chart(points, voice), *own]
    places, sources = tables.places(points, voice), tables.sources(contest, voice)
    by_source = voice.text("{score}: each player's changes by source", score=contest.score_name)
    return [
        score_chart(points, voice),
        plots.line_chart(voice.text("Rank over time"), places, _colours(voice), rank, True),
        gains_chart(by_source, sources, voice(contest.score_name), voice, contest.low_wins),
        *own,
    ]


def gains_chart(
    title: str, table: pd.DataFrame, axis: str, voice: Voice, low_wins: bool = False
) -> Chart:
    """Gains are green and losses red, so a column that has both is drawn as two."""
    parts, hues = {}, {}
    for name, column in table.sort_index(axis=1).items():
        good = column < 0 if low_wins else column > 0
        sides = {
            voice.text("{source}: gained", source=str(name)): (column.where(good, 0), GAIN),
            voice.text("{source}: lost", source=str(name)): (column.mask(good, 0), LOSS),
        }
        drawn = {label: side for label, side in sides.items() if side[0].any()}
        for label, (part, colour) in drawn.items():
            series = label if len(drawn) > 1 else str(name)
            parts[series], hues[series] = part, colour
    chart = plots.bar_chart(title, pd.DataFrame(parts, index=table.index), hues, axis)
    return chart._replace(table=table)


def breakdown_chart(figures: Breakdown, voice: Voice) -> Chart:
    label, *headers = figures.headers
    table = tables.table(voice, headers, [row[1:] for row in figures.rows])
    table.index = pd.Index([voice(cast(Value, row[0])) for row in figures.rows], name=voice(label))
    drawn, own = table.iloc[:, : figures.drawn], colours(voice.names)
    hues = {voice(h): own[h.player] if isinstance(h, Who) else NEUTRAL for h in headers}
    chart = plots.bar_chart(voice(figures.title), drawn, hues, voice(figures.axis), figures.stacked)
    return chart._replace(table=table)


def garnet_chart(session: Session, voice: Voice) -> Chart:
    return series_chart(purse_series(session, "garnet"), voice)


def black_garnet_chart(session: Session, voice: Voice) -> Chart | None:
    series = purse_series(session, "black")
    holders = tuple(p for p in series.players if any(held.get(p) for _, held in series.points))
    return series_chart(replace(series, players=holders), voice) if holders else None


def payment_chart(booked: Iterable[accounts.Booking], voice: Voice) -> Chart | None:
    paid = accounts.payments(booked, voice)
    title = voice.text("Who paid whom: a bar for each giver, split by taker")
    axis = voice.text("Garnets")
    return None if paid.empty else plots.bar_chart(title, paid, _colours(voice), axis)


def _colours(voice: Voice) -> dict[str, str]:
    return {voice.names[player]: colour for player, colour in colours(voice.names).items()}
