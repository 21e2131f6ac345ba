"""Import by upload or paste. Nothing is stored before the preview is confirmed."""

import streamlit as st

from engine import limits
from engine.analysis import tables
from engine.analysis.story import status
from engine.analysis.summary import summarise
from engine.fields import Number
from engine.files.overview import overview
from engine.files.reading import Reading, read_bytes
from engine.games.house_rules import PRESETS, Overrides
from engine.store.library import Library, Listing
from engine.voice import Voice
from engine.words import say

from .session import ask_cover
from .shelf import write_listing
from .widgets import bullets, figures, hint, refusals, write

_OPENING = Number(say("garnets"), 0, limits.AMOUNT, optional=True)


def render(library: Library, voice: Voice) -> None:
    _ = voice.text
    # The uploader's own words are English only. The style sheet puts this one in their place.
    label = _("Choose files")
    st.html(f'<style>:root {{ --upload: "{label}"; }}</style>')
    left, right = st.columns(2)
    uploads = left.file_uploader(
        _("Scoresheets (CSV, TSV, xlsx) or session files (JSON)"),
        accept_multiple_files=True,
    )
    with right.form("paste", border=False):
        pasted = st.text_area(_("Or paste cells from a spreadsheet"))
        st.form_submit_button(_("Preview"))
    with st.expander(_("Options for scoresheets")):
        garnets = st.text_input(_("Garnets each"), placeholder=_("1, or what the sheet needs"))
        preset = st.selectbox(_("House rules"), PRESETS, None, placeholder=_("As on the sheet"))

    files = [(upload.name, upload.getvalue()) for upload in uploads]
    if pasted.strip():
        files.append((_("Pasted sheet"), pasted.encode()))
    for at, (name, data) in enumerate(files):
        with st.container(border=True), refusals(voice):
            write(voice, name, tag="h2")
            reading = read_bytes(data, name, Overrides(preset), _OPENING.read(garnets))
            _preview(library, reading, voice, key=f"{at}-{reading.session.cover.id}")


def _preview(library: Library, reading: Reading, voice: Voice, key: str) -> None:
    session, _ = reading.session, voice.text
    voice = voice.knowing(session.show.names)
    show, repeats = session.show, library.repeats(session)
    bullets(voice, repeats, style="refusal")
    bullets(voice, reading.notices, style="notice")
    hint(voice, status(show))
    if len(show.episodes) == 1:
        figures(tables.match_standings(show, 0, voice))
        if show.episodes[0].match.team_standings():
            figures(tables.teams(show.episodes[0].match, voice))
    elif show.is_only_duels:
        for duel in show.duels:
            figures(tables.duel_standings(duel.result, voice))
    else:
        st.html(overview(show, voice).progress_chart())
    with st.container(horizontal=True):
        typed = ask_cover(session.cover, voice, key)
    if st.button(
        _("Import anyway") if repeats else _("Import"), type="primary", key=f"import-{key}"
    ):
        session.cover = typed()
        cover, is_new = library.store.import_session(session)
        known = say("It is already there, as {title}.", title=cover.title)
        bullets(voice, [say("Imported.") if is_new else known], style="notice")
        write_listing(Listing(cover, summarise(session.show)), voice)
