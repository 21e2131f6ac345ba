"""A workbook's value as the text of a cell, the same from every format."""

import re

#: Leads a formula that stands in a cell for want of a trustworthy result. No text holds it.
UNCALCULATED = "\x00"


def as_text(value: object, number_format: str = "") -> str:
    """A whole number keeps the zeros that its format puts before it: a player may be 007."""
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        digits = len(number_format) if re.fullmatch("0+", number_format) else 0
        return str(int(value)).zfill(digits)
    return str(value)
