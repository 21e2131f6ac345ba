"""The round as one table on the desk. What the room does not know is masked until Peek."""

from collections.abc import Mapping, Sequence
from typing import Self

from msgspec import Struct

from engine.base.entry import Topic, slot_of
from engine.base.fields import Number
from engine.base.words import Phrase, Value
from engine.games.contest.offers import Offer
from engine.games.contest.questions import Seat
from engine.games.gamefile.board import Face, faces
from engine.games.gamefile.entries import Cell
from engine.games.gamefile.match import FileMatch
from engine.games.gamefile.running import Run
from engine.games.gamefile.script import Script
from engine.games.gamefile.table import Cells

from ...desk.actions.view import PointAt
from ...desk.context import Desk
from ...live.templating import View
from ...widgets.control import Control
from .pictures import ARTWORK

#: With more rows than this, a table that is being filled in stands in two halves.
_TALL = 5


class Box(Struct, frozen=True):
    """One cell."""

    title: Phrase
    #: The thing that it is for, and the name of that thing's picture.
    thing: Phrase | None
    picture: str | None
    is_in: bool
    #: None while it is masked or empty.
    word: "Value | None"
    #: While it is asked: points the pad at it, or with an `id`, sends what is typed.
    control: Control | None = None
    id: str | None = None
    typed: int | None = None
    is_signed: bool = False
    is_masked: bool = False
    is_next: bool = False
    is_optional: bool = False
    by_phone: bool = False


class Line(Struct, frozen=True):
    seat: Seat
    #: What they hold, and each yes. These stand by the name, to keep the table narrow.
    notes: list[Face]
    #: By column.
    boxes: list[list[Box]]
    change: int | None


class Grid(View, frozen=True):
    id: str
    headers: list[Phrase]
    halves: list[list[Line]]
    #: In a preview, the header of the changes of score.
    scored: Phrase | None
    low_wins: bool
    #: The field that digits typed outside any go to, and the keys that work from inside one.
    takes_digits: str | None
    passes: str
    pictures: Sequence[str] = ARTWORK.shapes

    @classmethod
    def of(cls, desk: Desk, match: FileMatch, marked: list[Offer], passes: str) -> Self:
        script, step = match.script, match.preview() if desk.panel.preview else None
        run, is_open = step.run if step else match.run, desk.panel.peek or desk.panel.preview
        boxes: dict[str, dict[Seat, list[Box]]] = {name: {} for name in script.columns}
        written, noted = _written(script, run, is_open, is_settled=step is not None)
        for topic, values in written.items():
            column = script.columns[topic[0]]
            for seat, value in values.items():
                is_seen = is_open or column.seen_by == "room" or seat in run.revealed.get(topic, ())
                word = script.worded(value, column.kind) if is_seen else None
                box = Box(*_naming(script, topic), is_in=True, word=word)
                boxes[column.name].setdefault(seat, []).append(box)
        for offer in () if step else desk.offers:
            if isinstance(offer.entry, Cell):
                box = _asked(desk, match, offer, marked)
                boxes[offer.entry.column].setdefault(offer.player, []).append(box)
        columns = {name: own for name, own in boxes.items() if own}
        seats: list[Seat] = [None] if any(None in own for own in columns.values()) else []
        seats += match.form.turns or desk.show.in_seats(run.rows)
        changes: Mapping[Seat, int] = dict(step.changes.items()) if step else {}
        lines = [
            Line(
                p,
                _in_order(faces(script, noted, p), script),
                [own.get(p, []) for own in columns.values()],
                changes.get(p),
            )
            for p in seats
        ]
        half = (len(lines) + 1) // 2 if lines[_TALL:] and not step else len(lines)
        empty = (b.id for line in lines for own in line.boxes for b in own if b.id and not b.is_in)
        return cls(
            desk.element_id("grid"),
            [script.label(name) for name in columns],
            list(filter(None, [lines[:half], lines[half:]])),
            match.score_name if step else None,
            match.low_wins,
            next(empty, None),
            passes,
        )

    @property
    def go_there(self) -> Control | None:
        is_typed = any(b.id for half in self.halves for it in half for own in it.boxes for b in own)
        return Control(key="i", page={"focus": f'[id="{self.id}"] input'}) if is_typed else None


def _written(script: Script, run: Run, is_open: bool, is_settled: bool) -> tuple[Cells, Cells]:
    """The columns of this round that are filled already, and those that go beside the names."""
    written, noted = dict(run.answers), {}
    for topic, values in run.cells.items():
        column = script.columns[topic[0]]
        if column.is_fixed or column.once or column.things or column == script.ending.score:
            continue
        if not (is_open or column.seen_by == "room") or topic in run.form.asked:
            continue
        if column.kept or column.kind == "truth":
            noted[topic] = values
            written.pop(topic, None)
        elif is_settled:
            written.setdefault(topic, values)
    return written, noted


def _in_order(notes: list[Face], script: Script) -> list[Face]:
    """Things stand in the order of their list, as their cells in the row do."""
    order = {word: at for it in script.things.values() for at, word in enumerate(it.words)}
    return sorted(notes, key=lambda note: order.get(note.word or "", len(order)))


def _naming(script: Script, topic: Topic) -> tuple[Phrase, Phrase | None, str | None]:
    thing = topic[1] if topic[1:] else None
    picture = thing if thing in ARTWORK.shapes else None
    return script.title(topic), script.label(thing) if thing else None, picture


def _asked(desk: Desk, match: FileMatch, offer: Offer, marked: list[Offer]) -> Box:
    entry, seat, ask = offer.entry, offer.player, offer.asks["given"]
    assert isinstance(entry, Cell)
    value = match.form.given(entry.topic, seat)
    is_masked, is_typed = entry.sealed and not desk.panel.peek, isinstance(ask, Number)
    asked = match.form.asked[entry.topic]
    point_at = PointAt(seat, entry.topic, alone=not asked.required or asked.after is not None)
    return Box(
        *_naming(match.script, entry.topic),
        is_in=value is not None,
        word=None if value is None or is_masked else match.script.worded(value),
        control=Control(entry)
        if is_typed
        else Control(act=point_at, pressed=desk.panel.insists_on(offer)),
        id=desk.element_id("-".join((*entry.topic, str(seat)))) if is_typed else None,
        typed=value if is_typed else None,
        is_signed=isinstance(ask, Number) and ask.low < 0,
        is_masked=is_masked,
        is_next=any(it is offer for it in marked),
        is_optional=not asked.required,
        by_phone=value is not None and desk.came_by_phone(*slot_of(entry)),
    )
