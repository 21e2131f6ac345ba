"""Downloads of a session, each made at the click, and text for a group chat."""

import re
from functools import partial

import streamlit as st

from engine.analysis.story import episode_text, season_text
from engine.files.exports import export
from engine.files.scoresheets import scoresheet
from engine.log.session import Session
from engine.store.sessions import Store
from engine.voice import Voice
from engine.words import Refusal

from .widgets import bullets, hint, write


def render(store: Store, session: Session, index: int, voice: Voice) -> None:
    files, chat = st.columns(2, gap="large")
    with files:
        _files(store, session, index, voice)
    with chat:
        write(voice, voice.text("For the group chat"), tag="h2")
        hint(
            voice, voice.text("Only what the room has seen. Copy it with the button in its corner.")
        )
        hint(
            voice, voice.text("As on the stage, a closed episode's balances include private gifts.")
        )
        texts = {voice.text("The season"): season_text(session, voice)}
        if session.show.episodes:
            episode = voice.text("Episode {number}", number=session.show.episodes[index].number)
            texts[episode] = episode_text(session, index, voice)
        for title, text in reversed(texts.items()):
            write(voice, title, tag="h3")
            st.code(text, language=None, wrap_lines=True)


def _files(store: Store, session: Session, index: int, voice: Voice) -> None:
    _, id = voice.text, session.cover.id
    write(voice, _("Files"), tag="h2")
    private = st.checkbox(_("List private gifts in the recap and the workbook"))
    name = re.sub(r"[^\w-]+", "-", session.cover.title).strip("-")[:60] or id

    def data(ending: str) -> bytes:
        return export(store.load(id), ending, index + 1, voice.language, private).data

    def offer(label: str, ending: str, about: str, suffix: str = "") -> None:
        with st.container(horizontal=True, vertical_alignment="center"):
            file = f"{name}{suffix}{ending}"
            st.download_button(label, partial(data, ending), file, on_click="ignore", width=150)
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
