"""From the entries in force to the state after each of them."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ..base.entry import Entry
from ..base.words import Phrase, PlayerId, Refusal, Value, Who, quoted, refuse, say
from ..show.effects import effect_of, moved_otherwise
from ..show.referee import apply
from ..show.state import Show
from .records import Change, Correction, Edit, Insert, Record, Substitute

#: The entries that count, in order, each with its id.
EntryList = list[tuple[str, Entry]]


class AppliedEntry(Struct, frozen=True, gc=False):
    """An entry in force, between the states before and after it.

    These and their states are immutable, so they form no cycles. They are hidden from the
    garbage collector (`gc=False`), which would otherwise take most of the time of a long replay.
    """

    id: str
    entry: Entry
    before: Show
    after: Show

    @property
    def round(self) -> int:
        """The round of the contest that it falls in, or 0 outside one."""
        return self.before.contest.round if self.before.contest else 0


class Meant(NamedTuple):
    """An entry as it stood before a correction. It must still have the same effect."""

    applied: AppliedEntry
    #: The players who have changed places for it, in the order of the edits.
    swaps: tuple[Mapping[PlayerId, PlayerId], ...] = ()


class Conflict(Struct, frozen=True):
    """An entry that no longer fits where it stands."""

    id: str
    entry: Entry
    before: Show
    reasons: tuple[Phrase, ...]
    #: The rules accept it, but it would have another effect.
    shifted: bool = False


class Amendment(Struct, frozen=True):
    """What one edit took out and put in."""

    id: str
    old: Entry | None
    new: Entry | None
    #: Set for a substitution. `old` and `new` are then only the first entry that it changed.
    substitute: Substitute | None = None


def inserted_id(correction: str, serial: int) -> str:
    return f"{correction}+{serial}"


def apply_edits(entries: EntryList, edits: Iterable[Edit], correction: str) -> Iterator[Amendment]:
    """Make a correction's edits in place, telling what each one did."""
    for serial, edit in enumerate(edits, 1):
        at = next((at for at, (id, _) in enumerate(entries) if id == edit.target), None)
        if at is None:
            raise refuse("There is no entry {id} to correct.", id=quoted(edit.target))
        old = entries[at][1]
        if isinstance(edit, Insert):
            entries.insert(at, (inserted_id(correction, serial), edit.entry))
            yield Amendment(entries[at][0], None, edit.entry)
        elif isinstance(edit, Change):
            entries[at] = edit.target, edit.entry
            yield Amendment(edit.target, old, edit.entry)
        elif isinstance(edit, Substitute):
            entries[at:] = [(id, edit.made_in(entry)) for id, entry in entries[at:]]
            yield Amendment(edit.target, old, entries[at][1], edit)
        else:
            del entries[at]
            yield Amendment(edit.target, old, None)


def in_force(records: Iterable[Record]) -> tuple[EntryList, dict[str, list[Amendment]]]:
    """The entries in force after these records, and what each correction among them did."""
    entries: EntryList = []
    amendments = {}
    for record in records:
        if isinstance(record.entry, Correction):
            amendments[record.id] = list(apply_edits(entries, record.entry.edits, record.id))
        else:
            entries.append((record.id, record.entry))
    return entries, amendments


def replay(
    entries: EntryList, known: Sequence[AppliedEntry] = (), meant: Mapping[str, Meant] | None = None
) -> tuple[list[AppliedEntry], Conflict | None]:
    """Apply entries up to the first conflict, reusing the `known` ones as far as they agree."""
    applied = []
    for old, (id, entry) in zip(known, entries, strict=False):
        if old.id != id or old.entry is not entry:
            break
        applied.append(old)
    for id, entry in entries[len(applied) :]:
        played = _played(end_of(applied), id, entry, meant.get(id) if meant else None)
        if isinstance(played, Conflict):
            return applied, played
        applied.append(played)
    return applied, None


def amend(
    applied: Sequence[AppliedEntry], edits: Sequence[Edit], correction: str
) -> tuple[EntryList, list[Amendment], dict[str, Meant]]:
    """The entries after a new correction, its amendments, and the entries that it leaves alone."""
    entries, amendments = with_ids(applied), []
    meant = {it.id: Meant(it) for it in applied}
    for amendment in apply_edits(entries, edits, correction):
        amendments.append(amendment)
        if (substitute := amendment.substitute) is None:
            meant.pop(amendment.id, None)
            continue
        ids = [id for id, _ in entries]
        for id in meant.keys() & ids[ids.index(amendment.id) :]:
            meant[id] = meant[id]._replace(swaps=(*meant[id].swaps, substitute.swaps))
    return entries, amendments, meant


def play_on(show: Show, rest: Iterable[AppliedEntry]) -> tuple[list[AppliedEntry], list[Conflict]]:
    """Play these entries from another state, passing over those that do not fit."""
    fitting: list[AppliedEntry] = []
    conflicts: list[Conflict] = []
    derailed = False
    for old in rest:
        # After a failed settlement, later entries might fit by chance, in the wrong dig.
        if derailed and not old.entry.aside:
            reason = say("It follows from an entry that no longer fits.")
            conflicts.append(Conflict(old.id, old.entry, show, (reason,)))
        elif isinstance(played := _played(show, old.id, old.entry, Meant(old)), Conflict):
            conflicts.append(played)
            derailed |= old.entry.decisive
        else:
            fitting.append(played)
            show = played.after
    return fitting, conflicts


def _played(show: Show, id: str, entry: Entry, meant: Meant | None) -> AppliedEntry | Conflict:
    try:
        applied = AppliedEntry(id, entry, show, apply(show, entry))
    except Refusal as refusal:
        return Conflict(id, entry, show, refusal.phrases)
    if meant and (shifts := tuple(_shifts(meant, applied))):
        return Conflict(id, entry, show, shifts, shifted=True)
    return applied


def with_ids(applied: Iterable[AppliedEntry]) -> EntryList:
    return [(it.id, it.entry) for it in applied]


def end_of(applied: Sequence[AppliedEntry]) -> Show:
    return applied[-1].after if applied else Show()


def agree(known: Sequence[AppliedEntry], *orders: EntryList) -> bool:
    """Whether each of these orders of the same entries fits, and all come to the same."""
    ends = []
    for entries in orders:
        applied, conflict = replay(entries, known)
        if conflict:
            return False
        end = end_of(applied)
        ends.append(replace(end, ledger=end.ledger.for_next_entry()))
    return all(end == ends[0] for end in ends)


def _shifts(meant: Meant, applied: AppliedEntry) -> Iterator[Phrase]:
    was = effect_of(meant.applied.before, meant.applied.after)
    now = effect_of(applied.before, applied.after)
    if was == now and not meant.swaps:
        return
    if _comparable(was.decided, meant.swaps) != _comparable(now.decided):
        old, new = was.decided or "–", now.decided or "–"
        yield say("It meant “{old}”, and would now mean “{new}”.", old=old, new=new)
    if _comparable(was.booked, meant.swaps) != _comparable(now.booked):
        yield moved_otherwise(was.booked, now.booked)


def _comparable(value: Value, swaps: Sequence[Mapping[PlayerId, PlayerId]] = ()) -> Hashable:
    """A value to compare: its lists are unordered, and these players have changed places."""
    if isinstance(value, Who):
        return Who(reduce(lambda player, swap: swap.get(player, player), swaps, value.player))
    if isinstance(value, Phrase):
        return value.template, *(_comparable(part, swaps) for _, part in value.values)
    return frozenset(_comparable(it, swaps) for it in value) if isinstance(value, tuple) else value
