"""From delimited text to rows of cells."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from .. import limits
from ..fields import tidy
from ..words import Refusal, refuse, say

_SEPARATORS = ",;\t|，: "
_SEP_LINE = re.compile(r'\s*"?sep=(.)"?[^\w\r\n]*(?=[\r\n]|$)', re.IGNORECASE)
_RULED_LINE = re.compile(r"[-=_:|+ ]*")
ROWS_TO_SNIFF = 200

_FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


class Row(NamedTuple):
    #: As a spreadsheet numbers it.
    number: int
    cells: tuple[str, ...]


def guard(text: str) -> str:
    """Keep a spreadsheet from taking text in a CSV file for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def filled_rows(table: Iterable[Iterable[str]]) -> Iterator[Row]:
    """The rows that hold something, within the limits."""
    kept = 0
    for number, raw in enumerate(table, 1):
        limits.check_limit(say("The number of lines"), number, limits.SHEET_LINES)
        cells = list(raw)
        if not any(cells):
            continue
        while cells and not cells[-1].strip():
            cells.pop()
        limits.check_limit(say("The number of columns"), len(cells), limits.SHEET_COLUMNS)
        if not _RULED_LINE.fullmatch(tidy("".join(cells))):
            kept += 1
            limits.check_limit(say("The number of rows"), kept, limits.SHEET_ROWS)
            yield Row(number, tuple(map(tidy, cells)))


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
        # One that only occurs in a player's name splits no row below the header.
        headers = [fits[at] for at, below in enumerate(rows[1:]) if len(below.cells) > 1]
        return max(headers, default=0), max(fits, default=0)

    return list(_rows(text, max(filter(text.__contains__, _SEPARATORS), key=best_fit, default=",")))


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator in '"\r\n':
        raise refuse("The sep= line names no usable separator.")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for row in filled_rows(reader):
            _require_closed_quotes(row, separator)
            yield Row(row.number, tuple(map(unguard, row.cells)))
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
