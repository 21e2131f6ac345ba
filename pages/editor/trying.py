"""Try a game file: a scoresheet to type in, and every column worked out from it."""

from string import ascii_uppercase

import pandas as pd
import streamlit as st

from engine.analysis import tables
from engine.base.voice import Voice
from engine.base.words import Phrase, Value, Who, say
from engine.files.sheet_reader import read_sheet
from engine.games.game import Game
from engine.games.gamefile.match import FileMatch
from engine.games.gamefile.reading import read_script
from engine.games.gamefile.settlement import FileRound
from engine.games.gamefile.sheet import write as as_sheet
from engine.games.gamefile.trial import played_by_lot
from engine.games.house_rules import Overrides
from engine.games.scoresheet import Row

from ..review.widgets import bullets, figures, hint, refusals, write

_USUAL_PLAYERS, _MOST_ROUNDS = 5, 15


def render(game: Game, voice: Voice) -> None:
    _, low, high = voice.text, game.seats[0], game.seats[-1]
    script = read_script(game.source)
    write(voice, _("Try it"), tag="h2")
    hint(voice, _("The answers are drawn by lot. Type over any of them. Nothing is stored."))
    with st.container(horizontal=True):
        count = st.number_input(
            _("Players"), low, high, script.nearest_table(_USUAL_PLAYERS), width=160
        )
        rounds = st.number_input(_("Rounds"), 1, _MOST_ROUNDS, width=160)
    names = {letter: letter for letter in ascii_uppercase[:count]}
    trial = played_by_lot(script, list(names), rounds)
    if trial.failure:
        bullets(voice, [trial.failure], style="refusal")
    header, *rows = as_sheet(trial, names)
    sheet = pd.DataFrame(rows, pd.RangeIndex(1, len(rows) + 1, name="#"), header).astype(str)
    typed = st.data_editor(
        sheet, disabled=["_index", "round", "player"], key=f"try-{header}-{sheet.shape}"
    )
    cells = [header, *typed.fillna("").to_numpy().tolist()]
    lines = [Row(at, tuple(str(cell).strip() for cell in row)) for at, row in enumerate(cells)]
    notices: list[Phrase] = []
    with refusals(voice):
        show = read_sheet(lines, "", Overrides(game=game.source), None, notices).show
        bullets(voice, notices, style="notice")
        result, voice = show.episodes[0].result, voice.knowing(show.names)
        assert isinstance(result.contest, FileMatch)
        for step in result.contest.steps:
            _render_step(step, voice)
        if result.finished:
            write(voice, result.describe(), tag="h3")
            bullets(voice, result.outcome.remarks, style="refusal")
            figures(voice, tables.result_standings(result, voice))


def _render_step(step: FileRound, voice: Voice) -> None:
    script, cells = step.script, step.run.cells
    own = [
        topic for topic in cells if not script.columns[topic[0]].is_fixed or topic == ("garnets",)
    ]
    rows = [
        [Who(player), *(_word(step, topic, player, voice) for topic in own)]
        for player in step.run.rows
    ]
    write(voice, step.label, tag="h3")
    headers: list[Value] = [say("Player"), *(" ".join(topic) for topic in own)]
    st.dataframe(tables.table(voice, headers, rows), hide_index=True, height="content")
    if told := step.explain():
        write(voice, *told, lead=say("The room is told:"))
    bullets(voice, step.whispers())
    with st.expander(voice.text("The formulas, with the numbers put in")):
        bullets(voice, step.secrets())


def _word(step: FileRound, topic: tuple[str, ...], player: str, voice: Voice) -> str:
    values, kind = step.run.cells[topic], step.script.columns[topic[0]].kind
    seat = player if player in values else None
    return voice(step.script.worded(values[seat], kind)) if seat in values else ""
