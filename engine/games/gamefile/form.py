"""What one step asks of whom, and the answers that it has had."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from random import Random
from typing import Any, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ...base import limits
from ...base.entry import Topic
from ...base.fields import Number
from ...base.words import Phrase, PlayerId, Who, say
from ..contest.entries import Answer
from ..contest.offers import Offer, Pick
from ..contest.questions import BEING_TURNED, Question, Seat
from .entries import Cell, DealerCell, DrawLots, OpenCell, PublicCell, SealedCell
from .formulas import Formula, Place
from .script import Asking, Field, Script
from .table import Cells

#: A number with no more values than this, and the same for everybody, is tapped and not typed.
_MOST_TAPPED = 7
_ALL_DEALT = say("all of those have been dealt. Take one back from another player first")
_NOT_IN_TURN = say("It is not your turn.")


@dataclass(frozen=True)
class _Spending(Number):
    """Its highest is what is left of a budget."""

    def check(self, value: Any) -> None:
        if isinstance(value, int) and value > self.high:
            raise self.refuse(
                "{what} {value} is more than the {limit} left to spend",
                value=value,
                limit=self.high,
            )
        super().check(value)


class Asked(Struct, frozen=True):
    """One column, or one thing's cells of it."""

    blank: Cell
    prompt: Phrase
    #: By seat, in the order of the turns.
    limits: dict[Seat, Number | Pick]
    required: bool
    after: str | None
    is_dealt: bool
    is_tapped: bool
    #: The room may know who is asked.
    is_public: bool
    #: The room is sure to see the answers when the round is settled.
    turns_over: bool
    #: In a deal, how many there are of some of the words. The others make up the rest.
    how_many: dict[str, int]


class Form(Struct, frozen=True, gc=False):
    asked: dict[Topic, Asked] = field(default_factory=dict)
    #: What a player's numbers may come to in all.
    budgets: dict[Seat, int] = field(default_factory=dict)
    #: The order of the turns, where there are turns.
    turns: tuple[PlayerId, ...] = ()
    answers: dict[Topic, dict[Seat, Answer]] = field(default_factory=dict)
    shown: dict[Topic, tuple[Seat, ...]] = field(default_factory=dict)

    def given(self, topic: Topic, seat: Seat) -> Any:
        answer = self.answers.get(topic, {}).get(seat)
        return answer.value if answer else None

    @property
    def cells(self) -> Cells:
        return {
            topic: {seat: answer.value for seat, answer in self.answers[topic].items()}
            for topic in self.asked
            if topic in self.answers
        }

    def allowed(self, topic: Topic, seat: Seat) -> Number | Pick | None:
        """Given the seat's other answers. None if they are not asked."""
        asked = self.asked.get(topic)
        if asked is None or (ask := asked.limits.get(seat)) is None:
            return None
        if asked.after and self.given((asked.after,), seat) is None:
            return None
        if isinstance(ask, Pick) and asked.is_dealt:
            held = [self.given(other, seat) for other in self.asked if other != topic]
            left = tuple(it for it in ask.allowed if it is None or it not in held)
            return replace(ask, allowed=left) if left[1:] else None
        if isinstance(ask, Number) and seat in self.budgets:
            taken = sum(self._takes(other, seat) for other in self.asked if other != topic)
            rest = self.budgets[seat] - taken
            return _bounded(_Spending(**vars(ask)) if rest < ask.high else ask, rest)
        return ask

    def _left(self, topic: Topic, word: str, but: Seat = None) -> int:
        """How many of this word a counted deal has left. The uncounted words share one stock."""
        asked, counted = self.asked[topic], self.asked[topic].how_many
        drawn = [it.value for seat, it in self.answers.get(topic, {}).items() if seat != but]
        if word in counted:
            return counted[word] - drawn.count(word)
        return len(asked.limits) - sum(counted.values()) - sum(it not in counted for it in drawn)

    def overdrawn(self, topic: Topic) -> tuple[Seat, ...]:
        """Those who hold a word that was dealt too often, as a correction may leave it."""
        answers = self.answers.get(topic, {}) if self.asked[topic].how_many else {}
        return tuple(seat for seat, it in answers.items() if self._left(topic, it.value) < 0)

    def _takes(self, topic: Topic, seat: Seat) -> int:
        """Of the budget: the answer, or the least that it will have to be."""
        asked, given = self.asked[topic], self.given(topic, seat)
        if not isinstance(ask := asked.limits.get(seat), Number):
            return 0
        return int(max(0, ask.low) * asked.required if given is None else given)

    def question(self, topic: Topic) -> Question:
        asked = self.asked[topic]
        seats = tuple(seat for seat in asked.limits if self.allowed(topic, seat))
        return Question(
            asked.blank,
            seats,
            lambda seat, purse: {"given": self._offered(topic, seat)},
            self.answers.get(topic, {}),
            self.shown.get(topic, ()),
            prompt=asked.prompt,
            required=asked.required,
            stays_down=not asked.turns_over,
            lock=BEING_TURNED if self.shown else None,
        )

    def _offered(self, topic: Topic, seat: Seat) -> Number | Pick:
        ask = self.allowed(topic, seat)
        assert ask is not None
        if isinstance(ask, Pick) and self.asked[topic].how_many:
            left = (it for it in ask.allowed if it is None or self._left(topic, it, seat) > 0)
            return replace(ask, allowed=tuple(left))
        if isinstance(ask, Number) and self.asked[topic].is_tapped:
            return Pick((*range(ask.low, ask.high + 1, ask.step), None))
        return ask

    @property
    def missing(self) -> dict[Topic, tuple[Seat, ...]]:
        def lacking(topic: Topic) -> tuple[Seat, ...]:
            given = self.answers.get(topic, ())
            seats = (seat for seat in self.asked[topic].limits if seat not in given)
            return (*(it for it in seats if self.allowed(topic, it)), *self.overdrawn(topic))

        return _filled({topic: lacking(topic) for topic, it in self.asked.items() if it.required})

    @property
    def turn(self) -> PlayerId | None:
        awaited = {seat for seats in self.missing.values() for seat in seats} if self.turns else ()
        return next((player for player in self.turns if player in awaited), None)

    def offers(self) -> Iterator[Offer]:
        """Phones keep to the turns. The dealer may enter the slips in any order."""
        turn = self.turn
        for topic, asked in self.asked.items():
            overdrawn = self.overdrawn(topic)
            for offer in self.question(topic).offers(lambda player: 0):
                if asked.how_many:
                    is_due = offer.due or offer.player in overdrawn
                    offer = replace(offer, due=is_due, otherwise=_ALL_DEALT)
                is_waiting = self.turns and offer.player not in (None, turn)
                yield replace(offer, locked=offer.locked or _NOT_IN_TURN) if is_waiting else offer

    def answered(self, answer: Cell) -> Self:
        """An answer that is taken back takes along those that were asked only after it."""
        topic, seat = answer.topic, answer.player
        if answer.value is not None:
            answers = {**self.answers.get(topic, {}), seat: answer}
            return replace(self, answers={**self.answers, topic: answers})
        gone = {topic}
        for other, asked in self.asked.items():
            gone |= {other} if (asked.after,) in gone else set()
        return self.without({(other, seat) for other in gone})

    def without(self, gone: set[tuple[Topic, Seat]]) -> Self:
        answers = {
            topic: {seat: it for seat, it in own.items() if (topic, seat) not in gone}
            for topic, own in self.answers.items()
        }
        shown = {
            t: tuple(s for s in seats if (t, s) not in gone) for t, seats in self.shown.items()
        }
        return replace(self, answers=_filled(answers), shown=_filled(shown))

    def drawn(self, lot: Random) -> DrawLots:
        """The counted words go first. Then each takes one that has been drawn least."""
        form = self.without(
            {(topic, seat) for topic in self.asked for seat in self.overdrawn(topic)}
        )
        hands: dict[PlayerId, tuple[tuple[str, str], ...]] = {}
        times = Counter(word for cells in form.cells.values() for word in cells.values())
        players = list(dict.fromkeys(p for seats in self.missing.values() for p in seats if p))
        for player in lot.sample(players, len(players)):
            for topic, asked in self.asked.items():
                ask = form.allowed(topic, player)
                if isinstance(ask, Pick) and form.given(topic, player) is None:
                    words, gone = ask.allowed[:-1], Counter(form.cells.get(topic, {}).values())
                    pack = [it for it in (Counter(asked.how_many) - gone).elements() if it in words]
                    others = [it for it in words if it not in asked.how_many] or words
                    word = min(others, key=lambda it: (times[it], lot.random()))
                    word = lot.choice(pack) if pack else word
                    form = form.answered(replace(asked.blank, player=player, given=word))
                    hands[player] = (*hands.get(player, ()), (topic[0], word))
                    times[word] += 1
        return DrawLots(tuple(hands), tuple(hands.values()))


def form_of(script: Script, at: int, cells: Cells, rows: tuple[PlayerId, ...]) -> Form:
    """The step's questions, with the table as it stands."""
    step = script.steps[at]
    assert isinstance(step, Asking)
    if step.in_turn and rows:
        first = rows.index(cells["leader",][None].player)
        rows = *rows[first:], *rows[:first]
    asked = {}
    for it in step.fields:
        for thing in script.things_of(it.column.things, cells):
            place = Place(cells, rows, thing)
            if found := limits_of(script, it, place, rows):
                asked[it.column.topic(thing)] = _asked(script, step, it, place, found)
    place = Place(cells, rows)
    budgets = step.budget.down(place, rows) if step.budget else {}
    return Form(asked, budgets, rows if step.in_turn else ())


def kind_of(it: Field) -> type[Cell]:
    if it.by == "player":
        return OpenCell if it.is_open else SealedCell
    return PublicCell if it.column.seen_by == "room" else DealerCell


def _asked(
    script: Script, step: Asking, it: Field, place: Place, found: dict[Seat, Number | Pick]
) -> Asked:
    thing = place.thing
    bounds = [formula for formula in (it.low, it.high, it.step) if formula]
    first = next(iter(found.values()))
    is_alike = not (step.budget or it.has_own_bounds)
    reads = {name for formula in (*it.conditions, *bounds) for name in formula.reads}
    if step.budget and isinstance(first, Number) and first.low > 0:
        reads |= step.budget.reads  # Whoever cannot afford the least is not asked.
    what = script.title(it.column.topic(thing))
    return Asked(
        kind_of(it)(None, it.column.name, thing),
        say("{what}, if you wish", what=what) if it.optional else what,
        found,
        required=not it.optional,
        after=it.after,
        is_dealt=it.by == "lot",
        is_tapped=isinstance(first, Pick) or (is_alike and is_few(first)),
        is_public=not it.after and all(script.columns[name].seen_by == "room" for name in reads),
        turns_over=step is script.steps[script.last_asking]
        and it.column.name in script.turned_over,
        how_many=counted(it, place, first.options if isinstance(first, Pick) else (), len(found)),
    )


def counted(dealt: Field, place: Place, words: Iterable[str], players: int) -> dict[str, int]:
    """If every word is counted and they are too few to go round, the last makes up the rest."""
    how_many = {word: min(max(0, int(it.at(place))), limits.HAND) for word, it in dealt.how_many}
    if how_many and set(words) <= how_many.keys() and sum(how_many.values()) < players:
        how_many.popitem()
    return how_many


def is_few(number: Number) -> bool:
    return (number.high - number.low) // number.step < _MOST_TAPPED


def limits_of(
    script: Script, it: Field, place: Place, seats: Sequence[Seat]
) -> dict[Seat, Number | Pick]:
    """Whoever is left with no possible answer is not asked."""
    for condition in it.conditions:
        seats = [seat for seat, holds in condition.down(place, seats).items() if holds]
    if it.column.once and seats:
        seats = [None]

    def down(formula: Formula | None, default: Any) -> Iterable[Any]:
        return formula.down(place, seats).values() if formula else [default] * len(seats)

    # Many players have the same limits, which are then made once.
    own: list[Any]
    asks: dict[Any, Number | Pick | None]
    if it.column.kind == "number":
        label = script.title(it.column.topic(place.thing))
        own = list(
            zip(down(it.low, 0), down(it.high, limits.AMOUNT), down(it.step, 1), strict=True)
        )
        asks = {bounds: _number(label, *map(int, bounds)) for bounds in set(own)}
    else:
        players = tuple(Who(row) for row in place.rows) if it.column.kind == "player" else ()
        own = list(zip(down(it.options, players), down(it.without, ()), strict=True))
        left = {choice: _left(players, *choice) for choice in set(own)}
        on_offer = set().union(*left.values())
        among = tuple(one for one in players or script.choices[it.column.name] if one in on_offer)
        asks = {
            choice: Pick((*some, None), among) if some else None for choice, some in left.items()
        }
    return {seat: ask for seat, key in zip(seats, own, strict=True) if (ask := asks[key])}


def _left(players: tuple[Who, ...], options: tuple[Any, ...], without: Any) -> list[Any]:
    """A player who has withdrawn may still stand in a cell, but cannot be chosen."""
    gone = without if isinstance(without, tuple) else (without,)
    return [
        it for it in dict.fromkeys(options) if it not in gone and (not players or it in players)
    ]


def _number(label: Phrase, low: int, high: int, step: int) -> Number | None:
    low, step = max(low, -limits.AMOUNT), max(step, 1)
    return _bounded(Number(label, low, optional=True, step=step), high)


def _bounded(number: Number, high: int) -> Number | None:
    high = min(number.high, high)
    high -= (high - number.low) % number.step
    return changed(number, high=high) if high >= number.low else None


def _filled(some: Mapping[Any, Any]) -> dict[Any, Any]:
    """Empty values are left out, so that equal rounds are equal states."""
    return {key: value for key, value in some.items() if value}
