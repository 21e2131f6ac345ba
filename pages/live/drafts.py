"""A correction being put together. It lives in the dealer's tab until it is confirmed."""

import msgspec

from engine.entry import Entry
from engine.log.corrections import preview
from engine.log.records import Change, Edit, Insert, Void
from engine.log.replay import Conflict, Line
from engine.log.session import Session
from engine.log.typed import read_entry
from engine.show.referee import complete
from engine.show.state import Show
from engine.words import quoted, refuse

from .screen import Json


def edits_of(drawer: Json) -> list[Edit]:
    return msgspec.convert(drawer.get("edits", []), list[Edit])


def find(session: Session, edits: list[Edit], target: str) -> tuple[Entry, Show]:
    """An entry as the draft leaves it, and the show just before it."""
    lines: list[Line | Conflict] = [*session.lines]
    if edits:
        drafted = preview(session, edits)
        lines = [*drafted.lines, *drafted.conflicts]
    for line in lines:
        if line.id == target:
            return line.entry, line.before
    raise refuse("There is no entry {id} to correct.", id=quoted(target))


def adding(session: Session, edits: list[Edit], asked: Json) -> list[Edit]:
    """The draft with one more edit. A second word on the same entry replaces the first."""
    if asked["edit"] == "void":
        return _without(edits, asked["targets"]) + [Void(target) for target in asked["targets"]]
    target = asked["target"]
    _, before = find(session, edits, target)
    entry = complete(before, read_entry(asked["entry"], before))
    if asked["edit"] == "insert":
        return [*edits, Insert(target, entry)]
    return [*_without(edits, [target]), Change(target, entry)]


def _without(edits: list[Edit], targets: list[str]) -> list[Edit]:
    return [edit for edit in edits if isinstance(edit, Insert) or edit.target not in targets]
