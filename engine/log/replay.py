"""From the entries in force to the state after each of them."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from ..entry import Entry
from ..show.referee import apply
from ..show.state import Show
from ..words import Phrase, Refusal, quoted, refuse, say
from .records import Change, Correction, Edit, Insert, Record

#: The entries that count, in order, each with its id.
Script = list[tuple[str, Entry]]


class Line(Struct, frozen=True, gc=False):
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


class Conflict(Struct, frozen=True):
    """An entry that no longer fits where it stands."""

    id: str
    entry: Entry
    before: Show
    reasons: tuple[Phrase, ...]


class Amendment(Struct, frozen=True):
    """What one edit took out and put in."""

    id: str
    old: Entry | None
    new: Entry | None


def edit_script(script: Script, edits: Iterable[Edit], correction: str) -> Iterator[Amendment]:
    """Make a correction's edits in place, telling what each one did."""
    for serial, edit in enumerate(edits, 1):
        at = next((at for at, (id, _) in enumerate(script) if id == edit.target), None)
        if at is None:
            raise refuse("There is no entry {id} to correct.", id=quoted(edit.target))
        old = script[at][1]
        if isinstance(edit, Insert):
            script.insert(at, (f"{correction}+{serial}", edit.entry))
            yield Amendment(script[at][0], None, edit.entry)
        elif isinstance(edit, Change):
            script[at] = edit.target, edit.entry
            yield Amendment(edit.target, old, edit.entry)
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


def replay(script: Script, known: Sequence[Line] = ()) -> tuple[list[Line], list[Conflict]]:
    """Play a script, reusing the `known` lines as far as it agrees with them."""
    lines = []
    for line, (id, entry) in zip(known, script, strict=False):
        if line.id != id or line.entry is not entry:
            break
        lines.append(line)
    played, conflicts = play_on(lines[-1].after if lines else Show(), script[len(lines) :])
    return lines + played, conflicts


def play_on(show: Show, script: Script) -> tuple[list[Line], list[Conflict]]:
    """Play a script from this state, passing over the entries that do not fit."""
    lines: list[Line] = []
    conflicts: list[Conflict] = []
    derailed = False
    for id, entry in script:
        try:
            # After a failed settlement, later entries might fit by chance, in the wrong dig.
            if derailed and not entry.aside:
                raise Refusal(say("It follows from an entry that no longer fits."))
            lines.append(Line(id, entry, show, apply(show, entry)))
            show = lines[-1].after
        except Refusal as refusal:
            conflicts.append(Conflict(id, entry, show, refusal.phrases))
            derailed |= entry.decisive
    return lines, conflicts
