"""Every format of workbook gives the same cells, within the same limits."""

import random
import struct
import subprocess
import sys

import pytest

from engine.base import limits
from engine.base.words import Refusal
from engine.files.spreadsheets.grid import UNCALCULATED
from engine.files.spreadsheets.workbook_reader import read_workbook
from tests.sheets.books import ROOT, cell, ods, row, saved, strict, unzipped, xlsx_with, zipped
from tests.table import problems, read, settled

ENDINGS = ["xlsx", "xls", "ods"]
EMPTY_TEXT = 'office:value-type="string" office:string-value=""'
HUGE = 10**12

CELLS = {
    "whole": "12",
    "fraction": "2.5",
    "negative": "-3",
    "thousands": "1000",
    "padded": "007",
    "digits": "007",
    "percent": "0.5",
    "money": "4",
    "yes": "True",
    "no": "False",
    "date": "2030-01-02 00:00:00",
    "time": "19:30:00",
    "sum": "5",
    "joined": "mine",
    "nothing": "",
    "division": "#DIV/0!",
    "missing": "#N/A",
    "spaces": "Kim  J",
    "lines": "a\nb",
    "hangul": "민수",
    "escape": "a_x0041_b",
    "commented": "9",
    "remarked": "mine",
    "merged": "1",
    "moment": "2030-01-02 19:30:00",
    "test": "True",
}


def book(name):
    stem, ending = name.split(".")
    return strict(saved(f"{stem}.xlsx")) if ending == "strict" else saved(name)


@pytest.mark.parametrize(
    ("name", "sample"),
    [
        *((f"miner-episode-5.{ending}", "miner-episode-5") for ending in [*ENDINGS, "strict"]),
        *((f"kjg-export.{ending}", "kjg-four-players") for ending in [*ENDINGS, "strict"]),
        ("black-and-white-2-episode-1.ods", "black-and-white-2-episode-1"),
        ("black-and-white-2-episode-1.xls", "black-and-white-2-episode-1"),
    ],
)
def test_a_workbook_is_the_same_session_as_its_csv(name, sample):
    original = read((ROOT / "sample_sessions" / f"{sample}.csv").read_bytes())
    assert read(book(name)).session.info.id == original.session.info.id


@pytest.mark.parametrize("ending", [*ENDINGS, "strict"])
def test_each_kind_of_value_and_no_hidden_sheet(ending):
    rows = [(at, (kind, text, "", "end")) for at, (kind, text) in enumerate(CELLS.items(), 1)]
    assert read_workbook(book(f"cells.{ending}")) == {"Kinds": rows}


@pytest.mark.parametrize(
    ("written", "text"),
    [
        (cell("", 'table:formula="of:=2+3"'), f"{UNCALCULATED}=2+3"),
        (cell("", 'table:formula="of:=2+3" office:value-type="float"'), f"{UNCALCULATED}=2+3"),
        (
            cell("Err:502", 'table:formula="of:=A1" office:value-type="float" office:value="0"'),
            "Err:502",
        ),
        (cell("hidden").replace(":table-cell", ":covered-table-cell") + cell("x"), ("", "x")),
        (cell("", f'table:formula="of:=A9" {EMPTY_TEXT}') + cell("x"), ("", "x")),
        (cell("WAHR", 'office:value-type="boolean" office:boolean-value="true"'), "True"),
        (cell("1.000", 'office:value-type="float" office:value="1000"'), "1000"),
        (cell("3", 'office:value-type="float" office:value="2.6"'), "2.6"),
        (cell("A<text:span>n<text:tab/></text:span>n<text:line-break/>B"), "An\tn\nB"),
        (cell(f'a<text:s text:c="{HUGE}"/>b'), f"a{' ' * limits.NAME_LENGTH}b"),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_a_cell_of_an_ods(written, text):
    assert read_workbook(ods(row(written))) == {"S0": [(1, (text,) if type(text) is str else text)]}


def test_an_xlsx_shows_no_escape_and_no_value_under_a_merged_cell():
    def cells(number, *texts):
        written = "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts)
        return f'<row r="{number}">{written}</row>'.encode()

    parts = unzipped(xlsx_with(cells(98, "Ann_x000D_", "x", "a_x005F_x000D_") + cells(99, *"yyz")))
    merged = b'</sheetData><mergeCells><mergeCell ref="A98:B99"/></mergeCells>'
    sheet = "xl/worksheets/sheet1.xml"
    (rows,) = read_workbook(
        zipped(parts | {sheet: parts[sheet].replace(b"</sheetData>", merged)})
    ).values()
    assert rows[-2:] == [(98, ("Ann", "", "a_x000D_")), (99, ("", "", "z"))]


def test_repeats_in_an_ods_keep_their_places():
    rows = row(times=3) + row(cell(times=2), cell("x", times=2), cell(times=HUGE), times=2)
    assert read_workbook(ods(rows + row(cell(), times=HUGE))) == {
        "S0": [(4, ("", "", "x", "x")), (5, ("", "", "x", "x"))]
    }


@pytest.mark.slow
@pytest.mark.parametrize(
    ("make", "what"),
    [
        (lambda: saved("far.xls"), "columns"),
        (lambda: ods(row(cell("x", times=HUGE))), "columns"),
        (lambda: ods(row(cell(times=HUGE), cell("x"))), "columns"),
        (lambda: ods(row(times=HUGE) + row(cell("x"))), "lines"),
        (lambda: ods(row(cell("x"), times=HUGE)), "rows"),
        (lambda: ods(row(cell("-", times=200), times=HUGE)), "cells"),
        (lambda: ods(*[row(cell("-", times=200), times=9_000)] * 2), "cells"),
        (lambda: ods(row(cell("x" * limits.MEGABYTE, times=200))), "unpacked size"),
        (lambda: ods(row("<a/>" * limits.XML_ELEMENTS)), "XML elements"),
        (lambda: xlsx_with(b"<row>" + b"<c/>" * 300_000 + b"</row>"), "characters in a row"),
        (lambda: xlsx_with(b'<row r="99"><c r="XFD99"><v>1</v></c></row>'), "columns"),
        (lambda: ods(*[""] * (limits.WORKBOOK_SHEETS + 1)), "sheets"),
    ],
)
def test_a_small_file_that_stands_for_a_huge_one(make, what):
    (problem,) = problems(make())
    assert what in problem and "above the limit" in problem


def test_an_ods_may_not_declare_entities():
    parts = unzipped(ods(row(cell("&a;"))))
    parts["content.xml"] = b'<!DOCTYPE a [<!ENTITY a "x">]>' + parts["content.xml"]
    assert "damaged" in problems(zipped(parts))[0]


def test_an_xls_whose_sectors_loop():
    data = bytearray(saved("miner-episode-5.xls"))
    (short_table,) = struct.unpack_from("<i", data, 60)
    struct.pack_into("<i", data, 512 * (short_table + 1) + 4, 0)
    assert "damaged" in problems(bytes(data))[0]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_workbook_cut_short(ending):
    data = saved(f"kjg-export.{ending}")
    for length in range(8, len(data) - 512, 499):
        assert "damaged or cut short" in problems(data[:length])[0]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ENDINGS)
def test_a_damaged_workbook_is_read_or_refused_and_prints_nothing(ending, capsys):
    lots = random.Random(1)
    for _ in range(60):
        data = bytearray(saved(f"miner-episode-5.{ending}"))
        data[lots.randrange(len(data))] = lots.randrange(256)
        try:
            assert settled(bytes(data))
        except Refusal as refusal:
            assert str(refusal)
    assert capsys.readouterr() == ("", "")


def test_a_csv_loads_no_library_for_workbooks():
    script = (
        "import sys; from engine.cli import main\n"
        "sys.argv[1:] = ['settle', 'sample_sessions/miner-episode-5.csv']\n"
        "try: main()\n"
        "finally: print({'openpyxl', 'xlrd', 'defusedxml'} & set(sys.modules))"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, check=True)
    assert ran.stdout.split()[-1] == b"set()"
