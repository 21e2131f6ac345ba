"""What the review's views share. Users' text only ever goes where Streamlit shows it literally."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlencode

import pandas as pd
import streamlit as st
from markupsafe import Markup
from rich.cells import cell_len

from engine.base.charts import Bars, Chart, ReplayPlace
from engine.base.voice import LANGUAGES, Voice, choose_language
from engine.base.words import Refusal, Value, numeral
from engine.files import overview
from engine.files.charts import STATIC as CHARTS
from engine.files.charts import drawn

from ..live.hosting import STATIC
from ..live.templating import View, render
from . import address

_CHART = """
export default async ({ parentElement, data }) => {
  const box = parentElement.querySelector(".drawn") ?? document.createElement("div");
  if (box.html === data) return;
  parentElement.append(Object.assign(box, { className: "drawn", html: data, innerHTML: data }));
  const { watchCharts } = await import(new URL("/live/static/charts/charts.js", location.href));
  await watchCharts(box);
};
"""
_SCREENS = {"/season": "overview", "/games": "games"}
_DOUBLE_CLICK_SECONDS = 0.7
_ROW_HEIGHT, _LETTER, _WIDEST = 33, 8, 460  # In pixels.
_ROWS_WITHOUT_SCROLLING = 15


class Masthead(View, frozen=True):
    #: Which of the dealer's screens this is, or "" for none of them.
    here: str
    #: The other languages by name, each with this page's address in it.
    languages: dict[str, str]


def open_page(path: str) -> Voice:
    """Draw the header, and return the voice that this page speaks in."""
    address.keep_browser_in_step()
    here = address.here()
    voice = Voice(choose_language(here.get("lang"), st.context.locale))
    others = {
        name: f"{path}?{urlencode(here | {'lang': code})}"
        for code, name in LANGUAGES.items()
        if code != voice.language
    }
    for style in (STATIC / "review.css", overview.STYLE, CHARTS / "charts.css"):
        st.html(style)
    screen = _SCREENS.get(path, "" if "id" in here else "library")
    st.html(render(Masthead(screen, others), voice))
    return voice


def write(voice: Voice, *values: Value, tag: str = "p", style: str = "", lead: Value = "") -> None:
    text = Markup(" ").join(voice(value) for value in values)
    if lead:
        text = Markup("<b>{}</b> {}").format(voice(lead), text)
    st.html(Markup('<{0} class="said {1}">{2}</{0}>').format(tag, style, text))


def hint(voice: Voice, value: Value) -> None:
    write(voice, value, style="quiet")


def bullets(voice: Voice, values: Iterable[Value], style: str = "") -> None:
    items = Markup().join(Markup("<li>{}</li>").format(voice(value)) for value in values)
    if items:
        st.html(Markup('<ul class="said {}">{}</ul>').format(style, items))


def links(voice: Voice, label: str, targets: Iterable[tuple[Value, str]]) -> None:
    """Sentences, each with a link after it."""
    item = Markup('<li>{} <a href="{}">{}</a></li>')
    items = Markup().join(item.format(voice(text), to, label) for text, to in targets)
    if items:
        st.html(Markup('<ul class="said linked">{}</ul>').format(items))


def copyable(voice: Voice, title: str, text: str, key: str) -> None:
    heading = Markup(
        '<div class="copying"><h3 class="said">{}</h3>'
        '<button class="copy" value=".st-key-{} code" name="{}">{}</button>'
        '<span role="status"></span></div>'
    )
    with st.container(key=key):
        st.html(heading.format(title, key, voice.text("Copied."), voice.text("Copy")))
        st.code(text, language=None, wrap_lines=True)


@contextmanager
def refusals(voice: Voice) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        bullets(voice, refusal.phrases, style="refusal")


def pressed(label: str, row: str) -> bool:
    """A button that takes its row away. A double click must not fall on the next row's."""
    if not st.button(label, key=f"{label}-{row}"):
        return False
    last, now = st.session_state.get(f"pressed-{label}", -math.inf), time.monotonic()
    st.session_state[f"pressed-{label}"] = now
    return bool(now - last > _DOUBLE_CLICK_SECONDS)


def figures(voice: Voice, table: pd.DataFrame, **options: Any) -> None:
    """A short table, read whole at any width."""
    st.html(overview.figures(table, voice, **options))


def grid(voice: Voice, table: pd.DataFrame) -> None:
    """A long table, to scroll and sort."""
    if table.empty:
        hint(voice, voice.text("None."))
        return
    # Left to itself, a column is as wide as most of its cells, and cuts a long name short.
    widths = {
        str(name): st.column_config.Column(width=min(_WIDEST, 24 + _LETTER * longest))
        for name, column in table.items()
        if (longest := max(cell_len(str(cell)) for cell in column)) > cell_len(str(name))
    }
    has_minus = (table.select_dtypes("number") < 0).any(axis=None)
    st.dataframe(
        table.style.format(numeral) if has_minus else table,
        height=(min(len(table), _ROWS_WITHOUT_SCROLLING) + 1) * _ROW_HEIGHT + 5,
        row_height=_ROW_HEIGHT,
        hide_index=True,
        column_config=widths,
        placeholder="",
    )


def chart(voice: Voice, it: Chart, replay: Callable[[ReplayPlace], str] | None = None) -> None:
    """The recap's own script plots it. `st.plotly_chart` could not fit its names to a phone."""
    component = st.components.v2.component("chart", js=_CHART, isolate_styles=False)
    component(data=str(drawn(it, voice, replay)), key=f"chart-{it.subject.template}")


def charts(
    voice: Voice, some: Sequence[Chart], replay: Callable[[ReplayPlace], str] | None = None
) -> None:
    """Two to a row, but for those that need the width."""
    free: list[Any] = []
    for it in some:
        if isinstance(it, Bars) and it.is_wide:
            chart(voice, it, replay)
            continue
        free = free or list(st.columns(2, gap="large"))
        with free.pop(0):
            chart(voice, it, replay)
