"""What stands around the names in a message: headings, time stamps, empty places and a total."""

import re
from collections.abc import Iterator

from ..fields import tidy
from .roll import Roll


def _whole_line(pattern: str) -> re.Pattern[str]:
    """It may end in a count, or a colon."""
    return re.compile(rf"(?:{pattern}) ?(?:\(\d+명?\))? ?[:：]?", re.IGNORECASE)


_PLAYING = _whole_line(
    r"names?|players?|cast|contestants?|participants?|going|coming|attending|maybe"
    r"|이름|성명|참가자(?: ?명단)?|명단|참석자?|미정"
)
_GUESTS = _whole_line(r"guests|guest(?= ?[:：])|게스트")
_ABSENT = _whole_line(r"(?:can['’]?t|cannot|not) (?:go|come|going|coming|make it)|declined|불참자?")
_NO_PLAYER = re.compile(
    r"(?:total|sum|합계|총)\W* ?\d+ ?(?:명|개|players|garnets)?|\d{1,2}[.)]|[-*•=_ ]+",
    re.IGNORECASE,
)
_TIME = r"\[[^\]]{0,30}\d:\d\d[^\]]{0,30}\]"
_SENDERS = re.compile(rf"{_TIME} ?([^:]+):.*|\[([^\]]+)\] ?{_TIME}.*")
_WITH_A_COLON = re.compile(r"[:：] ?\d")


def lines_of_names(lines: list[str], roll: Roll) -> Iterator[tuple[str, bool]]:
    """Each with whether it stands under a heading for guests."""
    has_purses = any(map(_WITH_A_COLON.search, lines))
    guests = absent = False
    for at, line in enumerate(lines):
        is_known = any(heading.fullmatch(line) for heading in (_PLAYING, _GUESTS, _ABSENT))
        # Among `Ann: 7` and its like, `Bo:` is a player whose purse was left open.
        is_open = line.endswith((":", "：")) and not (has_purses and at)
        if lines[1:] and (is_known or is_open):
            guests, absent = bool(_GUESTS.fullmatch(line)), bool(_ABSENT.fullmatch(line))
            roll.left_out.append(line)
        elif absent or _NO_PLAYER.fullmatch(line):
            roll.left_out.append(line)
        elif names := _names_in(line):
            yield names, guests


def _names_in(line: str) -> str:
    sender = _SENDERS.fullmatch(line)
    return tidy(sender[1] or sender[2] if sender else line.rstrip(":： "))
