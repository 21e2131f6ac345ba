"""A workbook's value as the text of a cell, the same from every format."""

import re
from collections.abc import Iterable

from ...base import limits
from .grid import Table

#: Leads a formula that stands in a cell for want of a trustworthy result. No text holds it.
UNCALCULATED = "\x00"


def as_text(value: object, number_format: str = "") -> str:
    """A whole number keeps the zeros that its format puts before it: a player may be 007."""
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        digits = len(number_format) if re.fullmatch("0+", number_format) else 0
        return str(int(value)).zfill(digits)
    return str(value)


def uncovered(table: Table, merged: Iterable[tuple[int, int, int, int]]) -> Table:
    """Merging may leave values under the first cell, where nobody sees them.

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
