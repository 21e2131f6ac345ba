"""Draws a page again when its show has moved on."""

from collections.abc import Callable

import streamlit as st

from engine.base.words import Refusal
from engine.games.contest.entries import Play
from engine.log.replay import AppliedEntry
from engine.log.session import Session
from engine.store.sessions import Store

_SECONDS = 1


def follow(store: Store, shown: Session | None, wanted: Callable[[], str | None]) -> None:
    """`wanted` gives the id of the session that the page is for."""
    drawn = _gist(shown)
    checked: object = shown and (shown.info, shown.revision)

    @st.fragment(run_every=_SECONDS)
    def watch() -> None:
        nonlocal checked
        try:
            id = wanted()
            if (version := store.version(id) if id else None) == checked:
                return
            checked, gist = version, _gist(store.load(id) if id else None)
        except Refusal:  # It has been deleted, or the store is away. What is drawn stays.
            return
        if gist != drawn:
            st.rerun()

    with st.container(key="following"):
        watch()


def _gist(session: Session | None) -> object:
    """It stays as it is for a piece or a bid, since drawing shares the process with the desk."""
    if session is None:
        return None
    latest = next((line.id for line in reversed(session.applied) if _shows(line)), None)
    return session.info, latest, tuple(session.amendments), session.show.moment, session.show.place


def _shows(line: AppliedEntry) -> bool:
    return not isinstance(line.entry, Play) or bool(line.after.ledger.moved) or _scored(line)


def _scored(line: AppliedEntry) -> bool:
    before, after = line.before.on_the_table, line.after.on_the_table
    return before is not None and after is not None and before.scores != after.scores
