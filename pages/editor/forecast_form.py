"""What a forecast is of: the table, and one or two sets of house rules. All is in the address."""

import re
from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from engine.base import limits
from engine.base.fields import Choice, Field, Number, fields_of
from engine.base.voice import Voice
from engine.base.words import Refusal, say
from engine.games.game import Game
from engine.practice.trials import GARNETS, PLAYERS, STYLES, USUAL_MATCHES, Trial
from engine.show.state import Show

from ..review import address
from ..review.widgets import write

#: Each set of house rules has a letter, which begins the names of its parameters.
SIDES = {"a": say("Rules A"), "b": say("Rules B")}
_USUAL_PLAYERS = 7
_MATCHES = 200, USUAL_MATCHES, 10_000
_SIZE = Number(say("size of a team"), 1, limits.TABLE)


class Asked(NamedTuple):
    trials: list[Trial]
    matches: int


def form(game: Game, show: Show | None, voice: Voice) -> Asked:
    """An empty field follows the cast, or else the game. All are drawn before any is refused."""
    _, cast = voice.text, show.active if show else ()
    seated = min(max(len(cast) or _USUAL_PLAYERS, game.seats[0]), game.seats[-1])
    purses = [show.ledger.held(player) for player in cast] if show and cast else [1]
    left, right = st.columns(2)
    garnets = teams = ""
    with left:
        players = address.text(_("Players"), "players", placeholder=str(seated))
        styles = {name: voice(STYLES.options[name]) for name in game.styles}
        style = address.select(_("Stand-ins"), "style", styles)
    with right:
        if not game.is_duel:
            usual = _("as your cast") if cast else "1"
            garnets = address.text(_("Garnets each"), "garnets", placeholder=usual).strip()
        counts = {str(it): f"{it:,}" for it in _MATCHES}
        matches = address.select(_("Matches"), "matches", counts, str(USUAL_MATCHES))
    if game.needs_teams:
        teams = address.text(_("Sizes of the teams"), "teams", placeholder=_("as suggested"))
    seats = replace(PLAYERS, low=game.seats[0], high=game.seats[-1])
    try:
        count = seats.read(players.strip() or str(seated)) or 0
    except Refusal:
        _house_rules(game, seated, voice)
        raise
    sets = _house_rules(game, count, voice)
    brought = (GARNETS.read(garnets) or 0) if garnets else purses
    sizes = [_SIZE.read(it) or 0 for it in re.findall(r"[^\s,+/]+", teams)]
    trials = [Trial.of(game, count, rules, brought, style, sizes=sizes) for rules in sets]
    return Asked(trials, int(matches))


def _house_rules(game: Game, players: int, voice: Voice) -> list[dict[str, str]]:
    """As they are typed. B is as A, but for what is typed under it."""
    if not (fields := fields_of(game.rules)):
        return [{}]
    sides = list(SIDES) if "compare" in address.here() else ["a"]
    with st.container(horizontal=True, vertical_alignment="center"):
        write(voice, voice.text("House rules"), tag="h2")
        label = voice.text("One set only") if sides[1:] else voice.text("Compare two sets")
        st.button(label, on_click=address.go, args=("compare", None if sides[1:] else "b"))
    across = 1 + len(sides)
    if sides[1:]:
        for column, side in zip(st.columns(across)[1:], sides, strict=True):
            with column:
                write(voice, SIDES[side], tag="h3")
    usual, sets = game.rules(**game.rules_for(players)), [dict[str, str]() for _ in sides]
    for name, field in fields.items():
        first, *others = st.columns(across, vertical_alignment="center")
        with first:  # A widget's own label would read a game file's words as Markdown.
            may_be_none = getattr(usual, name) is None
            shown = say("{what}, or “none”", what=field.label) if may_be_none else field.label
            write(voice, shown, style="rule")
        text = field.write(getattr(usual, name))
        for side, column, rules in zip(sides, others, sets, strict=True):
            with column:
                label = f"{voice(field.label)}, {voice(SIDES[side])}"
                rules[name] = text = _typed(field, label, f"{side}.{name}", text, voice)
    for rules in sets:  # Here a refusal names the rule as the page does, and not by its key.
        for name, text in rules.items():
            fields[name].read(text)
    return sets


def _typed(field: Field, label: str, name: str, usual: str, voice: Voice) -> str:
    if isinstance(field, Choice):
        options = {key: voice(it) for key, it in field.options.items()}
        return address.select(label, name, options, usual, labelled=False)
    return address.text(label, name, placeholder=usual, labelled=False).strip() or usual
