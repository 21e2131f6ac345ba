"""Formulas. Python's parser reads one, and only the forms below are given any meaning.

Each becomes a tree of small functions over the table's cells. None can loop, so its cost is known
before it runs.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any, NamedTuple

from ...base import limits
from ...base.words import Phrase, PlayerId, Refusal, Who, quoted, refuse, say
from ..contest.questions import Seat
from .source import at_line, unknown
from .table import EMPTY, KINDS, LISTS, Cells, Column, Kind, fits


@dataclass(slots=True)
class Place:
    """Where in the table a formula is being worked out."""

    cells: Cells
    rows: Sequence[PlayerId]
    thing: str | None = None
    row: Seat = None
    #: Inside a function that looks across the rows, the row that it is worked out for.
    my: Seat = None
    #: What such functions came to, where that is the same for every row.
    known: dict[object, Any] = field(default_factory=dict)


Work = Callable[[Place], Any]


class Failure(Exception):
    """A formula has no value in play."""

    def __init__(self, reason: Phrase) -> None:
        self.reason = reason

    @property
    def refusal(self) -> "FormulaFailed":
        return FormulaFailed(say("A formula has failed, in {fault}", fault=self.reason))


class FormulaFailed(Refusal):
    """The file is at fault, and not the entry."""


class Term(NamedTuple):
    kind: Kind
    work: Work
    #: It depends on the row being looked at; on `my.` row.
    by_row: bool = False
    by_my: bool = False
    cost: int = 1


class Formula(NamedTuple):
    text: str
    line: int
    kind: Kind
    work: Work
    #: It may differ from player to player.
    varies: bool
    cost: int
    reads: frozenset[str]
    #: The text, with a term in the place of each figure that an explanation puts in.
    pieces: tuple[str | Term, ...]

    def at(self, place: Place, row: Seat = None) -> Any:
        return self.down(place, (row,))[row]

    def down(self, place: Place, rows: Sequence[Seat]) -> dict[Seat, Any]:
        """Filled down these rows. May raise a Failure."""
        values, work = {}, self.work
        try:
            if not self.varies:
                return dict.fromkeys(rows, work(place)) if rows else {}
            for row in rows:
                place.row = place.my = row
                values[row] = work(place)
        except OverflowError:
            raise self.too_large(limits.FORMULA_NUMBER) from None
        return values

    def too_large(self, limit: int) -> Failure:
        reason = limits.past_limit(say("A number in {formula}", formula=quoted(self.text)), limit)
        return Failure(at_line(self.line, reason.reasons[0]))


def _bounded(number: int) -> int:
    if abs(number) > limits.FORMULA_NUMBER:
        raise OverflowError
    return number


_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda amount, among: amount // among if among else 0,
    ast.Mod: lambda amount, among: amount % among if among else amount,
}
_ORDER: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_EQUALITY: dict[type, Callable[[Any, Any], Any]] = {ast.Eq: operator.eq, ast.NotEq: operator.ne}
_MEMBERSHIP: dict[type, Callable[[Any, Any], Any]] = {
    ast.In: lambda one, some: one in some,
    ast.NotIn: lambda one, some: one not in some,
}
#: Each is given what its formula came to, by row.
_ACROSS: dict[str, Callable[[dict[PlayerId, Any]], Any]] = {
    "count": lambda found: sum(map(bool, found.values())),
    "sum": lambda found: _bounded(sum(found.values())),
    "min": lambda found: min(found.values(), default=0),
    "max": lambda found: max(found.values(), default=0),
    "who": lambda found: tuple(Who(row) for row, holds in found.items() if holds),
}
#: Each with how many numbers it takes.
_OF_NUMBERS: dict[str, tuple[Callable[..., int], range]] = {
    "min": (min, range(2, limits.FORMULA_LENGTH)),
    "max": (max, range(2, limits.FORMULA_LENGTH)),
    "abs": (abs, range(1, 2)),
    "nearest": (lambda it, among: (2 * it + among) // (2 * among) if among else 0, range(2, 3)),
}
FUNCTIONS = tuple(dict.fromkeys((*_ACROSS, *_OF_NUMBERS, "blank", "which")))
_IN_QUOTES = re.compile(r"""'[^']*'|"[^"]*\"""")
_STRAIGHT = str.maketrans("‘’“”−×÷", "''\"\"-*/")
#: What Python would read, but not as its writer meant.
_MISLEADING = {
    r"\b\d{1,3},\d{3}\b": say(
        "Write a number without commas, and put a space after a comma between two numbers."
    ),
    r"\d\.|\.\d": say("Formulas work in whole numbers. For a half, divide by 2."),
    r"\b\d+[^\W\d]|#": say("A number or a sign here is not one that formulas know."),
    r"(?i)\bif ?\([^()]*(\([^()]*\)[^()]*)*,": say("Write a choice as: 1 if points > 3 else 0."),
    r"\b(AND|OR|NOT) ?\(": say("Write these in small letters, as in: a and not b."),
    r"(?i)\bround ?\(": say("Division rounds down. To round to the nearest, write nearest(a, b)."),
    r"[^,] where\b|\bwhere (?!=)": say("Write it like this: sum(points, where = team == 1)."),
    r"<>": say("Write != for “is not”."),
}


class Scope(NamedTuple):
    """What a formula may name."""

    columns: Mapping[str, Column]
    #: The list of things that its step is repeated for.
    each: str | None = None
    #: The columns that the file fills only further on.
    later: frozenset[str] = frozenset()


class Compiler:
    def __init__(self, text: str, scope: Scope) -> None:
        limits.check_limit(say("A formula's length"), len(text), limits.FORMULA_LENGTH)
        self.text = " ".join(text.translate(_STRAIGHT).split()).removeprefix("=").strip()
        self.scope = scope
        self.reads: set[str] = set()
        #: The words that it can come to, and those that it only compares with.
        self.made: list[str] = []
        self.compared: list[str] = []
        self._figures: list[tuple[ast.expr, Term]] = []
        self._depth = 0

    def formula(self, line: int) -> Formula:
        term, text = self._term(self._parsed()), self.text.encode()
        pieces: list[str | Term] = []
        done = 0
        for node, figure in sorted(self._figures, key=lambda it: it[0].col_offset):
            pieces += text[done : node.col_offset].decode(), figure
            done = node.end_col_offset or 0
        pieces.append(text[done:].decode())
        varies, reads = term.by_row or term.by_my, frozenset(self.reads)
        return Formula(self.text, line, term.kind, term.work, varies, term.cost, reads, (*pieces,))

    def _parsed(self) -> ast.expr:
        bare = _IN_QUOTES.sub("''", self.text)
        for pattern, reason in _MISLEADING.items():
            if re.search(pattern, bare):
                raise Refusal(reason)
        try:
            if "\\" not in self.text and not re.search(r"\w''", bare):
                return ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, MemoryError, RecursionError):
            pass
        if re.search(r"(?<![=!<>])=(?!=)", re.sub("where ?=", "", bare)):
            raise refuse("Write == to ask whether two things are equal.")
        if len(re.findall(r"\bif\b", bare)) > len(re.findall(r"\belse\b", bare)):
            raise refuse("Every “if” needs an “else”, as in: 1 if points > 3 else 0.")
        raise refuse(
            "The formula {formula} cannot be read. Check its brackets and signs, and that its "
            "words are in 'single quotes'.",
            formula=quoted(self.text),
        )

    def _term(self, node: ast.expr, wanted: Kind = "unknown") -> Term:
        self._depth += 1
        limits.check_limit(say("The depth of nesting"), self._depth, limits.FORMULA_DEPTH)
        outside = len(self._figures)
        term = self._meaning(node)
        self._depth -= 1
        is_across = isinstance(node, ast.Call) and looks_across(node)
        is_word = isinstance(node, ast.Constant) and term.kind == "word"
        if is_across or is_word or isinstance(node, ast.Name | ast.Attribute | ast.Subscript):
            self._figures[outside:] = [(node, term)]
        self._require(node, term.kind, wanted)
        return term

    def _require(self, node: ast.expr, kind: Kind, wanted: Kind) -> None:
        if not fits(kind, wanted):
            raise wrong_kind(ast.get_source_segment(self.text, node) or "", kind, wanted)

    def _condition(self, node: ast.expr) -> Term:
        """Anything holds that is not 0 or empty. A word by itself is a slip for a comparison."""
        return self._term(node, "truth" if isinstance(node, ast.Constant) else "unknown")

    def _meaning(self, node: ast.expr) -> Term:
        match node:
            case ast.Constant(str(word)):
                self.made += [word] if word else []
                return Term("word", lambda place: word)
            case ast.Constant(int(number)):
                limits.check_limit(say("A number"), number, limits.FORMULA_NUMBER)
                return Term("truth" if isinstance(number, bool) else "number", lambda place: number)
            case ast.Name("true" | "false" as truth):
                return Term("truth", lambda place: truth == "true")
            case ast.Name(name) if name == self.scope.each:
                return Term("word", operator.attrgetter("thing"))
            case ast.Name() | ast.Attribute() | ast.Subscript():
                return self._cell(node)
            case ast.UnaryOp(ast.Not(), operand):
                return _applied("truth", operator.not_, self._condition(operand))
            case ast.UnaryOp(ast.USub(), operand):
                return _applied("number", operator.neg, self._term(operand, "number"))
            case ast.BinOp(left, sign, right) if work := _ARITHMETIC.get(type(sign)):
                terms = self._term(left, "number"), self._term(right, "number")
                return _applied("number", lambda one, other: _bounded(work(one, other)), *terms)
            case ast.BoolOp(sign, values):
                join = _both if isinstance(sign, ast.And) else _either
                return reduce(join, map(self._condition, values))
            case ast.Compare():
                return self._comparison(node)
            case ast.IfExp(test, body, otherwise):
                return self._choice(test, body, otherwise)
            case ast.List([head, *rest]):
                first = self._term(head)
                self._require(head, first.kind, first.kind if first.kind in LISTS else "word")
                items = first, *(self._term(item, first.kind) for item in rest)
                return _applied(LISTS[first.kind], lambda *all: tuple(filter(None, all)), *items)
            case ast.Call(ast.Name(name)):
                return self._call(name, node)
        part = quoted(ast.get_source_segment(self.text, node) or "")
        raise refuse("{part} is not something that a formula can do.", part=part)

    def _choice(self, test: ast.expr, body: ast.expr, otherwise: ast.expr) -> Term:
        one = self._term(body)
        holds, other = self._condition(test), self._term(otherwise, one.kind)
        kind = "number" if other.kind == "number" else one.kind
        return _made(
            kind, lambda at: (one if holds.work(at) else other).work(at), one, holds, other
        )

    def _comparison(self, node: ast.Compare) -> Term:
        made, left, links = len(self.made), self._term(side := node.left), []
        for sign, other in zip(map(type, node.ops), node.comparators, strict=True):
            if sign in _ORDER:
                self._require(side, left.kind, "number")
                test, right = _ORDER[sign], self._term(other, "number")
            elif sign in _MEMBERSHIP:
                self._require(side, left.kind, left.kind if left.kind in LISTS else "word")
                test, right = _MEMBERSHIP[sign], self._term(other, LISTS[left.kind])
            elif sign in _EQUALITY:
                test, right = _EQUALITY[sign], self._term(other, left.kind)
            else:
                raise refuse("Write == to ask whether two things are equal.")
            links.append(_applied("truth", test, left, right))
            side, left = other, right
        self._only_compared(made)
        return links[0] if len(links) == 1 else _applied("truth", lambda *it: all(it), *links)

    def _only_compared(self, since: int) -> None:
        self.compared += self.made[since:]
        del self.made[since:]

    def _column(self, name: str) -> Column:
        if column := self.scope.columns.get(name):
            self.reads.add(name)
            return column
        if name in self.scope.later:
            raise filled_later(name)
        if name.casefold() in ("yes", "no", "true", "false"):
            raise UnknownName(name, refuse("For yes and no, write true and false."))
        raise UnknownName(name, unknown(name, self.scope.columns))

    def _cell(self, node: ast.expr, may_be_blank: bool = False) -> Term:
        """`points`, `my.points`, `target.points`, or any of those with a thing: `price['fig']`."""
        thing = None
        if isinstance(node, ast.Subscript):
            made = len(self.made)
            thing, node = self._term(node.slice, "word"), node.value
            self._only_compared(made)
        match node:
            case ast.Name(name):
                seat = Term("player", operator.attrgetter("row"), by_row=True)
            case ast.Attribute(ast.Name("my"), name):
                seat = Term("player", operator.attrgetter("my"), by_my=True)
            case ast.Attribute(whose, name):
                owner = self._term(whose, "player")
                seat = _applied("player", lambda who: who and who.player, owner)
            case _:
                raise refuse("Only a column's name can stand here.")
        column = self._column(name)
        if column.things and not thing and column.things != self.scope.each:
            raise refuse(
                "{name} has a cell for each of {things}. Say which, in [ ], or repeat this step "
                "with for_each.",
                name=quoted(name),
                things=quoted(column.things),
            )
        if thing and not column.things and column.kind != "unknown":
            raise refuse("{name} has no cell for each thing.", name=quoted(name))
        if column.once:
            seat = Term("player", lambda place: None)
        empty = None if may_be_blank else EMPTY.get(column.kind)
        row, topic = seat.work, (name,)
        if not column.things:
            return _made(
                column.kind, lambda at: at.cells.get(topic, _NONE).get(row(at), empty), seat
            )
        self.reads.add(column.things)
        thing = thing or Term("word", operator.attrgetter("thing"))
        which = thing.work

        def work(place: Place) -> Any:
            return place.cells.get((name, which(place)), _NONE).get(row(place), empty)

        return _made(column.kind, work, seat, thing)

    def _call(self, name: str, node: ast.Call) -> Term:
        if name not in FUNCTIONS:
            raise unknown(name, FUNCTIONS)
        count, keywords = len(node.args), [it.arg for it in node.keywords]
        if looks_across(node) and keywords in ([], ["where"]):
            return self._across(name, node.args[0], *(it.value for it in node.keywords))
        if name == "blank" and count == 1 and not keywords:
            return _applied("truth", lambda it: it is None, self._cell(node.args[0], True))
        if name == "which" and count == 1 and not keywords and isinstance(node.args[0], ast.Name):
            return self._held(self._column(node.args[0].id))
        if name in _OF_NUMBERS and count in _OF_NUMBERS[name][1] and not keywords:
            numbers = (self._term(it, "number") for it in node.args)
            return _applied("number", _OF_NUMBERS[name][0], *numbers)
        raise refuse("{name} is written like this: {example}", name=name, example=_USAGE[name])

    def _held(self, column: Column) -> Term:
        """The things whose cell of this column is not 0 or empty."""
        name, things = column.name, column.things
        if things is None:
            raise refuse("{name} has no cell for each thing.", name=quoted(name))
        self.reads.add(things)

        def work(place: Place) -> tuple[str, ...]:
            cells, row = place.cells, None if column.once else place.row
            return tuple(it for it in cells[things,][None] if cells.get((name, it), _NONE).get(row))

        return Term("words", work, by_row=not column.once, cost=limits.OPTIONS)

    def _across(self, name: str, of: ast.expr, where: ast.expr | None = None) -> Term:
        """As in a spreadsheet, the empty cells of a column are passed over."""
        term = self._condition(of) if name in ("count", "who") else self._term(of, "number")
        if isinstance(of, ast.Name | ast.Subscript) and getattr(of, "id", "_") not in _NO_CELL:
            term = term if getattr(of, "id", "") == self.scope.each else self._cell(of, True)
        only = self._condition(where) if where else None
        parts, gather = [term, only] if only else [term], _ACROSS[name]
        is_own = any(it.by_my for it in parts)

        def work(place: Place) -> Any:
            if of in place.known:
                return place.known[of]
            row, my, found = place.row, place.my, {}
            place.my = row
            for other in place.rows:
                place.row = other
                if (not only or only.work(place)) and (value := term.work(place)) is not None:
                    found[other] = value
            place.row, place.my = row, my
            return gather(found) if is_own else place.known.setdefault(of, gather(found))

        cost = limits.TABLE * sum(it.cost for it in parts)
        return Term("players" if name == "who" else "number", work, by_row=is_own, cost=cost)


class UnknownName(Refusal):
    """It may be a word that has lost its quotes."""

    def __init__(self, name: str, refusal: Refusal) -> None:
        super().__init__(*refusal.reasons)
        self.name = name


_NONE: Mapping[Seat, Any] = {}
_NO_CELL = ("true", "false")
_USAGE = {
    "count": "count(points > 3)",
    "who": "who(points > 3)",
    "sum": "sum(points), sum(points, where = team == 1)",
    "min": "min(points), min(points, where = team == 1), min(points, 10)",
    "max": "max(points), max(points, where = team == 1), max(points, 10)",
    "abs": "abs(points - 3)",
    "nearest": "nearest(2 * players, 3)",
    "blank": "blank(points)",
    "which": "which(hand)",
}


def filled_later(name: str) -> Refusal:
    return refuse(
        "{name} is used before it is filled. Move this down, or give it a start under [columns].",
        name=quoted(name),
    )


def wrong_kind(text: str, kind: Kind, wanted: Kind) -> Refusal:
    return refuse(
        "{part} is {kind}, where {wanted} is needed.",
        part=quoted(text),
        kind=KINDS[kind],
        wanted=KINDS[wanted],
    )


def looks_across(call: ast.Call) -> bool:
    return getattr(call.func, "id", "") in _ACROSS and len(call.args) == 1


def _both(one: Term, other: Term) -> Term:
    first, second = one.work, other.work
    return _made("truth", lambda place: bool(first(place) and second(place)), one, other)


def _either(one: Term, other: Term) -> Term:
    first, second = one.work, other.work
    return _made("truth", lambda place: bool(first(place) or second(place)), one, other)


def _made(kind: Kind, work: Work, *parts: Term) -> Term:
    by_row, by_my = any(it.by_row for it in parts), any(it.by_my for it in parts)
    return Term(kind, work, by_row, by_my, 1 + sum(it.cost for it in parts))


def _applied(kind: Kind, function: Callable[..., Any], *parts: Term) -> Term:
    works = [it.work for it in parts]
    if len(works) == 2:  # By far the commonest, and twice as quick without a loop.
        one, other = works
        return _made(kind, lambda place: function(one(place), other(place)), *parts)
    return _made(kind, lambda place: function(*[work(place) for work in works]), *parts)
