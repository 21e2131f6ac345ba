"""What a game hands a host: the slides that teach it, and the kit to print for it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from msgspec import Struct

from ...base.words import Phrase, PlayerId, Value, named, say

#: The players of an example. They keep these names, whatever ids the cast has.
_STAND_INS = {letter: letter for letter in ascii_uppercase}
#: For a match whose rules do not say what it can pay.
SPARE_GARNETS = 24
_LINES_A_SLIDE, _LETTERS_A_SLIDE = 6, 400


class Figure(Struct, frozen=True):
    """A piece or a card, drawn."""

    #: The name of one of the screens' shapes.
    shape: str
    label: Value = ""
    note: Value = ""
    #: Written on the shape.
    mark: int | str = ""


class Slide(Struct, frozen=True):
    title: Value
    lines: Sequence[Phrase]
    figures: Sequence[Figure] = ()

    @classmethod
    def example(cls, lines: Iterable[Phrase], figures: Sequence[Figure]) -> "Slide":
        """Its players are called A, B, C and so on."""
        return cls(say("An example"), [named(line, _STAND_INS) for line in lines], figures)


class Cutout(Struct, frozen=True):
    face: Figure
    count: int
    #: The shape on its other side, for one that is folded over.
    back: str | None = None
    is_card: bool = False


class Slips(Struct, frozen=True):
    """Named slips, for writing a secret on."""

    ask: Phrase
    players: Sequence[PlayerId]
    each: int


class Blank(Struct, frozen=True):
    """A scoresheet to fill in by hand."""

    columns: Sequence[Value]
    #: The cells that each row opens with.
    rows: Sequence[Sequence[Value]]
    note: Phrase | None = None


class Kit(Struct, frozen=True):
    sheet: Blank
    cutouts: Sequence[Cutout] = ()
    slips: Sequence[Slips] = ()
    #: What cannot be printed, besides what every kit needs.
    bring: Sequence[Phrase] = ()
    #: How many garnets the bank needs for this match.
    garnets: int = SPARE_GARNETS


class Teaching(NamedTuple):
    """Each of these is given one of the game's own contests, and goes by its house rules."""

    slides: Callable[[Any], list[Slide]]
    kit: Callable[[Any], Kit]
    #: None for a game whose rules the engine does not know.
    example: Callable[[Any], Slide] | None = None


def in_slides(lines: Iterable[Phrase]) -> list[Slide]:
    """The host's own rules, no more at a time than a room can read."""
    return [Slide(say("The rules"), some) for some in _screenfuls(lines)]


def _screenfuls(lines: Iterable[Phrase]) -> Iterator[list[Phrase]]:
    some: list[Phrase] = []
    letters = 0
    for line in lines:
        length = len(line.template) + sum(
            len(value) for _, value in line.values if isinstance(value, str)
        )
        if some and (len(some) == _LINES_A_SLIDE or letters + length > _LETTERS_A_SLIDE):
            yield some
            some, letters = [], 0
        some.append(line)
        letters += length
    yield some


def numbered(last: int) -> list[list[Value]]:
    """A scoresheet's rows, one for each round."""
    return [[number] for number in range(1, last + 1)]
