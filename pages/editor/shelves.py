"""The list of games. Each leads to the editor."""

from pathlib import Path

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from engine.base.voice import Voice
from engine.base.words import Value, say
from engine.files.reading import game_text
from engine.games import GAMES
from engine.games.game import Game
from engine.store.games import SavedGames

from ..live.hosting import hosting
from ..review import address
from ..review.widgets import hint, open_page, pressed, refusals, write
from . import editing

#: What the address calls the drafts that are no game's yet. No key begins with `+`.
_NEW, _UPLOADED = "+new", "+uploaded"
_STARTER = Path(__file__).parent / "starter.toml"


def render() -> None:
    voice, saved = open_page("/games"), SavedGames(hosting().store.db)
    with refusals(voice):
        name = address.here().get("edit", "")
        if (text := _opening(saved, name)) is not None:
            editing.render(saved, name, text, voice)
        else:
            _render_list(saved, voice)


def _opening(saved: SavedGames, name: str) -> str | None:
    """The text that the editor begins with."""
    if name in (_NEW, _UPLOADED):
        return _STARTER.read_text("utf-8")
    return saved.source(name.removeprefix("+")) or None


def _render_list(saved: SavedGames, voice: Voice) -> None:
    _ = voice.text
    write(voice, _("Games"), tag="h1")
    hint(voice, _("A game file is a page of text. The desk referees it like any other match."))
    write(voice, _("Your own"), tag="h2")
    for game in saved.games():
        with _row(game, saved, voice, {say("Edit"): game.key, say("Copy"): f"+{game.key}"}):
            if pressed(_("Delete"), game.key):
                saved.bin(game.key)
                st.rerun()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(_("Write a new game"), type="primary", on_click=address.go, args=("edit", _NEW))
        if saved.draft(_UPLOADED):
            st.button(
                _("Go on with the uploaded file"), on_click=address.go, args=("edit", _UPLOADED)
            )
        with st.container():
            _upload(saved, voice)
    write(voice, _("The shelf"), tag="h2")
    for game in (game for game in GAMES.values() if game.source):
        _row(game, saved, voice, {say("Read or copy"): f"+{game.key}"})
    if binned := saved.games(binned=True):
        write(voice, _("Bin"), tag="h2")
    for game in binned:
        with _row(game, saved, voice, {}):
            if pressed(_("Put back"), game.key):
                saved.bin(game.key, binned=False)
                st.rerun()


def _row(game: Game, saved: SavedGames, voice: Voice, edits: dict[Value, str]) -> DeltaGenerator:
    seats = voice.text("{low} to {high} players", low=game.seats[0], high=game.seats[-1])
    if saved.draft(game.key):
        seats += " · " + voice.text("It has changes that are not saved.")
    link = Markup('<a href="{}">{}</a>')
    links = [
        link.format(address.link("/games", voice, edit=it), voice(label))
        for label, it in edits.items()
    ]
    listing = Markup(
        '<div class="listing"><div class="said">'
        '<b>{}</b> <span class="quiet">{}</span><br>{}</div>{}</div>'
    )
    links += [editing.download(game.key, voice)] if edits else []
    row = st.container(horizontal=True, border=True, vertical_alignment="center")
    row.html(listing.format(voice(game.name), seats, voice(game.summary), Markup().join(links)))
    return row


def _upload(saved: SavedGames, voice: Voice) -> None:
    """A file opens in the editor, which shows its faults and writes over nothing unasked."""
    st.html(f'<style>:root {{ --upload: "{voice.text("Upload a game file")}"; }}</style>')
    upload = st.file_uploader(voice.text("Upload a game file"), label_visibility="collapsed")
    with refusals(voice):
        if upload:
            saved.keep_draft(_UPLOADED, game_text(upload.getvalue()))
            st.session_state.pop(editing.text_key(_UPLOADED), None)
            address.go("edit", _UPLOADED)
            st.rerun()
