"""Downloads of a session, each made at the click, and text for a group chat."""

import re
from typing import NamedTuple

import streamlit as st

from engine.analysis.story import contest_text, season_text, title_of
from engine.audience.disclosure import Disclosure, disclosed
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.files.scoresheets import chosen, scoresheet
from engine.log.contest_refs import ContestRef, contest_refs
from engine.log.session import Session
from engine.store.sessions import Store

from ..worker.client import work
from ..worker.jobs import exported
from .waiting import while_open
from .widgets import bullets, copyable, hint, write


def render(store: Store, session: Session, ref: ContestRef | None, voice: Voice) -> None:
    theirs, yours = st.columns(2, gap="large")
    files = _Files(store, session, ref, voice)
    with theirs.container(border=True, key="for-the-players"):
        _for_the_players(files, disclosed(session, store.cues(session.info.id)))
    with yours.container(border=True, key="for-you"):
        _for_the_host(files)


class _Files(NamedTuple):
    store: Store
    session: Session
    ref: ContestRef | None
    voice: Voice

    @property
    def numbers(self) -> tuple[int | None, int | None]:
        """The chosen match's, or else the chosen duel's."""
        number = self.ref.index + 1 if self.ref else None
        return (None, number) if self.ref and self.ref.is_duel else (number, None)

    def offer(self, label: str, about: str, file_end: str, private: bool = True) -> None:
        info, ending = self.session.info, "." + file_end.rpartition(".")[2]
        name = re.sub(r"[^\w-]+", "-", info.title).strip("-")[:60] or info.id
        language, waiting = self.voice.language, while_open()

        def data() -> bytes:
            arguments = info.id, ending, language, private, *self.numbers
            return work(self.store, waiting, exported, *arguments)

        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.download_button(label, data, name + file_end, on_click="ignore", width=150)
            hint(self.voice, about)


def _for_the_players(files: _Files, told: Disclosure) -> None:
    voice, _ = files.voice, files.voice.text
    write(voice, _("For the players"), tag="h2")
    hint(voice, _("Only what the room has seen."))
    bullets(voice, told.withheld, style="notice")
    about = _("One page with results and charts. It works offline.")
    files.offer(_("Recap"), about, ".html", private=False)
    write(voice, _("For the group chat"), tag="h3")
    texts = {_("The season"): season_text(told, voice)}
    if files.ref in contest_refs(told.session.show):
        title = voice(title_of(told.session.show, files.ref))
        texts[title] = contest_text(told, files.ref, voice)
    for at, (title, text) in enumerate(reversed(texts.items())):
        copyable(voice, title, text, key=f"chat-{at}")


def _for_the_host(files: _Files) -> None:
    session, voice, _ = files.session, files.voice, files.voice.text
    write(voice, _("For you, with every secret"), tag="h2")
    hint(voice, _("Do not pass these on to the players."))
    files.offer(_("Session file"), _("Everything, to keep or to move."), ".json")
    files.offer(_("Full recap"), _("The recap, with the whole ledger."), "-private.html")
    match, duel = files.numbers
    try:
        notices = scoresheet(session, chosen(session.show, match, duel)).notices
    except Refusal as refusal:
        bullets(voice, refusal.phrases, style="notice")
        return
    which = f"-duel-{duel}" if duel else f"-{match}" if len(session.show.episodes) > 1 else ""
    about = _("This match's scoresheet and standings, and the ledger.")
    files.offer(_("Workbook"), about, f"{which}.xlsx")
    files.offer(_("Scoresheet"), _("This match's scoresheet, as CSV."), f"{which}.csv")
    bullets(voice, notices, style="notice")
