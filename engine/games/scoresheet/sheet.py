"""A scoresheet under its header: what the games' readers share."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple, Protocol

from ...base.entry import Entry
from ...base.fields import Number, fold, whole_number
from ...base.words import Phrase, PlayerId, Refusal, quoted, refuse, say
from ..contest.entries import Rules
from ..contest.protocol import Contest

Cell = str | int
TOTALS = frozenset({"total", "totals", "sum", "합계", "총계"})
ROUND_WORDS = ("round", "rounds", "라운드")

_ROUND = Number(say("round"), 1, 100_000)
_ROUND_LABEL = re.compile(r"(?:round|r|라운드) ?(\d+)|(\d+) ?(?:라운드|r|\.)")
_MOST_PROBLEMS = 50


class Row(NamedTuple):
    #: As a spreadsheet numbers it.
    number: int
    cells: tuple[str, ...]


def word(cell: str) -> str:
    """A header or keyword as it is looked up."""
    return fold(cell).rstrip(".:")


def vocabulary(**columns: Sequence[str]) -> dict[str, str]:
    return {spelling: column for column, spellings in columns.items() for spelling in spellings}


class Layout(NamedTuple):
    """How one game is kept on a sheet."""

    #: The columns, by each of their spellings.
    words: Mapping[str, str]
    #: The header in words, for a file that has none.
    expected: Phrase
    read: Callable[["Sheet"], None]
    write: Callable[[Any, Mapping[PlayerId, str]], list[list[Cell]]]
    #: For a main match, which no row names: the columns that no standings or ledger would have,
    telling: frozenset[str] = frozenset()
    #: and the words that its rows hold, and no other game's.
    entries: frozenset[str] = frozenset()

    def fit(self, row: Row) -> int:
        """How many of the game's columns this row names."""
        return len({self.words.get(word(cell)) for cell in row.cells} - {None})

    def likeness(self, header: Row, rows: Sequence[Row]) -> tuple[int, ...]:
        """Players may be called like another game's columns, so the header alone cannot tell."""
        entries = sum(word(cell) in self.entries for row in rows for cell in row.cells)
        leading = takewhile(self.words.__contains__, map(word, header.cells))
        return entries, len(list(leading)), self.fit(header)


class Recorder(Protocol):
    """What a sheet is played into."""

    @property
    def names(self) -> Mapping[PlayerId, str]: ...

    @property
    def contest(self) -> Contest: ...

    def join(self, player: PlayerId, name: str) -> None: ...

    def record(self, entry: Entry) -> None: ...


@dataclass
class Sheet:
    header: Row
    rows: list[Row]
    rules: Rules
    recorder: Recorder
    notices: list[Phrase]
    problems: list[Phrase] = field(default_factory=list)
    totals: Row | None = None

    @property
    def contest(self) -> Contest:
        return self.recorder.contest

    @property
    def width(self) -> int:
        return max(len(row.cells) for row in (self.header, *self.rows))

    def label(self, column: int) -> str:
        return cell_of(self.header, column)[:60] or f"#{column + 1}"

    @contextmanager
    def at(self, row: Row, column: int | None = None) -> Iterator[None]:
        """Note any refusal as a problem of this place, and read on."""
        try:
            yield
        except Refusal as refusal:
            for reason in refusal.naming(self.recorder.names).phrases:
                self.problem(row, column, reason)

    def problem(self, row: Row, column: int | None, reason: Phrase) -> None:
        if column is None:
            self.problems.append(say("row {row}: {reason}", row=row.number, reason=reason))
        else:
            place: dict[str, Any] = {"row": row.number, "column": self.label(column)}
            self.problems.append(
                say("row {row}, column {column}: {reason}", reason=reason, **place)
            )

    def require_sound(self) -> None:
        """Stop here if what comes next would only follow from the problems so far."""
        if more := self.problems[_MOST_PROBLEMS:]:
            rest = say("Further problems: {count}.", count=len(more))
            raise Refusal(*self.problems[:_MOST_PROBLEMS], rest)
        if self.problems:
            raise Refusal(*self.problems)

    def record(self, row: Row, column: int | None, entry: Entry) -> None:
        with self.at(row, column):
            self.recorder.record(entry)

    def seat(self, row: Row, column: int | None, name: str) -> PlayerId:
        player = f"p{len(self.recorder.names) + 1}"
        with self.at(row, column):
            self.recorder.join(player, name)
        return player

    def columns(self, words: Mapping[str, str]) -> dict[str, int]:
        found: dict[str, int] = {}
        for at, cell in enumerate(self.header.cells):
            if (name := words.get(word(cell))) and found.setdefault(name, at) != at:
                twice = say(
                    "{one} and {other} both name the column {name}. "
                    "If one is a player, write it as “player: {other_bare}”",
                    one=quoted(self.header.cells[found[name]]),
                    other=quoted(cell),
                    name=name,
                    other_bare=cell,
                )
                self.problem(self.header, None, twice)
        self.require_sound()
        return found

    def require_columns(self, found: Mapping[str, int], *names: str) -> None:
        for name in names:
            if name not in found:
                self.problem(self.header, None, say("the column {name} is missing", name=name))
        self.require_sound()

    def skip_column(self, column: int) -> None:
        name = self.label(column)
        if any(cell_of(row, column) for row in self.rows):
            self.notices.append(say("Column {name} is skipped as notes.", name=name))
        elif cell_of(self.header, column):
            self.notices.append(say("Column {name} is empty, and is skipped.", name=name))

    def trim(self, round_column: int, played: Callable[[Row], bool]) -> list[Row]:
        """Take off a row of totals and the rows that were only laid out; return the latter."""
        self.rows = [row for row in self.rows if row.cells != self.header.cells]
        for row in self.rows:
            if word(cell_of(row, round_column)) in TOTALS:
                self.rows.remove(row)
                self.totals = row
                self.notices.append(say("Row {row} is skipped as totals.", row=row.number))
                break
        laid_out: list[Row] = []
        while self.rows and not played(self.rows[-1]):
            laid_out.append(self.rows.pop())
        return laid_out[::-1]

    def check_total(self, column: int, ours: int, *also_right: int) -> None:
        theirs = cell_of(self.totals, column) if self.totals else ""
        if whole_number(theirs) not in (None, ours, *also_right):
            self.notices.append(
                say(
                    "The sheet's total for {name} is {theirs}, but ours is {ours}.",
                    name=self.label(column),
                    theirs=theirs,
                    ours=ours,
                )
            )

    def rounds(self, rows: Sequence[Row], column: int) -> list[int]:
        """Each row's round. An empty cell continues the one above, as merged cells leave it."""
        numbers: list[int] = []
        for row in rows:
            number, text = numbers[-1] if numbers else 1, cell_of(row, column)
            with self.at(row, column):
                if text or not numbers:
                    labelled = _ROUND_LABEL.fullmatch(fold(text))
                    number = _ROUND.read(labelled[1] or labelled[2] if labelled else text) or 1
            numbers.append(number)
        return numbers

    def require_round(self, row: Row, column: int, number: int) -> None:
        with self.at(row, column):
            if self.contest.finished and self.rules == Rules():  # No house rule could lengthen it.
                raise refuse("round {round} comes after the end of the duel", round=number)
            if self.contest.finished:
                raise refuse(
                    "round {round} comes after the end of the match; "
                    "if other house rules were played, give them in a rules row",
                    round=number,
                )
            if number != self.contest.round:
                raise refuse(
                    "round {round} is out of order; expected {expected}",
                    round=number,
                    expected=self.contest.round,
                )
        self.require_sound()


def cell_of(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""
