"""One session: its heading, the choice of a match, and its views."""

from collections.abc import Callable

import streamlit as st

from engine.analysis.story import episode_title, status
from engine.log.session import Cover, Session
from engine.store.library import Library, relabelled
from engine.store.samples import about
from engine.voice import Voice
from engine.words import say

from . import address, exporting, match, overview, what_if
from .following import follow
from .widgets import hint, refusals, write

_OF_A_MATCH = {
    "replay": (say("Replay"), match.replay),
    "charts": (say("Charts"), match.charts),
    "turns": (say("Turning points"), match.turning_points),
    "luck": (say("Luck"), match.luck),
    "what-if": (say("What if"), what_if.render),
}


def render(library: Library, wanted: Callable[[], str | None], voice: Voice) -> None:
    """`wanted` gives the session's id, which on a page that follows the live show may change."""
    session = library.store.load(wanted() or "")
    voice, _ = voice.knowing(session.show.names), voice.text
    _heading(library, session, voice)
    titles = {name: voice(title) for name, (title, _draw) in _OF_A_MATCH.items()}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = address.tabs(
            voice, "view", {"overview": _("Overview"), **titles, "export": _("Export")}
        )
        index = _choose_match(session, voice, latest=view == "export") if view != "overview" else 0
    with st.container(key=f"view-{view}"):
        if view == "overview":
            overview.render(session, voice)
        elif view == "export":
            exporting.render(library.store, session, index, voice)
        elif session.show.episodes:
            _OF_A_MATCH[view][1](session, index, voice)
        else:
            hint(voice, _("The session has no match yet."))
    if view not in _OF_A_MATCH:
        follow(library.store, session, wanted)


def ask_cover(cover: Cover, voice: Voice, key: str) -> Callable[[], Cover]:
    """Fields for a title and a date. What it returns reads them, or raises a Refusal."""
    title = st.text_input(voice.text("Title"), cover.title, key=f"title-{key}")
    day = st.text_input(voice.text("Played on"), cover.day, key=f"day-{key}")
    return lambda: relabelled(cover, title, day)


def _heading(library: Library, session: Session, voice: Voice) -> None:
    cover, _ = session.cover, voice.text
    is_live = cover.id == library.store.live_id()
    facts = [_("Sample") if cover.sample else cover.day, voice(status(session.show))]
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        with st.container(gap=None):
            write(voice, about(cover).title, tag="h1")
            hint(voice, " · ".join([*facts, _("Live")] if is_live else facts))
        if not cover.sample:
            with st.popover(_("Title and date")), st.form("cover", border=False), refusals(voice):
                typed = ask_cover(cover, voice, cover.id)
                if st.form_submit_button(_("Save")):
                    library.relabel(typed())
                    st.rerun()
        st.link_button(_("Resume at the desk"), address.link("/", voice, session=cover.id))


def _choose_match(session: Session, voice: Voice, latest: bool) -> int:
    labels = {str(e.number): voice(episode_title(e)) for e in session.show.episodes}
    if len(labels) < 2:
        return 0
    numbers, label = list(labels), voice.text("Match")
    default = numbers[-1 if latest else 0]
    return numbers.index(address.select(label, "episode", labels, default, labelled=False))
