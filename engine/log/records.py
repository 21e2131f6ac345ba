"""What is stored: an entry with its id, time and author. Undo and corrections are entries too."""

import operator
from functools import cache, reduce
from typing import Annotated, Any, Generic

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from ..base.entry import Entry, tag_of
from ..base.fields import Text, fields_of
from ..base.words import Phrase, PlayerId, Who, say
from ..games import GAMES
from ..games.contest.rounds import Settle, TurnOver
from ..games.gamefile.entries import PLAYS
from ..show.entries import ENTRIES, Join, Rename
from ..show.purses import PURSE_ENTRIES
from ..show.rulings import RULINGS

#: A decoder needs the union of all kinds, which only the registered games can tell.
_E = TypeVar("_E", bound=Entry, default=Entry)


class _Edit(Struct, frozen=True, tag_field="edit", forbid_unknown_fields=True):
    #: The id of the entry concerned.
    target: str


class Change(_Edit, Generic[_E], frozen=True, tag="change"):
    entry: _E

    @classmethod
    def of(cls, target: str, old: Entry, new: Entry) -> "Change":
        """A changed entry stays under the rules that it was made under."""
        return Change(target, replace(new, edition=old.edition))


class Void(_Edit, frozen=True, tag="void"):
    pass


class Insert(_Edit, Generic[_E], frozen=True, tag="insert"):
    """Puts a forgotten entry before the target."""

    entry: _E


class Substitute(_Edit, frozen=True, tag="substitute"):
    """From the target on, two players change places in every entry."""

    old: PlayerId
    new: PlayerId

    @property
    def swaps(self) -> dict[PlayerId, PlayerId]:
        return {self.old: self.new, self.new: self.old}

    def describe(self) -> Phrase:
        return say("{new} in {old}'s place from here on", new=Who(self.new), old=Who(self.old))

    def made_in(self, entry: Entry) -> Entry:
        """The entry with the two players swapped. A renaming stays with its player."""
        fields = {} if isinstance(entry, Rename) else fields_of(type(entry))
        values = {name: it.swap(getattr(entry, name), self.swaps) for name, it in fields.items()}
        return replace(entry, **values)


Edit = Change | Void | Insert | Substitute


class Correction(Entry, Generic[_E], frozen=True, tag="correction"):
    title = say("Correction")
    sentence = say("Correction: {reason}")
    empty_sentence = title
    decisive = True
    rewinds = True

    edits: tuple[Change[_E] | Void | Insert[_E] | Substitute, ...]
    reason: Annotated[str, Text(say("reason"))] = ""


class Undo(Entry, frozen=True, tag="undo"):
    title = say("Undo")
    decisive = True
    rewinds = True

    #: The id of the record taken back. The session fills it in.
    target: str = ""
    #: The ids of the later records from phones that go with it.
    along: tuple[str, ...] = ()
    #: The dig, round or question that was at hand, and that those records were sent for.
    moment: str = ""


class Redo(Entry, frozen=True, tag="redo"):
    title = say("Redo")
    decisive = True

    target: str = ""


class Late(Entry, frozen=True, tag="late"):
    """Takes out phones' records that were stored before a tap which the dealer had made earlier."""

    title = say("Too late from a phone")
    aside = True

    records: tuple[str, ...]


class Record(Struct, Generic[_E], frozen=True, gc=False):
    #: Made by the sender, so that a repeat is stored once: `sender.serial`.
    id: str
    at: str
    entry: _E
    #: The player whose phone sent it; None for the dealer.
    by: PlayerId | None = None


def joining(entry: Entry) -> dict[PlayerId, str]:
    """The players that an entry adds, directly or through a correction."""
    edits = entry.edits if isinstance(entry, Correction) else ()
    entries = [entry, *(edit.entry for edit in edits if isinstance(edit, Change | Insert))]
    return {join.player: join.name for join in entries if isinstance(join, Join)}


def sender_of(record_id: str) -> str:
    return record_id.rpartition(".")[0]


def kinds() -> dict[str, type[Entry]]:
    """Every kind of entry, by tag."""
    return _registered(tuple(GAMES))[0]


def entry_type() -> Any:
    """The union of every kind of entry, to decode with."""
    return _registered(tuple(GAMES))[1]


def record_type() -> Any:
    return _given(Record, entry_type())


@cache
def _registered(games: tuple[str, ...]) -> tuple[dict[str, type[Entry]], Any]:
    of_games = [kind for key in games for kind in (GAMES[key].start, *GAMES[key].plays)]
    of_the_show: list[Any] = [
        *of_games,
        *PLAYS,
        TurnOver,
        Settle,
        *ENTRIES,
        *PURSE_ENTRIES,
        *RULINGS,
    ]
    correctable: Any = reduce(operator.or_, of_the_show)
    by_tag = {tag_of(kind): kind for kind in (*of_the_show, Correction, Undo, Redo, Late)}
    return by_tag, correctable | _given(Correction, correctable) | Undo | Redo | Late


def _given(generic: Any, entries: Any) -> Any:
    return generic[entries]
