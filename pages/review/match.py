"""One match or duel: in charts, and by its turning points."""

import streamlit as st

from engine.analysis.story import chapter_of
from engine.analysis.turning_points import describe_turns
from engine.analysis.what_if_search import DecisiveChange, SearchProgress, has_wagers
from engine.base.voice import Voice
from engine.base.words import Phrase, say
from engine.charts.contest import contest_charts
from engine.log.contest_refs import ContestRef
from engine.log.session import Session
from engine.log.timeline import timeline

from ..live.hosting import hosting
from ..worker.client import work
from ..worker.jobs import find_changes
from . import address, widgets
from .waiting import progress
from .what_if import link_to
from .widgets import bullets, hint, links, write

_CHANGES_SHOWN = 6


def without_scores(session: Session, ref: ContestRef, voice: Voice) -> None:
    show = session.show
    if (result := ref.result(show)).finished:
        hint(voice, say("This match was decided without any scores."))
    elif result.contest is show.on_the_table:
        hint(voice, say("Nothing is settled yet."))
    write(voice, *chapter_of(show, ref).sentences)


def charts(session: Session, ref: ContestRef, voice: Voice) -> None:
    drawn = contest_charts(session, ref)
    if not drawn:
        without_scores(session, ref, voice)
    widgets.charts(voice, drawn, address.replay_links(session, voice))


def turning_points(session: Session, ref: ContestRef, voice: Voice) -> None:
    _, points = voice.text, timeline(session, ref)
    result = points[-1].result
    if not result.has_scores:
        without_scores(session, ref, voice)
        return
    if result.finished:
        write(voice, result.describe())
    titles = _("Changes of lead"), _("Largest swings")
    for column, title, turns in zip(st.columns(2), titles, describe_turns(points), strict=True):
        with column:
            write(voice, title, tag="h2")
            bullets(voice, turns or [say("None.")])
    if result.finished and not has_wagers(session, ref.index):
        hint(voice, _("Only bids and stakes are searched for another ending. Try What if."))
        return
    write(voice, _("The smallest change that gives another ending"), tag="h2")
    if not result.finished:
        called_off = session.show.episodes[ref.index].called_off
        hint(voice, _("Called off.") if called_off else _("The main match is not over yet."))
        return
    if result.overruled:
        hint(voice, _("The dealer ruled this result, so no bid or stake would have changed it."))
        return
    with progress(_("Trying other bids and stakes…")) as waiting:
        found, stopped = work(hosting().store, waiting, find_changes, session.info.id, ref.index)

    def offer(some: list[DecisiveChange]) -> None:
        targets = [(it.describe(), link_to(it, session, ref, voice)) for it in some]
        links(voice, _("Open in What if"), targets)

    if not all(change.finished for change in found):
        hint(voice, _("“Unfinished” means that play would have gone on past the last entry."))
    offer(found[:_CHANGES_SHOWN])
    if more := found[_CHANGES_SHOWN:]:
        with st.expander(_("Others just as small: {count}.", count=len(more))):
            offer(more)
    if stopped:
        write(voice, *_how_far(stopped))
    elif not found:
        write(voice, _("No single bid or stake would have changed the winners or candidates."))


def _how_far(stopped: SearchProgress) -> list[Phrase]:
    size, done, wagers = stopped
    smaller = say("No change of up to {size} does.", size=size - 1)
    last = say(
        "Time ran out after trying a change of {size} on the first {done} of {wagers} bids or "
        "stakes. Larger changes were not tried.",
        size=size,
        done=f"{done:,}",
        wagers=f"{wagers:,}",
    )
    return [smaller, last] if size > 1 else [last]
