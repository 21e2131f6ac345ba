"""The geometry of the charts: a Plotly figure for lines, and lengths and curves for the rest."""

import cmath
import html
from typing import Any, NamedTuple

from rich.cells import cell_len

from ..base.charts import BarColumn, BarRow, Bars, Lines, Mark
from ..base.voice import Voice, isolated
from ..base.words import PlayerId, Value, Who, numeral, signed
from ..charts.ties import CastWeb, Tie
from ..log.timing import duration
from .medallions import Medallion, colours, medallions, shortened

_GROUND, _INK, _GRID, _ZERO = "#171a21", "#a5abb8", "#2b2f3a", "#565c6b"
_SYMBOLS = {"✕": "x", "▼": "triangle-down", "◆": "diamond", "★": "star"}
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")
#: With more points than this, the dots would run together and the marks must be small.
_FEW_POINTS = 16


# Lines


class LineEnd(NamedTuple):
    player: PlayerId
    at: int
    value: int


def line_ends(chart: Lines) -> list[LineEnd]:
    ends = {
        player: LineEnd(player, at, value)
        for at, point in enumerate(chart.points)
        for player, value in point.values.items()
    }
    return [ends[player] for player in chart.players if player in ends]


def marks_in(chart: Lines) -> list[Mark]:
    return list(dict.fromkeys(mark for point in chart.points for mark in point.marks.values()))


def line_figure(chart: Lines, voice: Voice) -> dict[str, Any]:
    """The page's script adds what depends on its size: margins, ticks and the names' places."""
    values = [value for point in chart.points for value in point.values.values()]
    low, high = min(values, default=0), max(values, default=0)
    low = 0 if chart.from_zero else low
    span, last = max(high - low, 2), max(len(chart.points) - 1, 1)
    edges = [low - span / 14, low + span * 15 / 14]
    ticks = [(at, point.tick) for at, point in enumerate(chart.points) if point.tick]
    labels, hues = [voice(point.label) for point in chart.points], colours(voice.names)
    return {
        "data": [_line(chart, end, labels, hues, voice) for end in line_ends(chart)],
        "layout": {
            "paper_bgcolor": "rgba(0,0,0,0)",
            "plot_bgcolor": "rgba(0,0,0,0)",
            "font": {"color": _INK, "family": "system-ui, sans-serif"},
            "showlegend": False,
            "hovermode": "closest",
            "dragmode": False,
            "xaxis": {
                "range": [-last / 50, last * 51 / 50],
                "showgrid": False,
                "zeroline": False,
                "ticklabeloverflow": "allow",
            },
            "yaxis": {
                "range": edges[::-1] if chart.of_ranks else edges,
                "gridcolor": _GRID,
                "zerolinecolor": _ZERO,
                "tickformat": ",d",
                **({"dtick": 1} if span < 7 else {}),
            },
            "meta": {"ticks": [[at, voice(full), voice(short)] for at, (full, short) in ticks]},
        },
    }


def _line(
    chart: Lines, end: LineEnd, labels: list[str], hues: dict[PlayerId, str], voice: Voice
) -> dict[str, Any]:
    """Past the thirteenth player the colours repeat, so the lines are dashed."""
    player = end.player
    hue, is_few = hues[player], len(chart.points) <= _FEW_POINTS
    repeat = [other for other in hues if hues[other] == hue].index(player)
    marks = [point.marks.get(player) for point in chart.points]
    dots = [8 if at == end.at else 5 * is_few for at in range(len(marks))]
    return {
        "type": "scatter",
        "mode": "lines+markers",
        "name": _text(voice(Who(player))),
        "meta": {"player": player, "end": end.at},
        "y": chart.line(player),
        "text": [
            _text(f"{label} · {voice(mark.word)}" if mark else label)
            for label, mark in zip(labels, marks, strict=True)
        ],
        "opacity": 1 if chart.focus in (None, player) else 0.25,
        "line": {"color": hue, "width": 2, "dash": _DASHES[repeat % len(_DASHES)]},
        "marker": {
            "symbol": [_SYMBOLS[mark.sign] if mark else "circle" for mark in marks],
            "size": [
                (13 if is_few else 7) if mark else dot
                for mark, dot in zip(marks, dots, strict=True)
            ],
            "line": {"width": 1 if is_few else 0, "color": _GROUND},
            "opacity": 1,
        },
        "cliponaxis": False,
        "hovertemplate": "%{fullData.name} %{y}<br>%{text}<extra></extra>",
    }


def _text(text: str) -> str:
    """Plotly reads text as HTML without &quot;, and typesets between dollar signs with MathJax."""
    return html.escape(isolated(text), quote=False).replace("$", "&#36;")


# Bars


class Bar(NamedTuple):
    text: Value
    #: As parts of the cell's room for bars.
    start: float
    length: float
    tone: str
    #: Whose it is, if anybody's.
    player: PlayerId | None


class BarTable(NamedTuple):
    rows: list[tuple[BarRow, list[Bar]]]
    #: The index of the row before which some are left out.
    gap: int | None
    #: The labels' share of the width in per cent, and the room for a figure in em.
    labels: float
    digits: float


def bar_table(chart: Bars, voice: Voice, most: int | None = None) -> BarTable:
    """Of too many rows, it keeps the latest, or both ends of a spread, or else the first."""
    rows, gap = _bar_rows(chart), None
    if most and rows[most:]:
        if chart.by_time:
            rows = rows[-most:]
        elif chart.columns[-1].of == "change":
            rows, gap = [*rows[: most // 2], *rows[-(most // 2) :]], most // 2
        else:
            rows = rows[:most]
    label = max(cell_len(voice(row.label) + voice(row.note)) for row, _ in rows)
    figure = max(cell_len(voice(bar.text)) for _, bars in rows for bar in bars)
    share = min(18 + 2 * label, 22 + 30 / len(chart.columns))
    return BarTable(rows, gap, round(share), round(0.66 * figure + 0.5, 1))


def _bar_rows(chart: Bars) -> list[tuple[BarRow, list[Bar]]]:
    columns = list(zip(*(row.values for row in chart.rows), strict=True))
    lows = [min(0, *column) for column in columns]
    scale = max(max(0, *column) - low for column, low in zip(columns, lows, strict=True)) or 1

    def bar(row: BarRow, column: BarColumn, value: float, low: float) -> Bar:
        text: Value = numeral(value or 0)
        tone: str = column.of
        if column.of == "change":
            text, tone = signed(value), "good" if (value < 0) == chart.low_wins else "bad"
        elif column.of == "seconds":
            text = duration(int(value))
        owners = (it.player for it in (column.header, row.label) if isinstance(it, Who))
        start, length = round((min(value, 0) - low) / scale, 3), round(abs(value) / scale, 3)
        return Bar(text, start, length, tone if value else "nothing", next(owners, None))

    return [
        (row, [bar(row, *cell) for cell in zip(chart.columns, row.values, lows, strict=True)])
        for row in chart.rows
    ]


# The cast


class Seat(NamedTuple):
    player: PlayerId
    at: complex
    medallion: Medallion
    name: str
    #: How far below the medallion's centre the name stands.
    drop: float


class Arrow(NamedTuple):
    tie: Tie
    #: SVG paths.
    shaft: str
    head: str
    label: complex


class Web(NamedTuple):
    """Points are complex numbers about the centre, with y downwards as in SVG."""

    radius: float
    seats: list[Seat]
    arrows: list[Arrow]


#: How far each kind of arrow bows out. Arrows in opposite directions bow apart.
_BOWS = {"token": 12, "picked": 34, "garnet": 56, "black": 78}
#: A label this far from the others and from the medallions is clear of them.
_CLEAR = 38


def web(chart: CastWeb, voice: Voice) -> Web:
    count, known = len(chart.players), medallions(voice.names)
    radius, room = min(21, 220 / count), 14 if count < 9 else 10
    seats = {}
    for number, player in enumerate(chart.players):
        way = cmath.rect(1, cmath.tau * (number / count - 1 / 4))
        name = shortened(voice(Who(player)), room)
        drop = -radius - 7 if way.imag < 0.1 else radius + 17
        at = complex(172 * way.real, 152 * way.imag)
        seats[player] = Seat(player, at, known[player], name, drop)

    taken = [seat.at for seat in seats.values()]

    def arrow(tie: Tie) -> Arrow:
        source, target = seats[tie.source].at, seats[tie.target].at
        reach = min(1, abs(target - source) / 200)
        # Drawn towards the middle, it passes inside the medallions between its two.
        bend = (source + target) / 4 + _unit(target - source) * 1j * _BOWS[tie.kind] * reach
        start, back = source + _unit(bend - source) * (radius + 2), _unit(bend - target)
        tip = target + back * (radius + 3)
        neck = tip + back * 10
        head = f"M{_xy(tip)}L{_xy(neck + back * 5j)}L{_xy(neck - back * 5j)}Z"
        along = (0.5, 0.6, 0.4, 0.7, 0.3, 0.8, 0.2)
        places = ((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * neck for t in along)
        label = max(places, key=lambda at: min(_CLEAR, *(abs(at - other) for other in taken)))
        taken.append(label)
        return Arrow(tie, f"M{_xy(start)}Q{_xy(bend)} {_xy(neck)}", head, label)

    return Web(radius, list(seats.values()), list(map(arrow, chart.ties)))


def _unit(way: complex) -> complex:
    return way / abs(way)


def _xy(point: complex) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"
