"""One match: step by step, in charts, by its turning points, and against the odds."""

import streamlit as st

from engine.analysis import tables
from engine.analysis.charts import breakdown_chart, contest_charts, luck_of
from engine.analysis.turning_points import describe_turns, pivots
from engine.log.session import Session
from engine.log.timeline import match_timeline
from engine.voice import Voice
from engine.words import Who, say

from . import widgets
from .widgets import bullets, choose, grid, hint, write

_PIVOTS_SHOWN = 6


def replay(session: Session, index: int, voice: Voice) -> None:
    _ = voice.text
    points = match_timeline(session, index)[1:]
    if not points:
        hint(voice, _("Nothing is settled yet."))
        return
    labels = [voice(point.label) for point in points]
    point = points[_stepper(labels, voice, f"step-{session.cover.id}-{index}")]
    step = point.step
    left, right = st.columns([3, 2], gap="medium")
    with left:
        write(voice, point.label, tag="h2")
        bullets(voice, step.explain() if step else [entry.describe() for entry in point.entries])
        if step:
            moves = [(Who(move.player), move.played, move.change) for move in step.moves()]
            headers = [say("Player"), say("Played"), say("Difference")]
            grid(voice, tables.table(voice, headers, moves))
    with right:
        write(voice, _("Standings"), tag="h2")
        grid(voice, tables.standings_now(point.show, voice))
        if point.result.finished:
            write(voice, point.result.describe())
            if point is not points[-1]:
                hint(voice, _("A ruling changed this afterwards."))
        if step and (secrets := step.secrets()):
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
    drawn = contest_charts(match_timeline(session, index), voice)
    if not drawn:
        hint(voice, say("Nothing is settled yet."))
    widgets.charts(voice, drawn)


def turning_points(session: Session, index: int, voice: Voice) -> None:
    _, points = voice.text, match_timeline(session, index)
    result = points[-1].result
    if not points[1:]:
        hint(voice, _("Nothing is settled yet."))
        return
    if result.finished:
        write(voice, result.describe())
    titles = _("Changes of lead"), _("Largest swings")
    for column, title, turns in zip(st.columns(2), titles, describe_turns(points), strict=True):
        with column:
            write(voice, title, tag="h2")
            bullets(voice, turns or [say("None.")])
    write(voice, _("The smallest change that gives another ending"), tag="h2")
    if not result.finished:
        hint(voice, _("The main match is not over yet."))
        return
    if result.overruled:
        hint(voice, _("The dealer ruled this result, so no bid or stake would have changed it."))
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
    match = session.show.episodes[index].match
    if (figures := luck_of(match)) is None:
        hint(voice, say("Luck is not worked out for {game}.", game=match.title))
        return
    if figures.note:
        hint(voice, figures.note)
    if figures.rows:
        chart = breakdown_chart(figures, voice)
        grid(voice, chart.table, index=True)
        widgets.chart(voice, chart, "luck")
