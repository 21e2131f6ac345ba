"""One match or duel, round by round: a table, and the round as the stage drew it."""

import time

import streamlit as st
from msgspec.structs import replace

from engine.analysis.replay import SCORED, Stop, round_table, stops
from engine.audience.cues import Cues
from engine.audience.room import contest_view, recalled
from engine.base.entry import Entry
from engine.base.voice import Voice
from engine.base.words import Phrase, say
from engine.log.contest_refs import ContestRef, current_ref
from engine.log.session import Session
from engine.log.timeline import asides, timeline, words_before
from engine.log.timing import contest_span

from ..live import templating
from ..stage.screen import play_scene
from . import address
from .match import without_scores
from .widgets import bullets, figures, hint, write

_SECONDS_A_SCENE = 5


class Still(templating.View, frozen=True):
    """A scene of the stage, as a page of its own."""

    scene: templating.View


def render(session: Session, ref: ContestRef, voice: Voice) -> None:
    _ = voice.text
    if not (found := stops(session, ref)):
        without_scores(session, ref, voice)
        entries = ref.applied(session)
        so_far = [*words_before(session, entries[0]), *asides(entries, timeline(session, ref))[-1]]
        _asides(_("Meanwhile"), so_far, voice)
        return
    # What is on the table, or was last in the live show, opens on its end, and so follows play.
    is_in_play = ref == current_ref(session.show) or not address.here().keys() & {"id", "episode"}
    at, playing = _stepper(found, len(found) if is_in_play else 1, voice)
    stop, is_last = found[at - 1], at == len(found)
    scenes = _scenes(stop)
    write(voice, stop.point.label, tag="h2")
    _times(stop, session, ref, voice)
    left, right = st.columns(2, gap="medium") if scenes else (st.container(), st.container())
    with left:
        low_wins = stop.point.result.contest.low_wins
        figures(voice, round_table(stop, voice), changes=voice(SCORED), low_wins=low_wins)
        _explain(stop, is_last, voice)
    with right:
        part = _stage(scenes, voice) if scenes else 0
        _asides(_("Meanwhile"), stop.meanwhile, voice)
        _asides(_("Afterwards"), stop.afterwards, voice)
        if stop.point.step and (secrets := stop.point.step.secrets()):
            write(voice, _("Secret at the time"), tag="h3")
            bullets(voice, secrets)
    if not playing:
        return
    if scenes[part:]:
        _go_after_a_while("part", str(part + 1))
    elif not is_last:
        _go_after_a_while("step", str(at + 1))
    else:
        _go_after_a_while("playing", None)


def _stepper(found: list[Stop], default: int, voice: Voice) -> tuple[int, bool]:
    """The number of the stop that is shown, from 1, and whether the replay plays by itself."""
    _, playing = voice.text, "playing" in address.here()
    steps = {str(n): f"{n}. {voice(stop.point.label)}" for n, stop in enumerate(found, 1)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        buttons = st.container(horizontal=True, width="content")
        at = int(address.select(_("Dig or round"), "step", steps, str(default), labelled=False))

    def start() -> None:
        address.go("step", "1" if at == len(found) else str(at))
        address.go("playing", "1")

    for label, to in ((_("Previous"), str(at - 1)), (_("Next"), str(at + 1))):
        buttons.button(label, on_click=address.go, args=("step", to), disabled=to not in steps)
    if playing:
        buttons.button(_("Pause"), on_click=address.go, args=("playing", None), type="primary")
    else:
        buttons.button(_("Play through"), on_click=start)
    return at, playing


def _go_after_a_while(name: str, value: str | None) -> None:
    shown = time.monotonic()

    @st.fragment(run_every=1)
    def wait() -> None:
        if time.monotonic() - shown > _SECONDS_A_SCENE - 0.5:
            address.go(name, value)
            st.rerun()

    with st.container(key="auto-refresh-replay"):
        wait()


def _times(stop: Stop, session: Session, ref: ContestRef, voice: Voice) -> None:
    told = []
    if span := stop.span:
        began = f"{span.began:%Y-%m-%d %H:%M}"
        told.append(say("Began {when}, and took {time}.", when=began, time=span.describe()))
    if whole := contest_span(session, ref):
        told.append(say("All rounds together: {time}.", time=whole.describe()))
    if told:
        write(voice, *told, style="quiet")


def _explain(stop: Stop, is_last: bool, voice: Voice) -> None:
    point = stop.point
    for account in stop.accounts:
        write(voice, *account.outcome, lead=account.title)
    if point.step:
        write(voice, *point.step.explain())
    bullets(voice, (entry.describe() for entry in point.entries))
    if point.result.finished:
        write(voice, point.result.describe(), style="ending")
        if not is_last:
            hint(voice, say("A ruling changed this afterwards."))


def _scenes(stop: Stop) -> list[tuple[Phrase, templating.View]]:
    """Each question as it was left, and then the settlement."""
    contest = contest_view(stop.point.result.contest, Cues())
    scenes = [
        (it.label, play_scene(replace(contest, board=it.board), None)) for it in stop.accounts
    ]
    if stop.point.step:
        seen = recalled(stop.point, Cues())
        scenes.append((SCORED, play_scene(seen.contest, seen.duel)))
    return scenes


def _stage(scenes: list[tuple[Phrase, templating.View]], voice: Voice) -> int:
    """The number of the scene that is shown, from 1."""
    parts = {str(number): voice(label) for number, (label, _) in enumerate(scenes, 1)}
    part = int(address.tabs(voice, "part", parts)) if scenes[1:] else 1
    page = templating.render(Still(scenes[part - 1][1]), voice)
    with st.container(key="still"):
        st.iframe(page, height=400, alt=voice.text("The round on the stage"))
    return part


def _asides(title: str, entries: list[Entry], voice: Voice) -> None:
    if entries:
        write(voice, title, tag="h3")
    told = (
        say("{reason} (private)", reason=secret) if (secret := entry.secret()) else entry.describe()
        for entry in entries
    )
    bullets(voice, told)
