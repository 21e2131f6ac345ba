"""Downloads of a session. Each file is made when it is asked for."""

import re
from functools import partial

import streamlit as st

from engine.files.exports import export
from engine.files.scoresheets import scoresheet
from engine.log.session import Session
from engine.voice import Voice
from engine.words import Refusal

from .widgets import bullets, hint


def render(session: Session, index: int, voice: Voice) -> None:
    _ = voice.text
    private = st.checkbox(_("List private gifts in the recap and the workbook"))
    name = re.sub(r"[^\w-]+", "-", session.cover.title).strip("-")[:60] or session.cover.id

    def data(ending: str) -> bytes:
        return export(session, ending, index + 1, voice.language, private).data

    def offer(label: str, ending: str, about: str, suffix: str = "") -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            file = f"{name}{suffix}{ending}"
            st.download_button(label, partial(data, ending), file, on_click="ignore", width=220)
            hint(voice, about)

    offer(
        _("Recap"),
        ".html",
        _("One page with results and charts, for the players. It works offline."),
    )
    offer(_("Session file"), ".json", _("Everything, secrets included, to keep or to move."))
    try:
        notices = scoresheet(session, index + 1).notices
    except Refusal as refusal:
        bullets(voice, refusal.phrases, style="notice")
        return
    match = f"-{index + 1}" if len(session.show.episodes) > 1 else ""
    offer(
        _("Workbook"), ".xlsx", _("This match's scoresheet and standings, and the ledger."), match
    )
    offer(_("Scoresheet"), ".csv", _("This match's scoresheet, as CSV."), match)
    bullets(voice, notices, style="notice")
