"""One session: its heading, the choice of a match, and its views."""

import streamlit as st

from engine.log.session import Session
from engine.store.library import Library
from engine.store.samples import about
from engine.voice import Voice
from engine.words import say

from . import accounts, exporting, match, what_if
from .widgets import choose, hint, refusals, tabs, write


def render(library: Library, id: str, voice: Voice) -> None:
    session = library.store.load(id)
    voice, show, _ = voice.knowing(session.show.names), session.show, voice.text
    _heading(library, session, voice)
    titles = {
        "replay": _("Replay"),
        "charts": _("Charts"),
        "turns": _("Turning points"),
        "luck": _("Luck"),
        "what-if": _("What if"),
        "season": _("Season"),
        "export": _("Export"),
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = tabs(voice, titles, "view")
        index = _choose_match(session, voice) if view != "season" else 0
    if view == "season":
        accounts.render(session, voice)
    elif view == "export":
        exporting.render(session, index, voice)
    elif not show.episodes:
        hint(voice, _("The session has no match yet."))
    else:
        views = {
            "replay": match.replay,
            "charts": match.charts,
            "turns": match.turning_points,
            "luck": match.luck,
            "what-if": what_if.render,
        }
        views[view](session, index, voice)


def _heading(library: Library, session: Session, voice: Voice) -> None:
    cover, _ = session.cover, voice.text
    with st.container(horizontal=True, vertical_alignment="center"):
        write(voice, about(cover)[0], tag="h1")
        st.link_button(_("Resume at the desk"), f"/?session={cover.id}")
        if not cover.sample:
            with st.popover(_("Rename")), st.form("rename", border=False), refusals(voice):
                title = st.text_input(_("Title"), cover.title)
                if st.form_submit_button(_("Save")):
                    library.rename(cover.id, title)
                    st.rerun()
    kind = _("Sample") if cover.sample else cover.day
    hint(voice, " · ".join(filter(None, [kind, voice(session.show.place), voice(about(cover)[1])])))


def _choose_match(session: Session, voice: Voice) -> int:
    episodes = session.show.episodes
    if len(episodes) < 2:
        return 0
    labels = [
        voice(say("Episode {number} · {game}", number=episode.number, game=episode.match.title))
        for episode in episodes
    ]
    return choose(
        voice.text("Match"), list(enumerate(labels)), f"match-{session.cover.id}", labelled=False
    )
