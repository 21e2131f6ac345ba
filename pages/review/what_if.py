"""Change a bid, a card or a house rule, and see both outcomes. Nothing is stored."""

from typing import Any

import streamlit as st

from engine.analysis import tables
from engine.analysis.what_if import Supposition, changeable_entries, ending, match_entries, suppose
from engine.analysis.what_if_search import DecisiveChange
from engine.base.fields import Choice, Field, fields_of
from engine.base.voice import Voice
from engine.base.words import Who, say
from engine.games.contest.entries import Answer, Start
from engine.log.contest_refs import ContestRef
from engine.log.history import describe_entry
from engine.log.replay import AppliedEntry
from engine.log.session import Session
from engine.log.typed import as_typed, read_entry

from . import address
from .widgets import bullets, figures, hint, refusals, write


def link_to(found: DecisiveChange, session: Session, ref: ContestRef, voice: Voice) -> str:
    episode = ref.name(session.show)
    change = {"when": found.step, "what": f"{found.id}:amount", "to": found.amount}
    return address.view_link(session, voice, view="what-if", episode=episode, **change)


def render(session: Session, ref: ContestRef, voice: Voice) -> None:
    _ = voice.text
    if not (questions := changeable_entries(match_entries(session, ref.index))):
        nothing = _("This match has no settled bid, card or score, and no house rule, to change.")
        hint(voice, nothing)
        return
    hint(voice, _("Try another bid, card or house rule. Nothing is stored."))
    with st.container(horizontal=True):
        times = {key: voice(label) for key, (label, _entries) in questions.items()}
        when = address.select(_("When"), "when", times)
        entries = questions[when][1]
        labels = {
            f"{it.id}:{name}": voice(
                field.label if when == "rules" else describe_entry(it.entry, it.before)
            )
            for it in entries
            for name, field in _fields(it).items()
        }
        id, _colon, name = address.select(_("What"), "what", labels).rpartition(":")
        applied = next(it for it in entries if it.id == id)
        field = _fields(applied)[name]
        typed = as_typed(applied.entry)
        part, was = typed, getattr(applied.entry, name, None)
        if isinstance(applied.entry, Start):
            part, was = typed["rules"], getattr(applied.after.episodes[-1].match.rules, name)
        part[name] = _ask(field, was, voice)
    with refusals(voice):
        entry = read_entry(typed, applied.before)
        emptied = isinstance(entry, Answer) and entry.is_empty
        if emptied or field.read(part[name]) == was:
            hint(voice, _("That is what happened. Enter something else under “Instead”."))
            figures(voice, tables.result_standings(ref.result(session.show), voice))
            return
        write(voice, _("It was: {value}.", value=field.word(was)), style="quiet")
        _compare(suppose(session, ref.index, applied, entry), voice)


def _fields(applied: AppliedEntry) -> dict[str, Field]:
    """Those that may be changed: a start's house rules, or a play's own but for its player."""
    entry, rules = applied.entry, type(applied.after.episodes[-1].match.rules)
    if isinstance(entry, Start):
        return fields_of(rules)
    declared = entry.declared(as_typed(entry), applied.before.contest)
    return {name: field for name, field in declared.items() if name != "player"}


def _ask(field: Field, value: Any, voice: Voice) -> str:
    label = voice.text("Instead")
    if isinstance(field, Choice):
        options = {option: voice(name) for option, name in field.options.items()}
        return address.select(label, "to", options, default=value)
    if isinstance(value, Who):
        return address.select(label, "to", dict(voice.names), default=value.player)
    return address.text(label, "to", "" if value is None else str(value))


def _compare(supposed: Supposition, voice: Voice) -> None:
    bullets(voice, supposed.caveats, style="notice")
    sides = {say("As it happened"): supposed.real, say("What if"): supposed.supposed}
    for column, (title, result) in zip(st.columns(2), sides.items(), strict=True):
        with column:
            write(voice, title, tag="h2")
            write(voice, ending(result), style="ending")
            figures(voice, tables.result_standings(result, voice))
    write(voice, voice.text("What changes"), tag="h2")
    same = say("No score, balance or result changes.")
    if supposed.caveats:
        same = say("No score changes up to that point.")
    bullets(voice, supposed.effects or [same], style="effects")
