"""Refuses an entry from a screen that had missed something that matters to it."""

from ..base.entry import Entry
from ..base.words import Refusal, refuse, say_n
from .records import Correction, Late, Record, Redo, Undo, sender_of
from .replay import agree, with_ids
from .session import Session


def require_fresh(session: Session, entry: Entry, id: str, seen: int, astray: bool = False) -> None:
    """`seen` is the screen's revision. An `astray` entry went to another player than it showed."""
    since = session.records[seen:]
    late = {late for it in since if isinstance(it.entry, Late) for late in it.entry.records}
    for missed in since:
        if sender_of(missed.id) == sender_of(id) or missed.id in late:
            continue
        if (astray and type(missed.entry) is type(entry)) or _matters(session, missed, entry):
            raise refuse(
                "Not recorded: {entry}. Another screen got in first with: {missed}. "
                "This one is up to date now.",
                entry=entry.title,
                missed=missed.entry.describe(),
            )
    if isinstance(entry, Undo):
        _require_announced(session, entry)


def _matters(session: Session, missed: Record, entry: Entry) -> bool:
    if isinstance(entry, Undo | Redo):
        return missed.by is None or missed in session.undoable()[:1]
    if entry.aside:
        return False
    if missed.entry.decisive or isinstance(entry, Correction):
        return True
    if not entry.decisive:
        return False
    # They are unrelated if it makes no difference which came first.
    order, new = with_ids(session.applied), ("", entry)
    others = [(id, other) for id, other in order if id != missed.id]
    return not agree(session.applied, [*order, new], [*others, new, (missed.id, missed.entry)])


def _require_announced(session: Session, undo: Undo) -> None:
    along = {record.id for record in session.undoable()[1:]}
    if not along.issubset(undo.along):
        raise Refusal(
            say_n(
                "Not undone: {n} entry from a phone would go with it. Undo again to do that.",
                "Not undone: {n} entries from phones would go with it. Undo again to do that.",
                len(along),
            )
        )
