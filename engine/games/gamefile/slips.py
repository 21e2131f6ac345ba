"""What a file can say, but its writer hardly means.

These are looked for when a file is checked or saved, and not when a stored match is replayed. So a
later release can add to them without shutting any match out.
"""

import ast
from collections.abc import Iterator
from difflib import get_close_matches

from ...base.words import Phrase, quoted, say
from .formulas import Formula, looks_across
from .script import Script, Show, Working
from .source import Source

_SHOWN_TO_ALL = say(
    "This shows the same players to everybody. Say who learns it, with my. or with when; or "
    "reveal it."
)


def require_no_slips(script: Script) -> None:
    found = [
        (formula.line, slip)
        for formula, column in script.formulas
        for slip in _in_formula(script, formula, column)
    ]
    for search in (_in_ending, _shown_to_all, _misspelt_columns, _hidden_from_stand_ins):
        found += search(script)
    Source(faults=found).stop_on_faults()


def _in_formula(script: Script, formula: Formula, column: str) -> Iterator[Phrase]:
    top = ast.parse(formula.text, mode="eval").body
    match top:
        case ast.IfExp(_, ast.BinOp(ast.Name(name)) as body, ast.Constant()) if name == column:
            if body.col_offset == top.col_offset:
                yield say(
                    "Where the “if” fails, this throws {name} away. Bracket the choice, as in "
                    "{name} + (5 if won else 0).",
                    name=name,
                )
    for node in ast.walk(top):
        match node:
            case ast.Compare(ast.Name(one), _, [ast.Name(other)]) if one == other:
                yield say(
                    "This compares {name} with itself. For the player's own, write my.{name}.",
                    name=one,
                )
            case ast.BinOp(ast.Constant(int(one)), ast.Div(), ast.Constant(int(other))) if other:
                if one % other:
                    yield say(
                        "{part} is rounded down to {value}. Multiply first, and divide last.",
                        part=quoted(ast.unparse(node)),
                        value=one // other,
                    )
            case ast.Call(ast.Name("min" | "max" as name), [_, ast.Compare() | ast.BoolOp()]):
                yield say("For some of the rows, write {name}(points, where = …).", name=name)
            case ast.Call() if looks_across(node) and any(
                _is_self(script, it) for it in ast.walk(node)
            ):
                yield say("Here “player” is the row being looked at. Write my.player.")


def _is_self(script: Script, node: ast.AST) -> bool:
    """Such as `vote == player`, which across the rows finds those who chose themselves."""
    match node:
        case ast.Compare(ast.Name(one), [ast.Eq()], [ast.Name(other)]) if "player" in (one, other):
            column = script.columns.get(other if one == "player" else one)
            return column is not None and not (column.once or column.is_fixed)
    return False


def _in_ending(script: Script) -> Iterator[tuple[int, Phrase]]:
    when = script.ending.when
    still = {"players", *script.defaults}
    if when.kind != "truth" or (when.reads and when.reads <= still):
        yield when.line, say("Write a test that play comes to meet, such as round == 5.")
    if "rounds" in script.defaults and "rounds" not in script.reads:
        yield when.line, say("Nothing uses the house rule “rounds”. Write round == rounds.")


def _shown_to_all(script: Script) -> Iterator[tuple[int, Phrase]]:
    for step in (it for it in script.steps if isinstance(it, Working)):
        for part in step.parts if not (step.when and step.when.varies) else ():
            if isinstance(part, Show) and not part.whose.varies:
                yield part.whose.line, _SHOWN_TO_ALL


def _misspelt_columns(script: Script) -> Iterator[tuple[int, Phrase]]:
    """One that is filled and never used, and is called nearly as a lasting one is."""
    kept = {
        name.casefold(): name for name, it in script.columns.items() if it.kept and not it.is_fixed
    }
    used = script.reads | script.revealed | script.fields.keys()
    for formula, name in script.formulas:
        column = script.columns.get(name)
        if column and not column.kept and column.seen_by == "dealer" and name not in used:
            for nearest in get_close_matches(name.casefold(), kept, 1, 0.75):
                yield (
                    formula.line,
                    say(
                        "{name} is filled and never used. Is it {meant}?",
                        name=quoted(name),
                        meant=quoted(kept[nearest]),
                    ),
                )


def _hidden_from_stand_ins(script: Script) -> Iterator[tuple[int, Phrase]]:
    for formula in script.habits.formulas if script.habits else ():
        for name in sorted(formula.reads - script.revealed):
            if script.columns[name].seen_by == "dealer":
                hidden = say("Only the dealer sees {name}, so no stand-in can.", name=quoted(name))
                yield formula.line, hidden
