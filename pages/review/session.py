"""One session: its heading, the choice of a match, and its views."""

from collections.abc import Callable

import streamlit as st
from markupsafe import Markup

from engine.analysis.story import status
from engine.base.voice import Voice
from engine.base.words import say
from engine.log.contest_refs import ContestRef, contest_refs
from engine.log.session import Session, SessionInfo
from engine.store.library import Library, relabelled
from engine.store.samples import about

from . import address, exporting, match, overview, player, replay, what_if
from .auto_refresh import follow
from .widgets import hint, refusals, write

_OF_A_CONTEST = {
    "replay": (say("Replay"), replay.render),
    "charts": (say("Charts"), match.charts),
    "turns": (say("Turning points"), match.turning_points),
    "what-if": (say("What if"), what_if.render),
}
_OF_A_DUEL = "replay", "charts"
#: `st.link_button` is one more script to fetch before the first chart.
_LINK = Markup('<a class="to-the-desk" href="{}">{}</a>')


def render(library: Library, wanted: Callable[[], str | None], voice: Voice) -> None:
    """`wanted` gives the session's id, which on a page that follows the live show may change."""
    session = library.store.load(wanted() or "")
    voice, _ = voice.knowing(session.show.names), voice.text
    is_live = session.info.id == library.store.live_id()
    _heading(library, session, is_live, voice)
    titles = {name: voice(title) for name, (title, _draw) in _OF_A_CONTEST.items()}
    tabs = {"overview": _("Overview"), "player": _("Players"), **titles, "export": _("Export")}
    ref = one = None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        view = address.tabs(voice, "view", tabs)
        if view == "player":
            one = player.choose(session, voice)
        elif view != "overview":
            ref = _choose(session, voice, view, is_live)
    follow(library.store, session, wanted)
    with st.container(key=f"view-{view}"):
        if one:
            player.render(library, session, one, voice)
        elif view in ("overview", "player"):
            overview.render(session, voice)
        elif view == "export":
            exporting.render(library.store, session, ref, voice)
        elif ref is None:
            hint(voice, _("The session has no match yet."))
        elif ref.is_duel and view not in _OF_A_DUEL:
            hint(voice, _("This view is for main matches. A duel has Replay and Charts."))
        else:
            _OF_A_CONTEST[view][1](session, ref, voice)


def ask_title_and_date(info: SessionInfo, voice: Voice, key: str) -> Callable[[], SessionInfo]:
    """Fields for a title and a date. The function returned reads them, or raises a Refusal."""
    title = st.text_input(voice.text("Title"), info.title, key=f"title-{key}")
    day = st.text_input(voice.text("Played on"), info.day, key=f"day-{key}")
    return lambda: relabelled(info, title, day)


def _heading(library: Library, session: Session, is_live: bool, voice: Voice) -> None:
    info, _ = session.info, voice.text
    facts = [_("Sample") if info.sample else info.day, voice(status(session.show))]
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        with st.container(gap=None):
            write(voice, about(info).title, tag="h1")
            hint(voice, " · ".join([*facts, _("Live")] if is_live else facts))
        if not info.sample:
            with st.popover(_("Title and date")), st.form("title", border=False), refusals(voice):
                typed = ask_title_and_date(info, voice, info.id)
                if st.form_submit_button(_("Save")):
                    library.relabel(typed())
                    st.rerun()
        desk = {} if info.sample else {_("New show with this cast"): {"like": info.id}}
        for label, place in (desk | {_("Resume at the desk"): {"session": info.id}}).items():
            st.html(_LINK.format(address.link("/", voice, **place), label), width="content")


def _choose(session: Session, voice: Voice, view: str, is_live: bool) -> ContestRef | None:
    """A live show opens on its latest contest that the view can show, and so follows play."""
    show = session.show
    named = {it.name(show): it for it in contest_refs(show)}
    if len(named) < 2:
        return next(iter(named.values()), None)
    labels = {name: voice(it.title(show)) for name, it in named.items()}
    # Two duels of one game in one place would have the same label.
    labels |= {name: f"{labels[name]} ({it.index + 1})" for name, it in named.items() if it.is_duel}
    usual = [name for name, it in named.items() if not it.is_duel] or list(named)
    default = usual[-1 if is_live or view == "export" else 0]
    if is_live and view in _OF_A_DUEL:
        default = list(named)[-1]
    return named[address.select(voice.text("Match"), "episode", labels, default, labelled=False)]
