"""A cast written as lines, or as a sentence."""

import re

from ..fields import tidy
from ..words import quoted, say
from .messages import lines_of_names
from .roll import Roll
from .written import LIST_MARK, is_contact, purse_in, read_seats

#: What leads up to a list in its line: `Tonight:`, `Team A:`, `Hey all! Playing are`.
_LEAD = re.compile(
    r'[^,;:"\d]{1,40}\d?[:：]\s*(?=[^\W\d]|")(?!가넷|garnet)|(?:[^,;\s]+ ){1,12}(?:are|have) ',
    re.IGNORECASE,
)
_INLINE_NUMBER = re.compile(r"\s+(?=\d{1,2}[.)]\s*\D|[①-⑳])")
#: These part the names of a lone line that has no commas.
_OTHER_MARKS = re.compile(r"\s/\s|\s*[·ㆍ•|]\s*|\s+(?=@)")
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
    found = list(lines_of_names([line for line in map(tidy, pasted.splitlines()) if line], roll))
    if len(found) == 1:
        line, guest = found[0]
        found = [(item, guest) for item in _lone_line(line, roll)]
    elif any(_is_a_list(line) for line, _ in found):
        found = [(item, guest) for line, guest in found for item in _items(line)]
    read_items([f"{item} (guest)" if guest else item for item, guest in found], roll)


def _lone_line(line: str, roll: Roll) -> list[str]:
    pieces = _INLINE_NUMBER.split(line) if LIST_MARK.match(line) else [line]
    items = [item for piece in pieces for item in _items(piece)]
    if len(items) != 1:
        return items
    items, words = _OTHER_MARKS.split(items[0]), items[0].split()
    if items[1:] or len(words) < 3 or not all(word.isalpha() for word in words):
        return items
    readings = {"joined": quoted(" ".join(words)), "apart": quoted(words[0])}
    answer = roll.ask("names", say("What is the first player called?"), readings)
    return words if answer == "apart" else items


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
    is_pair = len(names) == 2 and bool(_AND.search(names[1]) or _LEAD.match(line))
    return not parts[-1] or len(names) > 2 or is_pair


def _items(line: str) -> list[str]:
    if (lead := _LEAD.match(line)) and (parted(line)[1:] or _AND.search(line)):
        line = line[lead.end() :]
    *parts, last = parted(line)
    if not last.startswith('"'):
        ending = _AND.split(last)
        parts += [*ending[:-1], _FULL_STOP.sub("", ending[-1]) if parts or ending[1:] else last]
    else:
        parts.append(last)
    return [item for item in map(tidy, parts) if item]
