"""The log as a dealer reads it."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from ..entry import Entry
from ..games.base import Settle, Step
from ..show.state import Show
from ..words import Phrase, say
from .records import Correction, Record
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
    matches = session.show.matches
    return (
        _latest(session.done, settling=lambda: matches[-1].steps[-1]),
        _latest(session.undone, settling=lambda: matches[-1].preview()),
    )


def _latest(records: list[Record], settling: Callable[[], Step]) -> Phrase | None:
    if not records:
        return None
    entry = records[-1].entry
    return (
        say("{step} settled", step=settling().label)
        if isinstance(entry, Settle)
        else entry.describe()
    )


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
