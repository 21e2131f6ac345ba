"""The form of any entry or set of house rules, made from its fields' declarations."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import fields

from engine.base.entry import Entry
from engine.base.fields import (
    Choice,
    Field,
    Group,
    Listed,
    Number,
    OnePlayer,
    PerPlayer,
    Players,
    Teams,
    Text,
    fields_of,
)
from engine.base.words import Phrase, PlayerId, Value
from engine.show.state import Show

from ..live.messages import Json
from ..live.templating import View
from .control import partial_entry


class Option(Struct, frozen=True):
    value: str
    checked: bool = False
    #: It is labelled by one of these.
    label: "Value | None" = None
    player: PlayerId | None = None


class Input(Struct, frozen=True):
    widget: str
    name: str
    label: Phrase
    value: str | int | None = None
    options: Sequence[Option] = ()
    numeric: bool = False
    focus: bool = False
    #: What it takes of the keys that are typed outside any field: "digits" or "letters".
    takes: str | None = None
    required: bool = False
    #: What an empty number stands for.
    placeholder: int | None = None


class Fields(View, frozen=True):
    inputs: list[Input]

    @classmethod
    def of(
        cls, struct: type[Struct], given: Mapping[str, Any], prefix: str, show: Show, focus: bool
    ) -> "Fields":
        """`prefix` is where in the tap the values go, such as `entry`."""
        return cls(list(_inputs(struct, given, prefix, show, focus)))

    @property
    def by_field(self) -> dict[str, Input]:
        return {input.name.rpartition(".")[2]: input for input in self.inputs}


def unasked(kind: type[Entry], given: Mapping[str, Any]) -> Json:
    """The part of an entry that its form has no field for."""
    return partial_entry(kind) | {k: v for k, v in given.items() if k not in fields_of(kind)}


def _inputs(
    struct: type, given: Mapping[str, Any], prefix: str, show: Show, focus: bool
) -> Iterator[Input]:
    declared = (
        struct.declared(given, show.contest) if issubclass(struct, Entry) else fields_of(struct)
    )
    defaults = {it.name: it.default for it in fields(struct) if it.default is not msgspec.NODEFAULT}
    values = {**msgspec.to_builtins({k: defaults.get(k) for k in declared}), **given}
    for at, (key, field) in enumerate(declared.items()):
        name, value = f"{prefix}.{key}", values[key]
        if isinstance(field, Group):
            yield from _inputs(field.struct, value or {}, name, show, focus=False)
        elif isinstance(field, Choice | OnePlayer | Players | Teams | PerPlayer):
            yield Input(field.widget, name, field.label, options=_options(field, value, show))
        else:
            value = field.write(value) if isinstance(field, Listed) else value
            numeric = isinstance(field, Number) and field.low >= 0
            first = focus and (at == 0 or bool(given.get("player")))
            takes = ("digits" if isinstance(field, Number) else "letters") if focus else None
            required = isinstance(field, Text) and field.required
            yield Input(field.widget, name, field.label, value, (), numeric, first, takes, required)


def _options(field: Field, value: Any, show: Show) -> list[Option]:
    if isinstance(field, Choice):
        return [Option(option, option == value, label) for option, label in field.options.items()]
    if isinstance(field, OnePlayer):
        players = show.names if field.may_be_out else show.active
        chosen = value.get("player") if isinstance(value, dict) else value
        options = [Option(player, player == chosen, player=player) for player in players]
        return [*options, Option("", value is None, field.blank)] if field.blank else options
    if isinstance(field, PerPlayer):
        figures = dict(value or ())
        return [Option(str(figures.get(player, "")), player=player) for player in show.active]
    if isinstance(field, Teams):
        numbers = {player: str(n) for n, team in enumerate(value or (), 1) for player in team}
        # The order of the fields is the order within each team, which an edit must keep.
        in_order = dict.fromkeys((*numbers, *show.active))
        return [Option(numbers.get(player, ""), player=player) for player in in_order]
    return [Option(player, player in (value or ()), player=player) for player in show.active]
