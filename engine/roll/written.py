"""One player as somebody wrote them down: a name, and perhaps a number, an address or a purse."""

import re
from collections import Counter
from collections.abc import Sequence

from .. import limits
from ..fields import fold, tidy
from ..words import quoted, say
from .roll import Roll, Seat

LIST_MARK = re.compile(
    r"^\s*(?:\(?\d{1,2}\s*[.):．）]\s*(?=\D)|#\d{1,2}\s+|\d{1,2} [-–] (?=\D)"
    r"|[-*•·–]\s+|[①-⑳✅✔☑✓]\ufe0f?\s*)"
)
#: With a leading zero, as in 007, it is a name.
_NUMBER = r"[-−+]?(?!0\d)(?:\d{1,3}(?:[,. ]\d{3})+|\d{1,7})(?:[.,]\d+)?"
_GARNETS = r"(?:garnets?|가넷|개|💎)"
_BLACK = r"(?:black(?: garnets?)?|블랙 ?가넷|블랙)"
_PURSE = (
    rf"(?:{_GARNETS}:? ?)?(?P<garnets>{_NUMBER})(?: ?{_GARNETS})?"
    rf"(?: ?(?:[+,/]|and|\((?=[^)]*{_BLACK})\+?) ?(?:{_BLACK}:? ?)?"
    rf"(?P<black>{_NUMBER})(?: ?(?:{_BLACK}|개))?\)?)?"
)
_NAME = r'(?P<name>".*"|.*?[^\W_].*?)'
_MARKED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_NAME}(?: ?[=:：,;|→] ?| [-–—>]+ | [x×] ?| has | ?\.{{2,}} ?){_PURSE}",
        rf"{_NAME} ?[(\[（] ?{_PURSE} ?[)\]）]",
        # After an equals sign, what is no number is refused rather than made part of the name.
        rf"{_NAME} ?= ?(?P<garnets>[^=+\"]*)(?:\+(?P<black>[^=+\"]*))?",
    )
]
_WORDED = re.compile(rf"{_NAME}(?:: | has )(?P<garnets>.+)")
_BARE = re.compile(rf"{_NAME} {_PURSE}", re.IGNORECASE)
_ONLY_PURSE = re.compile(_PURSE, re.IGNORECASE)
_CONTACT = r"[^\s@<>(),;]{1,64}@[\w-]+(?:\.[\w-]+)+|https?://\S+|\+?\(?\d(?:[ ()./:-]{0,2}\d){7,}"
_TRAILING_CONTACT = re.compile(rf"(?<=\S)(?:[\s,;:<(|]|\s-\s)+({_CONTACT})[>)]?$")
_GUEST = re.compile(
    r"\s*[(\[（](?:guest|게스트)[)\]）]|(?:,| [-–]) ?(?:guest|게스트)$", re.IGNORECASE
)
#: Longer text is too long for a name whatever it holds, and is not searched.
_LONGEST = 4 * limits.NAME_LENGTH


def purse_in(typed: str) -> tuple[str, str | None] | None:
    """Garnets and black garnets, if the text is nothing else."""
    found = None if is_contact(typed) else _match(_ONLY_PURSE, typed)
    return (found["garnets"], found["black"]) if found else None


def is_contact(typed: str) -> bool:
    """An address, a link, a telephone number or a time stamp."""
    return bool(re.fullmatch(rf"<?(?:{_CONTACT})>?(?:.*\d:\d\d.*| [AP]M)?", typed[:_LONGEST]))


def unquoted(typed: str) -> str:
    is_quoted = len(typed) > 1 and typed[0] == typed[-1] == '"'
    return typed[1:-1].replace('""', '"') if is_quoted else typed


def read_seats(items: Sequence[str], roll: Roll) -> list[Seat]:
    """What is in quotation marks is a name as it stands."""
    plain = [_without_trimmings(item, roll) for item in items]
    marked = [next(filter(None, (_split(it, way) for way in _MARKED)), None) for it in plain]
    if any(marked):  # Among purses, `Cy: seven` is a purse too, and is refused.
        marked = [seat or _split(it, _WORDED) for it, seat in zip(plain, marked, strict=True)]
    bare = [None if seat else _split(it, _BARE) for it, seat in zip(plain, marked, strict=True)]
    found = [seat or other or it for seat, other, it in zip(marked, bare, plain, strict=True)]
    # Where a number is all that tells Player 1 from Player 2, it belongs to the name.
    stems = Counter(fold(seat.name) for seat in found)
    bare = [seat if seat and stems[fold(seat.name)] == 1 else None for seat in bare]
    if not _are_purses(plain, marked, bare, roll):
        bare = [None] * len(bare)
    seats = (seat or other or it for seat, other, it in zip(marked, bare, plain, strict=True))
    return [seat._replace(name=unquoted(seat.name)) for seat in seats]


def _without_trimmings(item: str, roll: Roll) -> Seat:
    typed = tidy(LIST_MARK.sub("", tidy(item)))
    if len(typed) > _LONGEST or unquoted(typed) != typed:
        return Seat(typed)
    typed, guest = _GUEST.subn("", typed)
    while contact := _TRAILING_CONTACT.search(typed):
        roll.left_out += contact.groups()[: not roll.left_out]
        typed = typed[: contact.start()]
    return Seat(typed, guest=bool(guest))


def _split(seat: Seat, way: re.Pattern[str]) -> Seat | None:
    if len(seat.name) > _LONGEST or unquoted(seat.name) != seat.name:
        return None
    found = _match(way, seat.name)
    return found and Seat(
        tidy(found["name"]), found["garnets"], found.groupdict().get("black"), seat.guest
    )


def _match(way: re.Pattern[str], typed: str) -> re.Match[str] | None:
    """The patterns know single plain spaces alone, and spreadsheets write no-break ones."""
    return way.fullmatch(" ".join(typed.split()))


def _are_purses(
    plain: list[Seat], marked: list[Seat | None], bare: list[Seat | None], roll: Roll
) -> bool:
    """`Ann 7` is a purse where everybody has one. Among names alone, it may be `Agent 47`."""
    doubtful = [
        whole.name
        for whole, seat in zip(plain, bare, strict=True)
        if seat and not re.search(rf"{_GARNETS}|{_BLACK}\W*\d|\+", whole.name, re.IGNORECASE)
    ]
    if not doubtful or all(one or other for one, other in zip(marked, bare, strict=True)):
        return True
    question = say("What is the number in {text}?", text=quoted(doubtful[0]))
    readings = {"name": say("Part of the name"), "garnets": say("Garnets")}
    return roll.ask("number", question, readings) == "garnets"
