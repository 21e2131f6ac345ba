"""A player's medallion: their initials on their colour, the same on every screen."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from markupsafe import Markup
from rich.cells import cell_len, set_cell_size

from ..base.voice import Voice
from ..base.words import PlayerId, Who

#: Thirteen that can be told apart on a dark ground. Garnet red is kept for the accent.
PALETTE = (
    *("#4fb3ff", "#ffb03a", "#52d68a", "#ff8fc8", "#b49bff", "#f2e55c", "#35d4d4"),
    *("#ff8562", "#a9d948", "#e3e7ee", "#c79a6b", "#7c8cff", "#df6bf0"),
)
_LONG_NAME = 14
#: A name is broken in mid-word only if the word is longer than this.
_LONG_WORD = 18


def colours(cast: Iterable[PlayerId]) -> dict[PlayerId, str]:
    return {player: PALETTE[at % len(PALETTE)] for at, player in enumerate(cast)}


@lru_cache(maxsize=16)
def initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """For each name, the first of its short forms that no other name has."""
    forms = [_short_forms(name, number) for number, name in enumerate(names, 1)]
    found: dict[int, str] = {}
    for choices in zip(*forms, strict=True):
        uses = Counter(found.get(at, choice) for at, choice in enumerate(choices))
        found = {at: it for at, it in enumerate(choices) if it and uses[it] == 1} | found
    return tuple(found.get(at, "?") for at in range(len(names)))


def _short_forms(name: str, number: int) -> list[str]:
    """Letters and digits alone, so that they are safe in a style sheet."""
    parts = unicodedata.normalize("NFC", name).split()
    words = [word for part in parts if (word := "".join(filter(str.isalnum, part)))] or [""]
    first, whole = words[0][:1].upper()[:1], "".join(words)
    last = words[-1][:2] if words[-1].isdecimal() else words[-1][:1].upper()[:1]
    given_name = whole[1:3] if cell_len(first) > 1 else ""
    usual = first + last if words[1:] else first
    return [usual, given_name, first + whole[1:2], first + whole[1:][-1:], str(number)]


class Medallion(NamedTuple):
    hue: str
    initials: str

    @property
    def letter_size(self) -> float:
        """Against the size of the name beside it."""
        return {1: 0.8, 2: 0.66}.get(cell_len(self.initials), 0.5)


def medallions(names: Mapping[PlayerId, str]) -> dict[PlayerId, Medallion]:
    made = map(Medallion, colours(names).values(), initials(tuple(names.values())))
    return dict(zip(names, made, strict=True))


def shortened(name: str, cells: int) -> str:
    return name if cell_len(name) <= cells else set_cell_size(name, cells - 1).rstrip() + "…"


def name_tags(voice: Voice) -> Callable[..., Markup]:
    """A template's `who`: a player's name behind their medallion."""
    known = medallions(voice.names)

    @cache
    def who(player: PlayerId | None, most: int | None = None) -> Markup:
        """None is the dealer. The name is cut to the `most` cells, which may be none."""
        if player is None:
            return Markup('<span class="who dealer">{}</span>').format(voice.text("Dealer"))
        name, it = voice(Who(player)), known.get(player, Medallion("gray", "?"))
        if most is not None:
            name = shortened(name, most) if most else ""
        size = " long" if cell_len(name) > _LONG_NAME else ""
        size += " unbroken" if any(cell_len(word) > _LONG_WORD for word in name.split()) else ""
        style = f"--hue:{it.hue};--initials:'{it.initials}';--letter:{it.letter_size}"
        style += f";--cells:{cell_len(name)}"
        return Markup('<span class="who{}" style="{}">{}</span>').format(size, style, name)

    return who
