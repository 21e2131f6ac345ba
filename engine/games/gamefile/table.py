"""A match as a table: its columns, and what their cells hold."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple, TypeAlias

from ...base.entry import Topic
from ...base.words import Phrase, say
from ..contest.questions import Seat

#: "unknown" is the kind of a formula with a fault, so that one fault does not cause others.
Kind = Literal["number", "truth", "word", "player", "words", "players", "unknown"]
KINDS: dict[Kind, Phrase] = {
    "number": say("a number"),
    "truth": say("a yes or no"),
    "word": say("a word"),
    "player": say("a player"),
    "words": say("a list of words"),
    "players": say("a list of players"),
}
LISTS: dict[Kind, Kind] = {"word": "words", "player": "players", "unknown": "unknown"}
#: What an empty cell counts as.
EMPTY: dict[Kind, Any] = {"number": 0, "truth": False, "word": "", "words": (), "players": ()}
Audience = Literal["room", "owner", "dealer"]

#: By seat; None is the table as a whole. A player in a cell is a `Who`. An empty cell is left out.
Values: TypeAlias = Mapping[Seat, Any]
#: By the column's name, and the thing if it has a cell for each.
Cells: TypeAlias = Mapping[Topic, Values]


class Column(NamedTuple):
    """House rules, lists of things and names such as `round` are columns too, but fixed ones."""

    name: str
    kind: Kind
    #: It has one cell for the table, and not one for each player.
    once: bool = False
    #: The list of things for each of which it has a cell.
    things: str | None = None
    seen_by: Audience = "dealer"
    #: It keeps its value from round to round.
    kept: bool = True
    is_fixed: bool = False
    #: The kit has a card for each one that a player starts with.
    is_printed: bool = False

    @property
    def is_role(self) -> bool:
        """A glance would take it in, as it would not a figure, so a phone keeps it covered."""
        return self.seen_by == "owner" and self.kind not in ("number", "truth")

    def topic(self, thing: str | None) -> Topic:
        return (self.name, thing) if self.things and thing else (self.name,)


def fixed(name: str, kind: Kind, once: bool = True) -> Column:
    return Column(name, kind, once, seen_by="room", is_fixed=True)


def fits(kind: Kind, wanted: Kind) -> bool:
    """As in a spreadsheet, yes is 1 and no is 0."""
    return kind == wanted or "unknown" in (kind, wanted) or {kind, wanted} == {"number", "truth"}


#: The names that every formula knows.
BUILT_IN = (
    fixed("round", "number"),
    fixed("players", "number"),
    fixed("leader", "player"),
    fixed("player", "player", once=False),
    fixed("seat", "number", once=False),
    fixed("team", "number", once=False),
    fixed("garnets", "number", once=False),
)
GARNETS: Topic = ("garnets",)
#: The names that the steps of a meeting know besides.
OF_A_MEETING = fixed("other", "player", once=False), fixed("is_first", "truth", once=False)
