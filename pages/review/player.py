"""One player: their season, their statement, their habits and their career."""

import streamlit as st
from markupsafe import Markup
from msgspec.structs import replace

from engine.analysis import accounts, career_charts
from engine.analysis.careers import Aliases, habits_in
from engine.analysis.player import episodes_of, player_headlines
from engine.base.charts import Lines
from engine.base.fields import fold
from engine.base.voice import Voice
from engine.base.words import Phrase, PlayerId, Who, say
from engine.charts.garnets import balances
from engine.charts.ties import SUBJECT, ties_in
from engine.files.medallions import name_tags
from engine.files.overview import overview
from engine.log.session import Session
from engine.show.ledger import Currency, money
from engine.show.progress import progress
from engine.store.library import Library

from . import address, careers, widgets
from .widgets import bullets, figures, hint, write

_STATEMENTS: dict[Currency, Phrase] = {
    "garnet": say("Statement of garnets"),
    "black": say("Statement of black garnets"),
}


def choose(session: Session, voice: Voice) -> PlayerId | None:
    """It opens on whoever stands first."""
    show = session.show
    if not show.names:
        return None
    first = progress(show).runs[0].player
    return address.select(voice.text("Player"), "of", show.names, first, labelled=False)


def render(library: Library, session: Session, player: PlayerId, voice: Voice) -> None:
    _, show = voice.text, session.show
    st.html(Markup('<h2 class="portrait">{}</h2>').format(name_tags(voice)(player)))
    st.html(overview(session, voice).answers(player_headlines(session, player)))
    left, right = st.columns(2, gap="medium")
    with left:
        _season(session, player, voice)
    with right:
        if isinstance(chart := balances(session), Lines):
            peak = money(max(filter(None, chart.line(player)), default=0))
            finding = say("{who} peaked at {garnets}", who=Who(player), garnets=peak)
            own = replace(chart, finding=finding, focus=player)
            widgets.chart(voice, own, address.replay_links(session, voice))
        if ties := [it.in_full() for it in ties_in(session) if player in (it.source, it.target)]:
            write(voice, SUBJECT, tag="h2")
            bullets(voice, ties)
    booked = accounts.bookings(session)
    for currency, title in _STATEMENTS.items():
        if not (statement := accounts.statement(booked, player, currency, voice)).empty:
            write(voice, title, tag="h2")
            figures(voice, statement, changes=_("Difference"))
    write(voice, _("Career"), tag="h2")
    _career(library, show.names[player], session.info.sample, voice)


def _season(session: Session, player: PlayerId, voice: Voice) -> None:
    _, show = voice.text, session.show
    if not (episodes := episodes_of(show, player, voice)).empty:
        write(voice, _("Episodes"), tag="h2")
        figures(voice, episodes, changes=_("Garnets won"))
    verdicts = (
        *(verdict for episode in show.episodes for verdict in episode.verdicts),
        *(duel.verdict for duel in show.duels if duel.role == "alone" and duel.verdict),
        *(show.final.verdicts if show.final else ()),
    )
    if fought := [it.describe() for it in verdicts if player in (it.winner, it.loser)]:
        write(voice, _("Duels"), tag="h2")
        bullets(voice, fought)
    if habits := habits_in(show, player):
        write(voice, _("Bidding habits"), tag="h2")
        figures(voice, career_charts.habits(habits, voice))


def _career(library: Library, name: str, is_sample: bool, voice: Voice) -> None:
    if is_sample:
        hint(voice, say("A sample's players have no careers."))
        return
    person = fold(Aliases(library.aliases()).person(name))
    counted = careers.count(library, voice).careers
    if career := next((it for it in counted if fold(it.name) == person), None):
        figures(voice, career_charts.totals([career], voice).iloc[:, 1:])
        careers.details(career, voice)
    else:
        hint(voice, say("A career begins with a finished match or duel."))
