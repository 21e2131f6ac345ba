"""The log as a dealer reads it."""

from collections.abc import Iterator

from msgspec import Struct

from ..entry import Entry
from ..games.base import Settle, Step
from ..show.state import Show
from ..words import Phrase, say
from .records import Correction
from .replay import Revision
from .session import Session


class Happening(Struct, frozen=True):
    id: str
    entry: Entry
    #: The show as it stood. A correction has none: it is shown where it was made.
    before: Show | None
    corrected: bool = False
    revisions: tuple[Revision, ...] = ()


def undo_and_redo(session: Session) -> tuple[Phrase | None, Phrase | None]:
    """What each would act on. A settlement is named by its dig or round."""
    undo, redo = (stack[-1].entry if stack else None for stack in (session.done, session.undone))
    show = session.show
    return (
        _settled(show.matches[-1].steps[-1])
        if isinstance(undo, Settle)
        else undo and undo.describe(),
        _settled(show.matches[-1].preview())
        if isinstance(redo, Settle)
        else redo and redo.describe(),
    )


def _settled(step: Step) -> Phrase:
    return say("{step} settled", step=step.label)


def history(session: Session) -> Iterator[Happening]:
    """The entries in force and the corrections made to them, latest first."""
    touched = {revision.id for made in session.revisions.values() for revision in made}
    position = {line.id: at for at, line in enumerate(session.lines)}
    unread = len(session.lines)
    for record in reversed(session.done):
        if isinstance(record.entry, Correction):
            revisions = tuple(session.revisions[record.id])
            yield Happening(record.id, record.entry, None, revisions=revisions)
        elif record.id in position:
            # Inserted lines have no record of their own, and come out with their neighbours.
            for line in reversed(session.lines[position[record.id] : unread]):
                yield Happening(line.id, line.entry, line.before, line.id in touched)
            unread = position[record.id]
    for line in reversed(session.lines[:unread]):
        yield Happening(line.id, line.entry, line.before, True)
