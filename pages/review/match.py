"""One match or duel: step by step, in charts, by its turning points, and against the odds."""

import streamlit as st

from engine.analysis import tables
from engine.analysis.charts import breakdown_chart, contest_charts
from engine.analysis.story import chapter_of
from engine.analysis.turning_points import describe_turns
from engine.analysis.what_if_search import DecisiveChange, SearchProgress, has_wagers
from engine.base.entry import Entry
from engine.base.voice import Voice
from engine.base.words import Phrase, Who, say
from engine.games import accounts_of, game_of
from engine.games.contest.steps import Account
from engine.log.contest_refs import ContestRef
from engine.log.session import Session
from engine.log.timeline import Point, asides, timeline

from ..live.hosting import hosting
from ..worker.client import work
from ..worker.jobs import find_changes
from . import address, widgets
from .waiting import progress
from .what_if import link_to
from .widgets import bullets, figures, hint, links, write

_CHANGES_SHOWN = 6


def replay(session: Session, ref: ContestRef, voice: Voice) -> None:
    _ = voice.text
    points = timeline(session, ref)
    *meanwhile, afterwards = asides(ref.applied(session), points)
    accounts = accounts_of(ref.result(session.show).contest, private=True)
    if not points[1:]:
        _without_scores(session, ref, voice)
        _accounts(accounts, voice)
        _gifts_and_rulings(_("Meanwhile"), afterwards, voice)
        return
    at = _stepper([voice(point.label) for point in points[1:]], voice)
    point, step = points[at], points[at].step
    left, right = st.columns([3, 2], gap="medium")
    with left:
        write(voice, point.label, tag="h2")
        bullets(voice, step.explain() if step else [entry.describe() for entry in point.entries])
        if step:
            moves = [(Who(move.player), move.played, move.change) for move in step.moves()]
            headers = [say("Player"), say("Played"), say("Difference")]
            low_wins = point.result.contest.low_wins
            table = tables.table(voice, headers, moves)
            figures(table, changes=_("Difference"), low_wins=low_wins)
        _accounts([it for it in accounts if _told_at(it, points) is point], voice)
        _gifts_and_rulings(_("Meanwhile"), meanwhile[at], voice)
        if point is points[-1]:
            _gifts_and_rulings(_("Afterwards"), afterwards, voice)
    with right:
        write(voice, _("Standings"), tag="h2")
        if ref.is_duel:
            figures(tables.duel_standings(point.result, voice))
        else:
            _standings(point, point is points[-1], voice)
        if step and (secrets := step.secrets()):
            write(voice, _("Secret at the time"), tag="h3")
            bullets(voice, secrets)


def _told_at(account: Account, points: list[Point]) -> Point:
    """An account is shown with its round, or at the end if the round was never settled."""
    return next((it for it in points if it.step and it.step.round == account.round), points[-1])


def _accounts(accounts: list[Account], voice: Voice) -> None:
    for account in accounts:
        write(voice, account.title, tag="h3")
        bullets(voice, account.sentences)


def _standings(point: Point, is_last: bool, voice: Voice) -> None:
    figures(tables.standings_now(point.show, voice))
    if point.result.finished:
        write(voice, point.result.describe())
        if not is_last:
            hint(voice, say("A ruling changed this afterwards."))


def _gifts_and_rulings(title: str, entries: list[Entry], voice: Voice) -> None:
    if entries:
        write(voice, title, tag="h3")
    told = (
        say("{reason} (private)", reason=secret) if (secret := entry.secret()) else entry.describe()
        for entry in entries
    )
    bullets(voice, told)


def _stepper(labels: list[str], voice: Voice) -> int:
    """The number of the step that is shown, from 1."""
    steps = {str(number): f"{number}. {label}" for number, label in enumerate(labels, 1)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        buttons = st.container(horizontal=True, width="content")
        at = int(address.select(voice.text("Dig or round"), "step", steps, labelled=False))
    for label, to in ((voice.text("Previous"), str(at - 1)), (voice.text("Next"), str(at + 1))):
        buttons.button(label, on_click=address.go, args=("step", to), disabled=to not in steps)
    return at


def _without_scores(session: Session, ref: ContestRef, voice: Voice) -> None:
    show = session.show
    if (result := ref.result(show)).finished:
        hint(voice, say("This match was decided without any scores."))
    elif result.contest is show.on_the_table:
        hint(voice, say("Nothing is settled yet."))
    write(voice, *chapter_of(show, ref).sentences)


def charts(session: Session, ref: ContestRef, voice: Voice) -> None:
    drawn = contest_charts(timeline(session, ref), voice)
    if not drawn:
        _without_scores(session, ref, voice)
    widgets.charts(voice, drawn)


def turning_points(session: Session, ref: ContestRef, voice: Voice) -> None:
    _, points = voice.text, timeline(session, ref)
    result = points[-1].result
    if not result.has_scores:
        _without_scores(session, ref, voice)
        return
    if result.finished:
        write(voice, result.describe())
    titles = _("Changes of lead"), _("Largest swings")
    for column, title, turns in zip(st.columns(2), titles, describe_turns(points), strict=True):
        with column:
            write(voice, title, tag="h2")
            bullets(voice, turns or [say("None.")])
    if result.finished and not has_wagers(session, ref.index):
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


def luck(session: Session, ref: ContestRef, voice: Voice) -> None:
    match = session.show.episodes[ref.index].match
    if (reckon := game_of(match).luck) is None:
        hint(voice, say("Luck is not worked out for {game}.", game=match.title))
        return
    odds = reckon(match)
    for note in odds.notes:
        hint(voice, note)
    if not match.steps:
        _without_scores(session, ref, voice)
    if odds.rows:
        chart = breakdown_chart(odds, voice)
        figures(chart.table, index=True)
        widgets.chart(voice, chart)
