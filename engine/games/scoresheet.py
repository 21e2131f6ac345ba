"""What the games' scoresheet readers and writers share."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple

from ..base.entry import Entry
from ..base.fields import Number, fold, whole_number
from ..base.words import Phrase, PlayerId, Refusal, named, quoted, refuse, refuse_all, say
from .contest.entries import Rules
from .contest.protocol import Contest

Cell = str | int
#: A column by its index, or by its name in the layout. None is the whole row.
Column = int | str | None
TOTALS = frozenset({"total", "totals", "sum", "합계", "총계"})
ROUND_WORDS = ("round", "rounds", "라운드")
PLAYER_WORDS = ("player", "players", "name", "names", "참가자", "이름")

_ROUND = Number(say("round"), 1, 100_000)
_ROUND_LABEL = re.compile(r"(?:round|r|라운드) ?(\d+)|(\d+) ?(?:라운드|r|\.)")
_MOST_PROBLEMS = 50
#: Columns that number the rows for the dealer's own sake.
NUMBERING = frozenset({"team", "dig", "#"})
_NOTES = frozenset({"note", "notes", "comment", "comments", "remark", "remarks", "memo"})
_NOTES |= {"메모", "비고"}
#: Marks a header as a name, whatever else it looks like.
_PLAYER_MARK = re.compile(r"(?:player|참가자)\s*:\s*(?=.)", re.IGNORECASE)


class Row(NamedTuple):
    #: As a spreadsheet numbers it.
    number: int
    cells: tuple[str, ...]


def word(cell: str) -> str:
    """A header or keyword as it is looked up."""
    return fold(cell).rstrip(".:")


def vocabulary(**columns: Sequence[str]) -> dict[str, str]:
    return {spelling: column for column, spellings in columns.items() for spelling in spellings}


def is_notes(header: str) -> bool:
    return not header or word(header) in _NOTES


def is_marked(header: str) -> bool:
    return _PLAYER_MARK.match(header) is not None


def name_in(header: str) -> str:
    return header[marked.end() :] if (marked := _PLAYER_MARK.match(header)) else header


def header_for(name: str, columns: Container[str]) -> str:
    """The name, marked if it could be taken for one of these columns or for notes."""
    mistakable = word(name) in columns or is_notes(name) or is_marked(name)
    return f"player: {name}" if mistakable else name


def stranger(name: str) -> Phrase:
    return say("{name} is not among the players of round 1", name=quoted(name))


class Layout(NamedTuple):
    """How one game is kept on a sheet."""

    #: The columns, by each of their spellings.
    words: Mapping[str, str]
    #: The header in words, for a file that has none.
    expected: Phrase
    read: Callable[["Sheet"], None]
    write: Callable[[Any, Mapping[PlayerId, str]], list[list[Cell]]]
    #: No row names a main match. It is known by these columns, which standings and ledgers lack,
    telling: frozenset[str] = frozenset()
    #: and by these words in its rows, which no other game's rows hold.
    entries: frozenset[str] = frozenset()
    #: The sheet says what each player brings, so payments are checked against that.
    has_purses: bool = False

    def fit(self, row: Row) -> int:
        """How many of the game's columns this row names."""
        return len({self.words.get(word(cell)) for cell in row.cells} - {None})

    def likeness(self, header: Row, rows: Sequence[Row]) -> tuple[int, ...]:
        """Players may be called like another game's columns, so the header alone cannot tell."""
        entries = sum(word(cell) in self.entries for row in rows for cell in row.cells)
        leading = takewhile(self.words.__contains__, map(word, header.cells))
        return entries, len(list(leading)), self.fit(header)


@dataclass
class Sheet:
    """A sheet that is being read. Its problems are collected, so that all are told at once."""

    header: Row
    rows: list[Row]
    rules: Any
    #: Adds a player to the cast, with their garnets if the sheet gives them.
    join: Callable[[PlayerId, str, int | None], None]
    #: Records an entry, and returns the contest as it then stands.
    apply: Callable[[Entry], Contest]
    notices: list[Phrase]
    #: The indices of the layout's columns, by name.
    columns: dict[str, int] = field(default_factory=dict)
    names: dict[PlayerId, str] = field(default_factory=dict)
    #: By folded name.
    players: dict[str, PlayerId] = field(default_factory=dict)
    problems: list[Phrase] = field(default_factory=list)
    totals: Row | None = None
    contest: Contest = field(init=False)

    def cell(self, row: Row, column: Column) -> str:
        at = self.columns.get(column) if isinstance(column, str) else column
        return row.cells[at] if at is not None and at < len(row.cells) else ""

    def title(self, column: int) -> str:
        return self.cell(self.header, column)

    def label(self, column: int | str) -> str:
        at = self.columns[column] if isinstance(column, str) else column
        return self.title(at)[:60] or f"#{at + 1}"

    @contextmanager
    def at(self, row: Row, column: Column = None) -> Iterator[None]:
        """Note any refusal as a problem of this place, and read on."""
        try:
            yield
        except Refusal as refusal:
            for reason in refusal.phrases:
                self.problem(row, column, reason)

    def problem(self, row: Row, column: Column, reason: Phrase) -> None:
        values: dict[str, Any] = {"row": row.number, "reason": named(reason, self.names)}
        if column is None:
            self.problems.append(say("row {row}: {reason}", **values))
        else:
            values["column"] = self.label(column)
            self.problems.append(say("row {row}, column {column}: {reason}", **values))

    def stop_on_problems(self) -> None:
        """Refuse the sheet if it has problems, since reading on would only add false ones."""
        self.problems = list(dict.fromkeys(self.problems))
        if self.problems:
            raise refuse_all(self.problems, _MOST_PROBLEMS)

    def play(self, entry: Entry) -> None:
        self.contest = self.apply(entry)

    def record(self, row: Row, column: Column, entry: Entry) -> None:
        """Play an entry whose refusal is a problem of this place."""
        with self.at(row, column):
            self.play(entry)

    def seat(self, row: Row, column: Column, name: str, garnets: int | None = None) -> PlayerId:
        player = self.players[fold(name)] = f"p{len(self.names) + 1}"
        with self.at(row, column):
            self.join(player, name, garnets)
            self.names[player] = name
        return player

    def find_columns(self, words: Mapping[str, str], *required: str) -> None:
        found = self.columns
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
        self.stop_on_problems()
        self.require_columns(*required)

    def require_columns(self, *names: str) -> None:
        for name in names:
            if name not in self.columns:
                self.problem(self.header, None, say("the column {name} is missing", name=name))
        self.stop_on_problems()

    def other_columns(self) -> list[int]:
        """Those that the layout does not name: players' columns, and notes."""
        width = max(len(row.cells) for row in (self.header, *self.rows))
        return [at for at in range(width) if at not in self.columns.values()]

    def skip_column(self, column: int) -> None:
        name = self.label(column)
        if any(self.cell(row, column) for row in self.rows):
            self.notices.append(say("Column {name} is skipped as notes.", name=name))
        elif self.title(column):
            self.notices.append(say("Column {name} is empty, and is skipped.", name=name))

    def trim(self, played: Callable[[Row], bool]) -> list[Row]:
        """Take off a row of totals and the rows that were only laid out; return the latter."""
        self.rows = [row for row in self.rows if row.cells != self.header.cells]
        for row in self.rows:
            if word(self.cell(row, "round")) in TOTALS:
                self.rows.remove(row)
                self.totals = row
                self.notices.append(say("Row {row} is skipped as totals.", row=row.number))
                break
        laid_out: list[Row] = []
        while self.rows and not played(self.rows[-1]):
            laid_out.append(self.rows.pop())
        return laid_out[::-1]

    def skip_unplayed(self, row: Row) -> None:
        self.notices.append(say("Row {row} is left out: its round was not played.", row=row.number))

    def check_total(self, column: int | str, ours: int, *also_right: int) -> None:
        theirs = self.cell(self.totals, column) if self.totals else ""
        if whole_number(theirs) not in (None, ours, *also_right):
            values: dict[str, Any] = {"name": self.label(column), "theirs": theirs, "ours": ours}
            notice = say("The sheet's total for {name} is {theirs}, but ours is {ours}.", **values)
            self.notices.append(notice)

    def numbers(self, row: Row, columns: Mapping[str, int], kind: Number) -> dict[str, int]:
        """The numbers in these columns, under the same keys. An illegible one is left out."""
        numbers = {}
        for key, at in columns.items():
            with self.at(row, at):
                numbers[key] = kind.read(self.cell(row, at)) or 0
        return numbers

    def rounds(self, rows: Sequence[Row]) -> list[int]:
        """Each row's round. An empty cell continues the one above, as merged cells leave it."""
        numbers: list[int] = []
        for row in rows:
            number, text = numbers[-1] if numbers else 1, self.cell(row, "round")
            with self.at(row, "round"):
                if text or not numbers:
                    labelled = _ROUND_LABEL.fullmatch(fold(text))
                    number = _ROUND.read(labelled[1] or labelled[2] if labelled else text) or 1
            numbers.append(number)
        return numbers

    def by_round(self, played: Callable[[Row], bool]) -> dict[int, list[Row]]:
        """Players' rows by round, in order. They may be sorted by player, if each has its round."""
        laid_out = self.trim(played)
        rows = self.rows + [row for row in laid_out if self.cell(row, "player")]
        rounds = defaultdict(list)
        for number, row in zip(self.rounds(rows), rows, strict=True):
            rounds[number].append(row)
        self.stop_on_problems()
        if not rounds:
            raise refuse("The sheet has no rows under its header. Round 1 names the players.")
        return dict(sorted(rounds.items()))

    def require_round(self, row: Row, number: int) -> None:
        with self.at(row, "round"):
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
        self.stop_on_problems()
