"""The log as a dealer reads it."""

from collections.abc import Iterator

from msgspec import Struct

from ..entry import Entry
from ..show.state import Show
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
