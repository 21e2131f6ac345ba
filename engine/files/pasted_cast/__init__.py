"""A cast as people paste it: a list of names, or cells of a sign-up sheet."""

import re

from ...base import limits
from ...base.words import say
from ..spreadsheets.text import unfenced
from .cast import Answers, PastedCast
from .lists import read_list
from .tables import as_table, read_table


def read_cast(pasted: str, answers: Answers | None = None) -> PastedCast:
    """`answers` are what the host chose after an earlier reading of the same text."""
    limits.check_limit(say("The length of the list"), len(pasted), limits.PASTED_LENGTH)
    lines = pasted.splitlines()
    limits.check_limit(say("The number of lines"), len(lines), limits.PASTED_LINES)
    cells = max((len(re.findall("[\t,;|]", line)) for line in lines), default=0)
    limits.check_limit(say("The number of columns"), cells, limits.SHEET_COLUMNS)
    cast, pasted = PastedCast(answers or {}), unfenced(pasted)
    if rows := as_table(pasted):
        read_table(rows, cast)
    else:
        read_list(pasted, cast)
    return cast


def as_pasted(name: str) -> str:
    """A line that is read back as this name, whatever is beside it."""
    is_plain = name.replace(" ", "").isalpha() and read_cast(f"{name}\n{name}").names == [name] * 2
    return name if is_plain else '"{}"'.format(name.replace('"', '""'))
