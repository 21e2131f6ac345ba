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
    drawn = _signature(shown)
    checked: object = shown and (shown.info, shown.revision)

    @st.fragment(run_every=_SECONDS)
    def watch() -> None:
        nonlocal checked
        try:
            id = wanted()
            if (version := store.version(id) if id else None) == checked:
                return
            checked, current = version, _signature(store.load(id) if id else None)
        except Refusal:  # It has been deleted, or the store is away. What is drawn stays.
            return
        if current != drawn:
            st.rerun()

    with st.container(key="auto-refresh"):
        watch()


def _signature(session: Session | None) -> object:
    """Changes when the page must be redrawn. A piece or a bid is not worth the desk's time."""
    if session is None:
        return None
    latest = next((it.id for it in reversed(session.applied) if _is_visible(it)), None)
    return session.info, latest, tuple(session.amendments), session.show.moment, session.show.place


def _is_visible(applied: AppliedEntry) -> bool:
    before, after = applied.before.on_the_table, applied.after.on_the_table
    has_scored = before is not None and after is not None and before.scores != after.scores
    return has_scored or bool(applied.after.ledger.moved) or not isinstance(applied.entry, Play)
