"""A log of records, and the show that it makes."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from copy import copy
from datetime import UTC, datetime
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ..base.entry import Entry
from ..base.fields import check_fields
from ..base.words import PlayerId, Refusal, refuse
from ..games.contest.entries import is_in_turn
from ..show.entries import Join
from ..show.ledger import Transfer
from ..show.offers import offers
from ..show.referee import apply, complete
from ..show.state import Show
from .journal import Journal
from .records import Correction, Record, Redo, Undo, sender_of
from .replay import Amendment, AppliedEntry, Conflict, agree, amend, end_of, in_force, replay

#: Stores a record. It is also given the show that the record leads to.
Save = Callable[[Record, Show], None]


def _unsaved(record: Record, after: Show) -> None:
    """For a session that lives in memory alone."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


@lru_cache(maxsize=1 << 13)
def _local_time(stamp: str) -> datetime | None:
    """Each drawing of the overview reads every record's time, which is slow to convert."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(stamp).astimezone()
    return None


class SessionInfo(Struct, frozen=True):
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
    def new(cls, title: str) -> "SessionInfo":
        return cls(secrets.token_hex(5), title, now())


class Session(Journal):
    """A journal, with the state after each entry in force."""

    def __init__(self, info: SessionInfo, records: Iterable[Record] = ()) -> None:
        super().__init__(records)
        self.info = info
        self.applied, self.amendments = _replayed(self.done, [])

    @property
    def show(self) -> Show:
        return end_of(self.applied)

    def record(
        self, entry: Entry, id: str | None = None, by: PlayerId | None = None, save: Save = _unsaved
    ) -> None:
        """Add a new entry, or raise a Refusal and change nothing."""
        id = id or self._free_id()
        try:
            known = self.applied
            if isinstance(entry, Correction):
                entries, _, meant = amend(self.applied, entry.edits, id)
                known, conflict = replay(entries, self.applied, meant)
                _require_none(conflict)
            self._take(Record(id, now(), self.completed(entry), by), save, known)
        except Refusal as refusal:
            raise refusal.naming(self.show.names) from None

    def add(self, record: Record) -> None:
        """Take in a record that was made elsewhere."""
        self._take(record, _unsaved, self.applied)

    def _take(self, record: Record, save: Save, known: list[AppliedEntry]) -> None:
        """Check a record, have it saved, and only then take it in. `known` spares a replay."""
        self._check(record)
        kept, coming = self._rearranged(record)
        going = self.done[kept:]
        if any(isinstance(moved.entry, Correction) for moved in (*going, *coming)):
            check_fields(record.entry)
            replayed = _replayed([*self.done[:kept], *coming], known)
            save(record, end_of(replayed[0]))
            self.applied, self.amendments = replayed
        else:
            cut = len(self.applied) - len(going)
            show, entries = self.applied[cut].before if going else self.show, []
            for moved in coming:
                entries.append(AppliedEntry(moved.id, moved.entry, show, apply(show, moved.entry)))
                show = entries[-1].after
            save(record, show)
            self.applied[cut:] = entries
        self._file(record)

    def completed(self, entry: Entry) -> Entry:
        """A new entry as it would be stored, with what its sender left open filled in."""
        match entry:
            case Undo():
                if not (records := self.undoable()):
                    raise refuse("There is nothing to undo.")
                along = tuple(record.id for record in records[1:])
                return Undo(records[0].id, along, self.show.moment)
            case Redo():
                if not (records := self.redoable()):
                    raise refuse("There is nothing to redo.")
                return Redo(records[0].id)
            case Join(player=""):
                return replace(entry, player=self.new_player_id())
        return complete(self.show, entry)

    def undoable(self) -> tuple[Record, ...]:
        """What Undo would take back, and then the phones' records that would go with it."""
        if (at := _next_to_undo(self.done, self.applied)) is None:
            return ()
        target, *later = self.done[at:]
        if not later:
            return (target,)
        if isinstance(target.entry, Correction):
            without = end_of(_replayed(self.done[:at], self.applied)[0])
        else:
            without = self.applied[-len(later) - 1].before
        going = _stranded(self.applied[-len(later) :], without)
        return target, *(record for record in later if record.id in going)

    def redoable(self) -> tuple[Record, ...]:
        """What Redo would bring back: nothing, if a phone has since sent what conflicts with it."""
        if not self.undone:
            return ()
        records, undone_at = self.undone[-1]
        if not self.done or self._position(self.done[-1]) < undone_at:
            return records
        redone_last = [*self.done, *records]
        orders = redone_last, sorted(redone_last, key=self._position)
        return records if agree(self.applied, *(in_force(order)[0] for order in orders)) else ()

    def copy(self) -> "Session":
        """A session that stays as it is while this one goes on."""
        twin = Session(self.info)
        vars(twin).update({name: copy(part) for name, part in vars(self).items()})
        return twin

    def find(self, id: str) -> AppliedEntry | None:
        """None if the entry has been undone or voided."""
        return next((it for it in reversed(self.applied) if it.id == id), None)

    def time_of(self, id: str) -> datetime | None:
        """When an entry was made at the desk or on a phone, in the host's time.

        A record with no sender came from a file, and has only the time of its import.
        """
        if sender_of(id) and (record := self.record_of(id)):
            return _local_time(record.at)
        return None

    def transfers(self) -> list[tuple[AppliedEntry, Transfer]]:
        """The whole ledger: each transfer with the entry that made it."""
        return [(it, transfer) for it in self.applied for transfer in it.after.ledger.moved]


def _replayed(
    done: list[Record], known: list[AppliedEntry]
) -> tuple[list[AppliedEntry], dict[str, list[Amendment]]]:
    entries, amendments = in_force(done)
    applied, conflict = replay(entries, known)
    _require_none(conflict)
    return applied, amendments


def _require_none(conflict: Conflict | None) -> None:
    if conflict:
        raise refuse(
            "Entry {id} ({entry}) does not fit: {reason}",
            id=conflict.id,
            entry=conflict.entry.title,
            reason=conflict.reasons,
        ).naming(conflict.before.names)


def _next_to_undo(done: Sequence[Record], entries: Sequence[AppliedEntry]) -> int | None:
    """The index of the dealer's latest record, however quickly a phone has followed it.

    If that record only began the round, the latest move in turn that a phone has made comes first.
    """
    at = next((at for at in reversed(range(len(done))) if done[at].by is None), None)
    moves = [later for later in range(at or 0, len(done)) if is_in_turn(done[later].entry)]
    if at is None or not moves:
        return max(moves, default=at)
    applied = entries[at - len(done)]
    began_a_round = applied.id == done[at].id and applied.before.moment != applied.after.moment
    return moves[-1] if began_a_round else at


def _stranded(entries: Iterable[AppliedEntry], show: Show) -> set[str]:
    """The ids of the phones' entries that could not have been sent, with the show in this state."""
    ids = set()
    for applied in entries:
        with suppress(Refusal):
            if show.moment == applied.before.moment and offers(show).covering(applied.entry):
                show = apply(show, applied.entry)
                continue
        ids.add(applied.id)
    return ids
