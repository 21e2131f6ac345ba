"""From what a screen sends, with numbers still as they were typed, to an entry."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

import msgspec

from ..base import fields, limits
from ..base.entry import Entry, Topic
from ..base.fields import Field, Figures, PerPlayer, as_thousands, fields_of, whole_number
from ..base.words import Phrase, PlayerId, Refusal, Who, quoted, refuse, say, signed
from ..games.contest.entries import Answer, Play, Wager
from ..show.entries import Join
from ..show.offers import offers
from ..show.purses import Changes
from ..show.state import Show
from .records import entry_type, kinds

#: In place of a player: whoever play is waiting for. No player's id can look like it.
NEXT = "*"
_READ_FROM_TEXT = (fields.Number, fields.Text, fields.Listed, fields.OnePlayer, fields.Choice)


class _Sheet:
    changes: Changes
    totals: Annotated[Figures, PerPlayer(say("new total"))]


def read_entry(typed: Mapping[str, Any], show: Show) -> Entry:
    """Read every field, refusing with all that is wrong."""
    kind = kinds().get(str(typed.get("type")))
    if kind is None:
        raise refuse("There is no kind of entry called {tag}.", tag=quoted(str(typed.get("type"))))
    values = {name: value for name, value in typed.items() if name != "edition"}
    if kind is Join:
        values.setdefault("player", "")
    if values.get("player") == NEXT:
        values["player"] = _next_for(kind, kind.topic_in(values), show)
    if issubclass(kind, Wager) and isinstance(values.get("amount"), str):
        values["amount"] = _read_wager(kind, str(values.get("player")), values["amount"], show)
    if "totals" in values and "changes" in fields_of(kind):
        values["changes"] = _changes(values.pop("totals"), values, show)
    declared = kind.declared(values, show.contest)
    try:
        entry: Entry = msgspec.convert(_read_fields(declared, values), entry_type())
    except Refusal as refusal:
        whose = values.get("player") if kind.topic_in(values) else None
        raise Refusal(*refusal.phrases, about=whose if isinstance(whose, str) else None) from None
    except msgspec.ValidationError as error:
        raise refuse("{entry} is incomplete: {cause}", entry=kind.title, cause=str(error)) from None
    return entry


def as_typed(entry: Entry) -> dict[str, Any]:
    typed: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(entry))
    return typed


def _next_for(kind: type[Entry], topic: Topic, show: Show) -> PlayerId | None:
    if offer := offers(show).due(kind, topic):
        return offer.player
    if issubclass(kind, Play) and kind.in_turn:
        show.require_contest()
        raise refuse("Both have moved. Give the verdict, or undo a move.")
    what = kind.nouns if issubclass(kind, Answer) else kind.title
    raise refuse("{what}: all are in. To change one, tap its player first.", what=what)


def _read_wager(kind: type[Wager], player: PlayerId, text: str, show: Show) -> Any:
    """A number is left to the game's rules. Other text is refused with the bounds on offer."""
    if not text.strip():
        return None
    number = whole_number(text)
    if number is not None and abs(number) <= limits.AMOUNT and as_thousands(text) is None:
        return number
    offer = offers(show).find(kind, player)
    bounds = replace(offer.bounds("amount"), optional=False) if offer else fields_of(kind)["amount"]
    try:
        return bounds.read(text)
    except Refusal as refusal:
        raise Refusal(*refusal.reasons, about=player) from None


def _changes(totals: Any, typed: Mapping[str, Any], show: Show) -> Figures:
    """A sheet's rows may give new totals. Only changes are stored, to keep balances secret."""
    given = _read_fields(fields_of(_Sheet), {**typed, "totals": totals})
    changes = dict(given.get("changes", ()))
    for player, total in given["totals"]:
        held = show.ledger.held(player, given.get("currency", "garnet"))
        if changes.setdefault(player, total - held) != total - held:
            raise refuse(
                "{who} holds {held}, so {change} does not make {total}. Empty one of the two.",
                who=Who(player),
                held=held,
                change=signed(changes[player]),
                total=total,
            )
    return tuple((player, changes[player]) for player in show.in_seats(changes) if changes[player])


def _read_fields(declared: Mapping[str, Field], typed: Mapping[str, Any]) -> dict[str, Any]:
    values = dict(typed)
    reasons: list[Phrase] = []
    for name, field in declared.items():
        try:
            if name in typed:
                values[name] = _read(field, typed[name])
        except Refusal as refusal:
            reasons += refusal.reasons
    if reasons:
        raise Refusal(*reasons)
    return values


def _read(field: Field, value: Any) -> Any:
    if isinstance(field, fields.Group) and isinstance(value, dict):
        return _read_fields(fields_of(field.struct), value)
    if isinstance(field, fields.Teams) and isinstance(value, dict):
        return _teams(value)
    if isinstance(field, PerPlayer) and isinstance(value, dict):
        return field.read_each(value)
    if isinstance(field, _READ_FROM_TEXT) and isinstance(value, str):
        return field.read(value)
    return value


def _teams(places: Mapping[PlayerId, Any]) -> list[list[PlayerId]]:
    """Teams from each player's team number. A player without one sits out."""
    numbers = sorted({str(number) for number in places.values() if number})
    return [[p for p, team in places.items() if str(team) == number] for number in numbers]
