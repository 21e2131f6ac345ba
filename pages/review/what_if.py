"""Change a bid, a card or a house rule, and see both outcomes. Nothing is stored."""

from typing import Any, NamedTuple

import streamlit as st

from engine.analysis import tables
from engine.analysis.what_if import Supposition, changeable_entries, ending, match_entries, suppose
from engine.analysis.what_if_search import DecisiveChange
from engine.base.fields import Choice, Field, fields_of
from engine.base.voice import Voice
from engine.base.words import Phrase, say
from engine.games.contest.entries import Start, Wager
from engine.log.replay import AppliedEntry
from engine.log.session import Session
from engine.log.typed import as_typed, read_entry

from . import address
from .widgets import bullets, figures, hint, refusals, write


class _Changeable(NamedTuple):
    line: AppliedEntry
    name: str
    field: Field
    label: Phrase


def link_to(found: DecisiveChange, session: Session, index: int, voice: Voice) -> str:
    episode = session.show.episodes[index].number
    change = {"when": found.step, "what": f"{found.id}:amount", "to": found.amount}
    return address.link(
        "/review", voice, id=session.info.id, view="what-if", episode=episode, **change
    )


def render(session: Session, index: int, voice: Voice) -> None:
    _ = voice.text
    if not (questions := changeable_entries(match_entries(session, index))):
        hint(
            voice, _("This match has no settled bid, card or score, and no house rule, to change.")
        )
        return
    hint(voice, _("Try another bid, card or house rule. Nothing is stored."))
    with st.container(horizontal=True):
        times = {key: voice(label) for key, (label, _lines) in questions.items()}
        lines = questions[address.select(_("When"), "when", times)][1]
        things = {f"{line.id}:{thing.name}": thing for line in lines for thing in _changeable(line)}
        labels = {key: voice(thing.label) for key, thing in things.items()}
        line, name, field, _label = things[address.select(_("What"), "what", labels)]
        typed = as_typed(line.entry)
        part = typed["rules"] if isinstance(line.entry, Start) else typed
        was = part[name]
        part[name] = _ask(field, was, voice)
    with refusals(voice):
        entry = read_entry(typed, line.before)
        emptied = isinstance(entry, Wager) and entry.amount is None
        if emptied or entry == read_entry(as_typed(line.entry), line.before):
            hint(voice, _("That is what happened. Enter something else under “Instead”."))
            figures(tables.result_standings(session.show.episodes[index].result, voice))
            return
        write(voice, _("It was: {value}.", value=field.word(was)), style="quiet")
        _compare(suppose(session, index, line, entry), voice)


def _changeable(line: AppliedEntry) -> list[_Changeable]:
    if isinstance(line.entry, Start):
        rules: type = type(line.after.episodes[-1].match.rules)
        return [_Changeable(line, name, f, f.label) for name, f in fields_of(rules).items()]
    kind: type = type(line.entry)
    fields = {name: field for name, field in fields_of(kind).items() if name != "player"}
    return [_Changeable(line, name, f, line.entry.describe()) for name, f in fields.items()]


def _ask(field: Field, value: Any, voice: Voice) -> str:
    label = voice.text("Instead")
    if isinstance(field, Choice):
        options = {option: voice(name) for option, name in field.options.items()}
        return address.select(label, "to", options, default=value)
    return address.text(label, "to", "" if value is None else str(value))


def _compare(supposed: Supposition, voice: Voice) -> None:
    bullets(voice, supposed.caveats, style="notice")
    sides = {say("As it happened"): supposed.real, say("What if"): supposed.supposed}
    for column, (title, result) in zip(st.columns(2), sides.items(), strict=True):
        with column:
            write(voice, title, tag="h2")
            write(voice, ending(result), style="ending")
            figures(tables.result_standings(result, voice))
    write(voice, voice.text("What changes"), tag="h2")
    same = (
        say("No score changes up to that point.")
        if supposed.caveats
        else say("No score, balance or result changes.")
    )
    bullets(voice, supposed.effects or [same], style="effects")
