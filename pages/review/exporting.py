"""Downloads of a session, each made at the click, and text for a group chat."""

import re
from collections.abc import Callable
from functools import partial

import streamlit as st
from markupsafe import Markup

from engine.analysis.story import contest_text, season_text
from engine.audience.disclosure import Disclosure, disclosed
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.files.scoresheets import chosen, scoresheet
from engine.log.contest_refs import ContestRef, contest_refs
from engine.log.session import Session
from engine.store.sessions import Store

from . import address
from .widgets import bullets, copyable, hint, write

_Offer = Callable[..., None]
_SCRIPT = '<script type="module" src="/live/static/review.js"></script>'
_DOWNLOAD = Markup(
    '<p class="download"><a href="{}" download="{}">{}</a><span class="quiet">{}</span>'
    '<span role="alert"></span></p>'
)


def render(store: Store, session: Session, ref: ContestRef | None, voice: Voice) -> None:
    info = session.info
    stem = re.sub(r"[^\w-]+", "-", info.title).strip("-")[:60] or info.id

    def offer(label: str, about: str, file_end: str, **options: object) -> None:
        """The options are those of `exports.export`."""
        given = {name: value for name, value in options.items() if value}
        given["as"] = "." + file_end.rpartition(".")[2]
        to = address.link(f"/live/{info.id}/export", voice, **given)
        st.html(_DOWNLOAD.format(to, stem + file_end, label, about))

    st.html(_SCRIPT, unsafe_allow_javascript=True)
    theirs, yours = st.columns(2, gap="large")
    with theirs.container(border=True, key="for-the-players"):
        _for_the_players(offer, disclosed(session, store.cues(info.id)), ref, voice)
    with yours.container(border=True, key="for-you"):
        _for_the_host(partial(offer, private=True), session, ref, voice)


def _for_the_players(offer: _Offer, told: Disclosure, ref: ContestRef | None, voice: Voice) -> None:
    _ = voice.text
    write(voice, _("For the players"), tag="h2")
    hint(voice, _("Only what the room has seen."))
    bullets(voice, told.withheld, style="notice")
    offer(_("Recap"), _("One page with results and charts. It works offline."), ".html")
    write(voice, _("For the group chat"), tag="h3")
    texts = {_("The season"): season_text(told, voice)}
    if ref in contest_refs(told.session.show):
        texts[voice(ref.title(told.session.show))] = contest_text(told, ref, voice)
    for at, (title, text) in enumerate(reversed(texts.items())):
        copyable(voice, title, text, key=f"chat-{at}")


def _for_the_host(offer: _Offer, session: Session, ref: ContestRef | None, voice: Voice) -> None:
    _ = voice.text
    write(voice, _("For you, with every secret"), tag="h2")
    hint(voice, _("Do not pass these on to the players."))
    offer(_("Session file"), _("Everything, to keep or to move."), ".json")
    offer(_("Full recap"), _("The recap, with the whole ledger."), "-private.html")
    number = ref.index + 1 if ref else None
    match, duel = (None, number) if ref and ref.is_duel else (number, None)
    try:
        notices = scoresheet(session, chosen(session.show, match, duel)).notices
    except Refusal as refusal:
        bullets(voice, refusal.phrases, style="notice")
        return
    which = f"-duel-{duel}" if duel else f"-{match}" if len(session.show.episodes) > 1 else ""
    about = _("This match's scoresheet and standings, and the ledger.")
    offer(_("Workbook"), about, f"{which}.xlsx", match=match, duel=duel)
    about = _("This match's scoresheet, as CSV.")
    offer(_("Scoresheet"), about, f"{which}.csv", match=match, duel=duel)
    bullets(voice, notices, style="notice")
