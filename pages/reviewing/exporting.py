"""Downloads of a session, each made at the click, and text for a group chat."""

import re
from functools import partial

import streamlit as st

from engine.analysis.story import fixture_text, season_text, title_of
from engine.files.scoresheets import chosen, scoresheet
from engine.log.fixtures import Fixture
from engine.log.session import Session
from engine.store.sessions import Store
from engine.voice import Voice
from engine.words import Refusal

from ..working.jobs import exported
from ..working.worker import work
from .waiting import while_open
from .widgets import bullets, copyable, hint, write


def render(store: Store, session: Session, fixture: Fixture | None, voice: Voice) -> None:
    files, chat = st.columns(2, gap="large")
    with files:
        _files(store, session, fixture, voice)
    with chat:
        write(voice, voice.text("For the group chat"), tag="h2")
        hint(voice, voice.text("Only what the room has seen."))
        hint(
            voice, voice.text("As on the stage, a closed episode's balances include private gifts.")
        )
        texts = {voice.text("The season"): season_text(session, voice)}
        if fixture:
            title = voice(title_of(session.show, fixture))
            texts[title] = fixture_text(session, fixture, voice)
        for at, (title, text) in enumerate(reversed(texts.items())):
            copyable(voice, title, text, key=f"chat-{at}")


def _files(store: Store, session: Session, fixture: Fixture | None, voice: Voice) -> None:
    _, id = voice.text, session.cover.id
    write(voice, _("Files"), tag="h2")
    private = st.checkbox(_("List private gifts in the recap and the workbook"))
    name = re.sub(r"[^\w-]+", "-", session.cover.title).strip("-")[:60] or id

    number = fixture.index + 1 if fixture else None
    match, duel = (None, number) if fixture and fixture.is_duel else (number, None)
    waiting = while_open()

    def data(ending: str) -> bytes:
        return work(store, waiting, exported, id, ending, voice.language, private, match, duel)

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
        notices = scoresheet(session, chosen(session.show, match, duel)).notices
    except Refusal as refusal:
        bullets(voice, refusal.phrases, style="notice")
        return
    which = f"-duel-{duel}" if duel else f"-{match}" if len(session.show.episodes) > 1 else ""
    offer(
        _("Workbook"), ".xlsx", _("This match's scoresheet and standings, and the ledger."), which
    )
    offer(_("Scoresheet"), ".csv", _("This match's scoresheet, as CSV."), which)
    bullets(voice, notices, style="notice")
