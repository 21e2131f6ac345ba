"""From what a screen sends, with numbers still as they were typed, to an entry."""

from collections.abc import Mapping
from typing import Any

import msgspec

from ..entry import Entry, tag_of
from ..fields import Choice, Field, Group, Number, OnePlayer, Teams, Text, fields_of
from ..games.base import Match, Wager
from ..show.state import Show
from ..words import Phrase, PlayerId, Refusal, quoted, refuse
from .records import KINDS, Correction, Redo, Undo

#: In place of a player: whoever the match is waiting for. No player's id can look like it.
NEXT = "*"

_KINDS = KINDS | {tag_of(kind): kind for kind in (Correction, Undo, Redo)}


def read_entry(typed: Mapping[str, Any], show: Show) -> Entry:
    """Read every field, refusing with all that is wrong."""
    kind = _KINDS.get(str(typed.get("type")))
    if kind is None:
        raise refuse("There is no kind of entry called {tag}.", tag=quoted(str(typed.get("type"))))
    values = dict(typed)
    if values.get("player") == NEXT and show.match:
        values["player"] = show.match.next_for(kind)
    if issubclass(kind, Wager) and show.match:
        values["amount"] = _read_wager(kind, values, show.match)
    try:
        return msgspec.convert(_read_fields(kind, values), kind)
    except msgspec.ValidationError as error:
        raise refuse("{entry} is incomplete: {cause}", entry=kind.title, cause=str(error)) from None


def as_typed(entry: Entry) -> dict[str, Any]:
    typed: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(entry))
    return typed


def _read_wager(kind: type[Wager], values: Mapping[str, Any], match: Match) -> Any:
    amount = values.get("amount")
    if not isinstance(amount, str):
        return amount
    try:
        return match.limit(kind).read(amount) if amount.strip() else None
    except Refusal as refusal:
        raise Refusal(*refusal.reasons, about=str(values.get("player"))) from None


def _read_fields(struct: type, typed: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(typed)
    reasons: list[Phrase] = []
    for name, field in fields_of(struct).items():
        try:
            if name in typed:
                values[name] = _read(field, typed[name])
        except Refusal as refusal:
            reasons += refusal.reasons
    if reasons:
        raise Refusal(*reasons)
    return values


def _read(field: Field, value: Any) -> Any:
    if isinstance(field, Group) and isinstance(value, dict):
        return _read_fields(field.struct, value)
    if isinstance(field, Teams) and isinstance(value, dict):
        return _teams(value)
    if isinstance(field, Number | Text | OnePlayer | Choice) and isinstance(value, str):
        return field.read(value)
    return value


def _teams(places: Mapping[PlayerId, Any]) -> list[list[PlayerId]]:
    """Teams from each player's team number. A player without one sits out."""
    numbers = sorted({str(number) for number in places.values() if number})
    return [[p for p, team in places.items() if str(team) == number] for number in numbers]
