"""A session replayed with one entry changed, as far as the rest still fits."""

from collections.abc import Sequence
from typing import NamedTuple

from ..contest.entries import Start, Wager
from ..entry import Entry, Slot, slot_of
from ..fields import fields_of
from ..log.differences import differences
from ..log.records import Change
from ..log.replay import Line, play_on, script_in
from ..log.session import Session
from ..show.state import Show
from ..words import Phrase, say


class Supposition(NamedTuple):
    show: Show
    effects: list[Phrase]
    #: From where the later entries no longer fit, if they do not.
    misfit: Phrase | None


def open_questions(lines: Sequence[Line]) -> dict[Phrase, list[Line]]:
    """What might have been otherwise in an episode: by dig or round, and then its house rules."""
    steps = lines[-1].after.episodes[-1].match.steps
    last_words: dict[Phrase, dict[Slot, Line]] = {step.label: {} for step in steps}
    for line in lines:
        entry, match = line.entry, line.before.episode and line.before.episode.match
        is_choice = isinstance(entry, Wager) or entry.secret() is not None
        if match and is_choice and not entry.aside and len(match.steps) < len(steps):
            last_words[steps[len(match.steps)].label][slot_of(entry)] = line
    questions = {label: list(found.values()) for label, found in last_words.items() if found}
    rules: type = type(lines[0].after.episodes[-1].match.rules)
    if isinstance(lines[0].entry, Start) and fields_of(rules):
        questions[say("House rules")] = [lines[0]]
    return questions


def suppose(session: Session, line: Line, entry: Entry) -> Supposition:
    at = next(at for at, other in enumerate(session.lines) if other.id == line.id)
    later = session.lines[at + 1 :]
    entry = Change.of(line.id, line.entry, entry).entry
    played, conflicts = play_on(line.before, [(line.id, entry), *script_in(later)])
    if not conflicts:
        return Supposition(
            played[-1].after, list(differences(session.show, played[-1].after)), None
        )
    first = conflicts[0]
    misfit = say(
        "From here on the entries no longer fit: {place}, at “{entry}”. {reason}",
        place=first.before.place,
        entry=first.entry.describe(),
        reason=first.reasons,
    )
    # Both sides are compared at the last point that they share.
    real = next(other.before for other in (line, *later) if other.id == first.id)
    return Supposition(first.before, list(differences(real, first.before)), misfit)
