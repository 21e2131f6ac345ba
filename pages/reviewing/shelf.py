"""The library of sessions, and its bin."""

from collections.abc import Callable

import streamlit as st

from engine.store.library import Library, Listing
from engine.store.samples import about
from engine.voice import Voice
from engine.words import Value

from ..live import templating
from .widgets import hint

_PAGE = 10


class Heading(templating.View, frozen=True):
    template = "listing.html"

    listing: Listing
    title: Value
    note: Value
    binned: bool


def write_listing(listing: Listing, voice: Voice, binned: bool = False) -> None:
    st.html(templating.render(Heading(listing, *about(listing.cover), binned), voice))


def render(library: Library, voice: Voice) -> None:
    _ = voice.text
    search = st.text_input(_("Search"), placeholder=_("A title, a player or a game"))
    count = library.count(search)
    if not count:
        empty = _("No sessions yet. Deal a show at the desk, or import a scoresheet.")
        hint(voice, _("Nothing found.") if search else empty)
    listed = st.container()
    skip = _pager(count, voice, key=f"page-{search}")
    with listed:
        for listing in library.listings(search, most=_PAGE, skip=skip):
            _card(listing, voice, {_("Delete"): library.bin})
    for listing in library.sample_listings(search):
        played = listing.cover.id in library.store
        _card(listing, voice, {_("Reset"): library.reset_sample} if played else {})


def render_bin(library: Library, voice: Voice) -> None:
    _, count = voice.text, library.count(binned=True)
    if not count:
        hint(voice, _("The bin is empty."))
        return
    with st.popover(_("Empty the bin")):
        st.button(
            _("Delete {count} for good", count=count), on_click=library.empty_bin, type="primary"
        )
    skip = _pager(count, voice, key="bin-page")
    for listing in library.listings(binned=True, most=_PAGE, skip=skip):
        _card(listing, voice, {_("Restore"): lambda id: library.bin(id, False)}, binned=True)


def _pager(count: int, voice: Voice, key: str) -> int:
    """How many sessions come before the page that is shown."""
    pages = -(-count // _PAGE)
    if pages < 2:
        return 0
    label = voice.text("Page, of {pages}", pages=pages)
    return (st.selectbox(label, range(1, pages + 1), key=key, width=160) - 1) * _PAGE


def _card(
    listing: Listing, voice: Voice, actions: dict[str, Callable[[str], None]], binned: bool = False
) -> None:
    id = listing.cover.id
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"card-{id}"):
        write_listing(listing, voice, binned)
        for label, action in actions.items():
            if st.button(label, key=f"{label}-{id}"):
                action(id)
                st.rerun()
