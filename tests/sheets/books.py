"""Workbooks for tests: those that LibreOffice saved, and others made to measure."""

import io
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


def saved(name):
    return (ROOT / "tests/data/libreoffice" / name).read_bytes()


def zipped(parts):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return packed.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(*sheets):
    """Each sheet is the XML of its rows."""
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    tables = "".join(
        f'<table:table table:name="S{at}">{rows}</table:table>' for at, rows in enumerate(sheets)
    )
    content = f"<office:document-content {spaces}>{tables}</office:document-content>"
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content}
    )


def row(*cells, times=1):
    repeated = f'table:number-rows-repeated="{times}"'
    return f"<table:table-row {repeated}>{''.join(cells)}</table:table-row>"


def cell(text="", attributes="", times=1):
    repeated = f'table:number-columns-repeated="{times}"'
    paragraph = text and f"<text:p>{text}</text:p>"
    return f"<table:table-cell {repeated} {attributes}>{paragraph}</table:table-cell>"


def xlsx_with(rows):
    """A scoresheet with this XML below its own rows."""
    parts, sheet = unzipped(saved("miner-episode-5.xlsx")), "xl/worksheets/sheet1.xml"
    return zipped(parts | {sheet: parts[sheet].replace(b"</sheetData>", rows + b"</sheetData>")})


def strict(xlsx):
    """The workbook with the names of Excel's Strict Open XML, which LibreOffice cannot save."""
    parts = unzipped(xlsx)
    old, new = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    for before, after in {
        old + b"spreadsheetml/2006/main": new + b"spreadsheetml/main",
        old + b"drawingml/2006/main": new + b"drawingml/main",
        old + b"officeDocument/2006/relationships": new + b"officeDocument/relationships",
        b"relationships/extended-properties": b"relationships/extendedProperties",
        b"<workbook ": b'<workbook conformance="strict" ',
        b"<workbookPr ": b'<workbookPr dateCompatibility="0" ',
    }.items():
        parts = {name: part.replace(before, after) for name, part in parts.items()}
    return zipped(parts)
