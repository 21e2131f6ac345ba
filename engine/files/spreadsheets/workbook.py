"""Writes xlsx workbooks."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

#: How a workbook spells a character that XML cannot hold.
_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)")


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
