"""Import by upload or paste. Nothing is stored before the preview is confirmed."""

import streamlit as st

from engine.base import limits
from engine.base.fields import Number
from engine.base.voice import Voice
from engine.base.words import say
from engine.games.house_rules import PRESETS, Overrides
from engine.store.games import SavedGames
from engine.store.library import Library

from ..worker.client import work
from ..worker.uploads import Preview, Upload, preview, store_upload
from .library import write_listing
from .session import ask_title_and_date
from .waiting import progress
from .widgets import bullets, hint, refusals, write

_OPENING = Number(say("garnets"), 0, limits.AMOUNT, optional=True)


def render(library: Library, voice: Voice) -> None:
    _ = voice.text
    # The uploader's own words are English only. The style sheet puts this one in their place.
    label = _("Choose files")
    st.html(f'<style>:root {{ --upload: "{label}"; }}</style>')
    left, right = st.columns(2)
    uploads = left.file_uploader(
        _("Scoresheets (CSV, TSV, xlsx, xls, ods) or session files (JSON)"),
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
    # Every click runs the page again, and must not have every file read again.
    saved = SavedGames(library.db).playable_sources()
    options = preset, garnets, library.count(), saved
    kept = st.session_state.get("previews", {})
    previews = {key: kept[key] for file in files if (key := (hash(file), options)) in kept}
    st.session_state["previews"] = previews
    for at, (name, data) in enumerate(files):
        with st.container(border=True), refusals(voice):
            write(voice, name, tag="h2")
            upload = Upload(data, name, Overrides(preset, saved=saved), _OPENING.read(garnets))
            with progress(_("Reading the file…")) as waiting:
                if (key := (hash((name, data)), options)) not in previews:
                    previews[key] = work(library.store, waiting, preview, upload, voice.language)
            _offer(library, upload, previews[key], voice, key=f"{at}-{previews[key].info.id}")


def _offer(library: Library, upload: Upload, shown: Preview, voice: Voice, key: str) -> None:
    _ = voice.text
    bullets(voice, shown.repeats, style="refusal")
    bullets(voice, shown.notices, style="notice")
    hint(voice, shown.status)
    for table in shown.tables:
        st.html(table)
    with st.container(horizontal=True):
        typed = ask_title_and_date(shown.info, voice, key)
    label = _("Import anyway") if shown.repeats else _("Import")
    if st.button(label, type="primary", key=f"import-{key}"):
        with st.spinner(_("Reading the file…")):
            # A confirmed import is never given up half way, even if the page is closed.
            listing, notice = work(library.store, lambda done: None, store_upload, upload, typed())
        bullets(voice, [notice], style="notice")
        write_listing(listing, voice)
