"""The library of sessions, and its bin."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import streamlit as st

from engine.base.voice import Voice
from engine.store.library import Library, Listing
from engine.store.samples import About, about
from engine.store.search import found

from ..live import templating
from . import address
from .widgets import hint, pressed, write

_PAGE = 10


class Heading(templating.View, frozen=True):
    listing: Listing
    about: About
    live: bool
    binned: bool


class _Action(NamedTuple):
    label: str
    run: Callable[[str], None]
    news: str


def write_listing(listing: Listing, voice: Voice, live: bool = False, binned: bool = False) -> None:
    st.html(templating.render(Heading(listing, about(listing.info), live, binned), voice))


def render_sessions(library: Library, voice: Voice) -> None:
    _, live = voice.text, library.store.live_id()
    search = address.text(_("Search"), "search", placeholder=_("Titles, players, games or a date"))
    hits = found(library.listings(), search) if search.strip() else None
    samples = found(library.sample_listings(), search)
    count = library.count() if hits is None else len(hits)
    if hits is None and not count:
        hint(voice, _("No sessions yet. Deal a show at the desk, or import a scoresheet."))
    elif not (count or samples):
        hint(voice, _("Nothing found."))
    listed = st.container()
    skip = _pager(count, voice)
    delete = _Action(_("Delete"), library.bin, _("Moved to the bin."))
    reset = _Action(_("Reset"), library.reset_sample, _("The sample is as it was."))
    with listed:
        page = library.listings(most=_PAGE, skip=skip) if hits is None else hits[skip:][:_PAGE]
        for listing in page:
            _card(listing, voice, delete, live)
    for listing in samples:
        _card(listing, voice, reset if listing.info.id in library.store else None, live)


def render_bin(library: Library, voice: Voice) -> None:
    _, count = voice.text, library.count(binned=True)
    if not count:
        hint(voice, _("The bin is empty."))
        return
    with st.popover(_("Empty the bin")):
        st.button(
            _("Delete {count} for good", count=count), on_click=library.empty_bin, type="primary"
        )
    skip = _pager(count, voice)
    restore = _Action(_("Restore"), partial(library.bin, binned=False), _("Back in the library."))
    for listing in library.listings(binned=True, most=_PAGE, skip=skip):
        _card(listing, voice, restore, None, binned=True)


def _pager(count: int, voice: Voice) -> int:
    """How many sessions come before the page that is shown."""
    pages = {str(page): str(page) for page in range(1, -(-count // _PAGE) + 1)}
    if len(pages) < 2:
        return 0
    with st.container(width=160):
        page = address.select(voice.text("Page, of {pages}", pages=len(pages)), "page", pages)
    return (int(page) - 1) * _PAGE


def _card(
    listing: Listing, voice: Voice, action: _Action | None, live: str | None, binned: bool = False
) -> None:
    id = listing.info.id
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"card-{id}"):
        write_listing(listing, voice, id == live, binned)
        if action is None:
            return
        if _confirmed(action.label, id, voice) if id == live else pressed(action.label, id):
            action.run(id)
            st.toast(action.news)
            st.rerun()


def _confirmed(label: str, id: str, voice: Voice) -> bool:
    _ = voice.text
    with st.popover(label):
        write(voice, _("This show is live. The desk, the stage and the phones will lose it."))
        return st.button(_("Yes: {action}", action=label), type="primary", key=f"end-{id}")
