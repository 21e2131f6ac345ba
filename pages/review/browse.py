"""Leads to one session, or to the library, an import or careers."""

import streamlit as st

from engine.store.library import Library

from ..live.hosting import hosting
from . import address, careers, importing, session
from .auto_refresh import follow
from .library import render_bin, render_sessions
from .widgets import hint, open_page, refusals, write


def render_season() -> None:
    voice, store = open_page("/season"), hosting().store

    def wanted() -> str | None:
        return address.here().get("id") or store.live_id()

    with refusals(voice):
        if wanted():
            session.render(Library(store), wanted, voice)
            return
        write(voice, voice.text("No show is open."), tag="h1")
        hint(voice, voice.text("Open one at the desk, or find an earlier one in the library."))
        follow(store, None, wanted)


def render_review() -> None:
    voice = open_page("/review")
    library, _ = Library(hosting().store), voice.text
    with refusals(voice):
        if id := address.here().get("id"):
            session.render(library, lambda: id, voice)
            return
        write(voice, _("Library"), tag="h1")
        views = {
            "library": (_("Sessions"), render_sessions),
            "import": (_("Import"), importing.render),
            "careers": (_("Careers"), careers.render),
            "bin": (_("Bin"), render_bin),
        }
        view = address.tabs(voice, "shelf", {name: title for name, (title, _) in views.items()})
        # The key keeps the last view's widgets from lingering while a slow one is drawn.
        with st.container(key=f"shelf-{view}"):
            views[view][1](library, voice)
