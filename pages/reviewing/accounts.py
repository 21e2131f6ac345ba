"""A season: results by episode, garnets over time, statements and the ledger."""

import streamlit as st

from engine.analysis import tables
from engine.analysis.charts import season_charts
from engine.log.session import Session
from engine.voice import Voice

from ..live.venue import venue
from .widgets import charts, choose, grid, open_page, refusals, write


def render_page() -> None:
    voice, store = open_page("/season"), venue().store
    with refusals(voice):
        id = st.query_params.get("id") or store.db.setting("live")
        if id is None:
            write(voice, voice.text("No show is open."), tag="h1")
            return
        session = store.load(id)
        write(voice, session.cover.title, tag="h1")
        render(session, voice.knowing(session.show.names))


def render(session: Session, voice: Voice) -> None:
    _, show = voice.text, session.show
    write(voice, _("Results by episode"), tag="h2")
    grid(voice, tables.season(show, voice))
    charts(voice, season_charts(session, voice))

    write(voice, _("Ledger"), tag="h2")
    everything, booked = [(None, _("All"))], tables.bookings(session)
    with st.container(horizontal=True):
        player = choose(_("Player"), [*everything, *show.names.items()], "ledger-player")
        numbers = [(episode.number, str(episode.number)) for episode in show.episodes]
        number = choose(_("Episode"), [*everything, *numbers], "ledger-episode")
        rounds = sorted({line.round for line, _transfer in booked} - {0})
        round = choose(_("Round"), [*everything, *((r, str(r)) for r in rounds)], "ledger-round")
    grid(voice, tables.ledger(tables.narrowed(booked, player, number, round), voice))

    if show.names:
        write(voice, _("Statement"), tag="h2")
        holder = choose(_("Of"), list(show.names.items()), "statement")
        grid(voice, tables.statement(booked, holder, voice))
