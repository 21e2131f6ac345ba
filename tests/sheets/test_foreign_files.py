"""A file that is no scoresheet is told by what it is."""

import pytest

from engine.files.documents import printable_sheet
from engine.files.exports import export
from engine.files.reading import read_path
from engine.voice import Voice
from engine.words import Refusal
from tests.sheets.books import ROOT, saved, zipped
from tests.table import MINER_CSV, MINER_RESULT, problems, sample, settled

_OFFICE = '<?xml version="1.0"?>\n<office:document office:mimetype="application/vnd.oasis.'
_KIT = (ROOT / "pages/templates/kit.html").read_text("utf-8")
_TABLE = "<table><tr><td>round</td><td>haul</td></tr></table>"

FILES = {
    "has a password": [saved(f"password.{ending}") for ending in ("xlsx", "xls", "ods")],
    "a document, not a spreadsheet": [
        *(saved(f"letter.{ending}") for ending in ("doc", "docx", "odt")),
        rb"{\rtf1\ansi round}",
        _OFFICE + 'opendocument.text">',
    ],
    "In Numbers, choose": [
        zipped({"Index/Document.iwa": "", "preview.jpg": ""}),
        zipped({"Show.numbers/Index.zip": ""}),
    ],
    "xlsb": [zipped({"[Content_Types].xml": "", "xl/workbook.bin": ""})],
    "a zip archive": [zipped({"match.csv": MINER_CSV}), zipped({})],
    "a PDF or a picture": [b"%PDF-1.6\n%\xc3\xa4\x00", b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff\xe0"],
    "flat XML": [
        _OFFICE + 'opendocument.spreadsheet">',
        '<?xml version="1.0"?>\n<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">',
    ],
    "a web page": [_TABLE, _TABLE.encode("utf-16"), "\n<!-- saved -->\n<!DOCTYPE HTML><p>a, b"],
    "a kit": [_KIT[_KIT.index("<!doctype") :]],
}


@pytest.mark.parametrize("cause", FILES)
def test_the_cause_is_named(cause):
    for file in FILES[cause]:
        assert cause in problems(file)[0]


@pytest.mark.parametrize("language", ["en", "ko"])
def test_our_own_pages(language):
    recap = export(sample("kjg-four-players"), ".html", language=language).data
    assert "This is a recap" in problems(recap)[0]
    blank = printable_sheet("miner", list("ABCD"), Voice(language))
    assert "a blank scoresheet to print" in problems(blank)[0]


def test_a_numbers_file_that_is_a_folder(tmp_path):
    (folder := tmp_path / "Show.numbers").mkdir()
    with pytest.raises(Refusal, match="In Numbers, choose"):
        read_path(folder)


@pytest.mark.parametrize("title", ["<Episode 5>", "<Table 1>", "<Head to head>", "PK night"])
def test_a_title_is_not_taken_for_markup(title):
    assert settled(f"{title}\n{MINER_CSV}") == MINER_RESULT
