"""Reads and writes xlsx workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from .. import limits
from ..words import Refusal, refuse, say
from .grid import Row, filled_rows

#: How a workbook spells a character that XML cannot hold.
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist()) / limits.MEGABYTE
        limits.check_limit(say("The unpacked size in MB"), unpacked, limits.UNPACKED_MEGABYTES)
        with warnings.catch_warnings(action="ignore"):
            return _sheets(data)
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets every kind of error out of a damaged file.
        raise refuse(
            "The workbook is damaged, or is not an xlsx file: {cause}", cause=str(error)[:200]
        ) from None


def _sheets(data: bytes) -> dict[str, list[Row]]:
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed).worksheets
        for computed in (True, False)
    )
    limits.check_limit(say("The number of sheets"), len(values), limits.WORKBOOK_SHEETS)
    return {
        sheet.title: list(filled_rows(enumerate(_texts(sheet, twin), 1)))
        for sheet, twin in zip(values, formulas, strict=True)
        if sheet.sheet_state == "visible"
    }


def _texts(values: Any, formulas: Any) -> Iterator[list[str]]:
    cells = 0
    for sheet in (values, formulas):
        sheet.reset_dimensions()  # Some programs state the wrong size.
    for row, sources in zip(values.rows, formulas.rows, strict=True):
        cells += len(row)
        limits.check_limit(say("The number of cells"), cells, limits.SHEET_CELLS)
        yield [_text(cell, source) for cell, source in zip(row, sources, strict=True)]


def _text(cell: Any, source: Any) -> str:
    if cell.value is None:
        # A formula that was never calculated must not pass for an empty count.
        uncalculated = source.data_type == "f" and cell.data_type == "n"
        return str(source.value) if uncalculated else ""
    if type(cell.value) in (int, float) and cell.value % 1 == 0:
        padded = re.fullmatch("0+", cell.number_format or "")
        return str(int(cell.value)).zfill(len(padded[0]) if padded else 0)
    return str(cell.value).replace("_x005F_", "_")


def write_workbook(sheets: Mapping[str, Sequence[Iterable[Any]]], headers: Sequence[int]) -> bytes:
    """A workbook of these sheets, with the header of each in the given row."""
    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for (title, rows), header in zip(sheets.items(), headers, strict=True):
        sheet = book.create_sheet(title)
        widths: dict[int, int] = {}
        for number, row in enumerate(rows, 1):
            for column, value in enumerate(row, 1):
                cell = sheet.cell(number, column)
                if isinstance(value, str):
                    cell.value = _ESCAPE.sub("_x005F_", value) or None
                    cell.data_type = "s" if value else "n"  # Never a formula or an error.
                    cell.quotePrefix = value.startswith(("=", "+", "-", "@"))
                else:
                    cell.value = value
                if number == header:
                    cell.font = Font(bold=True)
                if number >= header:
                    widths[column] = max(widths.get(column, 8), len(str(value).encode()) + 2)
        for column, width in widths.items():
            sheet.column_dimensions[get_column_letter(column)].width = min(width, 50)
        sheet.freeze_panes = f"A{header + 1}"
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
