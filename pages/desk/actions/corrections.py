"""The acts that put a correction together."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from engine.log.corrections import adding, completed, find
from engine.log.records import Change, Edit, Insert, Substitute, Void
from engine.log.typed import read_entry

from ...live.messages import Json
from ..state import DraftDrawer, EditDrawer
from .view import Act, Request


class BeginEdit(Act, frozen=True):
    how: Literal["change", "insert"]
    target: str
    kind: str | None = None
    filled: Json = msgspec.field(default_factory=dict)

    def follow(self, request: Request) -> None:
        stored = _draft(request).stored
        request.opened.drawer = EditDrawer(
            self.how, self.target, self.kind, self.filled, stored=stored
        )


class DropEdit(Act, frozen=True):
    """Back from an edit's form."""

    def follow(self, request: Request) -> None:
        _add(request)


class DraftEntry(Act, frozen=True):
    how: Literal["change", "insert"]
    target: str
    entry: Json

    def follow(self, request: Request) -> None:
        session, edits = request.session, _draft(request).edits
        old, before = find(session, edits, self.target)
        new = completed(session, edits, read_entry(self.entry, before), before)
        inserting = self.how == "insert"
        _add(request, Insert(self.target, new) if inserting else Change.of(self.target, old, new))


class DraftVoids(Act, frozen=True):
    targets: tuple[str, ...]

    def follow(self, request: Request) -> None:
        _add(request, *map(Void, self.targets))


class DraftKeep(Act, frozen=True):
    """Accepts what an entry would now do."""

    target: str

    def follow(self, request: Request) -> None:
        entry, _ = find(request.session, _draft(request).edits, self.target)
        _add(request, Change(self.target, entry))


class DraftSubstitute(Act, frozen=True):
    edit: Substitute

    def follow(self, request: Request) -> None:
        _add(request, self.edit)


class Undraft(Act, frozen=True):
    at: int

    def follow(self, request: Request) -> None:
        _show(request, [edit for at, edit in enumerate(_draft(request).edits) if at != self.at])


def _draft(request: Request) -> DraftDrawer:
    drawer = request.opened.drawer
    return drawer if isinstance(drawer, DraftDrawer) else DraftDrawer()


def _add(request: Request, *edits: Edit) -> None:
    _show(request, adding(_draft(request).edits, edits))


def _show(request: Request, edits: Sequence[Edit]) -> None:
    stored = tuple(msgspec.to_builtins(edits))
    request.opened.drawer = DraftDrawer(stored=stored) if stored else request.opened.history
