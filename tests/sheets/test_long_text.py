"""Text that would take many times its size in memory is refused before it is split."""

import pytest

from engine.base import limits
from tests.table import MINER_CSV, MINER_RESULT, problems, settled


@pytest.mark.parametrize("cell", [",", "\t", "ab;", '"a\nb",', '"",'])
@pytest.mark.parametrize("above", ["", MINER_CSV], ids=["alone", "below a sheet"])
def test_an_endless_row(above, cell):
    assert problems(above + cell * (limits.ROW_LENGTH // len(cell) + 1))[0] == (
        "The number of characters in a row is above the limit of 1,000,000."
    )


def test_rows_padded_to_a_spreadsheets_last_column_are_read():
    padded = (MINER_CSV + "\n" * 70).replace("\n", "," * 16_383 + "\r\n")
    assert len(padded) > limits.ROW_LENGTH
    assert settled(padded) == MINER_RESULT


@pytest.mark.parametrize(
    ("limit", "text", "what"),
    [
        ("SHEET_LINES", "\n" * 101, "lines"),
        ("SHEET_ROWS", "a\n" * 101, "rows"),
        ("SHEET_CELLS", "a,b,c\n" * 34, "cells"),
        ("JSON_VALUES", '["a"' + ',"a"' * 101 + "]", "values"),
    ],
    ids=["lines", "rows", "cells", "values"],
)
def test_many_short_pieces(monkeypatch, limit, text, what):
    monkeypatch.setattr(limits, limit, 100)
    assert problems(text)[0] == f"The number of {what} is above the limit of 100."
