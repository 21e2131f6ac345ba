"""Plotly figures from tables. Every label is escaped here, since Plotly reads text as HTML."""

import html
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go
from rich.cells import cell_len

from .colours import PALETTE

_INK, _GRID, _GROUND = "#c9cdd6", "#2b2f3a", "#14171d"
_LONGEST_LABEL = 14
#: How many end labels fit above one another.
_LABEL_ROWS = 17


class Chart(NamedTuple):
    title: str
    table: pd.DataFrame
    figure: go.Figure


def line_chart(
    title: str, table: pd.DataFrame, colours: Mapping[str, str], axis: str, inverted: bool = False
) -> Chart:
    """A line for each column, labelled at its end."""
    figure = _figure(axis, showlegend=False)
    ends = []
    for name, column in table.items():
        values = [None if pd.isna(value) else int(value) for value in column]
        colour = colours[str(name)]
        figure.add_scatter(
            x=list(range(len(values))),
            y=values,
            name=_text(name),
            text=_texts(table.index),
            mode="lines+markers" if len(values) < 15 else "lines",
            line={"color": colour, "width": 2},
            marker={"size": 5},
            hovertemplate="%{text}: %{y}<extra>%{fullData.name}</extra>",
        )
        if known := [(at, value) for at, value in enumerate(values) if value is not None]:
            ends.append((*known[-1], _short(str(name)), colour))
    _label_steps(figure, list(table.index))
    _label_ends(figure, table, ends, inverted)
    return Chart(title, table, figure)


def bar_chart(
    title: str,
    table: pd.DataFrame,
    axis: str,
    colours: Mapping[str, str] | None = None,
    stacked: bool = True,
) -> Chart:
    """A bar for each row, with a part for each column."""
    figure = _figure(axis, barmode="relative" if stacked else "group")
    patterns = ("", "/", ".", "x")
    for at, (name, column) in enumerate(table.items()):
        figure.add_bar(
            x=list(range(len(table))),
            y=column.tolist(),
            name=_text(name),
            hovertext=_texts(table.index),
            marker={
                "color": (colours or {}).get(str(name), PALETTE[at % len(PALETTE)]),
                "pattern": {
                    "shape": patterns[at % len(patterns)],
                    "solidity": 0.15,
                    "fillmode": "overlay",
                },
            },
            hovertemplate="%{hovertext}: %{y}<extra>%{fullData.name}</extra>",
        )
    figure.update_layout(
        showlegend=True, legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"}
    )
    _label_steps(figure, [_short(str(label), 24) for label in table.index], most=14)
    return Chart(title, table, figure)


def _figure(axis: str, **layout: Any) -> go.Figure:
    axes = {"gridcolor": _GRID, "zerolinecolor": "#565c6b", "automargin": True, "fixedrange": True}
    return go.Figure(
        layout={
            "template": "none",
            "height": 360,
            "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"color": _INK, "family": "system-ui, sans-serif", "size": 12},
            "xaxis": {**axes, "showgrid": False, "zeroline": False},
            "yaxis": {**axes, "title": {"text": _text(axis), "standoff": 6}},
            **layout,
        }
    )


def _label_steps(figure: go.Figure, labels: list[str], most: int = 12) -> None:
    ticks = list(range(0, len(labels), len(labels) // (most + 1) + 1))
    texts = [_text(labels[at]).replace(", ", "<br>") for at in ticks]
    figure.update_xaxes(tickvals=ticks, ticktext=texts)


def _label_ends(
    figure: go.Figure, table: pd.DataFrame, ends: list[tuple[int, int, str, str]], inverted: bool
) -> None:
    """Names at the ends of the lines, pushed apart where they would overlap."""
    if not ends:
        return
    low, high = int(table.min().min()), int(table.max().max())
    gap = max(high - low, 2) / _LABEL_ROWS
    taken: dict[int, float] = {}
    labels = []
    for at, value, name, colour in sorted(ends):
        taken[at] = height = max(value, taken.get(at, value - gap) + gap)
        # A line that ends early has others running through its label.
        ground = _GROUND if at < len(table) - 1 else None
        place = {"x": at, "y": height, "bgcolor": ground, "borderpad": 0}
        labels.append({**place, "text": _text(name), "font": {"color": colour}})
    style = {"showarrow": False, "xanchor": "left", "xshift": 5}
    span = [low - gap, max(high, *taken.values()) + gap]
    figure.update_layout(
        annotations=[label | style for label in labels],
        margin={"r": 16 + 7 * max(cell_len(name) for *_, name, _ in ends)},
        xaxis={"range": [-0.1, max(len(table) - 1, 1) + 0.1]},
        yaxis={"range": span[::-1] if inverted else span, "dtick": 1 if high - low < 9 else None},
    )


def _short(name: str, longest: int = _LONGEST_LABEL) -> str:
    return name if len(name) <= longest else f"{name[: longest - 1]}…"


def _text(value: object) -> str:
    # Plotly knows no &quot;, and typesets text between dollar signs where MathJax is loaded.
    return html.escape(str(value), quote=False).replace("$", "&#36;")


def _texts(values: Iterable[object]) -> list[str]:
    return [_text(value) for value in values]
