"""A show at a glance, then episode by episode, and then its accounts."""

from itertools import cycle

import streamlit as st

from engine.analysis import accounts
from engine.base.voice import Voice
from engine.charts import show_charts
from engine.files.overview import overview
from engine.log.session import Session
from engine.store.samples import about

from . import address, widgets
from .widgets import grid, hint, write


def render(session: Session, voice: Voice) -> None:
    _, show = voice.text, session.show
    if not show.names:
        hint(voice, _("Nobody is seated yet."))
        return
    parts, charts = overview(session, voice), show_charts(session)
    replay = address.replay_links(session, voice)
    st.html(parts.answers())
    opening = [charts.pop(key) for key in ("scores", "garnets") if key in charts]
    side_by_side = sum(chart.kind == "lines" for chart in opening) == 2
    table, *columns = st.columns([1, 1, 1] if side_by_side else [1, 2], gap="medium")
    table.html(parts.holdings(lambda it: address.view_link(session, voice, view="player", of=it)))
    for column, chart in zip(cycle(columns), opening, strict=False):
        with column:
            widgets.chart(voice, chart, replay)
    if progress := charts.pop("progress", None):
        widgets.chart(voice, progress)
    widgets.charts(voice, list(charts.values()), replay)
    if progress or show.duels:
        write(voice, _("Episodes") if progress else _("Duels"), tag="h2")
        st.html(parts.story(replay))
    # The ledger is sent only when it is opened, since its widgets would hold up the first chart.
    is_asked_for = bool(address.here().keys() & {"with", "in", "round"})
    with st.expander(_("Show the ledger"), is_asked_for, key="ledger", on_change="rerun") as fold:
        if fold.open:
            _ledger(session, voice)
    if note := about(session.info).note:
        hint(voice, note)


def _ledger(session: Session, voice: Voice) -> None:
    _, show, booked = voice.text, session.show, accounts.bookings(session)
    episodes = {n: str(n) for n in sorted({it.applied.before.episode_number for it in booked})}
    if show.final:
        episodes[show.episode_number] = _("The final")
    with st.container(horizontal=True):
        player = address.narrow(_("Player"), "with", show.names, voice)
        episode = _number(_("Episode"), "in", episodes, voice)
        rounds = {it.round for it in accounts.narrowed(booked, player, episode, None)}
        round = _number(_("Round"), "round", {n: str(n) for n in sorted(rounds - {0})}, voice)
    grid(voice, accounts.ledger(accounts.narrowed(booked, player, episode, round), voice))


def _number(label: str, name: str, options: dict[int, str], voice: Voice) -> int | None:
    chosen = address.narrow(label, name, {str(n): text for n, text in options.items()}, voice)
    return int(chosen) if chosen else None
