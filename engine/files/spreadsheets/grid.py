"""Rows of cells as text: from delimited text, and from a workbook's values."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from ...base import limits
from ...base.fields import tidy
from ...base.words import Refusal, refuse, say
from ...games.scoresheet import Row
from .text import WHAT_IS_READ

_SEPARATORS = ",;\t|，: "
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[^\w\r\n]*(?=[\r\n]|$)', re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=_:|+ ]*")
_LINE = re.compile(r"(?!\Z)[^\r\n]*(?:\r\n?|\n)?")
ROWS_TO_SNIFF = 200
#: How many of a game's columns a row must name to be its header.
HEADER_FIT = 2
#: Marks a formula whose stored result cannot be trusted. No real text holds it.
UNCALCULATED = "\x00"

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")
#: The apostrophe that `guard` adds.
_GUARD = re.compile(rf"^'(?={_FORMULA.pattern})")

#: Rows as a file holds them, each after its number. Empty ones may be left out.
Table = Iterable[tuple[int, Sequence[str]]]


def guard(text: str) -> str:
    """Keep a spreadsheet from taking text in a CSV file for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def filled_rows(table: Table) -> Iterator[Row]:
    """The rows that hold something, within the limits."""
    rows = size = 0
    for number, raw in table:
        if number > limits.SHEET_LINES:
            raise limits.past_limit(say("The number of lines"), limits.SHEET_LINES)
        if not any(raw):
            continue
        cells = trimmed(raw)
        limits.check_limit(say("The number of columns"), len(cells), limits.SHEET_COLUMNS)
        if not _RULED_LINE.fullmatch(tidy("".join(cells))):
            rows, size = rows + 1, size + len(cells)
            limits.check_limit(say("The number of rows"), rows, limits.SHEET_ROWS)
            limits.check_limit(say("The number of cells"), size, limits.SHEET_CELLS)
            yield Row(number, tuple(map(tidy, cells)))


def trimmed(cells: Sequence[str]) -> Sequence[str]:
    """Without the blank cells at the end."""
    width = len(cells)
    while width and not cells[width - 1].strip():
        width -= 1
    return cells[:width]


def as_text(value: object, number_format: str = "") -> str:
    """A whole number keeps the zeros that its format puts before it: a player may be 007."""
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        digits = len(number_format) if re.fullmatch("0+", number_format) else 0
        return str(int(value)).zfill(digits)
    return str(value)


def uncovered(table: Table, merged: Iterable[tuple[int, int, int, int]]) -> Table:
    """Empty the cells that a merged cell hides, since they may still hold values.

    Each range is its left, top, right and bottom, counted from 1.
    """
    coming, current = sorted(merged, key=lambda area: -area[1]), list[tuple[int, int, int, int]]()
    for number, row in table:
        while coming and coming[-1][1] <= number:
            current.append(coming.pop())
        current = [it for it in current if it[3] >= number][-limits.SHEET_COLUMNS :]
        cells = list(row)
        for left, top, right, _ in current:
            hidden = slice(left - (number > top), right)
            cells[hidden] = [""] * len(cells[hidden])
        yield number, cells


def split(text: str, fit: Callable[[Row], int]) -> list[Row]:
    """Split with the separator under which some row best fits as a header."""
    if declared := _SEP_LINE.match(text):
        return list(_rows(text[declared.end() :], declared[1]))

    def best_fit(separator: str) -> tuple[int, int]:
        rows: list[Row] = []
        # If this is the separator after all, the full reading says what is wrong.
        with suppress(Refusal):
            rows += islice(_rows(text[: limits.MEGABYTE], separator), ROWS_TO_SNIFF)
        fits = list(map(fit, rows))
        # A separator that only occurs in a player's name splits no row below the header.
        headers = [fits[at] for at, below in enumerate(rows[1:]) if len(below.cells) > 1]
        return max(headers, default=0), max(fits, default=0)

    separator = max(filter(text.__contains__, _SEPARATORS), key=best_fit, default=",")
    try:
        return list(_rows(text, separator))
    except Refusal as refusal:
        if best_fit(separator)[0] < HEADER_FIT:  # Then it may be no scoresheet at all.
            raise Refusal(*refusal.reasons, WHAT_IS_READ) from None
        raise


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator in '"\r\n':
        raise refuse("The sep= line names no usable separator.")
    for row in filled_rows(enumerate(_records(text, separator), 1)):
        _require_closed_quotes(row, separator)
        yield Row(row.number, tuple(_GUARD.sub("", cell) for cell in row.cells))


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """`csv` builds a row whole, over any number of lines, so its lines are measured first."""
    row_start = row_end = 0

    def lines() -> Iterator[str]:
        nonlocal row_end
        for line in _LINE.finditer(text):
            row_end = line.end()
            if row_end - row_start > limits.ROW_LENGTH:
                raise limits.past_limit(say("The number of characters in a row"), limits.ROW_LENGTH)
            yield line[0]

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            row_start = row_end
            yield cells
    except csv.Error as error:
        raise refuse(
            "line {line} cannot be read: {cause}", line=reader.line_num, cause=str(error)
        ) from None


def _require_closed_quotes(row: Row, separator: str) -> None:
    """A quote left open in a note would swallow the rows below it, and pass for a short match."""
    mark = re.escape(separator)
    swallowed = rf"[\r\n]\d*(?:{mark}[^{mark}\r\n]*){{3}}"
    if any(("\n" in cell or "\r" in cell) and re.search(swallowed, cell) for cell in row.cells):
        raise refuse("row {row}: a quotation mark is opened and never closed", row=row.number)
