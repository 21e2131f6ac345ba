"""The sheets of an xlsx workbook, in either dialect of Open XML."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from ...base import limits
from ...base.words import say
from .grid import UNCALCULATED, Table, as_text, uncovered

_STRICT = re.compile(rb"""(?<==["'])http://purl\.oclc\.org/ooxml/(\w+)/""")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_ROW_TAG = re.compile(rb"</?(?:\w+:)?row\b")
_MERGED = re.compile(rb"""<(?:\w+:)?mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
#: A control character, such as the carriage return of a line break, or an underscore.
_ESCAPED = re.compile("_x(005F|00(?!00)[01][0-9A-F])_", re.IGNORECASE)
#: How a program says that it saved formulas without working them out. openpyxl cannot be asked,
#: since it takes `fullCalcOnLoad` as set where a file does not have it.
_STALE = re.compile(
    rb"""<(?:\w+:)?(?:calcPr|sheetCalcPr)\s[^<>]{0,1000}?"""
    rb"""(?:fullCalcOnLoad=["'](?:1|true)|(?:calcOnSave|calcCompleted)=["'](?:0|false))"""
)


def tables(parts: Mapping[str, bytes]) -> Iterator[tuple[str, Table | None]]:
    for part in parts.values():
        _require_short_rows(part)
    book = _transitional(parts)
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(book), read_only=True, data_only=computed).worksheets
        for computed in (True, False)
    )
    is_stale = any(map(_STALE.search, parts.values()))
    for sheet, twin in zip(values, formulas, strict=True):
        # A sheet that is opened read-only does not tell its merged cells.
        areas = _MERGED.findall(parts[sheet._worksheet_path])  # type: ignore[attr-defined]
        merged: list[Any] = [range_boundaries(area.decode()) for area in areas]
        table = uncovered(_table(sheet, twin, is_stale), merged)
        yield sheet.title, table if sheet.sheet_state == "visible" else None


def _require_short_rows(part: bytes) -> None:
    """openpyxl builds a row whole, at a hundred times its size."""
    tags = (tag.start() for tag in _ROW_TAG.finditer(part))
    longest = max((end - start for start, end in pairwise(tags)), default=0)
    limits.check_limit(say("The number of characters in a row"), longest, limits.ROW_LENGTH)


def _transitional(parts: Mapping[str, bytes]) -> bytes:
    """Strict Open XML keeps cells alike, but in namespaces where openpyxl finds nothing."""
    book = io.BytesIO()
    with zipfile.ZipFile(book, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _STRICT.sub(_TRANSITIONAL, part))
    return book.getvalue()


def _table(values: Any, formulas: Any, is_stale: bool) -> Table:
    cells = 0
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs state the wrong size.
    for number, (row, sources) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
        cells += len(row)
        limits.check_limit(say("The number of cells"), cells, limits.SHEET_CELLS)
        yield number, [_text(*cell, is_stale) for cell in zip(row, sources, strict=True)]


def _text(cell: Any, source: Any, is_stale: bool) -> str:
    if source.data_type == "f" and (is_stale or (cell.value is None and cell.data_type == "n")):
        return UNCALCULATED + str(getattr(source.value, "text", source.value))
    if cell.value is None:
        return ""
    if isinstance(cell.value, str):
        return _ESCAPED.sub(lambda code: chr(int(code[1], 16)), cell.value)
    return as_text(cell.value, cell.number_format or "")
