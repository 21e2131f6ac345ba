"""One game file: its text, its faults beside it, and a round to try."""

import streamlit as st
from markupsafe import Markup

from engine.base import limits
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.games.game import Game
from engine.games.gamefile import checked_game
from engine.store.games import SavedGames

from ..review import address
from ..review.widgets import bullets, hint, refusals, write
from . import trying

_HEIGHT = 620


def download(key: str, voice: Voice) -> Markup:
    link = Markup('<a href="{}" download="{}.toml">{}</a>')
    return link.format(
        address.link("/live/game-file", voice, game=key), key, voice.text("Download")
    )


def render(saved: SavedGames, name: str, opening: str, voice: Voice) -> None:
    """`name` is a saved game's key, or a new game's, which has a `+` in it."""
    _, key = voice.text, f"text-{name}"
    st.session_state.setdefault(key, saved.drafts().get(name) or opening)
    text = st.session_state[key]
    # A draft is kept in the store, so that a reload loses nothing.
    saved.keep_draft(name, None if text == opening else text[: 2 * limits.GAME_LENGTH])
    left, right = st.columns([3, 2], gap="medium")
    left.text_area(_("The game file"), key=key, height=_HEIGHT)
    with right:
        with st.container(horizontal=True, vertical_alignment="center"):
            is_saving = st.button(_("Save"), type="primary")
            st.button(_("Check"))
            wants_forecast = st.button(_("Forecast"))
            st.button(_("Discard changes"), on_click=_discard, args=(saved, name, opening))
            st.button(_("All games"), on_click=address.go, args=("edit", None))
        game = _checked(text, voice)
        if wants_forecast and game:
            address.go("forecast", game.key)
            st.rerun()
        with refusals(voice):
            if is_saving and game:
                saved.save(text, replacing=None if "+" in name else name)
                saved.keep_draft(name, None)
                address.go("edit", game.key)
                st.rerun()
        if text == saved.sources().get(name):
            write(voice, _("Saved. The desk offers it under “More games”."), style="ending")
            st.html(Markup('<p class="listing">{}</p>').format(download(name, voice)))
        elif is_saving and not game:
            write(
                voice,
                _("Not saved, because of its faults. Your text is kept here."),
                style="ending",
            )
        else:
            hint(voice, _("Not saved yet."))
        hint(voice, _("The manual has the language, in “Writing a game” and “Game files”."))
    if game:
        trying.render(game, voice)


def _discard(saved: SavedGames, name: str, opening: str) -> None:
    saved.keep_draft(name, None)
    st.session_state[f"text-{name}"] = opening


def _checked(text: str, voice: Voice) -> Game | None:
    """The text area has no line numbers, so each fault is shown with its line."""
    try:
        game = checked_game(text)
    except Refusal as refusal:
        lines = text.split("\n")
        for fault in refusal.phrases:
            bullets(voice, [fault], style="refusal")
            if isinstance(number := dict(fault.values).get("line"), int):
                st.code(lines[number - 1][: limits.GAME_LINE], language=None, wrap_lines=True)
        return None
    write(voice, game.name, tag="h1")
    hint(voice, voice.text("No faults."))
    return game
