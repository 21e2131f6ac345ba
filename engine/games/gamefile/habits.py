"""Reads `[stand_ins]`: the habits that a game file suggests for its sensible stand-ins."""

from collections.abc import Mapping, Sequence

from ...base import limits
from ...base.words import quoted, refuse
from .names import BROKEN, Names, texts
from .script import Action, Field, Habit, Habits, as_written
from .source import Section, unknown


def read_habits(
    section: Section, names: Names, fields: Mapping[str, Field], actions: Sequence[Action]
) -> Habits | None:
    """Their formulas are kept apart from those of play, which none of them can change."""
    if not section.data:
        return None
    section.allow("habits", "answer", "act")
    section.require("habits")
    of_play, of_actions = len(names.formulas), {it.name: it for it in actions}
    asked = {it.column.name: it for action in actions for it in action.fields}
    asked |= {name: it for name, it in fields.items() if it.by != "lot"}
    answers, acts, cost = {}, {}, 0
    for key, known in (("answer", asked), ("act", of_actions)):
        for name in (part := section.part(key)).data:
            earlier = len(names.formulas)
            if name not in known:
                part.fault(unknown(name, known), name)
            elif key == "act":
                acts[name] = names.formula(part, name, "truth") or BROKEN
            else:
                answers[name] = _habit(part.part(name, "one_of"), names, asked[name])
            times = 2 * limits.TABLE if key == "act" else limits.OPTIONS
            cost += limits.TABLE * times * sum(it.cost for it, _ in names.formulas[earlier:])
    formulas = tuple(formula for formula, _ in names.formulas[of_play:])
    del names.formulas[of_play:]
    return Habits(as_written(texts(section, "habits") or {"en": ""}), answers, acts, formulas, cost)


def _habit(said: Section, names: Names, field: Field) -> Habit:
    name, kind, each = field.column.name, field.column.kind, field.column.things
    said.allow("one_of", "chance", *(("from", "to") if kind == "number" else ()))
    # No column can be called so, and so the words of a habit become nobody's options.
    among = names.one_or_some(said, "one_of", kind, each, into=(own := f"habit of {name}"))
    for word in names.written_into(own) if kind == "word" else ():
        if word not in names.words_of(name):
            said.fault(unknown(word, names.words_of(name)), "one_of")
    low, high, chance = (names.formula(said, it, "number", each) for it in ("from", "to", "chance"))
    least, most = said.data.get("from"), said.data.get("to")
    if isinstance(least, int) and isinstance(most, int) and least > most:
        said.fault(refuse("“from” is above “to”."), "from")
    if chance and not field.optional:
        said.fault(refuse("{name} is not optional, so it has no chance.", name=quoted(name)))
    return (
        Habit(None, among, among, chance)
        if among and kind == "number"
        else Habit(among, low, high, chance)
    )
