"""A cast written as lines, or as a sentence."""

import re

from ..fields import fold, tidy
from .roll import Roll
from .written import LIST_MARK, is_contact, purse_in, read_seats

_HEADING = r"(?:names?|players?|cast|contestants?|participants?|이름|성명|참가자(?: ?명단)?|명단)"
_LEAD = re.compile(rf"{_HEADING}\s*[:：]\s*(?=\D)", re.IGNORECASE)
_INLINE_NUMBER = re.compile(r"\s+(?=\d{1,2}[.)]\s*\D)")
#: No comma parts what is in quotation marks or brackets, or the digits of 1,000.
_PART = re.compile(r'((?:"[^"]*"|\([^()]*\)|(?<=\d),(?=\d{3}\b)|[^,;，、])*)(?:[,;，、]|$)')
_AND = re.compile(
    r"(?:^|\s)(?:and|&|그리고|및)\s(?![^()]*\))|(?<=[가-힣]{2})[와과]\s", re.IGNORECASE
)
_FULL_STOP = re.compile(r"(?:(?<=\w{2})(?<![JS]r)|(?<=\)))\.$")


def parted(line: str) -> list[str]:
    """At its commas and semicolons, with the empty parts."""
    parts = [tidy(part) for part in _PART.findall(line)]
    return parts if line.rstrip().endswith(tuple(",;，、")) else parts[:-1]


def read_list(pasted: str, roll: Roll) -> None:
    """In a list of lines, a comma is part of a name (`Lee, Ann`), unless commas plainly part."""
    lines = [line for line in map(tidy, pasted.splitlines()) if line]
    if lines[1:] and (re.fullmatch(_HEADING, fold(lines[0])) or lines[0].endswith((":", "："))):
        roll.left_out.append(lines.pop(0))
    lines[:1] = [_LEAD.sub("", line) if _LEAD.match(line) else line for line in lines[:1]]
    if len(lines) == 1 and LIST_MARK.match(lines[0]):
        lines = _INLINE_NUMBER.split(lines[0])
    if len(lines) == 1 or any(map(_is_a_list, lines)):
        lines = [item for line in lines for item in _items(line)]
    read_items(lines, roll)


def read_items(items: list[str], roll: Roll) -> None:
    """Names, where each may be followed by an address or, if all are, by a purse."""
    if not all(map(is_contact, items)):
        roll.left_out += [item for item in items if is_contact(item)][:1]
        items = [item for item in items if not is_contact(item)]
    names, purses = items[::2], items[1::2]
    if len(names) == len(purses) and all(map(purse_in, purses)) and not any(map(purse_in, names)):
        items = [f"{name} = {purse}" for name, purse in zip(names, purses, strict=True)]
    roll.seats += read_seats(items, roll)


def _is_a_list(line: str) -> bool:
    parts = parted(line)
    names = [part for part in parts if not (purse_in(part) or is_contact(part))]
    return not parts[-1] or len(names) > 2 or (len(names) == 2 and bool(_AND.search(names[1])))


def _items(line: str) -> list[str]:
    *parts, last = parted(line)
    if not last.startswith('"'):
        ending = _AND.split(last)
        parts += [*ending[:-1], _FULL_STOP.sub("", ending[-1]) if parts or ending[1:] else last]
    else:
        parts.append(last)
    return [item for item in map(tidy, parts) if item]
