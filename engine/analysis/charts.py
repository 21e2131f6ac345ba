"""The charts of a match and of a season."""

from functools import singledispatch

import plotly.graph_objects as go

from ..games.base import Match
from ..games.kjg.cards import CARDS
from ..games.kjg.match import KjgMatch
from ..games.miner.match import MinerMatch
from ..log.session import Session
from ..voice import Voice
from ..words import Who, say
from . import plots, tables
from .colours import colours
from .luck import luck
from .plots import Chart


def score_chart(match: Match, voice: Voice) -> Chart:
    if match.low_wins:
        title = voice.text("{score} over time: lower is better", score=match.score_name)
        axis = voice.text("{score} (lower is better)", score=match.score_name)
    else:
        title = voice.text("{score} over time", score=match.score_name)
        axis = voice(match.score_name)
    return plots.lines(title, tables.scores(match, voice), _colours(voice), axis)


def desk_chart(session: Session, voice: Voice) -> go.Figure:
    """The open match's scores, or between episodes the garnets; small, to fill its box."""
    if episode := session.show.episode:
        figure = score_chart(episode.match, voice).figure
    else:
        figure = _garnet_chart(session, voice, private=True).figure
    figure.update_xaxes(showticklabels=False)
    figure.update_yaxes(title_text="")
    return figure.update_layout(height=None, font_size=11, margin={"t": 2, "b": 2, "l": 0})


def match_charts(match: Match, voice: Voice) -> list[Chart]:
    if not match.steps:
        return []
    places, sources = tables.places(match, voice), tables.sources(match, voice)
    by_source = voice.text("{score}: each player's changes by source", score=match.score_name)
    return [
        score_chart(match, voice),
        plots.lines(
            voice.text("Rank over time"), places, _colours(voice), voice.text("Rank"), True
        ),
        plots.bars(by_source, sources, voice(match.score_name)),
        *_own_charts(match, voice),
    ]


@singledispatch
def _own_charts(match: Match, voice: Voice) -> list[Chart]:
    """What only one game has. A game needs none."""
    return []


@_own_charts.register
def _miner_charts(match: MinerMatch, voice: Voice) -> list[Chart]:
    bids = tables.table(
        voice,
        [say("Dig"), say("Haul"), say("Sum of bids")],
        [(step.label, step.dig.haul, sum(step.bids.values())) for step in match.steps],
    ).set_index(voice.text("Dig"))
    title = voice.text("Bids against hauls, dig by dig")
    return [plots.bars(title, bids, voice(match.score_name), stacked=False)]


@_own_charts.register
def _kjg_charts(match: KjgMatch, voice: Voice) -> list[Chart]:
    played = [
        (voice(Who(player)), voice(name), step.table.cards[player] == card)
        for step in match.steps
        for player in step.changes
        for card, name in CARDS.items()
    ]
    title = voice.text("Cards played by each player")
    return [plots.bars(title, tables.crossed(played), voice.text("Rounds"))]


def luck_chart(match: Match, voice: Voice) -> Chart | None:
    if not isinstance(match, MinerMatch) or not (digs := luck(match)):
        return None
    table = tables.table(
        voice,
        [say("Dig"), say("Haul"), say("Average for that many"), say("Pieces"), say("The STOP")],
        [
            (d.step.label, d.step.dig.haul, round(float(d.average), 1), d.pieces, d.verdict)
            for d in digs
        ],
    ).set_index(voice.text("Dig"))
    title = voice.text("Each haul against the average for that many pieces")
    chart = plots.bars(title, table.iloc[:, :2], voice(match.score_name), stacked=False)
    return chart._replace(table=table)


def season_charts(session: Session, voice: Voice, private: bool = True) -> list[Chart]:
    hues, garnets = _colours(voice), voice.text("Garnets")
    charts = [_garnet_chart(session, voice, private)]
    black = tables.balances(session, voice, "black", private)
    if black.any(axis=None):
        title = voice.text("Black garnets over the season")
        charts.append(plots.lines(title, black, hues, voice.text("Black garnets")))
    paid = tables.payments(tables.bookings(session, private), voice)
    if not paid.empty:
        title = voice.text("Who paid garnets to whom: a bar for each giver, split by taker")
        charts.append(plots.bars(title, paid, garnets, hues))
    return charts


def _garnet_chart(session: Session, voice: Voice, private: bool) -> Chart:
    held, title = tables.balances(session, voice, "garnet", private), say("Garnets over the season")
    return plots.lines(voice(title), held, _colours(voice), voice.text("Garnets"))


def _colours(voice: Voice) -> dict[str, str]:
    return {voice.names[player]: colour for player, colour in colours(voice.names).items()}
