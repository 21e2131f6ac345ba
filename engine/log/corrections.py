"""What a correction would do, worked out before anything is recorded."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..contest.rounds import SealedRounds, Settle
from ..entry import Entry
from ..games import game_of
from ..show.entries import ENTRIES, EndDuel, Join
from ..show.purses import PURSE_ENTRIES
from ..show.referee import complete
from ..show.rulings import RULINGS
from ..show.state import Show
from ..words import Phrase, quoted, refuse
from .differences import differences
from .records import Change, Correction, Edit, Insert, Void, joining
from .replay import Amendment, Conflict, Line, amend, end_of, inserted_id
from .session import Session

DRAFT = "draft"


class Preview(Struct, frozen=True):
    amendments: list[Amendment]
    lines: list[Line]
    #: The later entries that no longer fit. `show` is what is left without them.
    conflicts: list[Conflict]
    show: Show
    effects: list[Phrase]


def preview(session: Session, edits: Sequence[Edit]) -> Preview:
    amendments, lines, conflicts = amend(session.lines, edits, DRAFT)
    show = end_of(lines)
    return Preview(amendments, lines, conflicts, show, list(differences(session.show, show)))


def find(session: Session, edits: Sequence[Edit], target: str) -> tuple[Entry, Show]:
    """An entry as the draft leaves it, and the show just before it."""
    lines: list[Line | Conflict] = [*session.lines]
    if edits:
        drafted = preview(session, edits)
        lines = [*drafted.lines, *drafted.conflicts]
    for line in lines:
        if line.id == target:
            return line.entry, line.before
    raise refuse("There is no entry {id} to correct.", id=quoted(target))


def insertable(show: Show) -> list[type[Entry]]:
    """The kinds of entry that might have been forgotten at this point."""
    own = [kind for kind in ENTRIES if kind is not EndDuel or show.duel]
    if show.contest:
        settling = [Settle] if isinstance(show.contest, SealedRounds) else []
        own = [*game_of(show.contest).plays, *settling, *(kind for kind in own if kind.aside)]
    return [kind for kind in (*own, *PURSE_ENTRIES, *RULINGS) if not kind.retired]


def completed(session: Session, edits: Sequence[Edit], entry: Entry, before: Show) -> Entry:
    """An entry for a draft, with what its form left open filled in."""
    if isinstance(entry, Join) and not entry.player:
        return replace(entry, player=session.new_player_id(joining(Correction(tuple(edits)))))
    return complete(before, entry)


def adding(edits: Sequence[Edit], more: Sequence[Edit]) -> list[Edit]:
    """The draft with more edits. A second word on the same entry replaces the first."""
    last_words = {edit.target: edit for edit in more if not isinstance(edit, Insert)}
    draft: list[Edit] = []
    own: set[str] = set()
    for serial, edit in enumerate(edits, 1):
        if isinstance(edit, Insert):
            own.add(id := inserted_id(DRAFT, serial))
            draft += _reworded(edit, [other for other in more if other.target == id])
        elif edit.target not in last_words:
            draft.append(edit)
    return [*draft, *(edit for edit in more if edit.target not in own)]


def _reworded(insert: Insert, words: Sequence[Edit]) -> list[Edit]:
    """An entry that the draft itself inserts is not in the log, so its edit is rewritten."""
    before: list[Edit] = [Insert(insert.target, w.entry) for w in words if isinstance(w, Insert)]
    if any(isinstance(word, Void) for word in words):
        return before
    entry = next((word.entry for word in words if isinstance(word, Change)), insert.entry)
    return [*before, Insert(insert.target, entry)]
