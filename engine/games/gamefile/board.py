"""What the room sees of the table. The scene follows from what the file reveals."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from ...base.entry import Topic
from ...base.words import Phrase, PlayerId, Value
from ..contest.boards import Board
from ..contest.questions import Seat
from .running import Run, Told
from .script import Script
from .settlement import FileRound
from .table import Cells

_LATELY = 4


class Face(Struct, frozen=True):
    label: Phrase
    value: Value
    #: The file's word for it, which may have a picture.
    word: str | None = None


class Card(Struct, frozen=True):
    player: PlayerId
    #: What the room has seen of their answers, and of their other columns.
    faces: Sequence[Face] = ()
    notes: Sequence[Face] = ()
    #: None if the room does not know that they are asked.
    handed_in: bool | None = None
    is_due: bool = False
    #: No face-down card of theirs is left to draw.
    is_turned: bool = False
    change: int | None = None


class Group(Struct, frozen=True):
    """A thing with its figures, or the players who share an answer."""

    title: Value
    word: str | None
    members: Sequence[Card] = ()
    figures: Sequence[Face] = ()
    #: Its figures have been kept from the room.
    is_covered: bool = False
    #: What makes these players its members.
    caption: Phrase | None = None


class FileBoard(Board, frozen=True, kw_only=True):
    title: "Value | None" = None
    cards: Sequence[Card] = ()
    groups: Sequence[Group] = ()
    figures: Sequence[Face] = ()
    told: Sequence[Told] = ()
    #: What the next round has told the room so far, while the last one is shown.
    up_next: Sequence[Told] = ()
    #: What the round's latest actions have told the room, latest first.
    lately: Sequence[Told] = ()

    def without_scores(self) -> Self:
        def unchanged(cards: Sequence[Card]) -> list[Card]:
            return [replace(card, change=None) for card in cards]

        return replace(
            self,
            cards=unchanged(self.cards),
            groups=[replace(group, members=unchanged(group.members)) for group in self.groups],
            told=[it for it in self.told if not it.tells_standings],
            up_next=[it for it in self.up_next if not it.tells_standings],
            lately=[it for it in self.lately if not it.tells_standings],
        )


def asking_board(script: Script, run: Run) -> FileBoard:
    form, seen, turn = run.form, _seen(script, run), run.form.turn
    face_up = {
        topic: {s: it for s, it in own.items() if s in form.shown.get(topic, ()) or not is_sealed}
        for topic, own in form.cells.items()
        for is_sealed in [form.asked[topic].blank.sealed if topic in form.asked else True]
    }
    known = [form.question(t) for t, it in form.asked.items() if it.is_public and it.required]
    # The dealer may enter only the few who drew a role, so no card shows whose is in.
    known = [it for it in known if it.blank.personal or not it.blank.sealed]
    sealed = [question for question in known if question.blank.sealed] or known

    def card(player: PlayerId) -> Card:
        theirs = [player in question.answers for question in sealed if player in question.asked]
        shown, notes = faces(script, face_up, player), faces(script, _single(seen), player)
        is_turned = all(
            player in face_up.get(it.blank.topic, ()) for it in sealed if player in it.asked
        )
        return Card(
            player, shown, notes, all(theirs) if theirs else None, player == turn, is_turned
        )

    return FileBoard(
        title=script.asking_title(run.at),
        cards=list(map(card, run.rows)),
        figures=faces(script, seen, None),
        told=run.told_openly,
        lately=[it for deed in run.deeds for it in deed.told_openly][: -_LATELY - 1 : -1],
    )


def settled_board(step: FileRound, coming: Run | None) -> FileBoard:
    """Players gather under each thing, or else by the first word that has been revealed."""
    script, run = step.script, step.run
    seen, changes = (
        _seen(script, run),
        step.changes if script.ending.score.seen_by == "room" else {},
    )
    news = (it for it in _single(run.revealed) if it in seen and not script.is_dealt_openly(it[0]))
    shown = {topic: seen[topic] for topic in news}
    groups, gathered_by = list(_things(script, run, seen)), set[Topic]()
    for topic, values in shown.items():
        column = script.columns[topic[0]]
        is_first_word = column.kind in ("word", "player") and not (
            groups or column.seen_by == "room"
        )
        if not column.once and (is_first_word or column.kind == "truth"):
            gathered_by.add(topic)
            groups += _gathered(script, topic, {p: it for p, it in values.items() if p})
    rest = {topic: it for topic, it in shown.items() if topic not in gathered_by}

    def filled(card: Card) -> Card:
        own = [*card.faces, *faces(script, rest, card.player)]
        return Card(card.player, own, change=changes.get(card.player))

    placed = {card.player for group in groups for card in group.members}
    others = [filled(Card(player)) for player in run.rows if player not in placed]
    return FileBoard(
        shows_last_step=True,
        cards=[card for card in others if card.faces or card.change or not groups],
        groups=[replace(group, members=list(map(filled, group.members))) for group in groups],
        figures=faces(script, _single(seen), None),
        told=run.told_openly,
        up_next=coming.told_openly if coming else (),
    )


def _things(script: Script, run: Run, seen: Cells) -> Iterator[Group]:
    shown = {topic[0] for topic in seen if topic[1:]} | script.revealed
    columns = [it for it in script.columns.values() if it.things and it.name in shown]
    for name in dict.fromkeys(column.things for column in columns):
        for thing in script.things_of(name, run.cells):
            own: Cells = {
                (it.name,): seen.get(it.topic(thing), {}) for it in columns if it.things == name
            }
            members = [
                Card(
                    player,
                    [face for face in faces(script, own, player) if face.value != face.label],
                )
                for player in run.rows
                if any(values.get(player) for values in own.values())
            ]
            figures = faces(script, own, None)
            is_covered = not figures and any(it.once and it.things == name for it in columns)
            captions = [
                script.label(it.name)
                for it in columns
                if it.things == name and it.kind == "truth" and not it.once
            ]
            yield Group(
                script.label(thing or ""),
                thing,
                members,
                figures,
                is_covered,
                next(iter(captions), None),
            )


def _gathered(script: Script, topic: Topic, values: dict[PlayerId, Any]) -> Iterator[Group]:
    def sharing(value: Any) -> list[Card]:
        return [Card(player) for player, own in values.items() if own == value]

    if script.columns[topic[0]].kind == "truth":
        yield Group(script.title(topic), topic[0], [Card(p) for p, it in values.items() if it])
        return
    for value in dict.fromkeys((*script.choices.get(topic[0], ()), *values.values())):
        if members := sharing(value):
            yield Group(script.worded(value), value if isinstance(value, str) else None, members)


def _seen(script: Script, run: Run) -> Cells:
    """The score is left to the standings, which the dealer can hide."""
    columns, score = script.columns, script.ending.score
    public = {t: it for t, it in run.cells.items() if columns[t[0]].seen_by == "room"}
    seen = {**run.revealed, **public}.items()
    return {t: it for t, it in seen if columns[t[0]] != score and not columns[t[0]].is_fixed}


def _single(cells: Cells) -> Cells:
    return {topic: values for topic, values in cells.items() if not topic[1:]}


def faces(script: Script, cells: Cells, seat: Seat) -> list[Face]:
    """A player's yes is shown as its column's name, and their no not at all."""
    found = []
    for topic, values in cells.items():
        kind, label, value = script.columns[topic[0]].kind, script.title(topic), values.get(seat)
        if seat and kind == "truth":
            found += [Face(label, label)] if value else []
        elif seat in values:
            word = value if isinstance(value, str) else None if seat else topic[0]
            found.append(Face(label, script.worded(value, kind), word))
    return found
