"""What is stored: an entry with its id, time and author. Undo and corrections are entries too."""

import operator
from functools import reduce
from typing import TYPE_CHECKING, Annotated

from msgspec import Struct

from ..entry import Entry, tag_of
from ..fields import Text
from ..games import GAMES
from ..games.base import Settle, TurnOver
from ..show.entries import ENTRIES
from ..show.rulings import RULINGS
from ..words import Phrase, PlayerId, say

_OF_GAMES: list[type[Entry]] = [
    *(game.start for game in GAMES.values()),
    *(kind for game in GAMES.values() for kind in game.plays),
    TurnOver,
    Settle,
]
#: Every kind of entry that acts on the show itself, by tag.
KINDS = {tag_of(kind): kind for kind in (*_OF_GAMES, *ENTRIES, *RULINGS)}

# The decoder needs the union of all kinds, which the games' registration only yields at run time.
if TYPE_CHECKING:
    ShowEntry = Entry
else:
    ShowEntry = reduce(operator.or_, KINDS.values())


class _Edit(Struct, frozen=True, tag_field="edit", forbid_unknown_fields=True):
    #: The id of the line concerned.
    target: str


class Change(_Edit, frozen=True, tag="change"):
    entry: ShowEntry


class Void(_Edit, frozen=True, tag="void"):
    pass


class Insert(_Edit, frozen=True, tag="insert"):
    """Puts a forgotten entry before the target."""

    entry: ShowEntry


Edit = Change | Void | Insert


class Correction(Entry, frozen=True, tag="correction"):
    title = say("Correction")
    decisive = True

    edits: tuple[Edit, ...]
    reason: Annotated[str, Text(say("reason"))] = ""

    def describe(self) -> Phrase:
        return say("Correction: {reason}", reason=self.reason) if self.reason else self.title


class Undo(Entry, frozen=True, tag="undo"):
    title = say("Undo")
    decisive = True

    #: The id of the record taken back. The session fills it in.
    target: str = ""


class Redo(Entry, frozen=True, tag="redo"):
    title = say("Redo")
    decisive = True

    target: str = ""


if TYPE_CHECKING:
    AnyEntry = Entry
else:
    AnyEntry = ShowEntry | Correction | Undo | Redo


class Record(Struct, frozen=True, gc=False):
    #: Made by the sender, so that a repeat is stored once: `sender.serial`.
    id: str
    at: str
    entry: AnyEntry
    #: The player whose phone sent it; None for the dealer.
    by: PlayerId | None = None


def sender_of(record_id: str) -> str:
    return record_id.rpartition(".")[0]
