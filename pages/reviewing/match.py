"""One match: step by step, in charts, by its turning points, and against the odds."""

import streamlit as st

from engine.analysis import tables
from engine.analysis.charts import luck_chart, match_charts
from engine.analysis.turning_points import describe_turns, pivots
from engine.log.session import Session
from engine.show.state import Show
from engine.voice import Voice
from engine.words import Who, say

from . import widgets
from .widgets import bullets, choose, grid, hint, write

_PIVOTS_SHOWN = 6


def replay(session: Session, index: int, voice: Voice) -> None:
    _ = voice.text
    # The show just after each settlement.
    shows: dict[int, Show] = {}
    for line in session.episode_lines(index):
        shows.setdefault(len(line.after.matches[index].steps), line.after)
    steps = session.show.matches[index].steps
    if not steps:
        hint(voice, _("Nothing is settled yet."))
        return
    at = _stepper([voice(step.label) for step in steps], voice, f"step-{session.cover.id}-{index}")
    step = steps[at]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        write(voice, step.label, tag="h2")
        bullets(voice, step.explain())
        moves = [(Who(move.player), move.played, move.change) for move in step.moves()]
        grid(voice, tables.table(voice, [say("Player"), say("Played"), say("Difference")], moves))
    with right:
        write(voice, _("Standings"), tag="h2")
        grid(voice, tables.standings_now(shows[at + 1], voice))
        if secrets := step.secrets():
            write(voice, _("Secret at the time"), tag="h3")
            bullets(voice, secrets)


def _stepper(labels: list[str], voice: Voice, key: str) -> int:
    at = st.session_state[key] = min(st.session_state.get(key, 0), len(labels) - 1)

    def go(to: int) -> None:
        st.session_state[key] = to

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.button(voice.text("Previous"), on_click=go, args=[at - 1], disabled=at == 0)
        st.button(voice.text("Next"), on_click=go, args=[at + 1], disabled=at == len(labels) - 1)
        return choose(voice.text("Dig or round"), list(enumerate(labels)), key, labelled=False)


def charts(session: Session, index: int, voice: Voice) -> None:
    drawn = match_charts(session.show.matches[index], voice)
    if not drawn:
        hint(voice, say("Nothing is settled yet."))
    widgets.charts(voice, drawn)


def turning_points(session: Session, index: int, voice: Voice) -> None:
    _, match = voice.text, session.show.matches[index]
    if not match.steps:
        hint(voice, _("Nothing is settled yet."))
        return
    titles = _("Changes of lead"), _("Largest swings")
    for column, title, turns in zip(st.columns(2), titles, describe_turns(match), strict=True):
        with column:
            write(voice, title, tag="h2")
            bullets(voice, turns or [say("None.")])
    write(voice, _("The smallest change that gives another ending"), tag="h2")
    if not match.finished:
        hint(voice, _("The main match is not over yet."))
        return
    with st.spinner(_("Trying other bids and stakes…")):
        found, tried = pivots(session.episode_lines(index))
    bullets(voice, [pivot.describe() for pivot in found[:_PIVOTS_SHOWN]])
    if more := found[_PIVOTS_SHOWN:]:
        hint(voice, _("Others just as small: {count}.", count=len(more)))
    if tried:
        write(voice, _("No change of up to {size} does. Larger ones were not tried.", size=tried))
    elif not found:
        write(voice, _("No single bid or stake would have changed the winners or candidates."))


def luck(session: Session, index: int, voice: Voice) -> None:
    chart = luck_chart(session.show.matches[index], voice)
    if chart is None:
        hint(voice, say("Luck is worked out for digs whose pieces were counted."))
        return
    caveat = say("This looks at the haul alone. It ignores the bids, which give miners other aims.")
    hint(voice, caveat)
    grid(voice, chart.table, index=True)
    widgets.chart(voice, chart, "luck")
