"""From a game file's text to its script, or to a list of all its faults."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated, Any, cast

import msgspec

from ...base import limits
from ...base.fields import Number, Text, fold
from ...base.words import Phrase, Refusal, quoted, refuse, say
from ..contest.entries import Rules
from .formulas import Failure, Formula, Place, wrong_kind
from .habits import read_habits
from .names import BROKEN, Names, taken, texts, words_in
from .script import (
    Action,
    Asking,
    Ending,
    Field,
    Script,
    Sentence,
    Things,
    Working,
    as_written,
    label_of,
)
from .source import WRONG_SEATS, Section, parse, unknown
from .steps import CELL_WORK, read_action, read_set, read_step
from .table import OF_A_MEETING, Column, fits, fixed
from .work import spend

#: Of the language. A file without one is in the first, and a released one never changes.
VERSION = 1
_HEADING = ("version", "name", "key", "summary", "players", "rules")
_TABLES = (
    *("house_rules", "things", "columns", "start", "actions", "round", "end"),
    *("stand_ins", "words"),
)
_NAME = Text(say("name"), required=True, length=limits.NAME_LENGTH)
_WORK_A_LETTER = 20


@lru_cache(maxsize=64)
def read_script(source: str) -> Script:
    top, names = parse(source), Names()
    spend(_WORK_A_LETTER * len(source))
    _require_version(top)
    top.allow(*_HEADING, *_TABLES, *top.part("actions").data)
    top.require("name", "players", "round", "end")
    seats, labels = _seats(top), {it: texts(top.part("words"), it) for it in top.part("words").data}
    defaults, rules = _house_rules(top.part("house_rules"), names, seats, labels)
    _read_things(top.part("things"), names)
    teaching = tuple(_teaching(top, names, source))
    steps, round_at, fields, actions = _steps(top, names)
    habits = read_habits(top.part("stand_ins"), names, fields, actions)
    ending = _ending(top.part("end"), names)
    names.check_words()
    with top.at("round"):
        work = ending.cost + sum(it.cost for it in steps) + sum(it.cost for it in actions)
        limits.check_limit(say("The work of a round"), work, limits.ROUND_WORK)
    with top.at("stand_ins"):
        work = habits.cost if habits else 0
        limits.check_limit(say("The work of a round"), work, limits.ROUND_WORK)
    _check_labels(top, names, labels)
    name, key = _name_and_key(top)
    summary = texts(top, "summary")
    top.source.stop_on_faults()
    return Script(
        source=source,
        key=key,
        name=name,
        summary=as_written(summary) if summary else say("A game from a game file."),
        seats=seats,
        teaching=teaching,
        rules=_rules_type(rules),
        defaults=defaults,
        things=names.things,
        columns=names.columns,
        steps=tuple(steps),
        round_at=round_at,
        actions={action.name: action for action in actions},
        ending=ending,
        fields=fields,
        choices={name: names.words_of(name) for name in (*fields, *_asked_in(actions))},
        labels=labels,
        formulas=tuple(names.formulas),
        habits=habits,
    )


def _require_version(top: Section) -> None:
    if (version := top.get("version", int)) not in (None, *range(1, VERSION + 1)):
        newer = refuse(
            "This file is in version {theirs} of the language, and this desk reads version {ours}.",
            theirs=version,
            ours=VERSION,
        )
        top.fault(newer, "version")
        top.source.stop_on_faults()


def _name_and_key(top: Section) -> tuple[Phrase, str]:
    found = texts(top, "name") or {"en": ""}
    with top.at("name"):
        for text in found.values() if "name" in top.data else ():
            _NAME.check(text)
    written = top.get("key", str) or next(iter(found.values()))
    key = "-".join(re.findall(r"\w+", re.sub("['’]", "", fold(written))))
    return as_written(found), key[: limits.NAME_LENGTH] or "game"


def _seats(top: Section) -> range:
    match top.get("players", list, int):
        case None:
            pass
        case [int(low), int(high)] if 2 <= low <= high <= limits.TABLE:
            return range(low, high + 1)
        case int(only) if 2 <= only <= limits.TABLE:
            return range(only, only + 1)
        case _:
            top.fault(Refusal(WRONG_SEATS), "players")
    return range(2, 3)


# What is fixed as the match starts


def _house_rules(
    section: Section, names: Names, seats: range, labels: dict[str, dict[str, str]]
) -> tuple[dict[str, Formula], tuple[tuple[str, Number], ...]]:
    defaults, rules = {}, []
    for name in section.data:
        (said := section.part(name, "default")).allow("default", "from", "to")
        said.require("default")
        default = _at_the_start(said, "default") or BROKEN
        with section.at(name):
            names.add(fixed(name, "number"))
            if name != fold(name):
                raise refuse("Write the name of a house rule in small letters.")
            usual = [at_a_table_of(players, default) for players in seats]
            low, high = said.get("from", int), said.get("to", int)
            low = (0 if min(usual) >= 0 else -limits.AMOUNT) if low is None else low
            rule = Number(
                label_of(name, labels), low, limits.AMOUNT if high is None else high, optional=True
            )
            for value in (*usual, low, rule.high):
                Number(rule.label, -limits.AMOUNT).check(value)
                rule.check(value)
            defaults[name] = default
            rules.append((name, rule))
    return defaults, tuple(rules)


def at_a_table_of(players: int, default: Formula) -> int:
    try:
        return int(default.at(Place({("players",): {None: players}}, ())))
    except Failure:
        raise limits.past_limit(say("A number"), limits.FORMULA_NUMBER) from None


def _at_the_start(said: Section, key: str) -> Formula | None:
    """A number that can depend only on how many play."""
    return Names({"players": fixed("players", "number")}).formula(said, key, "number")


@lru_cache(maxsize=256)
def _rules_type(rules: tuple[tuple[str, Number], ...]) -> type[Rules]:
    """A rule that is left at None takes its default for the table."""
    fields: list[Any] = [(name, Annotated[int | None, rule], None) for name, rule in rules]
    return cast(type[Rules], msgspec.defstruct("HouseRules", fields, bases=(Rules,), frozen=True))


def _read_things(section: Section, names: Names) -> None:
    for name in section.data:
        (said := section.part(name, "words")).allow("words", "how_many")
        names.things[name] = Things((), None)
        with section.at(name):
            words = words_in(said.get("words", list) or [], name)
            names.add(fixed(name, "words"), words)
            names.things[name] = Things(words, _at_the_start(said, "how_many"))


def _teaching(top: Section, names: Names, source: str) -> Iterator[Sentence]:
    """The rules, line by line. They can name only what is fixed."""
    lines = {it: text.splitlines() for it, text in texts(top, "rules").items()}
    lines = {it: [line.strip() for line in own if line.strip()] for it, own in lines.items()}
    if len(set(map(len, lines.values()))) > 1:
        top.fault(refuse("The rules need as many lines in each language."), "rules")
    known = {name: it for name, it in names.columns.items() if it.once}
    fixed_names = Names({name: it for name, it in known.items() if name not in ("round", "leader")})
    written = [line.strip() for line in source.split("\n")]
    for at, line in enumerate(zip(*lines.values(), strict=False)):
        by_language = dict(zip(lines, line, strict=True))
        for language, text in by_language.items():
            if text in written:  # A fault is then told at its own line of the text.
                top.source.lines["rules", at, "line", language] = written.index(text) + 1
        own = Section(top.source, ("rules", at), {"line": by_language})
        yield fixed_names.sentence(own, "line", by_language)


# The steps


def _steps(
    top: Section, names: Names
) -> tuple[list[Asking | Working], int, dict[str, Field], list[Action]]:
    columns, start, round = top.part("columns"), top.parts("start"), top.parts("round")
    of_actions = _action_steps(top)
    every = *start, *round, *(step for own in of_actions.values() for step in own)
    filling = (step.part(key) for step in every for key in ("ask", "deal", "set"))
    names.to_come = frozenset(name for part in filling for name in part.data)
    steps: list[Asking | Working] = list(_starting_values(columns, names))
    fields: dict[str, Field] = {}
    actions: list[Action] = []

    def read(sections: list[Section]) -> None:
        for section in sections:
            for step in read_step(section, names):
                steps.append(step)
                for field in step.fields if isinstance(step, Asking) else ():
                    name = field.column.name
                    if fields.setdefault(name, field) is not field or name in _asked_in(actions):
                        again = refuse(
                            "{name} is asked twice. Use another name.", name=quoted(name)
                        )
                        section.fault(again, "ask", name)

    read(start)
    round_at, names.is_start = len(steps), False
    for column in OF_A_MEETING if of_actions else ():
        with top.at("actions"):
            names.add(column)
    listed = top.part("actions")
    actions += (
        read_action(listed.part(it, "players"), own, names) for it, own in of_actions.items()
    )
    of_the_round = len(names.formulas)
    read(round)
    for formula, _ in names.formulas[of_the_round:]:
        for name in formula.reads.intersection(_asked_in(actions)).difference(fields):
            gone = say(
                "{name} lasts only for its action. Copy it into a column there.", name=quoted(name)
            )
            top.source.faults.append((formula.line, gone))
    for name in of_actions.keys() & names.columns.keys():
        listed.fault(taken(name), name)
    for asked in (step.part(key) for step in every for key in ("ask", "deal") if actions):
        for name in {"action", "step"} & asked.data.keys():  # They head columns of the scoresheet.
            asked.fault(taken(name), name)
    if not any(isinstance(step, Asking) for step in steps[round_at:]):
        steps.insert(round_at, Asking())
    return steps, round_at, fields, actions


def _action_steps(top: Section) -> dict[str, list[Section]]:
    """The steps of the action `touch` are written `[[touch]]`."""
    listed, found = top.part("actions"), {}
    with top.at("actions"):
        limits.check_limit(say("The number of actions"), len(listed.data), limits.GAME_ACTIONS)
    for name in list(listed.data)[: limits.GAME_ACTIONS]:
        with listed.at(name):
            if name in (*_HEADING, *_TABLES, "none"):
                raise taken(name)
            if isinstance(listed.data[name], list):
                raise refuse(
                    "Write [actions.{name}], in single brackets.", name=name[: limits.NAME_LENGTH]
                )
            Names().add(Column(name, "unknown"))
            found[name] = top.parts(name)
    return found


def _asked_in(actions: list[Action]) -> list[str]:
    return [field.column.name for action in actions for field in action.fields]


def _starting_values(columns: Section, names: Names) -> Iterator[Working]:
    for name in columns.data:
        said = names.declared[name] = columns.part(name, "start")
        said.allow("start", "seen_by", "once", "for_each", "printed")
        with columns.at(name):
            if "start" in said.data:
                each = names.each(said)
                start = read_set(said, "start", names, each, None, name)
                cost = limits.TABLE * names.times(each) * (CELL_WORK + start.formula.cost)
                yield Working((start,), None, each, cost, is_start=True)
            elif name not in names.to_come:
                raise refuse("No step fills {name}, and it has no start.", name=quoted(name))


def _ending(end: Section, names: Names) -> Ending:
    end.allow("when", "rank_by", "lowest_wins", "candidates", "winners", "prize")
    if end.path in end.source.lines:
        end.require("when", "rank_by")
    when = names.for_the_table(end, "when") or BROKEN
    score = _score(end, names)
    candidates = _who(end, "candidates", names)
    names.columns["is_candidate"] = fixed("is_candidate", "truth", once=False)
    winners = _who(end, "winners", names)
    names.columns["is_winner"] = fixed("is_winner", "truth", once=False)
    prize = names.formula(end, "prize", "number")
    cost = limits.TABLE * sum(it.cost for it in (when, candidates, winners, prize) if it)
    return Ending(when, score, bool(end.get("lowest_wins", bool)), candidates, winners, prize, cost)


def _who(end: Section, key: str, names: Names) -> Formula | None:
    """A yes or no for each row, or else the players themselves."""
    formula = names.formula(end, key)
    if formula and formula.kind in ("word", "words"):
        end.fault(wrong_kind(formula.text, formula.kind, "truth"), key)
    return formula


def _score(end: Section, names: Names) -> Column:
    name = end.get("rank_by", str) or "garnets"
    with end.at("rank_by"):
        if (column := names.columns.get(name)) is None:
            raise unknown(
                name, ["garnets", *(n for n, c in names.columns.items() if not c.is_fixed)]
            )
        if not fits(column.kind, "number"):
            raise wrong_kind(name, column.kind, "number")
        if (
            column.once
            or column.things
            or not column.kept
            or (column.is_fixed and name != "garnets")
        ):
            raise refuse(
                "To rank by {name}, give it one cell for each player and a start under [columns].",
                name=quoted(name),
            )
    return column or names.columns["garnets"]


def _check_labels(top: Section, names: Names, labels: dict[str, dict[str, str]]) -> None:
    words, known = top.part("words"), {*names.columns, *names.to_come, *names.words}
    known.update(top.part("actions").data)
    is_sound = not top.source.faults  # A line with a fault may have lost its words.
    for name, by_language in labels.items():
        with words.at(name):
            for text in by_language.values():
                Text(say("name"), length=limits.NAME_LENGTH).check(text)
            if is_sound and name not in known:
                raise unknown(name, sorted(known))
