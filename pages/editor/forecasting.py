"""The forecast of one game: its figures as they come, and any match that shows a fault."""

from collections.abc import Sequence
from contextlib import suppress

import pandas as pd
import streamlit as st
from markupsafe import Markup

from engine.base.voice import Voice
from engine.base.words import Refusal, say
from engine.files.scoresheets import as_csv
from engine.games.game import Game
from engine.practice import report
from engine.practice.forecast import Fault, Forecast
from engine.practice.trials import Played, Trial, is_enough
from engine.show.state import Show
from engine.store.sessions import Store

from ..review import address
from ..review.waiting import progress
from ..review.widgets import bullets, figures, grid, hint, refusals, write
from ..worker.client import work
from ..worker.forecasts import paces, play_some
from . import forecast_charts
from .forecast_form import SIDES, Asked, form

#: For how long matches are played before the figures are drawn: at first, and from then on.
_FIRST_SECONDS, _LATER_SECONDS = 0.15, 4


def render(game: Game, store: Store, voice: Voice) -> None:
    show = _show(store)
    with st.container(horizontal=True, vertical_alignment="center"):
        write(voice, say("Forecast: {game}", game=game.name), tag="h1")
        _render_way_back(voice)
    left, right = st.columns([2, 3], gap="large")
    try:
        with left:
            asked = form(game, show, voice)
    except Refusal as refusal:
        with right:
            bullets(voice, refusal.phrases, style="refusal")
        return
    with right, st.container(key="forecast"), refusals(voice):
        _render_results(asked, show, store, voice)


def _render_way_back(voice: Voice) -> None:
    here = address.here()
    label, to = say("All games"), address.link("/games", voice)
    if "edit" in here:
        label, to = say("Back to the file"), address.link("/games", voice, edit=here["edit"])
    elif "show" in here:
        label, to = say("Back to the set-up"), address.link("/", voice)
    st.html(Markup('<p class="listing back"><a href="{}">{}</a></p>').format(to, voice(label)))


def _show(store: Store) -> Show | None:
    """The one whose set-up led here, or else the live one."""
    id = address.here().get("show") or store.live_id()
    with suppress(Refusal):
        return store.load(id).show if id else None
    return None


def _render_results(asked: Asked, show: Show | None, store: Store, voice: Voice) -> None:
    """Matches are kept while their trial is on the page, so a change plays only its own."""
    (trials, wanted), key = asked, asked.trials[0].game.key
    earlier: dict[str, list[Played]] = st.session_state.get("forecasts", {})
    kept = st.session_state["forecasts"] = {repr(it): earlier.get(repr(it), []) for it in trials}
    names = [voice(SIDES[side]) for side in SIDES] if trials[1:] else [voice.text("Forecast")]
    held = sum(map(show.ledger.held, show.active)) if show else None
    timed = f"paces-{key}"

    def is_done(played: list[Played]) -> bool:
        return is_enough(len(played), wanted, _any_sound(played))

    def play(trial: Trial, seconds: float) -> None:
        own = kept[repr(trial)]
        others = sum(min(1, len(it) / wanted) for it in kept.values() if it is not own)

        def on(done: float | None) -> None:
            waiting(min(1, (others + (done or len(own) / wanted)) / len(kept)))

        if not is_done(own):
            own += work(store, on, play_some, trial, wanted, len(own), _any_sound(own), seconds)

    def play_and_draw(seconds: float) -> dict[str, Forecast]:
        made = {}
        for name, trial in zip(names, trials, strict=True):
            play(trial, seconds)
            made[name] = Forecast.of(trial, kept[repr(trial)][:wanted])
        with table:
            figures(voice, _table(made, st.session_state.get(timed), held, voice))
        return made

    with progress(voice.text("Stand-ins are playing…")) as waiting:
        faults, table = st.container(), st.empty()
        hint(voice, report.RANGES)
        write(voice, *report.habits(trials[0]), lead=say("How the stand-ins play."))
        made = play_and_draw(_FIRST_SECONDS)
        if timed not in st.session_state:
            st.session_state[timed] = work(store, lambda done: waiting(0), paces, key)
            made = play_and_draw(_LATER_SECONDS)
        while not all(map(is_done, kept.values())):
            made = play_and_draw(_LATER_SECONDS)
    with faults:
        for name, forecast in made.items():
            for fault in forecast.faults:
                _render_fault(name if trials[1:] else "", forecast, fault, voice)
    if sound := {name: it for name, it in made.items() if it.played}:
        forecast_charts.render(sound, voice)


def _any_sound(played: list[Played]) -> bool:
    return not all(it.flaw for it in played)


def _table(
    forecasts: dict[str, Forecast], paces: Sequence[float] | None, held: int | None, voice: Voice
) -> pd.DataFrame:
    columns = {
        name: {voice(label): voice(it) for label, it in report.figures(own, paces, held).items()}
        for name, own in forecasts.items()
    }
    return pd.DataFrame(columns).fillna("–").reset_index(names=voice.text("Figure"))


def _render_fault(name: str, forecast: Forecast, fault: Fault, voice: Voice) -> None:
    line = report.fault_line(forecast, fault)
    bullets(voice, [say("{key}: {reason}", key=name, reason=line) if name else line], "refusal")
    if sheet := fault.flaw.sheet:
        header, *rows = sheet.table
        with st.expander(voice.text("That match, as a scoresheet")):
            st.download_button(
                voice.text("Download"),
                as_csv(sheet.rows),
                f"{forecast.trial.game.key}.csv",
                key=f"fault-{name}-{fault.match}",
                on_click="ignore",
            )
            grid(voice, pd.DataFrame(rows, columns=header).astype(str))
