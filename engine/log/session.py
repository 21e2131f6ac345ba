"""A log of records, and the show that it makes."""

import secrets
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from .. import limits
from ..entry import Entry
from ..fields import check_fields
from ..show.ledger import Transfer
from ..show.referee import apply, complete
from ..show.state import Show
from ..words import PlayerId, Refusal, quoted, refuse, say
from .records import Correction, Record, Redo, Undo, sender_of
from .replay import Line, Revision, replay, script_of


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Cover(Struct, frozen=True):
    """What is known of a session without reading its log."""

    id: str
    title: str
    created: str
    note: str = ""
    sample: bool = False

    @classmethod
    def new(cls, title: str) -> "Cover":
        return cls(secrets.token_hex(5), title, now())


class Session:
    """Records are only ever added. Everything else here is computed from them."""

    def __init__(self, cover: Cover, records: Iterable[Record] = ()) -> None:
        self.cover = cover
        self.records: list[Record] = []
        #: The records that have not been undone, and those that can be redone.
        self.done: list[Record] = []
        self.undone: list[Record] = []
        self.lines: list[Line] = []
        self.revisions: dict[str, list[Revision]] = {}
        self._ids: set[str] = set()
        for record in records:
            self._check(record)
            self._file(record)
        self._rebuild(self.done)

    @property
    def show(self) -> Show:
        return self.lines[-1].after if self.lines else Show()

    @property
    def revision(self) -> int:
        return len(self.records)

    def __contains__(self, record_id: str) -> bool:
        return record_id in self._ids

    def record(self, entry: Entry, id: str | None = None, by: PlayerId | None = None) -> Record:
        """Add a new entry, or raise a Refusal and change nothing."""
        if isinstance(entry, Undo | Redo):
            entry = replace(entry, target=self._target(entry).id)
        try:
            record = Record(id or self._free_id(), now(), complete(self.show, entry), by)
            self.add(record)
        except Refusal as refusal:
            raise refusal.naming(self.show.names) from None
        return record

    def add(self, record: Record) -> None:
        self._check(record)
        entry = record.entry
        if isinstance(entry, Undo):
            if isinstance(self.done[-1].entry, Correction):
                self._rebuild(self.done[:-1])
            else:
                self.lines.pop()
        else:
            doing = self.undone[-1] if isinstance(entry, Redo) else record
            if isinstance(doing.entry, Correction):
                check_fields(doing.entry)
                self._rebuild([*self.done, doing])
            else:
                show = self.show
                self.lines.append(Line(doing.id, doing.entry, show, apply(show, doing.entry)))
        self._file(record)

    def require_fresh(self, entry: Entry, id: str, seen: int) -> None:
        """Refuse an entry made on a screen that had missed something that matters to it."""
        for missed in self.records[seen:]:
            foreign = sender_of(missed.id) != sender_of(id)
            if foreign and (entry.decisive or missed.entry.decisive):
                raise refuse(
                    "Not recorded: {entry}. Another screen got in first with: {missed}. "
                    "This one is up to date now.",
                    entry=entry.title,
                    missed=missed.entry.describe(),
                )

    def transfers(self) -> Iterator[tuple[Line, Transfer]]:
        """The whole ledger: each transfer with the line that made it."""
        for line in self.lines:
            for transfer in line.after.ledger.moved:
                yield line, transfer

    def _free_id(self) -> str:
        return next(str(n) for n in count(self.revision + 1) if str(n) not in self._ids)

    def _target(self, entry: Undo | Redo) -> Record:
        if isinstance(entry, Undo):
            if not self.done:
                raise refuse("There is nothing to undo.")
            return self.done[-1]
        if not self.undone:
            raise refuse("There is nothing to redo.")
        return self.undone[-1]

    def _check(self, record: Record) -> None:
        limits.check_limit(say("The number of entries"), self.revision + 1, limits.SESSION_ENTRIES)
        if record.id in self._ids:
            raise refuse("Two entries have the id {id}.", id=quoted(record.id))
        entry = record.entry
        if isinstance(entry, Undo | Redo) and entry.target != self._target(entry).id:
            raise refuse("Entry {id} undoes or redoes the wrong entry.", id=quoted(record.id))

    def _file(self, record: Record) -> None:
        self.records.append(record)
        self._ids.add(record.id)
        if isinstance(record.entry, Undo):
            self.undone.append(self.done.pop())
        elif isinstance(record.entry, Redo):
            self.done.append(self.undone.pop())
        else:
            self.done.append(record)
            self.undone.clear()

    def _rebuild(self, done: list[Record]) -> None:
        script, revisions = script_of(done)
        lines, conflicts = replay(script, self.lines)
        if conflicts:
            first = conflicts[0]
            reason = say(
                "Entry {id} ({entry}) does not fit: {reason}",
                id=first.id,
                entry=first.entry.title,
                reason=first.reasons,
            )
            raise Refusal(reason).naming(first.before.names)
        self.lines, self.revisions = lines, revisions
