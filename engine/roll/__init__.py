"""A cast as people paste it: a list, a sentence, or cells of a sign-up sheet."""

import re
from collections.abc import Mapping

from .. import limits
from ..words import say
from .lists import read_list
from .roll import Roll
from .tables import as_table, read_table

#: Chats put these lines around a table, to keep its columns straight.
_CODE_FENCE = re.compile(r"^```(?:csv|tsv|text)?\s*?$", re.MULTILINE)


def read_roll(pasted: str, answers: Mapping[str, str] | None = None) -> Roll:
    """`answers` are the dealer's, to the queries of an earlier reading."""
    limits.check_limit(say("The length of the list"), len(pasted), limits.PASTED_LENGTH)
    lines = pasted.splitlines()
    limits.check_limit(say("The number of lines"), len(lines), limits.PASTED_LINES)
    cells = max((len(re.findall("[\t,;|]", line)) for line in lines), default=0)
    limits.check_limit(say("The number of columns"), cells, limits.SHEET_COLUMNS)
    roll = Roll(answers or {})
    pasted = _CODE_FENCE.sub("", pasted)
    if rows := as_table(pasted):
        read_table(rows, roll)
    else:
        read_list(pasted, roll)
    return roll


def as_pasted(name: str) -> str:
    """A line that is read back as this name, whatever is beside it."""
    is_plain = name.replace(" ", "").isalpha() and read_roll(f"{name}\n{name}").names == [name] * 2
    return name if is_plain else '"{}"'.format(name.replace('"', '""'))
