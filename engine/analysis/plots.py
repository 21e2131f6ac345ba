"""Plotly figures from tables. Every label is escaped here, since Plotly reads text as HTML."""

import html
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, cycle
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go
from rich.cells import cell_len

from ..base.voice import isolated

_INK, _GRID = "#c9cdd6", "#2b2f3a"
#: For series that have one colour: the first is plain, and the others are told apart by these.
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
_PATTERNS = ("", "/", ".", "x")
#: How many end labels fit above one another.
_LABEL_ROWS = 17
_LEADER_PIXELS, _LETTER_PIXELS = 22, 7


class Chart(NamedTuple):
    title: str
    table: pd.DataFrame
    figure: go.Figure


def line_chart(
    title: str, table: pd.DataFrame, colours: Mapping[str, str], axis: str, inverted: bool = False
) -> Chart:
    """A line for each column, named at its end. One that stops early is named below the chart."""
    names, last = shortened(map(str, table.columns), 14), len(table) - 1
    lines, ends, dashes = [], {}, defaultdict[str, Iterator[str]](lambda: cycle(_DASHES))
    for column, cells in table.items():
        name, values = str(column), [None if pd.isna(cell) else int(cell) for cell in cells]
        if not (known := [at for at, value in enumerate(values) if value is not None]):
            continue
        colour, stops = colours[name], known[-1] < last
        lines.append(
            go.Scatter(
                x=list(range(len(values))),
                y=values,
                name=_text(names[name]),
                text=list(map(_text, table.index)),
                mode="lines+markers",
                line={"color": colour, "width": 2, "dash": next(dashes[colour])},
                marker=_markers(len(values), known[-1] if stops else None),
                showlegend=stops,
                hovertemplate="%{text}: %{y}<extra>%{fullData.name}</extra>",
            )
        )
        if (value := values[last]) is not None:
            ends[name] = value
    legend = {**_legend("bottom"), "title": {"text": "✖", "side": "left"}}
    figure = _figure(axis, lines, showlegend=len(ends) < len(lines), legend=legend)
    _label_points(figure, list(table.index))
    if lines:
        texts = {n: isolated(names[n]) + ("" if inverted else f" {end}") for n, end in ends.items()}
        _label_ends(figure, table, [(ends[n], texts[n], colours[n]) for n in ends], inverted)
    return Chart(title, table, figure)


def bar_chart(
    title: str, table: pd.DataFrame, colours: Mapping[str, str], axis: str, stacked: bool = True
) -> Chart:
    """A bar for each row, with a part for each column."""
    bars, patterns = [], defaultdict[str, Iterator[str]](lambda: cycle(_PATTERNS))
    for name, column in table.items():
        colour = colours[str(name)]
        pattern = {"shape": next(patterns[colour]), "fillmode": "overlay"}
        bars.append(
            go.Bar(
                x=list(range(len(table))),
                y=column.tolist(),
                name=_text(name),
                hovertext=list(map(_text, table.index)),
                marker={"color": colour, "pattern": {**pattern, "solidity": 0.25}},
                hovertemplate="%{hovertext}: %{y}<extra>%{fullData.name}</extra>",
            )
        )
    mode = "relative" if stacked else "group"
    figure = _figure(axis, bars, barmode=mode, showlegend=True, legend=_legend("top"))
    labels = shortened(map(str, table.index), 20)
    ticks = range(0, len(table), len(table) // 21 + 1)
    texts = [_tick(labels[str(table.index[at])]) for at in ticks]
    figure.update_xaxes(tickvals=list(ticks), ticktext=texts, ticklabeloverflow="allow")
    if table.size and table.abs().max().max() < 5:
        figure.update_yaxes(dtick=1)
    return Chart(title, table, figure)


def _figure(axis: str, traces: list[Any], **layout: Any) -> go.Figure:
    axes = {"gridcolor": _GRID, "zerolinecolor": "#565c6b", "automargin": True, "fixedrange": True}
    return go.Figure(
        traces,
        layout={
            "template": "none",
            "height": 380,
            "margin": {"l": 10, "r": 10, "t": 10, "b": 10},
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"color": _INK, "family": "system-ui, sans-serif", "size": 12},
            "xaxis": {**axes, "showgrid": False, "zeroline": False},
            "yaxis": {**axes, "title": {"text": _text(axis), "standoff": 6}},
            **layout,
        },
    )


def _legend(edge: str) -> dict[str, Any]:
    place = {"y": int(edge == "top"), "yanchor": edge, "yref": "container", "x": 0}
    return {"orientation": "h", "traceorder": "normal", **place}


def _markers(count: int, stop: int | None) -> dict[str, Any]:
    """A cross where a line stops early."""
    dot = 5 if count < 15 else 0
    return {
        "symbol": ["x" if at == stop else "circle" for at in range(count)],
        "size": [10 if at == stop else dot for at in range(count)],
        "line": {"width": 0},
        "opacity": 1,
    }


def _label_points(figure: go.Figure, labels: list[str]) -> None:
    """Plotly thins the ticks to fit, but with few points it would put ticks between them."""
    figure.update_xaxes(
        labelalias={str(at): _tick(label) for at, label in enumerate(labels)},
        tickformat="d",
        dtick=1 if len(labels) < 5 else 2 if len(labels) < 7 else None,
        range=[-0.02 * len(labels), max(len(labels) - 1, 1) + 0.02 * len(labels)],
    )


def _label_ends(
    figure: go.Figure, table: pd.DataFrame, ends: list[tuple[int, str, str]], inverted: bool
) -> None:
    """An arrow ties each label to its line, since crowded labels are pushed apart."""
    low, high = int(table.min().min()), int(table.max().max())
    span = max(high - low, 2)
    edges = low - span / 20, low + span * 21 / 20
    ends = sorted(ends, key=lambda end: end[0])
    gap = span / max(_LABEL_ROWS, len(ends) - 1)
    heights = spread([value for value, _, _ in ends], gap, low, low + span)
    style = {"ayref": "y", "ax": _LEADER_PIXELS, "xanchor": "left", "arrowwidth": 1, "arrowhead": 0}
    labels = [
        {"x": len(table) - 1, "y": value, "ay": height, "text": _text(text), **style}
        | {"font": {"color": colour}, "arrowcolor": colour}
        for (value, text, colour), height in zip(ends, heights, strict=True)
    ]
    widest = max((cell_len(text) for _, text, _ in ends), default=0)
    figure.update_layout(
        annotations=labels,
        margin={"r": _LEADER_PIXELS + 10 + _LETTER_PIXELS * widest},
        yaxis={"range": edges[::-1] if inverted else edges, "dtick": 1 if span < 9 else None},
    )


def _tick(label: str) -> str:
    return _text(label).replace(", ", "<br>")


def _text(value: object) -> str:
    # Plotly knows no &quot;, and typesets text between dollar signs where MathJax is loaded.
    return html.escape(isolated(str(value)), quote=False).replace("$", "&#36;")


def shortened(names: Iterable[str], longest: int) -> dict[str, str]:
    """Cut each name's end. If that makes two alike, cut their middles, or leave them whole."""
    labels = {name: _cut(name, longest - 1, 0) for name in names}
    for head, tail in ((longest // 2, longest // 2 - 1), (None, 0)):
        uses = Counter(labels.values())
        labels |= {
            name: _cut(name, head, tail) for name, label in labels.items() if uses[label] > 1
        }
    return labels


def _cut(name: str, head: int | None, tail: int) -> str:
    if head is None or len(name) <= head + tail + 1:
        return name
    return f"{name[:head]}…{name[len(name) - tail :]}"


def spread(values: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Heights near these rising values, at least `gap` apart and within the bounds."""

    def raised(heights: Sequence[float], floor: float = low) -> list[float]:
        rising = accumulate(heights, lambda below, own: max(own, below + gap), initial=floor - gap)
        return list(rising)[1:]

    def lowered(heights: Sequence[float]) -> list[float]:
        return [-height for height in raised([-it for it in heights[::-1]], -high)][::-1]

    # Midway between pushing crowded labels up and pushing them down centres them on their lines.
    both = zip(lowered(raised(values)), raised(lowered(values)), strict=True)
    return [(up + down) / 2 for up, down in both]
