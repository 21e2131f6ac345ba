"""Players across all of the host's sessions."""

import streamlit as st

from engine.analysis import career_charts
from engine.analysis.careers import Career
from engine.base.voice import Voice, isolated
from engine.base.words import say, say_n
from engine.store.library import Library

from ..worker.client import work
from ..worker.jobs import Counted, count_careers
from . import address, widgets
from .waiting import progress
from .widgets import bullets, figures, grid, hint, pressed, refusals, write


def render(library: Library, voice: Voice) -> None:
    _, counted = voice.text, count(library, voice)
    bullets(voice, counted.unread, style="notice")
    if not (careers := {career.name: career for career in counted.careers}):
        hint(voice, _("No careers yet. Samples do not count."))
        return
    notes = [say("Only finished matches and duels count. Samples do not.")]
    if n := counted.repeats:
        note = say_n("{n} copy of a match is left out.", "{n} copies of matches are left out.", n)
        notes.append(note)
    write(voice, *notes, style="quiet")
    widgets.charts(voice, career_charts.comparisons(list(careers.values())))
    grid(voice, career_charts.totals(careers.values(), voice))
    write(voice, _("One player"), tag="h2")
    chosen = address.select(_("Player"), "player", {name: name for name in careers})
    details(careers[chosen], voice)
    _merging(library, list(careers), voice)


def count(library: Library, voice: Voice) -> Counted:
    """Replaying every session takes a while, so the result is kept until the store changes."""
    kept: dict[object, Counted] = st.session_state.get("careers", {})
    with progress(voice.text("Replaying sessions…")) as waiting:
        changes = library.db.changes()
        counted = kept.get(changes) or work(library.store, waiting, count_careers)
    st.session_state["careers"] = {changes: counted}
    return counted


def details(career: Career, voice: Voice) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        if career.habits:
            write(voice, say("Bidding habits in all sessions"), tag="h3")
            figures(voice, career_charts.habits(career.habits, voice))
        if career.duels:
            write(voice, say("Duels"), tag="h3")
            figures(voice, career_charts.duels(career, voice))
    if rivals := career_charts.head_to_head(career):
        with right:
            widgets.chart(voice, rivals)


def _merging(library: Library, names: list[str], voice: Voice) -> None:
    _, aliases = voice.text, library.aliases()
    write(voice, _("Two spellings of one name"), tag="h2")
    # Both boxes start empty after every merge, so that a second click finds nobody to merge.
    fresh, choose = hash(tuple(aliases.items())), _("Choose a player")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name, person = (
            st.selectbox(label, sorted(names), None, placeholder=choose, key=f"{label}-{fresh}")
            for label in (_("Count this name"), _("as this one"))
        )
        merging = st.button(_("Merge"), disabled=None in (name, person))
    with refusals(voice):
        if merging and name and person:
            library.merge(name, person)
            st.rerun()
    for name, person in aliases.items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{isolated(name)} → {isolated(person)}")
            if pressed(_("Unmerge"), name):
                library.unmerge(name)
                st.rerun()
