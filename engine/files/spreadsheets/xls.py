"""The sheets of an xls workbook, as Excel saved them until 2003."""

import io
import struct
from collections.abc import Iterator
from typing import Any

import xlrd
from xlrd.biffh import XL_EOF, XL_FORMULA_OPCODES
from xlrd.compdoc import CompDoc

from .grid import UNCALCULATED, Table, as_text, uncovered


def tables(data: bytes) -> Iterator[tuple[str, Table | None]]:
    stream = _workbook_stream(data)
    book = xlrd.open_workbook(
        file_contents=stream,
        logfile=io.StringIO(),  # Its warnings would go to standard output.
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        formulas = set(_formulas(stream, book._sh_abs_posn[index]))  # type: ignore[attr-defined]
        merged = [(left + 1, top + 1, right, end) for top, end, left, right in sheet.merged_cells]
        yield sheet.name, None if sheet.visibility else uncovered(_table(sheet, formulas), merged)
        book.unload_sheet(index)


def _workbook_stream(data: bytes) -> bytes:
    container: Any = CompDoc(data, logfile=io.StringIO())
    entries = (container.dirlist[child] for child in container.dirlist[0].children)
    streams = {entry.name.lower(): entry for entry in entries}
    stream = streams.get("workbook") or streams["book"]
    if stream.tot_size < container.min_size_std_stream:
        _require_an_end(container.SSAT, stream.first_SID)
    return bytes(container.get_named_stream(stream.name))


def _require_an_end(following: list[int], sector: int) -> None:
    """xlrd would follow a short stream's sectors round a loop until memory ran out."""
    for _ in following:
        if (sector := following[sector]) < 0:
            return
    raise ValueError("its sectors form a loop")


def _formulas(stream: bytes, at: int) -> Iterator[tuple[int, int]]:
    """The row and column of each formula in the sheet that begins here. xlrd does not tell them."""
    while at + 8 <= len(stream):
        code, length, row, column = struct.unpack_from("<4H", stream, at)
        if code == XL_EOF:
            return
        if code in XL_FORMULA_OPCODES:
            yield row, column
        at += 4 + length


def _table(sheet: Any, formulas: set[tuple[int, int]]) -> Table:
    """An xls cannot say that its formulas were never calculated. Scripts leave all 0 or empty."""
    stale = set() if any(sheet.cell_value(*place) for place in formulas) else formulas
    for at, row in enumerate(sheet.get_rows()):
        texts = [_text(cell, sheet.book) for cell in row]
        yield at + 1, [f"{UNCALCULATED}=…" if (at, n) in stale else t for n, t in enumerate(texts)]


def _text(cell: Any, book: Any) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            style = book.format_map.get(book.xf_list[cell.xf_index].format_key)
            return as_text(cell.value, (style and style.format_str) or "")
        case xlrd.XL_CELL_BOOLEAN:
            return as_text(bool(cell.value))
        case xlrd.XL_CELL_DATE:
            return _date(cell.value, book.datemode)
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
    return str(cell.value)


def _date(days: float, epoch: Any) -> str:
    try:
        moment = xlrd.xldate_as_datetime(days, epoch)
    except OverflowError:
        return "#VALUE!"
    return as_text(moment.time() if 0 <= days < 1 else moment)
