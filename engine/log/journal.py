"""A session's records, and which of them are in force. It knows no rule of any game."""

from bisect import bisect_left
from collections.abc import Container, Iterable
from itertools import count
from typing import NamedTuple

from ..base import limits
from ..base.words import PlayerId, quoted, refuse, say
from ..show.entries import Join
from .records import Correction, Late, Record, Redo, Undo, joining


class Undone(NamedTuple):
    #: The record that was undone, and then those that went with it.
    records: tuple[Record, ...]
    #: The position of the Undo among all records.
    at: int


class Journal:
    """Records are only ever added. Everything else here is computed from them."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.records: list[Record] = []
        #: The records that have not been undone, in the order they were made.
        self.done: list[Record] = []
        self.undone: list[Undone] = []
        #: By moment, the latest Undo that was made in it.
        self.undos: dict[str, Undo] = {}
        #: Each record's place among all of them, by its id.
        self.positions: dict[str, int] = {}
        #: Everybody who ever joined, even if that was undone or voided.
        self.ever_joined: dict[PlayerId, str] = {}
        for record in records:
            self._check(record)
            self._file(record)

    @property
    def revision(self) -> int:
        return len(self.records)

    def __contains__(self, record_id: str) -> bool:
        return record_id in self.positions

    def new_player_id(self, taken: Container[PlayerId] = ()) -> PlayerId:
        """An id is never reused, or its phone link and entries would pass to the newcomer."""
        ids = (f"p{n}" for n in count(1))
        return next(id for id in ids if id not in self.ever_joined and id not in taken)

    def record_of(self, id: str) -> Record | None:
        """None for an entry that a correction inserted."""
        return self.records[self.positions[id]] if id in self else None

    def _free_id(self) -> str:
        return next(str(n) for n in count(self.revision + 1) if str(n) not in self)

    def _position(self, record: Record) -> int:
        return self.positions[record.id]

    def _check(self, record: Record) -> None:
        if self.revision >= limits.SESSION_ENTRIES:
            raise limits.past_limit(say("The number of entries"), limits.SESSION_ENTRIES)
        if record.id in self.positions:
            raise refuse("Two entries have the id {id}.", id=quoted(record.id))
        if isinstance(record.entry, (Undo, Redo, Late)) and not self._can_follow(record.entry):
            raise refuse("Entry {id} undoes or redoes the wrong entry.", id=quoted(record.id))

    def _can_follow(self, entry: Undo | Redo | Late) -> bool:
        """An Undo may reach past the phones' records, and no others."""
        if isinstance(entry, Late):
            from_phones = {record.id for record in self.done if record.by}
            return bool(entry.records) and from_phones.issuperset(entry.records)
        if isinstance(entry, Redo):
            return bool(self.undone) and self.undone[-1].records[0].id == entry.target
        passed: set[str] = set()
        for record in reversed(self.done):
            if record.id == entry.target or record.by is None:
                return record.id == entry.target and passed.issuperset(entry.along)
            passed.add(record.id)
        return False

    def _rearranged(self, record: Record) -> tuple[int, list[Record]]:
        """How many of the records in force stay where they are, and those that then follow."""
        entry = record.entry
        if isinstance(entry, Late):
            first = min(self.positions[id] for id in entry.records)
            kept = bisect_left(self.done, first, key=self._position)
            return kept, [other for other in self.done[kept:] if other.id not in entry.records]
        if not isinstance(entry, (Undo, Redo)):
            return len(self.done), [record]
        kept = bisect_left(self.done, self.positions[entry.target], key=self._position)
        if isinstance(entry, Undo):
            return kept, [other for other in self.done[kept + 1 :] if other.id not in entry.along]
        return kept, sorted([*self.done[kept:], *self.undone[-1].records], key=self._position)

    def _rearrange(self, record: Record) -> None:
        entry = record.entry
        kept, coming = self._rearranged(record)
        if isinstance(entry, Undo):
            gone = tuple(r for r in self.done[kept:] if r.id in (entry.target, *entry.along))
            self.undone.append(Undone(gone, self.revision))
            self.undos[entry.moment] = entry
        elif isinstance(entry, Redo):
            self.undone.pop()
        self.done[kept:] = coming

    def _file(self, record: Record) -> None:
        entry = record.entry
        if isinstance(entry, (Undo, Redo, Late)):
            self._rearrange(record)
        else:
            self.done.append(record)
            if isinstance(entry, (Join, Correction)):
                self.ever_joined |= joining(entry)
        if self.undone and record.by is None and not isinstance(entry, (Undo, Redo)):
            self.undone.clear()
        self.positions[record.id] = len(self.records)
        self.records.append(record)
