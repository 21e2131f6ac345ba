"""A file that is no scoresheet gets one message, which lists what is read."""

import pytest

from engine.files.exports import export
from tests.sheets.books import ROOT, saved, zipped
from tests.table import MINER_CSV, MINER_RESULT, problems, sample, settled

_TABLE = "<table><tr><td>round</td><td>haul</td></tr></table>"
FILES = [
    *(saved(f"password.{ending}") for ending in ("xlsx", "xls", "ods")),
    *(saved(f"letter.{ending}") for ending in ("doc", "docx", "odt")),
    rb"{\rtf1\ansi round}",
    zipped({"Index/Document.iwa": "", "preview.jpg": ""}),
    zipped({"[Content_Types].xml": "", "xl/workbook.bin": ""}),
    zipped({"match.csv": MINER_CSV}),
    zipped({}),
    b"%PDF-1.6\n%\xc3\xa4\x00",
    b"\xff\xd8\xff\xe0",
    (ROOT / "docs/images/phone.png").read_bytes(),
    '<?xml version="1.0"?>\n<Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet">',
    _TABLE,
    _TABLE.encode("utf-16"),
]


@pytest.mark.parametrize("file", FILES, ids=range(len(FILES)))
def test_what_is_read_is_listed(file):
    assert "reads scoresheets in CSV, TSV, xlsx, xls and ods" in " ".join(problems(file))


@pytest.mark.parametrize("language", ["en", "ko"])
def test_our_own_recap(language):
    recap = export(sample("kjg-four-players"), ".html", language=language).data
    assert "reads scoresheets in" in " ".join(problems(recap))


@pytest.mark.parametrize("title", ["<Episode 5>", "<Table 1>", "<Head to head>", "PK night"])
def test_a_title_is_not_taken_for_markup(title):
    assert settled(f"{title}\n{MINER_CSV}") == MINER_RESULT
