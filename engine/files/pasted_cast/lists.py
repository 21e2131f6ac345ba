"""A cast written as a list: names, each perhaps with a balance, an address or “(guest)”."""

import re
from collections import Counter
from typing import NamedTuple

from ...base import limits
from ...base.fields import fold, tidy
from ...base.words import quoted, say
from .cast import COMING, CONTACT, LIST_MARK, NUMBER, PastedCast, Seat

#: The headings that say nothing of who is coming.
_NEUTRAL = (
    r"\b(?:names?|players?|participants?|cast|guests?|team|table|to|cc)\b"
    r"|이름|명단|참가자|게스트|[조팀]$"
)
_HEADING = re.compile(
    r"[^:：]+[:：]|(?:(?:\w+ )?names?|players?|participants?|cast|guests|이름|(?:참가자 ?)?명단"
    rf"|참가자|게스트|(?:not )?(?:{COMING})자?) ?(?:\(\d+명?\))?",
    re.IGNORECASE,
)
#: What leads up to several names in one line: `Team A:`.
_LABEL = re.compile(r'^[^,;:："]{1,30}[:：] ?(?=[^\W\d]|")(?!가넷|garnet)')
#: A comma does not split what is in quotation marks or brackets, or the digits of 1,000.
_PART = re.compile(r'(?:"[^"]*"|\([^()]*\)|(?<=\d),(?=\d{3}\b)|[^,;，、\t])+')
_AND = re.compile(r"(?:^| )(?:and|&|그리고|및) (?![^()]*\))")
_GUEST = re.compile(
    r" ?[(\[（](?:guest|게스트)[)\]）]|(?:,| [-–]) ?(?:guest|게스트)$", re.IGNORECASE
)
_CONTACT = re.compile(rf"(?:^|[ ,;:<(|-]+)(?:{CONTACT})[>)]?$")
_UNIT = r"(?: ?(?:garnets?|가넷|개))?"
_BLACK = rf"(?:(?: ?\(?\+ ?|, (?=\d+ black)| \(블랙 )(?P<black>{NUMBER})(?: black)?)?"
_BALANCE = re.compile(
    r'(?P<name>".*"|.*?[^\W_].*?)(?: ?[=:：,;(\[（] ?| [-–—] | )'
    rf"{_UNIT} ?(?P<garnets>{NUMBER}){_UNIT}{_BLACK}[)\]）]?",
    re.IGNORECASE,
)
#: After these marks, what is no number is refused rather than made part of the name.
_MISWRITTEN = re.compile(r'(?P<name>[^"]*?\w[^"]*?) ?(?:=|[:：] )(?P<garnets>.+)')


class _Item(NamedTuple):
    seat: Seat
    #: The heading above it. None if the item is itself a heading, or only an address.
    heading: str | None
    #: Its other reading, if only a space parts the name from a number.
    whole: Seat | None = None
    #: It is in quotation marks, or has an address.
    is_surely_a_name: bool = False


def read_list(pasted: str, cast: PastedCast) -> None:
    """A comma is part of a name (`Lee, Ann`), unless some line plainly lists several names."""
    lines = list(filter(None, (tidy(re.sub(r"[^\S\t]+", " ", it)) for it in pasted.splitlines())))
    if all(line.startswith(f"{at} ") for at, line in enumerate(lines, 1)):  # Not so `50 Cent`.
        lines = [line.partition(" ")[2].removeprefix("- ") for line in lines]
    commas_part = len(lines) == 1 or any(map(_has_several, lines))
    items: list[_Item] = []
    heading = ""
    for line in lines:
        if lines[1:] and _HEADING.fullmatch(line):
            heading = line.rstrip(":： ")
            items.append(_Item(Seat(heading), None))
            continue
        label = _label_of(line)
        rest = _LABEL.sub("", line) if label else line
        parts = _parts(rest) if commas_part or label else [rest]
        found = [_item(part, label or heading) for part in parts]
        has_a_time = re.search(r'^[^"]*\d:\d\d', line)
        if has_a_time or not all(_is_name(item, len(found) == 1) for item in found):
            unclear = say(
                "{line} does not read as names. Put one on each line, and any odd one in "
                "double quotation marks.",
                line=quoted(line),
            )
            cast.problems.append(unclear)
        else:
            items += [item for item in found if item.seat.name]
    _seat(items, cast)


def _has_several(line: str) -> bool:
    items = (_item(tidy(part), "") for part in _PART.findall(line))
    names = [it.seat.name for it in items if it.heading == "" and it.seat.name.strip("0123456789")]
    is_pair = len(names) == 2 and bool(_AND.search(names[1]) or _LABEL.match(line) or ">," in line)
    return len(names) > 2 or is_pair or line.endswith((",", ";"))


def _label_of(line: str) -> str:
    """What stands before a colon. In `Cy: seven` that is a name, as it is no known label."""
    if not (found := _LABEL.match(line)):
        return ""
    label = found[0].rstrip(":： ")
    return label if _has_several(line) or re.search(f"{COMING}|{_NEUTRAL}", fold(label)) else ""


def _parts(line: str) -> list[str]:
    # Outlook writes `Lee, Ann <ann@example.org>; Bo <bo@example.org>`.
    if ">;" in line and ">," not in line:
        return list(map(tidy, line.split(";")))
    *parts, last = _PART.findall(line) or [""]
    ending = [last] if '"' in last else _AND.split(re.sub(r"(?<=\w\w)(?<![JS]r)\.$", "", last))
    return list(filter(None, map(tidy, [*parts, *ending])))


def _item(typed: str, heading: str) -> _Item:
    # Text this long is refused as a name anyway, so the rest need not be searched.
    typed = LIST_MARK.sub("", typed[: 4 * limits.NAME_LENGTH])
    guest, has_address = _is_for_guests(heading), False
    if _unquoted(typed) == typed:
        typed, marks = _GUEST.subn("", typed)
        guest |= bool(marks)
        while contact := _CONTACT.search(typed):
            if not contact.start():
                return _Item(Seat(typed), None)
            typed, has_address = typed[: contact.start()], True
    seat = Seat(_unquoted(typed), guest=guest)
    found = seat.name == typed and (_BALANCE.fullmatch(typed) or _MISWRITTEN.fullmatch(typed))
    if not found:
        return _Item(seat, heading, None, has_address or seat.name != typed)
    name, garnets = found["name"], found["garnets"].strip()
    split = Seat(_unquoted(name), garnets, found.groupdict().get("black") or "", guest)
    return _Item(split, heading, seat if f"{name} {garnets}" == typed else None, split.name != name)


def _is_for_guests(heading: str) -> bool:
    return fold(heading).startswith(("guest", "게스트"))


def _unquoted(typed: str) -> str:
    is_quoted = len(typed) > 1 and typed[0] == typed[-1] == '"'
    return typed[1:-1].replace('""', '"') if is_quoted else typed


def _is_name(item: _Item, is_alone: bool) -> bool:
    """Among others in its line, several words are a name only if each has a capital."""
    name = item.seat.name
    if item.is_surely_a_name or item.heading is None or not name:
        return True
    has_capitals = all(word[0].isupper() or word.isdigit() for word in name.split())
    return not re.fullmatch(NUMBER, name) and (is_alone or has_capitals or " " not in name)


def _seat(items: list[_Item], cast: PastedCast) -> None:
    """`Ann 7` is a balance where everybody has one. Among names alone, it may be `Agent 47`."""
    if all(re.fullmatch(CONTACT, item.seat.name) for item in items):  # They stand for the names.
        items = [item._replace(heading="") for item in items]
    people = [item for item in items if item.heading is not None]
    names = Counter(fold(item.seat.name) for item in people)
    # Where a number is all that tells Player 1 from Player 2, it belongs to the name.
    doubtful = [it.whole for it in people if it.whole and names[fold(it.seat.name)] == 1]
    if doubtful and not all(item.seat.garnets for item in people):
        question = say("What is the number in {text}?", text=quoted(doubtful[0].name))
        options = {"name": say("Part of the name"), "garnets": say("Garnets")}
        doubtful = doubtful if "garnets" in cast.ask(question, options) else []
    headings = [item.heading or "" for item in people]
    headings = ["" if _is_neutral(fold(heading)) else heading for heading in headings]
    coming = iter([True] * len(people))
    if len(set(headings)) > 1:
        question = say("Under which headings are those who are coming?")
        coming = iter(cast.mean_yes(question, headings, say("The rest")))
    for item in items:
        seat = item.whole if item.whole and item.whole not in doubtful else item.seat
        cast.add(seat, item.heading is not None and next(coming))


def _is_neutral(heading: str) -> bool:
    return bool(re.search(_NEUTRAL, heading)) and not re.search(COMING, heading)
