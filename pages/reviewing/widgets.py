"""What the review's views share. Users' text only ever goes where Streamlit shows it literally."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar
from urllib.parse import urlencode

import pandas as pd
import streamlit as st
from markupsafe import Markup
from rich.cells import cell_len

from engine.analysis.plots import Chart
from engine.voice import LANGUAGES, Voice, choose_language
from engine.words import Refusal, Value

from ..live.templating import View, render
from ..live.venue import STATIC

_T = TypeVar("_T")
_ROW_HEIGHT, _LETTER, _WIDEST = 33, 8, 460  # In pixels.
_ROWS_WITHOUT_SCROLLING = 15


class Masthead(View, frozen=True):
    template = "review.html"

    #: The other languages by name, each with this page's address in it.
    languages: dict[str, str]


def open_page(path: str) -> Voice:
    """Draw the header, and return the voice that this page speaks in."""
    voice = Voice(choose_language(st.query_params.get("lang"), st.context.locale))
    here = st.query_params.to_dict()
    others = {
        name: f"{path}?{urlencode(here | {'lang': code})}"
        for code, name in LANGUAGES.items()
        if code != voice.language
    }
    st.html(STATIC / "review.css")
    st.html(render(Masthead(others), voice))
    return voice


def write(voice: Voice, *values: Value, tag: str = "p", style: str = "") -> None:
    text = " ".join(voice(value) for value in values)
    st.html(Markup('<{0} class="said {1}">{2}</{0}>').format(tag, style, text))


def hint(voice: Voice, value: Value) -> None:
    write(voice, value, style="quiet")


def bullets(voice: Voice, values: Iterable[Value], style: str = "") -> None:
    items = Markup().join(Markup("<li>{}</li>").format(voice(value)) for value in values)
    if items:
        st.html(Markup('<ul class="said {}">{}</ul>').format(style, items))


@contextmanager
def refusals(voice: Voice) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        bullets(voice, refusal.phrases, style="refusal")


def tabs(voice: Voice, views: Mapping[str, str], key: str) -> str:
    """One view at a time, kept in the address so that a reload stays on it."""
    asked = st.query_params.get(key, "")
    chosen = st.segmented_control(
        voice.text("View"),
        list(views),
        default=asked if asked in views else next(iter(views)),
        format_func=views.__getitem__,
        required=True,
        label_visibility="collapsed",
        key=key,
    )
    st.query_params[key] = chosen
    return str(chosen)


def choose(
    label: str, options: Sequence[tuple[_T, str]], key: str, index: int = 0, labelled: bool = True
) -> _T:
    """A select box of values with their labels, which need not differ."""
    at = st.selectbox(
        label,
        range(len(options)),
        index,
        lambda at: options[at][1],
        key=key,
        label_visibility="visible" if labelled else "collapsed",
    )
    return options[at][0]


def grid(voice: Voice, table: pd.DataFrame, index: bool = False) -> None:
    if table.empty:
        hint(voice, voice.text("None."))
        return
    # Left to itself, a column is as wide as most of its cells, and cuts a long name short.
    widths = {
        str(name): st.column_config.Column(width=min(_WIDEST, 24 + _LETTER * longest))
        for name, column in table.items()
        if (longest := max(cell_len(str(cell)) for cell in column)) > cell_len(str(name))
    }
    st.dataframe(
        table,
        height=(min(len(table), _ROWS_WITHOUT_SCROLLING) + 1) * _ROW_HEIGHT + 5,
        row_height=_ROW_HEIGHT,
        hide_index=not index,
        column_config=widths,
        placeholder="",
    )


def chart(voice: Voice, drawn: Chart, key: str) -> None:
    write(voice, drawn.title, tag="h3")
    st.plotly_chart(drawn.figure, theme=None, config={"displayModeBar": False}, key=key)
    with st.expander(voice.text("Table")):
        grid(voice, drawn.table, index=True)


def charts(voice: Voice, drawn: Sequence[Chart]) -> None:
    for first in range(0, len(drawn), 2):
        for at, column in enumerate(st.columns(2, gap="medium"), first):
            if at < len(drawn):
                with column:
                    chart(voice, drawn[at], f"chart-{at}")
