"""The log as a dealer reads it."""

from collections.abc import Iterator
from itertools import pairwise, starmap

from msgspec import Struct

from ..contest.rounds import Settle
from ..entry import Entry
from ..fields import fold
from ..show.referee import apply
from ..show.state import Show
from ..voice import Voice
from ..words import Phrase, say
from .records import Correction
from .replay import Amendment
from .session import Session


class Happening(Struct, frozen=True):
    id: str
    entry: Entry
    #: The show as it stood. A correction has none: it is shown where it was made.
    before: Show | None
    corrected: bool = False
    amendments: tuple[Amendment, ...] = ()


def undo_and_redo(session: Session) -> tuple[Phrase | None, Phrase | None]:
    """What each would act on. A settlement is named by its dig or round."""
    show, undo, redo = session.show, None, None
    if session.done:
        entry = session.done[-1].entry
        undo = _settled(show) if isinstance(entry, Settle) else entry.describe()
    if session.undone:
        entry = session.undone[-1].entry
        redo = _settled(apply(show, entry)) if isinstance(entry, Settle) else entry.describe()
    return undo, redo


def _settled(show: Show) -> Phrase:
    assert show.on_the_table is not None
    return say("{step} settled", step=show.on_the_table.steps[-1].label)


def history(session: Session) -> Iterator[Happening]:
    """The entries in force and the corrections made to them, latest first."""
    touched = {amendment.id for made in session.amendments.values() for amendment in made}
    position = {line.id: at for at, line in enumerate(session.lines)}
    unread = len(session.lines)
    for record in reversed(session.done):
        if isinstance(record.entry, Correction):
            amendments = tuple(session.amendments[record.id])
            yield Happening(record.id, record.entry, None, amendments=amendments)
        elif record.id in position:
            # Inserted lines have no record of their own, and come out with their neighbours.
            for line in reversed(session.lines[position[record.id] : unread]):
                yield Happening(line.id, line.entry, line.before, line.id in touched)
            unread = position[record.id]
    for line in reversed(session.lines[:unread]):
        yield Happening(line.id, line.entry, line.before, True)


def search(session: Session, text: str, voice: Voice) -> Iterator[Happening]:
    """The part of the history that mentions every word of this text."""
    sought, names = _words(text), set(_words(" ".join(voice.names.values())))

    def is_sought(happening: Happening) -> bool:
        place = voice(happening.before.place) if happening.before else ""
        return _mentions(_words(f"{voice(happening.entry.describe())} {place}"), sought, names)

    return filter(is_sought, history(session)) if sought else history(session)


def _mentions(said: list[str], sought: list[str], names: set[str]) -> bool:
    """Each word sought begins one that is said. A name, a letter or a number must be all of one."""

    def is_said(word: str) -> bool:
        whole = len(word) == 1 or word.isdecimal() or word in names
        return word in said if whole else any(other.startswith(word) for other in said)

    def counts_otherwise(word: str, number: str) -> bool:
        """`round 1` is not found in `episode 1, round 2`."""
        numbers = [after for other, after in pairwise(said) if other == word and after.isdecimal()]
        return number.isdecimal() and bool(numbers) and number not in numbers

    return all(map(is_said, sought)) and not any(starmap(counts_otherwise, pairwise(sought)))


def _words(text: str) -> list[str]:
    return fold(text).replace(",", " ").replace(":", " ").split()
