"""What each field of an entry or a house rule may hold, and how it reads from typed text.

A field is declared once, as `Annotated[int, Number(...)]`. The same declaration checks replayed
values, reads `--rule` and scoresheet cells, and draws the desk's forms.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from typing import Any, ClassVar, TypeAlias, get_type_hints

from msgspec import Struct

from . import limits
from .words import (
    Phrase,
    PlayerId,
    Refusal,
    Value,
    Who,
    everyone,
    numeral,
    per_player,
    quoted,
    refuse,
    say,
)

_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:\.0*|,00?)?")
_THOUSANDS = re.compile(r"([+-]?[0-9]{1,3}([, '’])[0-9]{3}(?:\2[0-9]{3})*)(?:\.00?)?")
#: Thousands grouped by points. With a single point, it could also be a decimal.
_POINTED = re.compile(r"[+-]?[1-9][0-9]{0,2}(\.[0-9]{3})+")
_SCIENTIFIC = re.compile(r"[0-9](\.[0-9]{1,18})?e[+-][0-9]{2}")
_BETWEEN_CELLS = re.compile(r"[\t\r\n]+")
_SUM = re.compile(r"=? ?[+-]?[0-9][0-9 ,.'’]*([+-] ?[0-9][0-9 ,.'’]*)+")
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\u2060"))


def tidy(text: str) -> str:
    """Text as typed, but for trimming and NFC."""
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE)).strip()


def fold(text: str) -> str:
    """Text as it is compared: without case, width or stray spaces."""
    return " ".join(unicodedata.normalize("NFKC", tidy(text)).casefold().split())


def whole_number(text: str) -> int | None:
    plain = _plain(text)
    if grouped := _THOUSANDS.fullmatch(plain):
        plain = grouped[1].replace(grouped[2], "")
    elif _POINTED.fullmatch(plain) and plain.count(".") > 1:
        plain = plain.replace(".", "")
    if _SCIENTIFIC.fullmatch(plain):
        plain = f"{Decimal(plain):f}"
    found = _WHOLE.fullmatch(plain)
    return int(found[1]) if found else None


def as_thousands(text: str) -> int | None:
    """What `1.000` means where the point groups thousands."""
    return int(_plain(text).replace(".", "")) if _POINTED.fullmatch(_plain(text)) else None


def _plain(text: str) -> str:
    """A tab or a line end separates two cells, and must not be read as the space in 1 000."""
    return fold(_BETWEEN_CELLS.sub(";", tidy(text))).replace("−", "-")


@dataclass(frozen=True)
class Field:
    label: Phrase
    widget: ClassVar[str]

    def read(self, text: str) -> Any:
        return text

    def check(self, value: Any) -> None:
        """Refuse a value that the field cannot hold."""

    def write(self, value: Any) -> str:
        return "none" if value is None else str(value)

    def word(self, value: Any) -> Value:
        """The value as a sentence would have it."""
        return "–" if value in (None, "") else numeral(value)

    def swap(self, value: Any, swaps: Mapping[PlayerId, PlayerId]) -> Any:
        """The value with other players in these players' places."""
        return value

    def refuse(self, template: str, /, **values: Value) -> Refusal:
        """{what} is the field's label."""
        return refuse(template, what=self.label, **values)


@dataclass(frozen=True)
class Number(Field):
    low: int = 0
    high: int = limits.AMOUNT
    optional: bool = False
    #: It may be typed as a sum, such as 4000+5000.
    sums: bool = False
    #: It goes up from `low` by this much.
    step: int = 1
    widget = "number"

    def read(self, text: str) -> int | None:
        if self.optional and fold(text) in ("", "none"):
            return None
        if self.sums and len(text) <= limits.TEXT_LENGTH and _SUM.fullmatch(_plain(text)):
            terms = re.findall("[+-]?[^=+-]+", re.sub(" ?([=+-]) ?", r"\1", _plain(text)))
            term = Number(self.label, -limits.AMOUNT)
            self.check(total := sum(term.read(it) or 0 for it in terms))
            return total
        number = whole_number(text)
        if number is None:
            if any(whole_number(cell) is not None for cell in _plain(text).split(";")):
                raise self.refuse(
                    "{what} {value} is several cells. Paste one number, or a row or column into as "
                    "many fields",
                    value=quoted(text),
                )
            bounds: dict[str, Value] = {"low": self.low, "high": self.high}
            if not text.strip() and self.high == limits.AMOUNT:  # The rules may allow far less.
                raise self.refuse("{what} is empty")
            if not text.strip():
                raise self.refuse(
                    "{what} is empty; expected a number from {low} to {high}", **bounds
                )
            raise self.refuse(
                "{what} {value} is not a whole number from {low} to {high}",
                value=quoted(text),
                **bounds,
            )
        other = as_thousands(text)
        if other is not None and other != number and self.low <= other <= self.high:
            raise self.refuse(
                "{what} {value} could be {small} or {large}; write it without the point",
                value=quoted(text),
                small=number,
                large=other,
            )
        self.check(number)
        return number

    def check(self, value: Any) -> None:
        if value is None and self.optional:
            return
        if type(value) is not int:
            raise self.refuse("{what} must be a whole number")
        if value > self.high:
            raise self.refuse(
                "{what} {value} is above the limit of {limit}", value=value, limit=self.high
            )
        if value < self.low:
            raise self.refuse(
                "{what} {value} is below the limit of {limit}", value=value, limit=self.low
            )
        if (value - self.low) % self.step:
            raise self.refuse(
                "{what} {value} is not in steps of {step}", value=value, step=self.step
            )


@dataclass(frozen=True)
class Choice(Field):
    options: Mapping[Any, Phrase]
    widget = "choice"

    def read(self, text: str) -> str:
        self.check(fold(text))
        return fold(text)

    def check(self, value: Any) -> None:
        if value not in self.options:
            raise self.refuse(
                "{what} {value} is not one of: {options}",
                value=quoted(str(value)),
                options=", ".join(self.options),
            )

    def word(self, value: Any) -> Value:
        return self.options[value]


@dataclass(frozen=True)
class Text(Field):
    required: bool = False
    length: int = limits.TEXT_LENGTH
    widget = "text"

    def read(self, text: str) -> str:
        self.check(tidy(text))
        return tidy(text)

    def check(self, value: Any) -> None:
        if self.required and not tidy(value):
            raise self.refuse("{what} is empty")
        if len(tidy(value)) > self.length:
            raise self.refuse(
                "{what} {value} is longer than the limit of {limit} characters",
                value=quoted(value),
                limit=self.length,
            )
        # No spreadsheet can hold these, so they would not survive an export.
        if re.search("[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff\ufffe\uffff]", value):
            raise self.refuse("{what} {value} holds a control character", value=quoted(value))


@dataclass(frozen=True)
class Lines(Text):
    widget = "lines"


@dataclass(frozen=True)
class Listed(Field):
    """A few short texts, typed with commas between."""

    most: int
    length: int
    widget = "text"

    def read(self, text: str) -> tuple[str, ...]:
        parted = re.sub(r"(?<![0-9])[0-9]+(,[0-9]+)+", partial(self._split_digits, text), text)
        items = map(tidy, re.split(r"[，、;\n]|(?<![0-9]),|,(?![0-9]{3}(?![0-9]))", parted))
        self.check(listed := tuple(filter(None, items)))
        return listed

    def _split_digits(self, text: str, run: re.Match[str]) -> str:
        """Digits with bare commas between: one number such as 1,000, or several."""
        if not re.fullmatch("[1-9][0-9]{0,2}(,[0-9]{3})+", run[0]):
            return run[0] if re.search(",0[0-9]{2}", run[0]) else run[0].replace(",", ";")
        if run[0][1] == "," or re.search("[0-9],0[0-9]{2}", text):
            return run[0]
        raise self.refuse(
            "{what}: {value} could be one number or several. Leave out its commas, or put a space "
            "after each",
            value=quoted(run[0]),
        )

    def check(self, value: Any) -> None:
        for at, item in enumerate(value):
            Text(self.label, required=True, length=self.length).check(item)
            if at >= self.most:
                raise self.refuse("{what}: the limit is {limit}", limit=self.most)
            if fold(item) in map(fold, value[:at]):
                raise self.refuse("{what}: {value} is there twice", value=quoted(item))

    def write(self, value: Any) -> str:
        return ", ".join(value)

    def word(self, value: Any) -> Value:
        return self.write(value) or "–"


@dataclass(frozen=True)
class Flag(Field):
    widget = "flag"

    def read(self, text: str) -> bool:
        return bool(text)

    def word(self, value: Any) -> Value:
        return say("yes") if value else say("no")


@dataclass(frozen=True)
class OnePlayer(Field):
    """A member of the cast. `blank` words the choice of no player, where that is allowed."""

    blank: Phrase | None = None
    may_be_out: bool = False
    widget = "player"

    def read(self, text: str) -> str | None:
        self.check(text or None)
        return text or None

    def check(self, value: Any) -> None:
        if value is None and self.blank is None:
            raise self.refuse("{what}: choose a player")

    def word(self, value: Any) -> Value:
        return Who(value) if value else self.blank or "–"

    def swap(self, value: Any, swaps: Mapping[PlayerId, PlayerId]) -> Any:
        return swaps.get(value, value)


@dataclass(frozen=True)
class Players(Field):
    widget = "players"

    def check(self, value: Any) -> None:
        if len(set(value)) < len(value):
            raise self.refuse("{what}: a player is listed twice")

    def word(self, value: Any) -> Value:
        return everyone(value)

    def swap(self, value: Any, swaps: Mapping[PlayerId, PlayerId]) -> Any:
        return tuple(swaps.get(player, player) for player in value)


@dataclass(frozen=True)
class Teams(Field):
    widget = "teams"

    def word(self, value: Any) -> Value:
        return (
            tuple(
                say("team {team} ({who})", team=number, who=everyone(team))
                for number, team in enumerate(value, 1)
            )
            or "–"
        )

    def swap(self, value: Any, swaps: Mapping[PlayerId, PlayerId]) -> Any:
        return tuple(Players(self.label).swap(team, swaps) for team in value)


#: A number for each of some players.
Figures: TypeAlias = tuple[tuple[PlayerId, int], ...]


@dataclass(frozen=True)
class PerPlayer(Field):
    low: int = 0
    high: int = limits.AMOUNT
    widget = "figures"

    def read_each(self, typed: Mapping[PlayerId, Any]) -> Figures:
        """A player whose field is empty is left out."""
        number, figures, reasons = Number(self.label, self.low, self.high), [], list[Phrase]()
        for player, text in typed.items():
            try:
                figures += [(player, number.read(str(text)) or 0)] if tidy(str(text)) else []
            except Refusal as refusal:
                reasons += Refusal(*refusal.reasons, about=player).phrases
        if reasons:
            raise Refusal(*reasons)
        return tuple(figures)

    def check(self, value: Any) -> None:
        Players(self.label).check([player for player, _ in value])
        for _, figure in value:
            Number(self.label, self.low, self.high).check(figure)

    def word(self, value: Any) -> Value:
        return per_player(value)

    def swap(self, value: Any, swaps: Mapping[PlayerId, PlayerId]) -> Any:
        return tuple((swaps.get(player, player), figure) for player, figure in value)


@dataclass(frozen=True)
class Group(Field):
    """A struct with fields of its own, such as a match's house rules."""

    struct: type[Struct]
    widget = "group"

    def check(self, value: Any) -> None:
        check_fields(value)


def _declared(struct: type) -> dict[str, Field]:
    return {
        name: hint.__metadata__[0]
        for name, hint in get_type_hints(struct, include_extras=True).items()
        if hasattr(hint, "__metadata__")
    }


#: The annotation lets it take any struct's class, which mypy does not know to be hashable.
fields_of: Callable[[type], dict[str, Field]] = cache(_declared)


def filled(struct: Struct) -> Iterator[tuple[Field, Any]]:
    for name, field in fields_of(type(struct)).items():
        yield field, getattr(struct, name)


def worded(struct: Struct) -> dict[Phrase, Value]:
    """Every declared value by its label, those of a group among them."""
    words: dict[Phrase, Value] = {}
    for field, value in filled(struct):
        words |= worded(value) if isinstance(field, Group) else {field.label: field.word(value)}
    return words


def check_fields(struct: Struct) -> None:
    for field, value in filled(struct):
        field.check(value)


#: What a scoresheet calls the dealer, and so no player may be called.
DEALER_WORDS = frozenset({"dealer", "딜러"})
NAME = Text(say("name"), required=True, length=limits.NAME_LENGTH)
TITLE = Text(say("title"), required=True)
