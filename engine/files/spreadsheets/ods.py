"""The sheets of an OpenDocument workbook, as LibreOffice saves them.

Equal rows and cells are written once with a count, so a few bytes can fill a whole sheet. They are
spelled out only as they are read, and within the limits.

No library would do. python-calamine 0.12 reads an error as an empty cell, which would count as 0.
odfdo 3.27 spells every repeat out, and odfpy gives only the XML.
"""

import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]

from ...base import limits
from ...base.words import say
from .grid import UNCALCULATED, Table, as_text

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
_COVERED = f"{_TABLE}covered-table-cell"
_CELLS = (f"{_TABLE}table-cell", _COVERED)
_PARAGRAPHS = (f"{_TEXT}p", f"{_TEXT}h")
_BREAKS = {f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_ERROR = re.compile(r"#[A-Z]|Err:\d")
_TIME = re.compile(r"PT(\d+)H(\d+)M(\d+)S")

#: A row's cells, each with how often it repeats.
Runs = list[tuple[str, int]]


def tables(content: bytes) -> Iterator[tuple[str, Table | None]]:
    hidden_styles = set()
    rows: list[tuple[Runs, int]] = []
    for _, element in iterparse(io.BytesIO(content)):
        if element.tag == f"{_STYLE}style":
            if element.find(f"{_STYLE}table-properties[@{_TABLE}display='false']") is not None:
                hidden_styles.add(element.get(f"{_STYLE}name"))
        elif element.tag == f"{_TABLE}table-row":
            rows.append((_runs(element), _count(element, f"{_TABLE}number-rows-repeated")))
            element.clear()
        elif element.tag == f"{_TABLE}table":
            # A table without a name is a copy kept of another file's cells.
            name = element.get(f"{_TABLE}name", "")
            is_hidden = not name or element.get(f"{_TABLE}style-name") in hidden_styles
            yield name, None if is_hidden else _table(rows)
            rows = []
            element.clear()


def _count(element: Element, attribute: str) -> int:
    count = int(element.get(attribute, 1))
    if count < 0:
        raise ValueError(f"something is repeated {count} times")
    return count


def _runs(row: Element) -> Runs:
    cells = (cell for cell in row if cell.tag in _CELLS)
    runs = [(_text(cell), _count(cell, f"{_TABLE}number-columns-repeated")) for cell in cells]
    while runs and not runs[-1][0].strip():
        runs.pop()
    return runs


def _table(rows: list[tuple[Runs, int]]) -> Table:
    first = 1
    for runs, repeats in rows:
        if width := sum(count for _, count in runs):
            limits.check_limit(say("The number of columns"), width, limits.SHEET_COLUMNS)
            cells = [text for text, count in runs for _ in range(count)]
            for number in range(first, first + repeats):
                yield number, cells
        first += repeats


def _text(cell: Element) -> str:
    if cell.tag == _COVERED:
        return ""
    paragraphs = [_written(child) for child in cell if child.tag in _PARAGRAPHS]
    shown, formula = "\n".join(paragraphs), cell.get(f"{_TABLE}formula")
    if formula and _ERROR.match(shown):  # Some programs store 0 as its value.
        return shown
    match cell.get(f"{_OFFICE}value-type"):
        case "float" | "percentage" | "currency" if value := cell.get(f"{_OFFICE}value"):
            if shown in ("TRUE", "FALSE"):
                return shown.title()
            return as_text(float(value), "0" * len(shown) if re.fullmatch(r"0\d+", shown) else "")
        case "boolean" if value := cell.get(f"{_OFFICE}boolean-value"):
            return as_text(value in ("true", "1"))
        case "date" if value := cell.get(f"{_OFFICE}date-value"):
            return value.replace("T", " ") if "T" in value else f"{value} 00:00:00"
        case "time" if value := cell.get(f"{_OFFICE}time-value"):
            return _TIME.sub(r"\1:\2:\3", value)
        case "string" if (value := cell.get(f"{_OFFICE}string-value")) is not None:
            return value or shown
    # A formula that was never calculated must not pass for an empty count.
    return UNCALCULATED + formula.removeprefix("of:") if formula and not paragraphs else shown


def _written(element: Element) -> str:
    if element.tag == f"{_TEXT}s":
        # More spaces than a name may have change nothing.
        return " " * min(_count(element, f"{_TEXT}c"), limits.NAME_LENGTH)
    inner = "".join(_written(child) + (child.tail or "") for child in element)
    return _BREAKS.get(element.tag, element.text or "") + inner
