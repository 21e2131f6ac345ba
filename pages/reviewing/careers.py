"""Players across all of the host's sessions."""

from collections.abc import Iterator

import streamlit as st

from engine.analysis.careers import Career, Careers
from engine.analysis.tables import table
from engine.games import GAMES
from engine.show.state import Show
from engine.store.library import Library
from engine.voice import Voice
from engine.words import say

from .widgets import choose, grid, hint, write


def render(library: Library, voice: Voice) -> None:
    _, careers = voice.text, _careers(library, voice)
    if not careers:
        hint(voice, _("No careers yet. Samples do not count."))
        return
    hint(voice, _("Only finished matches count. Samples do not."))
    grid(
        voice,
        table(
            voice,
            [
                *(say("Player"), say("Sessions"), say("Matches"), say("Wins"), say("Candidacies")),
                *(
                    say("Death matches"),
                    say("Death matches won"),
                    say("Titles"),
                    say("Garnets won"),
                ),
            ],
            [
                (
                    *(c.name, c.sessions, c.matches, c.wins, c.candidacies),
                    *(c.death_matches, c.death_matches_won, c.titles, c.garnets),
                )
                for c in careers
            ],
        ),
    )
    career = choose(_("Player"), [(career, career.name) for career in careers], "career")
    _details(career, voice)
    _merging(library, [career.name for career in careers], voice)


def _careers(library: Library, voice: Voice) -> list[Career]:
    """Replaying every session takes a while, so the result is kept until the store changes."""
    changes, careers = st.session_state.get("careers", (None, []))
    if changes != (now := library.db.changes()):
        careers = list(Careers(library.aliases()).adding(_shows(library, voice)))
        st.session_state["careers"] = now, careers
    return list(careers)


def _shows(library: Library, voice: Voice) -> Iterator[Show]:
    count, text = library.count(), voice.text("Replaying sessions…")
    bar = st.progress(0, text)
    for done, session in enumerate(library.sessions()):
        if done % (count // 50 + 1) == 0:
            bar.progress(min(1, done / max(count, 1)), text)
        yield session.show
    bar.empty()


def _details(career: Career, voice: Voice) -> None:
    left, right = st.columns([3, 2])
    with left:
        write(voice, say("Bidding habits"), tag="h3")
        headers = [say("Game"), say("Matches"), say("Bids or stakes"), say("Average")]
        habits = [
            (GAMES[game].name, h.matches, h.wagers, round(h.total / h.wagers, 1), h.gained, h.lost)
            for game, h in career.habits.items()
        ]
        grid(voice, table(voice, [*headers, say("Paid off"), say("Backfired")], habits))
    with right:
        write(voice, say("Head to head"), tag="h3")
        headers = [say("Against"), say("Matches"), say("Finished ahead"), say("Death matches won")]
        rivals = [
            (name, met, career.ahead[name], career.knocked_out[name])
            for name, met in career.met.most_common()
        ]
        grid(voice, table(voice, headers, rivals))


def _merging(library: Library, names: list[str], voice: Voice) -> None:
    _ = voice.text
    write(voice, _("Two spellings of one name"), tag="h3")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.selectbox(_("Count this name"), names)
        person = st.selectbox(_("as this one"), [other for other in names if other != name])
        if st.button(_("Merge"), disabled=person is None):
            library.merge(name, person)
            st.rerun()
    for name, person in library.aliases().items():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.text(f"{name} → {person}")
            if st.button(_("Unmerge"), key=f"unmerge-{name}"):
                library.unmerge(name)
                st.rerun()
