"""From the entries in force to the state after each of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..entry import Entry
from ..show.meaning import meaning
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


#: For a correction: by id, each line as it stood, or None if its meaning may change.
Meant = Mapping[str, Line | None]


class Conflict(Struct, frozen=True):
    """An entry that no longer fits where it stands."""

    id: str
    entry: Entry
    before: Show
    reasons: tuple[Phrase, ...]
    #: It could stand, but would mean something else.
    shifted: bool = False


class Amendment(Struct, frozen=True):
    """What one edit took out and put in."""

    id: str
    old: Entry | None
    new: Entry | None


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
    script: Script, known: Sequence[Line] = (), meant: Meant | None = None
) -> tuple[list[Line], list[Conflict]]:
    """Play a script, reusing the `known` lines as far as it agrees with them."""
    lines = []
    for line, (id, entry) in zip(known, script, strict=False):
        if line.id != id or line.entry is not entry:
            break
        lines.append(line)
    played, conflicts = play_on(end_of(lines), script[len(lines) :], meant)
    return lines + played, conflicts


def amend(
    lines: Sequence[Line], edits: Sequence[Edit], correction: str
) -> tuple[list[Amendment], list[Line], list[Conflict]]:
    """Try a new correction. Each entry that it does not touch must keep its meaning."""
    script = script_in(lines)
    amendments = list(edit_script(script, edits, correction))
    touched = {amendment.id for amendment in amendments}
    meant = {line.id: None if line.id in touched else line for line in lines}
    return amendments, *replay(script, lines, meant)


def play_on(
    show: Show, script: Script, meant: Meant | None = None
) -> tuple[list[Line], list[Conflict]]:
    """Play a script from this state, passing over the entries that do not fit."""
    lines: list[Line] = []
    conflicts: list[Conflict] = []
    derailed = False
    for id, entry in script:
        try:
            # After a failed settlement, later entries might fit by chance, in the wrong dig.
            if derailed and not entry.aside:
                raise Refusal(say("It follows from an entry that no longer fits."))
            line = Line(id, entry, show, apply(show, entry))
        except Refusal as refusal:
            conflicts.append(Conflict(id, entry, show, refusal.phrases))
        else:
            if not (meant and (old := meant.get(id)) and (shift := _shift(old, line))):
                lines.append(line)
                show = line.after
                continue
            conflicts.append(Conflict(id, entry, show, (shift,), shifted=True))
        # Nothing follows from an entry that is only being inserted.
        derailed |= entry.decisive and (meant is None or id in meant)
    return lines, conflicts


def script_in(lines: Iterable[Line]) -> Script:
    return [(line.id, line.entry) for line in lines]


def end_of(lines: Sequence[Line]) -> Show:
    return lines[-1].after if lines else Show()


def agree(known: Sequence[Line], *scripts: Script) -> bool:
    """Whether each of these orders of the same entries fits, and all come to the same."""
    ends = []
    for script in scripts:
        lines, conflicts = replay(script, known)
        if conflicts:
            return False
        end = end_of(lines)
        ends.append(replace(end, ledger=replace(end.ledger, moved=())))
    return all(end == ends[0] for end in ends)


def _shift(old: Line, new: Line) -> Phrase | None:
    was = meaning(old.entry, old.before, old.after)
    now = meaning(new.entry, new.before, new.after)
    if was == now:
        return None
    return say("It meant “{old}”, and would now mean “{new}”.", old=was or "–", new=now or "–")
