"""Charts as data. One template draws them for the overview, the recap and the stage."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal, TypeAlias

from msgspec import Struct, field

from .words import Phrase, PlayerId, Value

#: A place in the replay, as its address names it.
ReplayPlace: TypeAlias = Mapping[str, int | str]


class Chart(Struct, frozen=True, kw_only=True):
    """By itself, this is a chart with too little to draw: its sentences say it all."""

    kind: ClassVar[str] = "sentence"

    #: What is charted.
    subject: Phrase
    #: What the chart shows of it, as its title.
    finding: Phrase
    notes: Sequence[Phrase] = ()

    def in_words(self) -> "Chart":
        return Chart(subject=self.subject, finding=self.finding, notes=self.notes)


class Mark(Struct, frozen=True):
    """What moved a line."""

    sign: Literal["✕", "▼", "◆", "★"]
    word: Phrase


class LinePoint(Struct, frozen=True):
    label: Value
    #: A player who is missing has no line here.
    values: Mapping[PlayerId, int]
    #: Its label on the axis, in full and in short, if it has one.
    tick: tuple[Value, Value] | None = None
    marks: Mapping[PlayerId, Mark] = field(default_factory=dict)
    replay: ReplayPlace | None = None


class Lines(Chart, frozen=True, kw_only=True):
    """A line for each player, named at its end."""

    kind = "lines"

    players: tuple[PlayerId, ...]
    points: Sequence[LinePoint]
    #: The figures are ranks, so 1 is at the top.
    of_ranks: bool = False
    from_zero: bool = False
    #: Those who have left, which a line that reaches the edge could not show.
    gone: frozenset[PlayerId] = frozenset()
    #: The one player who stands out from the start.
    focus: PlayerId | None = None

    def line(self, player: PlayerId) -> list[int | None]:
        return [point.values.get(player) for point in self.points]


class BarColumn(Struct, frozen=True):
    header: Value
    #: An `amount` has the colour of its player, if any. A `change` is signed, and is good or bad
    #: by its sign. `seconds` are worded as a time.
    of: Literal["amount", "change", "good", "bad", "seconds"] = "amount"


class BarRow(Struct, frozen=True):
    label: Value
    values: Sequence[float]
    note: Value = ""
    replay: ReplayPlace | None = None


class Bars(Chart, frozen=True, kw_only=True):
    """A table with a bar in each cell, all to one scale."""

    kind = "bars"

    columns: Sequence[BarColumn]
    rows: Sequence[BarRow]
    low_wins: bool = False
    #: The rows go by time, so of too many the last are shown. Otherwise they are sorted.
    by_time: bool = False
    #: Half a page is too narrow for it.
    is_wide: bool = False

    def if_worth_drawing(self) -> Chart:
        return self if self.rows[1:] else self.in_words()
