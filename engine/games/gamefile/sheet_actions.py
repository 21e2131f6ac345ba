"""Actions on a scoresheet: a row for each, in their order, among the rows of its round."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...base.fields import Number, fold
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, say
from ..scoresheet import Cell, Row, Sheet, stranger, vocabulary, word
from .declarations import declaration
from .entries import TakeAction
from .running import Run
from .script import Action, Script
from .source import unknown

#: In the action column, it says that a round was played without any.
NONE = "none"
EMPTY = ("", "-", "–")
_STEP = Number(say("step"), 1, optional=True)


def action_columns(script: Script) -> dict[str, Phrase]:
    """By header, what the kit calls each."""
    if not (actions := script.actions.values()):
        return {}
    columns = {"action": say("action")}
    for action in actions:
        columns |= _columns_of(script, action)
    has_steps = script.question_number(script.last_asking) > 1
    return columns | ({"step": say("step")} if has_steps else {})


def _columns_of(script: Script, action: Action) -> dict[str, Phrase]:
    columns = {"with": say("with")} if action.is_meeting else {}
    for name in (field.column.name for field in action.fields):
        columns[name] = script.label(name)
        if action.is_meeting:
            columns[f"other {name}"] = say("other {what}", what=script.label(name))
    return columns


def action_words(script: Script) -> dict[str, str]:
    own = {"action": ["actions", "행동"], "with": ["other", "partner", "상대"], "step": ["단계"]}
    for name in script.choices:
        own[name] = [*script.spellings(name)]
        own[f"other {name}"] = [f"{it} {s}" for it in ("other", "their", "상대") for s in own[name]]
    return vocabulary(**{it: [word(it), *map(word, own[it])] for it in action_columns(script)})


def player_named(sheet: Sheet, name: str) -> PlayerId:
    if (player := sheet.players.get(fold(name))) is None:
        raise Refusal(stranger(name))
    return player


def is_due(sheet: Sheet, row: Row, step: int) -> bool:
    """Whether its action came by this question of the round. Without a step, it came first."""
    with sheet.at(row, "step"):
        return (_STEP.read(sheet.cell(row, "step")) or 1) <= step
    return False


def play_action(script: Script, sheet: Sheet, row: Row) -> None:
    written, values = sheet.cell(row, "action"), dict[str, Any]()
    names = {spelling: name for name in script.actions for spelling in script.spellings(name)}
    if fold(written) in (NONE, "없음"):
        return
    with sheet.at(row, "action"):
        if fold(written) not in names:
            raise unknown(written, script.actions)
    for column in action_columns(script):
        if column not in ("action", "step") and (text := sheet.cell(row, column)) not in EMPTY:
            with sheet.at(row, column):
                values[column] = _value(script, sheet, column.removeprefix("other "), text)
    with sheet.at(row, "player"):
        player = player_named(sheet, sheet.cell(row, "player"))
    sheet.stop_on_problems()
    other = values.pop("with").player if "with" in values else None
    theirs = {it.split()[1]: values.pop(it) for it in list(values) if it.startswith("other ")}
    action = script.actions[names[fold(written)]]
    sheet.record(row, None, TakeAction(player, action.name, other, values, theirs))
    if sheet.problems:  # A misspelt header may be the cause.
        sheet.require_columns(*_columns_of(script, action))


def _value(script: Script, sheet: Sheet, name: str, text: str) -> Any:
    if name == "with" or script.columns[name].kind == "player":
        return Who(player_named(sheet, text))
    field = declaration(script, (name,))
    return field and field.read(text)


def action_rows(
    script: Script, run: Run, names: Mapping[PlayerId, str]
) -> Iterator[tuple[PlayerId, dict[str, Cell]]]:
    """Each with its player, and its cells by their headers."""

    def cell(value: "Value | None") -> Cell:
        if isinstance(value, Who):
            return names[value.player]
        return value if isinstance(value, int | str) else ""

    for deed in run.deeds:
        entry = deed.entry
        cells: dict[str, Cell] = {"action": entry.action, "step": script.question_number(deed.at)}
        cells["with"] = names[entry.other] if entry.other else ""
        cells |= {name: cell(it) for name, it in entry.answers.items()}
        cells |= {f"other {name}": cell(it) for name, it in entry.other_answers.items()}
        yield entry.player, cells
    if script.actions and not run.deeds:
        yield run.rows[0], {"action": NONE}
