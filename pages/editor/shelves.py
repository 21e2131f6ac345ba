"""The list of games. Each leads to the editor."""

import re
import secrets
from collections.abc import Container
from pathlib import Path

import streamlit as st
from markupsafe import Markup
from streamlit.delta_generator import DeltaGenerator

from engine.base.voice import Voice
from engine.base.words import Value, say
from engine.files.reading import game_text
from engine.games import GAMES
from engine.games.game import Game
from engine.games.gamefile import checked_game
from engine.store.games import SavedGames

from ..live.hosting import hosting
from ..review import address
from ..review.widgets import hint, open_page, pressed, refusals, write
from . import editing, forecasting

_STARTER = Path(__file__).parent / "starter.toml"


def render() -> None:
    voice, saved = open_page("/games"), SavedGames(hosting().store.db)
    with refusals(voice):
        name = address.here().get("edit", "")
        text = _opening(saved, name)
        if game := _to_forecast(saved, name, text):
            forecasting.render(game, hosting().store, voice)
        elif text is not None:
            editing.render(saved, name, text, voice)
        else:
            _render_list(saved, voice)


def _to_forecast(saved: SavedGames, name: str, opening: str | None) -> Game | None:
    """From the editor, it is the text as it stands there."""
    if (key := address.here().get("forecast")) is None:
        return None
    if (edited := saved.drafts().get(name) or opening) is not None:
        return checked_game(edited)
    return GAMES.get(key) or next((it for it in saved.games() if it.key == key), None)


def _new(copied: str = "") -> str:
    """A name of its own for each new game, so that no draft takes another's place."""
    return f"{copied}+{secrets.token_hex(4)}"


def _opening(saved: SavedGames, name: str) -> str | None:
    """The text that the editor begins with."""
    key, is_new, _ = name.partition("+")
    return saved.source(key) or (_STARTER.read_text("utf-8") if is_new else None)


def _render_list(saved: SavedGames, voice: Voice) -> None:
    _, drafts = voice.text, saved.drafts()
    write(voice, _("Games"), tag="h1")
    hint(voice, _("A game file is a page of text. The desk referees it like any other match."))
    write(voice, _("Your own"), tag="h2")
    for game in saved.games():
        with _row(game, drafts, voice, {say("Edit"): game.key, say("Copy"): _new(game.key)}):
            if pressed(_("Delete"), game.key):
                saved.bin(game.key)
                st.rerun()
    for name, text in drafts.items():
        if "+" in name:
            _render_draft(name, text, saved, voice)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            _("Write a new game"), type="primary", on_click=lambda: address.go("edit", _new())
        )
        with st.container():
            _upload(saved, voice)
    write(voice, _("The shelf"), tag="h2")
    for game in (game for game in GAMES.values() if game.source):
        _row(game, drafts, voice, {say("Read or copy"): _new(game.key)})
    write(voice, _("Built in"), tag="h2")
    for game in (game for game in GAMES.values() if not (game.source or game.hosts_own)):
        _row(game, drafts, voice, {})
    if binned := saved.games(binned=True):
        write(voice, _("Bin"), tag="h2")
    for game in binned:
        with _row(game, drafts, voice, None):
            if pressed(_("Put back"), game.key):
                saved.bin(game.key, binned=False)
                st.rerun()


def _render_draft(name: str, text: str, saved: SavedGames, voice: Voice) -> None:
    called = re.search(r'name[.\w ]*= *"(.{1,60}?)"', text)
    with st.container(horizontal=True, border=True, vertical_alignment="center"):
        write(voice, voice.text("Not saved yet."), lead=called[1] if called else "…")
        st.button(voice.text("Edit"), key=name, on_click=address.go, args=("edit", name))
        if pressed(voice.text("Discard changes"), name):
            saved.keep_draft(name, None)
            st.rerun()


def _row(
    game: Game, drafts: Container[str], voice: Voice, edits: dict[Value, str] | None
) -> DeltaGenerator:
    """Without `edits`, it is in the bin."""
    seats = voice.text("{low} to {high} players", low=game.seats[0], high=game.seats[-1])
    if game.is_duel:
        seats = voice.text("A duel")
    if game.key in drafts:
        seats += " · " + voice.text("It has changes that are not saved.")
    link = Markup('<a href="{}">{}</a>')
    places = {label: {"edit": it} for label, it in (edits or {}).items()}
    if edits is not None:
        places = {say("Forecast"): {"forecast": game.key}, **places}
    links = [
        link.format(address.link("/games", voice, **place), voice(label))
        for label, place in places.items()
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
            saved.keep_draft(name := _new(), game_text(upload.getvalue()))
            address.go("edit", name)
            st.rerun()
