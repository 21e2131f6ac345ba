"""What a correction would do, worked out before anything is recorded."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from ..base.entry import Entry
from ..base.words import Phrase, Refusal, quoted, refuse
from ..games import game_of
from ..games.contest.rounds import SealedRounds, Settle
from ..show.entries import ENTRIES, EndDuel, Join
from ..show.purses import PURSE_ENTRIES
from ..show.referee import apply, complete
from ..show.rulings import RULINGS
from ..show.state import Show
from .differences import booking_differences, differences
from .records import Change, Correction, Edit, Insert, Substitute, Void, joining
from .replay import Amendment, AppliedEntry, Conflict, EntryList, amend, end_of, inserted_id, replay
from .session import Session

DRAFT = "draft"


class Preview(Struct, frozen=True):
    """A draft is played only up to its first conflict, since all that follows depends on it."""

    amendments: list[Amendment]
    applied: list[AppliedEntry]
    #: What would move, up to the conflict if there is one.
    effects: list[Phrase]
    conflict: Conflict | None = None
    #: The entries after the conflict.
    unchecked: EntryList = field(default_factory=list)


def preview(session: Session, edits: Sequence[Edit]) -> Preview:
    entries, amendments, meant = amend(session.applied, edits, DRAFT)
    applied, conflict = replay(entries, session.applied, meant)
    old = {it.id: it for it in session.applied}
    # The show as it stood at the same point. An entry that the draft inserts had none.
    stood = next((old[id].before for id, _ in entries[len(applied) :] if id in old), session.show)
    effects = [*differences(stood, end_of(applied)), *booking_differences(old, applied)]
    return Preview(amendments, applied, effects, conflict, entries[len(applied) + 1 :])


def misfits(drafted: Preview) -> list[str]:
    """The conflict's id, and those of the unbroken run of play after it that would not fit either.

    A gift or another aside is never among them: it gets a question of its own.
    """
    assert drafted.conflict is not None
    show, ids = drafted.conflict.before, [drafted.conflict.id]
    for id, entry in () if drafted.conflict.entry.aside else drafted.unchecked:
        try:
            show = apply(show, entry)
        except Refusal:
            ids += [] if entry.aside else [id]
        else:
            if not entry.aside:
                break
    return ids


def substitutes(
    session: Session, conflict: Conflict, edits: Sequence[Edit] = ()
) -> list[Substitute]:
    """For each player who would now be out at the conflict, those who would be in instead.

    A pair that these `edits` have swapped is not offered again, since that would swap them back.
    """
    swapped = [edit.swaps for edit in edits if isinstance(edit, Substitute)]
    stood = (session.find(conflict.id) or conflict).before
    were_in, are_in = stood.active, conflict.before.active
    gone = [player for player in were_in if player in conflict.before.out]
    back = [player for player in are_in if player in stood.out]
    every = (Substitute(conflict.id, old, new) for old in gone for new in back)
    return [substitute for substitute in every if substitute.swaps not in swapped]


def find(session: Session, edits: Sequence[Edit], target: str) -> tuple[Entry, Show]:
    """An entry as the draft leaves it, and the show just before it."""
    applied: list[AppliedEntry | Conflict] = [*session.applied]
    if edits:
        drafted = preview(session, edits)
        applied = [*drafted.applied, *filter(None, [drafted.conflict]), *applied]
    for it in applied:
        if it.id == target:
            return it.entry, it.before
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
    """The draft with more edits. A second edit of the same entry replaces the first."""
    replaced = {edit.target for edit in more if isinstance(edit, Change | Void)}
    draft: list[Edit] = []
    own: set[str] = set()
    for serial, edit in enumerate(edits, 1):
        if isinstance(edit, Insert):
            own.add(id := inserted_id(DRAFT, serial))
            draft += _edited(edit, [other for other in more if other.target == id])
        elif isinstance(edit, Substitute) or edit.target not in replaced:
            draft.append(edit)
    return [*draft, *(edit for edit in more if edit.target not in own)]


def _edited(insert: Insert, edits: Sequence[Edit]) -> list[Edit]:
    """An entry that the draft itself inserts is not in the log, so its edit is rewritten."""
    before: list[Edit] = [Insert(insert.target, e.entry) for e in edits if isinstance(e, Insert)]
    if any(isinstance(edit, Void) for edit in edits):
        return before
    entry = next((edit.entry for edit in edits if isinstance(edit, Change)), insert.entry)
    return [*before, Insert(insert.target, entry)]
