"""Leads to the library, to an import, to careers or to one session."""

import streamlit as st

from engine.store.library import Library

from ..live.venue import venue
from . import careers, importing, session, shelf
from .widgets import open_page, refusals, tabs, write


def render() -> None:
    voice = open_page("/review")
    library, _ = Library(venue().store), voice.text
    with refusals(voice):
        if id := st.query_params.get("id"):
            session.render(library, id, voice)
            return
        write(voice, _("Review"), tag="h1")
        titles = {
            "library": _("Library"),
            "import": _("Import"),
            "careers": _("Careers"),
            "bin": _("Bin"),
        }
        views = {
            "library": shelf.render,
            "import": importing.render,
            "careers": careers.render,
            "bin": shelf.render_bin,
        }
        views[tabs(voice, titles, "shelf")](library, voice)
