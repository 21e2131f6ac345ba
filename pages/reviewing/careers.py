"""Players across all of the host's sessions."""

from collections.abc import Iterator
from typing import NamedTuple

import streamlit as st

from engine.analysis import career_charts
from engine.analysis.careers import Career, Careers
from engine.show.state import Show
from engine.store.library import Library
from engine.voice import Voice
from engine.words import quoted, say, say_n

from . import address, widgets
from .widgets import bullets, grid, hint, pressed, refusals, write


class _Counted(NamedTuple):
    #: The store's, when they were counted.
    changes: tuple[int, int]
    careers: Careers
    damaged: list[str]


def render(library: Library, voice: Voice) -> None:
    _, counted = voice.text, _count(library, voice)
    left_out = (
        say("{title} is damaged, and is left out.", title=quoted(title))
        for title in counted.damaged
    )
    bullets(voice, left_out, style="notice")
    if not (careers := {career.name: career for career in counted.careers}):
        hint(voice, _("No careers yet. Samples do not count."))
        return
    notes = [say("Only finished matches and duels count. Samples do not.")]
    if repeats := counted.careers.repeats:
        notes.append(
            say_n(
                "{n} copy of a match is left out.", "{n} copies of matches are left out.", repeats
            )
        )
    write(voice, *notes, style="quiet")
    widgets.charts(voice, career_charts.of_all(list(careers.values()), voice))
    grid(voice, career_charts.totals(careers.values(), voice))
    write(voice, _("One player"), tag="h2")
    _details(
        careers[address.select(_("Player"), "player", {name: name for name in careers})], voice
    )
    _merging(library, list(careers), voice)


def _count(library: Library, voice: Voice) -> _Counted:
    """Replaying every session takes a while, so the result is kept until the store changes."""
    counted: _Counted | None = st.session_state.get("careers")
    bar = st.empty()
    if counted is None or counted.changes != library.db.changes():
        counted = _Counted(library.db.changes(), Careers(library.aliases()), [])

        def shows() -> Iterator[Show]:
            count, text = library.count(), voice.text("Replaying sessions…")
            for done, session in enumerate(library.sessions(counted.damaged)):
                if done % (count // 50 + 1) == 0:
                    bar.progress(min(1, done / max(count, 1)), text)
                yield session.show

        counted.careers.adding(shows())
        st.session_state["careers"] = counted
    bar.empty()
    return counted


def _details(career: Career, voice: Voice) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        write(voice, say("Bidding habits"), tag="h3")
        grid(voice, career_charts.habits(career, voice))
        write(voice, say("Head to head"), tag="h3")
        grid(voice, career_charts.rivals(career, voice))
        write(voice, say("Duels"), tag="h3")
        grid(voice, career_charts.duels(career, voice))
    if career.met:
        with right:
            widgets.chart(voice, career_charts.head_to_head(career, voice))


def _merging(library: Library, names: list[str], voice: Voice) -> None:
    _, aliases = voice.text, library.aliases()
    write(voice, _("Two spellings of one name"), tag="h2")
    # Both start empty after every merge, so that a second click finds nobody to merge.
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
            st.text(f"{name} → {person}")
            if pressed(_("Unmerge"), name):
                library.unmerge(name)
                st.rerun()
