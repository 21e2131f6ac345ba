"""The form of one offer, drawn from the fields that it leaves open, for the desk or a phone."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Entry
from engine.base.fields import Choice, Field, Number, fields_of
from engine.base.words import Value
from engine.games.contest.offers import Offer, Pick

from ..live.templating import View
from ..widgets.control import Button, Control


class Artwork(NamedTuple):
    """What a game adds to the pads."""

    #: By kind of entry, a key for each of its options.
    keys: Mapping[type[Entry], str] = {}
    #: The options that have a shape of the same name.
    shapes: Sequence[str] = ()


class Option(Struct, frozen=True):
    value: Any
    label: Value
    shape: str | None
    control: Control


class NumberField(Struct, frozen=True):
    name: str
    bounds: Number
    value: int | None


class Pad(View, frozen=True):
    id: str
    title: Value
    send: Control
    numbers: list[NumberField]
    #: By field, options of which one is ticked before the pad is sent.
    ticked: dict[str, list[Option]]
    #: Each sends the pad at a tap. Without any, `send` has a button of its own.
    options: list[Option]
    #: A glance must not tell which option was tapped, or what was typed.
    sealed: bool = False
    at_desk: bool = False
    extras: Sequence[Button] = ()
    #: Where in the tap its typed numbers go.
    fills: str = "entry"

    @property
    def passes(self) -> str:
        """The keys that still work from inside one of its fields."""
        return "pzy" + "".join(option.control.key or "" for option in self.options)


def pad(
    id: str,
    title: Value,
    offer: Offer,
    artwork: Artwork,
    like: Control,
    *,
    keyed: bool = False,
    keys: Sequence[str] = "",
    given: Entry | None = None,
    marks_allowed: bool = True,
    ticks_all: bool = False,
    field: Field | None = None,
) -> Pad:
    """`like` gives each control its guards and its act. `given` is an answer to show as chosen.

    The options of a `keyed` pad get the artwork's keys for its kind of entry, or else `keys`.
    `field` declares an answer whose kind of entry does not.
    """
    declared = dict.fromkeys(offer.asks, field) if field else fields_of(type(offer.entry))
    keys = artwork.keys.get(type(offer.entry), keys) if keyed else ""

    def options(name: str, ask: Pick) -> list[Option]:
        field = declared[name]
        return [
            Option(
                value,
                field.word(value),
                value if isinstance(field, Choice) and value in artwork.shapes else None,
                replace(
                    like,
                    entry=offer.filled(**{name: value}),
                    key=_key(value, keys, at, ask.options),
                    pressed=(given is not None and getattr(given, name) == value) or None,
                    offered=value in ask.allowed or not marks_allowed,
                ),
            )
            for at, value in enumerate(ask.options)
        ]

    picks = {name: options(name, it) for name, it in offer.asks.items() if isinstance(it, Pick)}
    tapped = [] if ticks_all or not picks else picks.popitem()[1]
    numbers = [
        NumberField(name, ask, ask.low if ask.low == ask.high else getattr(given, name, None))
        for name, ask in offer.asks.items()
        if isinstance(ask, Number)
    ]
    return Pad(id, title, replace(like, entry=offer.entry), numbers, picks, tapped)


def emptied(offer: Offer) -> Entry | None:
    """The entry that takes an answer back, if the offer allows one."""
    for name, ask in offer.asks.items():
        if isinstance(ask, Number) and ask.optional:
            return offer.filled(**{name: None})
        if isinstance(ask, Pick) and (empty := [it for it in ask.allowed if it in (None, "")]):
            return offer.filled(**{name: empty[0]})
    return None


def _key(value: object, keys: Sequence[str], at: int, options: Sequence[object]) -> str | None:
    """Where the options are digits, each is its own key."""
    if keys and all(it in range(10) for it in options):
        return str(value)
    return keys[at] if keys[at:] else None
