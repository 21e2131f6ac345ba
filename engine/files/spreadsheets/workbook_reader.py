"""From a workbook in any format to the rows of its sheets, within the limits."""

import io
import warnings
import zipfile
from collections.abc import Iterator

from ...base import limits
from ...base.words import Refusal, say
from ...games.scoresheet import Row
from .grid import Table, filled_rows, trimmed
from .text import UNREADABLE

_ZIPS = (b"PK\x03\x04", b"PK\x05\x06")
_OLE = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    """Whether it is in one of the containers that workbooks come in."""
    return data.startswith((*_ZIPS, _OLE))


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet."""
    sheets, cells, characters = {}, 0, 0

    def measured(table: Table) -> Table:
        """The file's size proves nothing, since any number of cells can share one stored text."""
        nonlocal cells, characters
        for number, raw in table:
            if any(raw):
                characters += sum(map(len, raw))
                _check_unpacked_size(characters)
                cells += len(trimmed(raw))
                limits.check_limit(say("The number of cells"), cells, limits.SHEET_CELLS)
            yield number, raw

    try:
        with warnings.catch_warnings(action="ignore"):
            for count, (name, table) in enumerate(_tables(data), 1):
                limits.check_limit(say("The number of sheets"), count, limits.WORKBOOK_SHEETS)
                if table is not None:
                    sheets[name] = list(filled_rows(measured(table)))
    except Refusal:
        raise
    except Exception:  # The libraries raise every kind of error for a file that is not theirs.
        raise Refusal(*UNREADABLE) from None
    if not sheets:
        raise Refusal(*UNREADABLE)
    return sheets


def _tables(data: bytes) -> Iterator[tuple[str, Table | None]]:
    """Each sheet's name and, unless it is hidden, its cells.

    The libraries are slow to load, so a file loads only that of its format.
    """
    if data.startswith(_OLE):
        from . import xls

        return xls.tables(data)
    parts = _unpacked(data)
    elements = sum(part.count(b"<") - part.count(b"</") for part in parts.values())
    limits.check_limit(say("The number of XML elements"), elements, limits.XML_ELEMENTS)
    if "[Content_Types].xml" in parts:
        from . import xlsx

        return xlsx.tables(parts)
    from . import ods

    return ods.tables(parts["content.xml"])


def _unpacked(data: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        _check_unpacked_size(sum(part.file_size for part in parts))
        # Read without a size, a part that understates its own would be inflated whole.
        return {part.filename: archive.open(part).read(part.file_size) for part in parts}


def _check_unpacked_size(size: int) -> None:
    megabytes = size / limits.MEGABYTE
    limits.check_limit(say("The unpacked size in MB"), megabytes, limits.UNPACKED_MEGABYTES)
