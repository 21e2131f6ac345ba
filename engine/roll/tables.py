"""A cast in rows and columns: which hold the names, which the purses, and which nothing of use."""

import csv
import io
import re
from itertools import zip_longest
from typing import Literal, NamedTuple

from ..fields import fold, tidy
from ..words import Value, quoted, say
from .lists import parted, read_items
from .roll import Roll, Seat
from .written import is_contact, purse_in, read_seats, unquoted

Rows = list[list[str]]
Role = Literal["other", "given", "family", "name", "black", "garnets", "guest", "coming"]

#: What a column is, by its heading. The first that fits counts.
_HEADINGS: dict[Role, str] = {
    "other": r"e-?mail|phone|mobile|^tel\b|time|date|^age$|team|^no\.?$|^#$|^id$|seat|note|comment"
    r"|메일|연락처|전화|번호|타임|나이|팀|비고|메모",
    "given": r"(first|given|fore) ?name|^first$",
    "family": r"(last|family|sur) ?name|^last$|^성$",
    "name": r"name|^(player|contestant|participant|who)s?$|이름|성명|성함|닉네임|^참가자$",
    "black": r"black|블랙",
    "garnets": r"garnet|balance|purse|가넷|잔액",
    "guest": r"guest|게스트",
    "coming": r"attend|coming|going|playing|rsvp|status|참석|상태",
}
_NAMING = re.compile(
    r"\b(nick|sur|first|last|full)?names?\b|이름|성명|성함|닉네임|^(player|참가자)s?$"
)
#: At semicolons, at commas, between columns lined up with spaces, and after a number that leads.
_SPLITS = (
    re.compile(";").split,
    parted,
    re.compile(r"\s{2,}").split,
    re.compile(r"(?<=^\d) |(?<=^\d\d) ").split,
)
#: The heading is among this many rows at the top.
_TITLE_ROWS = 6
_TOTAL = frozenset({"total", "sum", "합계"})
_YES = frozenset({"yes", "y", "x", "o", "true", "1", "guest", "예", "네", "게스트"})
_NO = frozenset(
    {"no", "n", "false", "declined", "out", "eliminated", "아니오", "아니요", "불참", "탈락"}
)


class _Column(NamedTuple):
    heading: str
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def label(self) -> str:
        return self.heading or self.filled[0]

    @property
    def role(self) -> Role | None:
        heading = fold(self.heading)
        return next((role for role, words in _HEADINGS.items() if re.search(words, heading)), None)

    @property
    def is_numbers(self) -> bool:
        return 2 * sum(bool(purse_in(cell)) for cell in self.filled) > len(self.filled)

    @property
    def is_contacts(self) -> bool:
        return 2 * sum(map(is_contact, self.filled)) > len(self.filled)

    @property
    def is_numbering(self) -> bool:
        return [cell.strip(".)#") for cell in self.cells] == [
            str(number) for number in range(1, len(self.cells) + 1)
        ]


# Finding the cells


def as_table(pasted: str) -> Rows | None:
    """Tabs and bars make one. Commas and spaces do only where its columns show it."""
    lines = [line for line in pasted.splitlines() if tidy(line)]
    tabbed = sum("\t" in line.strip() for line in lines)
    # A stray tab in one cell does not outweigh the commas of every line.
    if tabbed and not (tabbed < len(lines) - 1 and all(parted(line)[1:] for line in lines)):
        return _delimited(pasted, "\t")
    if lines and all(line.strip().startswith("|") for line in lines):
        return _tidied([line.split("|") for line in lines if line.strip("|-: ")])
    for rows in (_delimited(pasted, delimiter) for delimiter in ";,"):
        if any(row[1:] and _is_heading(row) for row in rows[:-1][:_TITLE_ROWS]):
            return rows
    for split in _SPLITS:
        rows = _tidied([[unquoted(cell) for cell in split(line.strip())] for line in lines])
        if rows[1:] and len({len(row) for row in rows}) == 1 and len(rows[0]) > 1:
            columns = zip(*rows, strict=True)
            if _is_heading(rows[0]) or any(all(map(_is_no_name, cells)) for cells in columns):
                return rows
    return _delimited(pasted, "\t") if tabbed else None


def _delimited(pasted: str, delimiter: str) -> Rows:
    lines = io.StringIO(pasted, newline="")
    try:
        return _tidied(list(csv.reader(lines, delimiter=delimiter, strict=True)))
    except csv.Error:  # A quotation mark that no spreadsheet wrote.
        return _tidied([line.split(delimiter) for line in pasted.splitlines()])


def _tidied(rows: Rows) -> Rows:
    tidied = ([tidy(" ".join(cell.splitlines())) for cell in row] for row in rows)
    return [row for row in tidied if any(row)]


def _is_no_name(cell: str) -> bool:
    return bool(purse_in(cell)) or is_contact(cell)


def _is_heading(row: list[str]) -> bool:
    """`Names: Ann` begins a list instead."""
    names = any(_NAMING.search(fold(cell)) and not re.search(r":\s*\S", cell) for cell in row)
    return names and not any(map(_is_no_name, row))


# Reading them


def read_table(rows: Rows, roll: Roll) -> None:
    if len(rows) == 2 and all(map(purse_in, filter(None, rows[1][1:]))) and rows[1][1:]:
        across = not any(map(_is_no_name, rows[0])) and (purse_in(rows[1][0]) or rows[0][2:])
        if across:
            rows = [list(cells) for cells in zip_longest(*rows, fillvalue="") if any(cells)]
    if len(rows) == 1:
        read_items([cell for cell in rows[0] if cell], roll)
        return
    headings, body = _headed(rows, roll)
    if body and _TOTAL & set(map(fold, body[-1])):
        roll.left_out.append(" ".join(filter(None, body.pop())))
    columns = [
        column
        for heading, *cells in zip_longest(headings, *body, fillvalue="")
        if (column := _Column(heading, cells)).filled
    ]
    _read_columns(columns, roll)


def _headed(rows: Rows, roll: Roll) -> tuple[list[str], Rows]:
    """The headings, if any, and the rows below them. A title above them is passed over."""
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        if _is_heading(row):
            roll.left_out += [next(filter(None, title)) for title in rows[:at]]
            return row, rows[at + 1 :]
        if sum(map(bool, row)) > 2 or any(map(purse_in, row)):
            break
    first, *rest = rows
    columns = [_Column(top, cells) for top, *cells in zip_longest(*rows, fillvalue="")]
    odd = [c for c in columns if c.heading and (c.is_numbers or c.is_contacts)]
    if not odd or any(map(_is_no_name, first)):
        return [], rows
    if any(column.role for column in odd):
        return first, rest
    question = say("What is the line {text}?", text=quoted(" ".join(first)))
    answer = roll.ask("heading", question, {"heading": say("A heading"), "player": say("A player")})
    return (first, rest) if answer == "heading" else ([], rows)


def _read_columns(columns: list[_Column], roll: Roll) -> None:
    unknown = [c for c in columns if c.role is None and not c.is_contacts]
    if unknown[1:] or len(columns) > len(unknown):
        unknown = [c for c in unknown if not (c is columns[0] and c.is_numbering)]
    numbers = [column for column in unknown if column.is_numbers]
    texts = [column for column in unknown if not column.is_numbers]
    naming = [c for c in columns if c.role in ("given", "family", "name")] or texts or numbers[:1]
    if not naming:
        return
    naming, apart = _naming(naming, roll)
    purses = _purses(columns, [column for column in numbers if column not in naming], roll)
    guests = next((column for column in columns if column.role == "guest"), None)
    roll.left_out += [c.label for c in columns if c not in (*naming, *purses, guests)]
    if apart:
        rows = zip(*(column.cells for column in naming), strict=True)
        read_items([cell for row in rows for cell in row if cell], roll)
        return
    named = {at: name for at in range(len(columns[0].cells)) if (name := _joined(naming, at))}
    seats = (
        [Seat(name) for name in named.values()] if purses else read_seats([*named.values()], roll)
    )
    for at, seat in zip(named, seats, strict=True):
        if any(fold(column.cells[at]) in _NO for column in columns if column.role == "coming"):
            roll.left_out.insert(0, seat.name)
            continue
        is_guest = guests is not None and fold(guests.cells[at]) in _YES
        roll.seats.append(_with_purse(seat, purses, at)._replace(guest=seat.guest or is_guest))


def _naming(columns: list[_Column], roll: Roll) -> tuple[list[_Column], bool]:
    """The columns that make up a name; or, if the flag is set, that each hold players."""
    family = next((column for column in columns if column.role == "family"), None)
    given = [c for role in ("given", "name") for c in columns if c.role == role]
    if family and given:
        return [given[0], family], False
    if len(columns) == 1:
        return columns, False
    at = next(at for at, cell in enumerate(columns[0].cells) if cell)
    readings: dict[str, Value] = {}
    if not columns[0].heading:
        readings["joined"] = quoted(_joined(columns[:2], at))
    readings |= {str(n): quoted(c.cells[at] or c.label) for n, c in enumerate(columns[:6])}
    if not columns[0].heading:
        readings["apart"] = say("Every cell is a player")
    answer = roll.ask("names", say("What is the first player called?"), readings)
    if answer.isdecimal():
        return [columns[int(answer)]], False
    return (columns, True) if answer == "apart" else (columns[:2], False)


def _joined(naming: list[_Column], at: int) -> str:
    """A Korean name has its family name first, and no space."""
    parts = [column.cells[at] for column in naming if column.cells[at]]
    if not all(re.fullmatch("[가-힣]+", part) for part in parts):
        return " ".join(parts)
    return "".join(reversed(parts) if naming[-1].role == "family" else parts)


def _purses(columns: list[_Column], numbers: list[_Column], roll: Roll) -> list[_Column | None]:
    """The column of garnets and that of black garnets, or nothing if there is neither."""
    headed = [column for column in columns if column.role == "garnets"]
    black = next((column for column in columns if column.role == "black"), None)
    numbers = headed or ([] if black else numbers)
    is_plain = len(numbers) == 1 and not (numbers[0].heading or numbers[0] is columns[0])
    if not numbers:
        return [None, black] if black else []
    if is_plain or len(headed) == 1:
        return [numbers[0], black]
    readings: dict[str, Value] = {"none": say("None")}
    readings |= {str(at): quoted(column.label) for at, column in enumerate(numbers[:6])}
    if numbers[1:] and not headed:
        one, other = (quoted(column.label) for column in numbers[:2])
        readings["both"] = say("{garnets}, with {black} for black ones", garnets=one, black=other)
    answer = roll.ask("garnets", say("Which column holds the garnets?"), readings)
    if answer == "both":
        return [numbers[0], numbers[1]]
    return [numbers[int(answer)] if answer.isdecimal() else None, black]


def _with_purse(seat: Seat, purses: list[_Column | None], at: int) -> Seat:
    if not purses:
        return seat
    garnets, black = (column.cells[at] if column else "" for column in purses)
    held, with_black = purse_in(garnets) or (garnets, None)
    return seat._replace(garnets=held or None, black=black or with_black)
