"""A show at a glance, then episode by episode, and then its accounts."""

import streamlit as st

from engine.analysis import accounts, charts
from engine.base.voice import Voice
from engine.files.overview import overview
from engine.log.session import Session
from engine.show.state import Show
from engine.store.samples import about

from . import address, widgets
from .widgets import figures, grid, hint, write


def render(session: Session, voice: Voice) -> None:
    _, show = voice.text, session.show
    if not show.names:
        hint(voice, _("Nobody is seated yet."))
        return
    parts = overview(show, voice)
    st.html(parts.answers())
    shown = charts.opening_charts(session, voice)
    table, *columns = st.columns([1, 1, 1] if shown[1:] else [1, 2], gap="medium")
    table.html(parts.holdings())
    for at, chart in enumerate(shown):
        with columns[at]:
            widgets.chart(voice, chart, f"opening-{at}")

    def replay(number: int | str) -> str:
        return address.link("/review", voice, id=session.info.id, view="replay", episode=number)

    if show.episodes or show.cast_changes or show.final:
        write(voice, _("Progress"), tag="h2")
        st.html(parts.progress_chart())
        write(voice, _("Episodes"), tag="h2")
        st.html(parts.story(replay))
    elif show.duels:
        write(voice, _("Duels"), tag="h2")
        st.html(parts.story(replay))
    _accounts(session, voice)
    if note := about(session.info).note:
        hint(voice, note)


def _accounts(session: Session, voice: Voice) -> None:
    _, show, booked = voice.text, session.show, session.transfers()
    write(voice, _("Garnets"), tag="h2")
    if (paid := charts.payment_chart(booked, voice)) is None:
        hint(voice, _("No garnets have gone from one player to another."))
    widgets.charts(voice, list(filter(None, [paid, charts.black_garnet_chart(session, voice)])))

    # These are behind a toggle, since loading their widgets would hold up the first chart.
    is_asked_for = bool(address.here().keys() & {"of", "with", "in", "round"})
    if st.toggle(_("Show statements and the ledger"), is_asked_for, key="ledger"):
        write(voice, _("Statement"), tag="h2")
        holder = address.select(_("Of"), "of", show.names)
        figures(accounts.statement(booked, holder, voice), changes=_("Difference"))
        write(voice, _("Ledger"), tag="h2")
        _ledger(booked, show, voice)


def _ledger(booked: list[accounts.Booking], show: Show, voice: Voice) -> None:
    _ = voice.text
    episodes = {n: str(n) for n in sorted({it.before.episode_number for it, _paid in booked})}
    if show.final:
        episodes[show.episode_number] = _("The final")
    with st.container(horizontal=True):
        player = address.narrow(_("Player"), "with", show.names, voice)
        episode = _number(_("Episode"), "in", episodes, voice)
        rounds = {it.round for it, _paid in accounts.narrowed(booked, player, episode, None)}
        round = _number(_("Round"), "round", {n: str(n) for n in sorted(rounds - {0})}, voice)
    grid(voice, accounts.ledger(accounts.narrowed(booked, player, episode, round), voice))


def _number(label: str, name: str, options: dict[int, str], voice: Voice) -> int | None:
    chosen = address.narrow(label, name, {str(n): text for n, text in options.items()}, voice)
    return int(chosen) if chosen else None
