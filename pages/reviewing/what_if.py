"""Change a bid, a card or a house rule, and see both outcomes. Nothing is stored."""

from typing import Any

import streamlit as st

from engine.analysis import tables
from engine.analysis.what_if import Supposition, open_questions, suppose
from engine.contest.entries import Start
from engine.fields import Choice, Field, fields_of
from engine.log.replay import Line
from engine.log.session import Session
from engine.log.typed import as_typed, read_entry
from engine.voice import Voice
from engine.words import say

from .widgets import bullets, choose, grid, hint, refusals, write


def render(session: Session, index: int, voice: Voice) -> None:
    _, key = voice.text, f"{session.cover.id}-{index}"
    hint(voice, _("Try another bid, card or house rule. Nothing is stored."))
    questions = open_questions(session.episode_lines(index))
    if not questions:
        hint(voice, _("Nothing is settled yet."))
        return
    with st.container(horizontal=True):
        when = [(lines, voice(label)) for label, lines in questions.items()]
        lines = choose(_("When"), when, f"when-{key}")
        what = [
            ((line, path, field), voice(field.label if path[1:] else line.entry.describe()))
            for line in lines
            for path, field in _changeable(line)
        ]
        line, path, field = choose(_("What"), what, f"what-{key}-{lines[0].id}")
        typed = as_typed(line.entry)
        part = typed["rules"] if path[1:] else typed
        part[path[-1]] = _ask(field, part[path[-1]], voice, f"value-{key}-{line.id}-{path}")
    with refusals(voice):
        _compare(session, index, suppose(session, line, read_entry(typed, line.before)), voice)


def _changeable(line: Line) -> list[tuple[tuple[str, ...], Field]]:
    if isinstance(line.entry, Start):
        rules: type = type(line.after.episodes[-1].match.rules)
        return [(("rules", name), field) for name, field in fields_of(rules).items()]
    kind: type = type(line.entry)
    return [((name,), field) for name, field in fields_of(kind).items() if name != "player"]


def _ask(field: Field, value: Any, voice: Voice, key: str) -> Any:
    label = voice.text("Instead")
    if isinstance(field, Choice):
        options = [(option, voice(name)) for option, name in field.options.items()]
        return choose(label, options, key, list(field.options).index(value))
    return st.text_input(label, "" if value is None else str(value), key=key)


def _compare(session: Session, index: int, supposed: Supposition, voice: Voice) -> None:
    bullets(voice, supposed.effects or [say("No score, balance or result changes.")])
    if supposed.misfit:
        bullets(voice, [supposed.misfit], style="notice")
    titles = say("As it happened"), say("What if")
    for column, title, show in zip(
        st.columns(2), titles, (session.show, supposed.show), strict=True
    ):
        with column:
            write(voice, title, tag="h2")
            if index < len(show.episodes):
                grid(voice, tables.match_standings(show, index, voice))
