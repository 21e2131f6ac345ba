"""A forecast's charts. Each set of house rules has its own colour, and its own pattern."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from engine.base.voice import Voice
from engine.base.words import Phrase, Value, say
from engine.practice import report
from engine.practice.forecast import Chance, Forecast
from engine.practice.trials import Played

from ..review.widgets import figures, write

_LOOKS = [{"color": "#d92649"}, {"color": "#7fb4ff", "pattern": {"shape": "/"}}]
_MOST_BARS = 30
_INK = "#eef0f4"
_WINS = say("Chance of coming first")


def render(forecasts: Mapping[str, Forecast], voice: Voice) -> None:
    """By the name of their rules."""
    _spread(report.PAID, forecasts, lambda match: match.paid, voice)
    _spread(report.ROUNDS, forecasts, lambda match: match.rounds, voice)
    _chances(say("Seat"), {name: it.seats for name, it in forecasts.items()}, voice)
    _chances(say("Team's size"), {name: it.team_sizes for name, it in forecasts.items()}, voice)


def _spread(
    what: Phrase, forecasts: Mapping[str, Forecast], of: Callable[[Played], int], voice: Voice
) -> None:
    values = {name: pd.Series(map(of, it.played), dtype=int) for name, it in forecasts.items()}
    low, high = pd.concat(values).agg(["min", "max"])
    if not (span := high - low):
        return
    bins = {"size": -(-span // _MOST_BARS), "start": low - 0.5}
    traces = [
        {"type": "histogram", "name": name, "x": it, "histnorm": "probability", "xbins": bins}
        for name, it in values.items()
    ]
    write(voice, what, tag="h3")
    _plot(traces, what, say("Share of the matches"), voice, span < 12)


def _chances(what: Phrase, sets: Mapping[str, Sequence[Chance]], voice: Voice) -> None:
    frames = {
        name: pd.DataFrame([it.wins for it in some], [it.of for it in some])
        for name, some in sets.items()
        if some
    }
    if not frames:
        return
    traces = [
        {
            "type": "bar",
            "name": name,
            "x": it.index,
            "y": it["share"],
            "error_y": {
                "array": it["high"] - it["share"],
                "arrayminus": it["share"] - it["low"],
                "color": _INK,
            },
        }
        for name, it in frames.items()
    ]
    write(voice, say("{place} · {game}", place=_WINS, game=what), tag="h3")
    _plot(traces, what, _WINS, voice, True)
    with st.expander(voice.text("Table")):
        told = {n: [voice(report.in_per_cent(it.wins)) for it in some] for n, some in sets.items()}
        figures(voice, pd.DataFrame({voice(what): next(iter(frames.values())).index, **told}))


def _plot(traces: list[dict[str, Any]], x: Value, y: Value, voice: Voice, each: bool) -> None:
    layout = {
        "margin": {"l": 0, "r": 0, "t": 10, "b": 0},
        "showlegend": len(traces) > 1,
        "bargap": 0.15,
        "dragmode": False,
        "xaxis": {"title": {"text": voice(x)}, **({"dtick": 1} if each else {})},
        "yaxis": {"title": {"text": voice(y)}, "tickformat": ".0%", "hoverformat": ".1%"},
    }
    data = [trace | {"marker": look} for trace, look in zip(traces, _LOOKS, strict=False)]
    st.plotly_chart({"data": data, "layout": layout}, height=240, config={"displayModeBar": False})
