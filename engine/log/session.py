"""A log of records, and the show that it makes."""

import secrets
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from copy import copy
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
from .replay import Amendment, Line, replay, script_of

Save = Callable[[Record], None]


def _unsaved(record: Record) -> None:
    """For a session that lives in memory alone."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Cover(Struct, frozen=True):
    """What is known of a session without reading its log."""

    id: str
    title: str
    created: str
    note: str = ""
    sample: bool = False

    @property
    def day(self) -> str:
        """The date where the host is."""
        return datetime.fromisoformat(self.created).astimezone().date().isoformat()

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
        self._ids: set[str] = set()
        for record in records:
            self._check(record)
            self._file(record)
        self.lines, self.amendments = self._replayed(self.done)

    @property
    def show(self) -> Show:
        return self.lines[-1].after if self.lines else Show()

    @property
    def revision(self) -> int:
        return len(self.records)

    def __contains__(self, record_id: str) -> bool:
        return record_id in self._ids

    def record(
        self, entry: Entry, id: str | None = None, by: PlayerId | None = None, save: Save = _unsaved
    ) -> None:
        """Add a new entry, or raise a Refusal and change nothing."""
        if isinstance(entry, Undo | Redo):
            entry = replace(entry, target=self._target(entry).id)
        try:
            self.add(Record(id or self._free_id(), now(), complete(self.show, entry), by), save)
        except Refusal as refusal:
            raise refusal.naming(self.show.names) from None

    def add(self, record: Record, save: Save = _unsaved) -> None:
        """Check a record, have it saved, and only then take it in."""
        self._check(record)
        undoing = isinstance(record.entry, Undo)
        subject = self._target(record.entry) if isinstance(record.entry, Undo | Redo) else record
        if isinstance(subject.entry, Correction):
            check_fields(subject.entry)
            replayed = self._replayed(self.done[:-1] if undoing else [*self.done, subject])
            save(record)
            self.lines, self.amendments = replayed
        elif undoing:
            save(record)
            self.lines.pop()
        else:
            line = Line(subject.id, subject.entry, self.show, apply(self.show, subject.entry))
            save(record)
            self.lines.append(line)
        self._file(record)

    def copy(self) -> "Session":
        """A session that stays as it is while this one goes on."""
        twin = Session(self.cover)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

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

    def episode_lines(self, index: int) -> list[Line]:
        """The lines from the start of an episode to its close, by its index in the show."""
        lines = self._lines_while(index, lambda line: len(line.before.past))
        return [line for line in lines if line.before.episode or line.after.episode]

    def duel_lines(self, index: int) -> list[Line]:
        """The lines from the start of a duel at the desk to its end."""
        lines = self._lines_while(index, lambda line: len(line.before.past_duels))
        return [line for line in lines if line.before.duel or line.after.duel]

    def _lines_while(self, index: int, count: Callable[[Line], int]) -> list[Line]:
        """Those for which a count, which only grows along the log, is `index`."""
        first, end = (bisect_left(self.lines, at, key=count) for at in (index, index + 1))
        return self.lines[first:end]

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
        if self.revision >= limits.SESSION_ENTRIES:
            raise limits.past_limit(say("The number of entries"), limits.SESSION_ENTRIES)
        if record.id in self._ids:
            raise refuse("Two entries have the id {id}.", id=quoted(record.id))
        entry = record.entry
        if isinstance(entry, (Undo, Redo)) and entry.target != self._target(entry).id:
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

    def _replayed(self, done: list[Record]) -> tuple[list[Line], dict[str, list[Amendment]]]:
        script, amendments = script_of(done)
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
        return lines, amendments
