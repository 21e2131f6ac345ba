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
Script = list[tuple[str, Entry]]


class AppliedEntry(Struct, frozen=True, gc=False):
    """An entry in force, between the states before and after it.

    Lines and states are immutable, so they form no cycles. They are hidden from the garbage
    collector (`gc=False`), which would otherwise take most of the time of a long replay.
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
    """An entry as it stood before a correction. It must still do what it did."""

    line: AppliedEntry
    #: The players who have changed places for it, in the order of the edits.
    swaps: tuple[Mapping[PlayerId, PlayerId], ...] = ()


_ANYTHING: Mapping[str, Meant] = {}


class Conflict(Struct, frozen=True):
    """An entry that no longer fits where it stands."""

    id: str
    entry: Entry
    before: Show
    reasons: tuple[Phrase, ...]
    #: It could stand, but would do something else.
    shifted: bool = False


class Amendment(Struct, frozen=True):
    """What one edit took out and put in."""

    id: str
    old: Entry | None
    new: Entry | None
    #: If it was one, `old` and `new` are only the first of its entries.
    substitute: Substitute | None = None


def inserted_id(correction: str, serial: int) -> str:
    return f"{correction}+{serial}"


def edit_script(script: Script, edits: Iterable[Edit], correction: str) -> Iterator[Amendment]:
    """Make a correction's edits in place, telling what each one did."""
    for serial, edit in enumerate(edits, 1):
        at = next((at for at, (id, _) in enumerate(script) if id == edit.target), None)
        if at is None:
            raise refuse("There is no entry {id} to correct.", id=quoted(edit.target))
        old = script[at][1]
        if isinstance(edit, Insert):
            script.insert(at, (inserted_id(correction, serial), edit.entry))
            yield Amendment(script[at][0], None, edit.entry)
        elif isinstance(edit, Change):
            script[at] = edit.target, edit.entry
            yield Amendment(edit.target, old, edit.entry)
        elif isinstance(edit, Substitute):
            script[at:] = [(id, edit.made_in(entry)) for id, entry in script[at:]]
            yield Amendment(edit.target, old, script[at][1], edit)
        else:
            del script[at]
            yield Amendment(edit.target, old, None)


def script_of(records: Iterable[Record]) -> tuple[Script, dict[str, list[Amendment]]]:
    """The script that these records leave, and what each correction among them did."""
    script: Script = []
    amendments = {}
    for record in records:
        if isinstance(record.entry, Correction):
            amendments[record.id] = list(edit_script(script, record.entry.edits, record.id))
        else:
            script.append((record.id, record.entry))
    return script, amendments


def replay(
    script: Script, known: Sequence[AppliedEntry] = (), meant: Mapping[str, Meant] = _ANYTHING
) -> tuple[list[AppliedEntry], Conflict | None]:
    """Play a script up to its first conflict, reusing the `known` lines as far as they agree."""
    lines = []
    for line, (id, entry) in zip(known, script, strict=False):
        if line.id != id or line.entry is not entry:
            break
        lines.append(line)
    for id, entry in script[len(lines) :]:
        played = _played(end_of(lines), id, entry, meant.get(id))
        if isinstance(played, Conflict):
            return lines, played
        lines.append(played)
    return lines, None


def amend(
    lines: Sequence[AppliedEntry], edits: Sequence[Edit], correction: str
) -> tuple[Script, list[Amendment], dict[str, Meant]]:
    """The script that a new correction leaves, and what the entries that it does not name did."""
    script, amendments = script_in(lines), []
    meant = {line.id: Meant(line) for line in lines}
    for amendment in edit_script(script, edits, correction):
        amendments.append(amendment)
        if (substitute := amendment.substitute) is None:
            meant.pop(amendment.id, None)
            continue
        ids = [id for id, _ in script]
        for id in meant.keys() & ids[ids.index(amendment.id) :]:
            meant[id] = meant[id]._replace(swaps=(*meant[id].swaps, substitute.swaps))
    return script, amendments, meant


def play_on(show: Show, lines: Iterable[AppliedEntry]) -> tuple[list[AppliedEntry], list[Conflict]]:
    """Play these lines' entries from another state, passing over those that do not fit."""
    fitting: list[AppliedEntry] = []
    conflicts: list[Conflict] = []
    derailed = False
    for old in lines:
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
        line = AppliedEntry(id, entry, show, apply(show, entry))
    except Refusal as refusal:
        return Conflict(id, entry, show, refusal.phrases)
    if meant and (shifts := tuple(_shifts(meant, line))):
        return Conflict(id, entry, show, shifts, shifted=True)
    return line


def script_in(lines: Iterable[AppliedEntry]) -> Script:
    return [(line.id, line.entry) for line in lines]


def end_of(lines: Sequence[AppliedEntry]) -> Show:
    return lines[-1].after if lines else Show()


def agree(known: Sequence[AppliedEntry], *scripts: Script) -> bool:
    """Whether each of these orders of the same entries fits, and all come to the same."""
    ends = []
    for script in scripts:
        lines, conflict = replay(script, known)
        if conflict:
            return False
        end = end_of(lines)
        ends.append(replace(end, ledger=end.ledger.for_next_entry()))
    return all(end == ends[0] for end in ends)


def _shifts(meant: Meant, line: AppliedEntry) -> Iterator[Phrase]:
    was, now = effect_of(meant.line.before, meant.line.after), effect_of(line.before, line.after)
    if was == now and not meant.swaps:
        return
    if _gist(was.decided, meant.swaps) != _gist(now.decided):
        old, new = was.decided or "–", now.decided or "–"
        yield say("It meant “{old}”, and would now mean “{new}”.", old=old, new=new)
    if _gist(was.booked, meant.swaps) != _gist(now.booked):
        yield moved_otherwise(was.booked, now.booked)


def _gist(value: Value, swaps: Sequence[Mapping[PlayerId, PlayerId]] = ()) -> Hashable:
    """What it says, in whichever order its lists are, once these players have changed places."""
    if isinstance(value, Who):
        return Who(reduce(lambda player, swap: swap.get(player, player), swaps, value.player))
    if isinstance(value, Phrase):
        return value.template, *(_gist(part, swaps) for _, part in value.values)
    return frozenset(_gist(it, swaps) for it in value) if isinstance(value, tuple) else value
