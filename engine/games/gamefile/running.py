"""Works through a round's steps, from one question to the next."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ...base import limits
from ...base.entry import Topic
from ...base.words import Phrase, PlayerId, Who, own_phrase, say
from ..contest.questions import Seat
from ..contest.steps import Payment
from .entries import TakeAction
from .form import Form, form_of
from .formulas import Formula, Place
from .script import Asking, Pay, Reveal, Script, Sentence, Set, Show, Tell, Working
from .table import GARNETS, Cells, Values
from .work import spend

#: Is shown each formula that is worked out, with its place and its rows, before the table changes.
Watcher = Callable[[Working, Set | Pay, Place, Sequence[Seat]], None]


class Told(Struct, frozen=True):
    text: Phrase
    #: None is the room.
    to: PlayerId | None
    is_headline: bool
    #: It reads the score or the purses, which the dealer may be hiding.
    tells_standings: bool
    #: The cards of the settled round say it already, or it came before the settlement.
    is_aside: bool
    #: It is for the dealer alone.
    is_note: bool = False
    #: It stays with its player for the whole match.
    lasts: bool = False

    @property
    def is_public(self) -> bool:
        return self.to is None and not self.is_note


class Deed(Struct, frozen=True):
    """An action that has been taken."""

    entry: TakeAction
    #: The index of the step that the round was waiting at.
    at: int
    #: What it told the room, and noted for the dealer.
    told: tuple[Told, ...]
    #: Each lasting cell that it changed, with its value before and after.
    changes: tuple[tuple[Topic, Seat, Any, Any], ...]

    @property
    def told_openly(self) -> list[Told]:
        return [it for it in self.told if it.is_public]


class Leg(NamedTuple):
    """Steps that were worked through in one go. Explanations work through them again."""

    cells: Cells
    rows: tuple[PlayerId, ...]
    steps: range


class Run(Struct, frozen=True, gc=False):
    """A round so far."""

    cells: Cells
    rows: tuple[PlayerId, ...]
    #: The index of the step that it waits at. Past the last, the round is over.
    at: int
    form: Form = field(default_factory=Form)
    #: The answers to the earlier steps, as they were given.
    answers: Cells = field(default_factory=dict)
    #: What the room has been shown, as it was then.
    revealed: Cells = field(default_factory=dict)
    told: tuple[Told, ...] = ()
    payments: tuple[Payment, ...] = ()
    legs: tuple[Leg, ...] = ()
    deeds: tuple[Deed, ...] = ()
    #: What earlier rounds have told single players for good.
    known: tuple[Told, ...] = ()

    @property
    def told_openly(self) -> list[Told]:
        return [it for it in self.told if it.is_public]

    def seated(self, rows: tuple[PlayerId, ...], round: int) -> "Run":
        """With the names that depend on who is at the table, and on the round."""
        own: dict[Topic, Values] = {
            ("round",): {None: round},
            ("players",): {None: len(rows)},
            ("leader",): {None: Who(rows[(round - 1) % len(rows)])} if rows else {},
            ("seat",): {player: seat for seat, player in enumerate(rows, 1)},
        }
        return replace(self, cells={**self.cells, **own}, rows=rows)

    def with_cells(self, topic: Topic, values: Values) -> "Run":
        return replace(self, cells={**self.cells, topic: {**self.cells.get(topic, {}), **values}})

    def closed(self, script: Script) -> "Run":
        """With the answers written into the table, and past their step."""
        given = self.form.cells
        cells = {topic: {**self.cells.get(topic, {}), **own} for topic, own in given.items()}
        public = {t: it for t, it in given.items() if script.columns[t[0]].seen_by == "room"}
        return replace(
            self,
            cells={**self.cells, **cells},
            at=self.at + 1,
            form=Form(),
            answers={**self.answers, **given},
            revealed={**self.revealed, **public},
        )

    def next_round(self, script: Script, round: int) -> "Run":
        kept = {topic: it for topic, it in self.cells.items() if script.columns[topic[0]].kept}
        known = *self.known, *(it for it in self.told if it.lasts)
        return Run(kept, self.rows, script.round_at, known=known).seated(self.rows, round)


def advance(script: Script, run: Run, until: int | None = None) -> Run:
    """On to a step that asks somebody, and at most to the last that could. May raise a Failure."""
    worker, at, form = Worker(script, run.cells, run.rows, run.revealed), run.at, Form()
    spend(len(run.cells))
    while at < (len(script.steps) if until is None else until):
        spend((step := script.steps[at]).cost)
        if isinstance(step, Asking):
            form = form_of(script, at, worker.cells, run.rows)
            if form.asked or at == script.last_asking:
                break
        else:
            worker.work(step, at > script.last_asking, is_start=at < script.round_at)
        at += 1
    legs = *run.legs, Leg(run.cells, run.rows, range(run.at, at))
    return replace(worker.taken_into(run), at=at, form=form, legs=legs)


class Worker:
    """It changes its own copy of the table. A column's cells are replaced, and never changed."""

    def __init__(
        self,
        script: Script,
        cells: Cells,
        rows: tuple[PlayerId, ...],
        revealed: Cells,
        watcher: Watcher | None = None,
    ) -> None:
        self.script, self.rows, self.watcher = script, rows, watcher
        self.cells, self.revealed = dict(cells), dict(revealed)
        self.told: list[Told] = []
        self.payments: list[Payment] = []

    def taken_into(self, run: Run) -> Run:
        told, payments = (*run.told, *self.told), (*run.payments, *self.payments)
        return replace(run, cells=self.cells, revealed=self.revealed, told=told, payments=payments)

    def work(
        self,
        step: Working,
        is_settlement: bool = True,
        is_start: bool = False,
        only: Sequence[PlayerId] = (),
    ) -> None:
        """An action's steps are for its players `only`."""
        reveals = (part for part in step.parts if step.each and isinstance(part, Reveal))
        on_cards = {it.name for part in reveals for it in part.columns if it.things and it.once}
        for thing in self.script.things_of(step.each, self.cells):
            rows: Sequence[PlayerId] = only or self.rows
            if step.when:
                holds = step.when.down(Place(self.cells, self.rows, thing), rows)
                rows = [row for row in rows if holds[row]]
            for part in step.parts if rows else ():
                place = Place(self.cells, self.rows, thing)
                if isinstance(part, Reveal):
                    self._reveal(part, thing, rows)
                elif isinstance(part, Show):
                    self._show(part, place, rows, is_settlement)
                elif isinstance(part, Tell):
                    is_drawn = (
                        bool(on_cards)
                        and part.how == "tell"
                        and part.sentence.reads <= {*on_cards, step.each}
                    )
                    self._tell(part, place, rows, is_drawn or not is_settlement, is_start)
                else:
                    seats = [None] if isinstance(part, Set) and part.column.once else rows
                    if self.watcher:
                        self.watcher(step, part, place, seats)
                    if isinstance(part, Set):
                        self._write(part.column.topic(thing), part.formula.down(place, seats))
                    else:
                        self._pay(part, part.formula.down(place, seats))

    def _write(self, topic: Topic, values: Values) -> None:
        self.cells[topic] = {**self.cells.get(topic, {}), **values}

    def _pay(self, part: Pay, amounts: Values) -> None:
        round = say("Round {round}", round=self.cells["round",][None])
        reason = say("{place} · {game}", place=self.script.name, game=round)
        due = {player: part.sign * amount for player, amount in amounts.items()}
        paid = affordable(part.formula, due, held := self.cells[GARNETS])
        self.payments += (
            Payment(p, it, reason, is_award=False, private=part.private, is_winnings=it > 0)
            for p, it in paid.items()
        )
        self._write(GARNETS, {player: held[player] + amount for player, amount in paid.items()})

    def _reveal(self, part: Reveal, thing: str | None, rows: Sequence[PlayerId]) -> None:
        for column in part.columns:
            things = self.script.things_of(column.things, self.cells)
            for topic in map(column.topic, [thing] if thing in things else things):
                own = self.cells.get(topic, {})
                shown = {seat: it for seat, it in own.items() if seat is None or seat in rows}
                self.revealed[topic] = {**self.revealed.get(topic, {}), **shown}

    def _show(self, part: Show, place: Place, rows: Sequence[PlayerId], is_settled: bool) -> None:
        script, column = self.script, part.column
        topic = column.topic(place.thing)
        for row, whose in part.whose.down(place, rows).items():
            for who in whose if isinstance(whose, tuple) else filter(None, [whose]):
                if who.player != row or column.seen_by == "dealer":
                    held = script.worded(self.cells.get(topic, {}).get(who.player), column.kind)
                    text = say(
                        "{who}: {what} {value}.", who=who, what=script.title(topic), value=held
                    )
                    self.told.append(
                        Told(text, row, False, False, not is_settled, lasts=column.kept)
                    )

    def _tell(
        self, part: Tell, place: Place, rows: Sequence[PlayerId], is_aside: bool, is_start: bool
    ) -> None:
        """A sentence that differs by player is told once in each of its forms."""
        is_private, sentence = part.how == "whisper", part.sentence
        of_standings = not sentence.reads.isdisjoint({self.script.ending.score.name, *GARNETS})
        said = (
            (spoken(self.script, sentence, place, row), row if is_private else None)
            for row in (rows if is_private or sentence.varies else rows[:1])
        )
        how = part.how == "headline", of_standings, is_aside, part.how == "note"
        self.told += (Told(*it, *how, is_private and is_start) for it in dict.fromkeys(said))


def affordable(formula: Formula, due: Values, held: Values) -> dict[PlayerId, int]:
    """Nobody pays more than they hold."""
    if any(amount > limits.AMOUNT for amount in due.values()):
        raise formula.too_large(limits.AMOUNT)
    paid = {player: max(int(it), -held[player]) for player, it in due.items() if player}
    return {player: amount for player, amount in paid.items() if amount}


def spoken(script: Script, sentence: Sentence, place: Place, row: Seat = None) -> Phrase:
    formulas = sentence.formulas.items()
    values = {name: script.worded(it.at(place, row), it.kind) for name, it in formulas}
    return own_phrase(sentence.templates, **values)
