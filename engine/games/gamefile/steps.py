"""Reads one step of a game file: of its start, its round or an action."""

from collections.abc import Iterator
from difflib import get_close_matches

from ...base import limits
from ...base.words import quoted, refuse, say
from .formulas import Formula, filled_later, wrong_kind
from .names import BROKEN, Names, taken, texts
from .script import Action, Asking, Field, Part, Pay, Reveal, Set, Show, Tell, Working
from .source import Section, unknown
from .table import LISTS, Audience, Column, Kind

_TELLING = ("tell", "headline", "whisper", "note")
#: The first two take a column's name.
_PARTS = ("set", "show", "pay", "charge", "reveal", *_TELLING)
_OF_A_CHOICE, _OF_A_NUMBER = ("one_of", "except"), ("from", "to", "step")
_OF_ANY_FIELD = ("open", "optional", "after", "when", "for_each", "by")
#: The work that a cell, and a sentence or a payment, count for. They take memory as well as time.
CELL_WORK, _RECORD_WORK = 10, 100


def read_step(step: Section, names: Names) -> Iterator[Asking | Working]:
    """Its questions come first, and the rest is worked through once they are answered."""
    known = "when", "for_each", "ask", "deal", "in_turn", "budget", *_PARTS
    bare = [
        it
        for it, value in step.data.items()
        if isinstance(value, str) and it not in known and not get_close_matches(it, known)
    ]
    for name in bare:
        step.fault(
            refuse("To fill a column, write set.{name}.", name=name[: limits.NAME_LENGTH]), name
        )
        names.columns.setdefault(name, Column(name, "unknown"))
    step._replace(data={it: 0 for it in step.data if it not in bare}).allow(*known)
    each = names.each(step)
    when = names.formula(step, "when", each=each)
    asked = [(key, name) for key in ("ask", "deal") for name in step.part(key).data]
    parts: list[tuple[str, ...]] = [
        (key, name) for key in _PARTS[:2] for name in step.part(key).data
    ]
    parts += ((key,) for key in step.data if key in _PARTS[2:])
    parts.sort(key=lambda path: step.line(*path))
    if asked:
        if parts and step.line(*parts[0]) < max(step.line(*path) for path in asked):
            early = refuse("This stands above a question. Give it a [[round]] of its own.")
            step.fault(early, *parts[0])
        yield _asking(step, names, each, when)
    for key in () if asked else sorted({"in_turn", "budget"} & step.data.keys()):
        step.fault(refuse("{key} belongs in a step that asks something.", key=quoted(key)), key)
    if parts:
        yield _working(step, names, parts, each, when)


# Questions


def _asking(step: Section, names: Names, each: str | None, when: Formula | None) -> Asking:
    """No formula of a step can read its answers, so its columns are made last."""
    budget = names.formula(step, "budget", "number")
    read: dict[tuple[str, str], Field] = {}
    for name in (asks := step.part("ask")).data:
        read["ask", name] = _question(asks.part(name, "one_of"), names, each, when, bool(budget))
    for name in (deals := step.part("deal")).data:
        read["deal", name] = _dealt(deals.part(name, "from"), names)
    if "ask" in step.data and "deal" in step.data:
        step.fault(refuse("A deal needs a step of its own."), "deal")
    fields: dict[str, Field] = {}
    for (key, name), field in read.items():
        with step.at(key, name):
            column = names.filled(field.column, varies=not field.column.once)
            if column.once and field.by != "dealer":
                raise refuse("{name} is one value, so only the dealer can give it.", name=name)
            parent = fields.get(field.after or "")
            if field.after and (parent is None or parent.column.things):
                raise unknown(field.after, [it for it in fields if not fields[it].column.things])
            if key == "deal" and when:
                field = field._replace(conditions=(when,))
            fields[name] = field._replace(column=column)
    cells = sum(names.times(it.column.things) for it in fields.values())
    with step.at("ask"):
        limits.check_limit(
            say("The number of cells that a step asks for"), cells, limits.ASKED_CELLS
        )
    formulas = (it for field in fields.values() for it in field.formulas)
    cost = CELL_WORK + sum(it.cost for it in (*formulas, budget) if it)
    in_turn = bool(step.get("in_turn", bool))
    return Asking(tuple(fields.values()), in_turn, budget, limits.TABLE * cells * cost)


def _question(
    said: Section, names: Names, each: str | None, when: Formula | None, has_budget: bool
) -> Field:
    name, is_choice = str(said.path[-1]), "one_of" in said.data
    said.allow(*_OF_ANY_FIELD, *(_OF_A_CHOICE if is_choice else (*_OF_A_NUMBER, "one_of")))
    each, by = each or names.each(said), said.get("by", str) or "player"
    if by not in ("player", "dealer"):
        said.fault(unknown(by, ("player", "dealer")), "by")
    if not (is_choice or has_budget):
        said.require("to")
    options, kind = _options(said, "one_of", names, each) if is_choice else (None, "number")
    without = names.one_or_some(said, "except", kind, each)
    low, high, step = (names.formula(said, key, "number", each) for key in _OF_A_NUMBER)
    is_open = bool(said.get("open", bool))
    once = by == "dealer" and name in names.declared and names.declared[name].data.get("once")
    seen_by: Audience = "room" if is_open else "dealer" if by == "dealer" else "owner"
    return Field(
        Column(name, kind, bool(once), each, seen_by),
        by="dealer" if by == "dealer" else "player",
        is_open=is_open and by == "player",
        optional=bool(said.get("optional", bool)),
        conditions=tuple(filter(None, (when, names.formula(said, "when", each=each)))),
        after=said.get("after", str),
        options=options,
        without=without,
        low=low,
        high=high,
        step=step,
    )


def _dealt(said: Section, names: Names) -> Field:
    said.allow("from", "how_many")
    if said.data.keys() - {"from", "how_many"} or isinstance(said.data.get("how_many"), list | int):
        said.fault(refuse("Count a word like this: how_many.wolf = 2"))
    said.require("from")
    options, kind = _options(said, "from", names, None)
    if kind == "player":
        said.fault(refuse("Only words can be dealt."), "from")
    column = Column(str(said.path[-1]), kind, seen_by="owner")
    counts, words, how_many = said.part("how_many"), names.words_of(column.name), []
    for word in counts.data:
        if word not in words and options is not BROKEN:
            counts.fault(unknown(word, words), word)
        how_many.append((word, names.for_the_table(counts, word, "number") or BROKEN))
    return Field(
        column, "lot", False, False, (), None, options, None, None, None, None, tuple(how_many)
    )


def _options(
    said: Section, key: str, names: Names, each: str | None
) -> tuple[Formula | None, Kind]:
    if said.data.get(key) in ("players", ["players"]):
        return None, "player"
    options = names.formula(said, key, each=each, into=str(said.path[-1])) or BROKEN
    kinds = {plural: one for one, plural in LISTS.items()}
    if options.kind == "truth":
        said.fault(
            refuse("For some of the players, write who({formula}).", formula=options.text), key
        )
    elif options.kind not in kinds:
        said.fault(wrong_kind(options.text, options.kind, "words"), key)
    return options, kinds.get(options.kind, "unknown")


# The rest


def _working(
    step: Section,
    names: Names,
    paths: list[tuple[str, ...]],
    each: str | None,
    when: Formula | None,
) -> Working:
    parts: list[Part] = []
    cost = when.cost if when else 1
    for key, *name in paths:
        with step.at(key, *name):
            if key == "set":
                parts.append(setting := read_set(step.part(key), name[0], names, each, when))
                cost += CELL_WORK + setting.formula.cost
            elif key == "show":
                parts.append(showing := _show(step.part(key), name[0], names, each))
                cost += limits.TABLE * CELL_WORK + showing.whose.cost
            elif key == "reveal":
                parts.append(revealing := _reveal(step, names))
                cost += CELL_WORK * sum(names.times(it.things) for it in revealing.columns)
            elif key in _TELLING:
                sentence = names.sentence(step, key, texts(step, key), each)
                parts += [Tell(sentence, key)] if sentence.templates else []
                cost += _RECORD_WORK + sum(it.cost for it in sentence.formulas.values())
            else:
                (said := step.part(key, "amount")).allow("amount", "private")
                said.require("amount")
                amount = names.formula(said, "amount", "number", each) or BROKEN
                parts.append(
                    Pay(amount, 1 if key == "pay" else -1, bool(said.get("private", bool)))
                )
                cost += _RECORD_WORK + amount.cost
    return Working(tuple(parts), when, each, limits.TABLE * names.times(each) * cost)


def read_set(
    said: Section, key: str, names: Names, each: str | None, when: Formula | None, name: str = ""
) -> Set:
    """A new column is one value for the table, unless it may differ by player."""
    name = name or key
    formula = names.formula(said, key, each=each, into=name) or BROKEN
    is_alike = not (formula.varies or (when and when.varies))
    return Set(names.filled(Column(name, formula.kind, is_alike, each), formula.varies), formula)


def _show(said: Section, name: str, names: Names, each: str | None) -> Show:
    column, whose = _own_column(name, names), names.formula(said, name, each=each) or BROKEN
    if whose.kind not in ("player", "players", "unknown"):
        raise wrong_kind(whose.text, whose.kind, "players")
    if column.once or column.things not in (None, each):
        raise refuse("Only a column with one cell for each player can be shown.")
    return Show(column, whose)


def _reveal(step: Section, names: Names) -> Reveal:
    written = step.get("reveal", list, str) or []
    listed = map(str, [written] if isinstance(written, str) else written)
    return Reveal(tuple(_own_column(name, names) for name in dict.fromkeys(listed)))


def _own_column(name: str, names: Names) -> Column:
    own = {name: it for name, it in names.columns.items() if not it.is_fixed}
    if name not in own:
        raise filled_later(name) if name in names.to_come else unknown(name, own)
    return own[name]


# Actions


def read_action(said: Section, steps: list[Section], names: Names) -> Action:
    """`said` is its entry under `[actions]`."""
    said.allow("players", "open", "once_a_round", "when", "refusal")
    if (players := said.get("players", int)) not in (None, 1, 2):
        said.fault(refuse("An action is for 1 player or for 2."), "players")
    earlier = len(names.formulas)
    when, refusal = names.formula(said, "when"), texts(said, "refusal")
    sentence = names.sentence(said, "refusal", refusal) if refusal else None
    read = [it for at, step in enumerate(steps) for it in _action_step(step, names, at == 0)]
    asking = next((it for it in read if isinstance(it, Asking)), Asking())
    if players != 2 and any(it.reads & {"other", "is_first"} for it, _ in names.formulas[earlier:]):
        said.fault(refuse("Its formulas speak of a meeting, so it needs players = 2."))
    deciding = [it for field in asking.fields for it in field.formulas] + ([when] if when else [])
    depends_on_other = any("other" in it.reads for it in deciding)
    offering = (asking.cost + limits.TABLE * (when.cost if when else 0)) * (
        2 * limits.TABLE if depends_on_other else 2
    )
    return Action(
        name=str(said.path[-1]),
        is_meeting=players == 2,
        is_open=bool(said.get("open", bool)),
        once_a_round=bool(said.get("once_a_round", bool)),
        when=when,
        refusal=sentence,
        fields=asking.fields,
        steps=tuple(it for it in read if isinstance(it, Working)),
        depends_on_other=depends_on_other,
        cost=_RECORD_WORK + offering + sum(it.cost for it in read),
    )


def _action_step(step: Section, names: Names, is_first: bool) -> list[Asking | Working]:
    """An action is one entry, so all that it asks is asked at once, and only of its players."""
    asks, out_of_place = step.part("ask"), ["deal", "in_turn", "budget"]
    found = [(step, key) for key in out_of_place + ["for_each"] * bool(asks.data)]
    for name in asks.data:
        found += ((asks.part(name, "one_of"), it) for it in ("open", "after", "for_each", "by"))
        if name in names.declared or (name in names.columns and names.columns[name].kept):
            asks.fault(taken(name), name)
    for section, key in found:
        if key in section.data:
            section.fault(refuse("An action cannot have {key} here.", key=quoted(key)), key)
    if asks.data and not is_first:
        step.fault(refuse("An action asks all of its questions in its first step."), "ask")
    return list(read_step(step, names))
