"""A game file once it has been read: its columns, its steps and its end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ...base.entry import Topic
from ...base.fields import fold
from ...base.words import Phrase, Value, Who, literally, own_phrase, say
from ..contest.entries import Rules
from .formulas import Formula
from .table import Cells, Column, Kind


class Sentence(NamedTuple):
    #: By language.
    templates: Mapping[str, str]
    #: By the name of their place in the templates.
    formulas: Mapping[str, Formula]

    @property
    def varies(self) -> bool:
        return any(formula.varies for formula in self.formulas.values())

    @property
    def reads(self) -> frozenset[str]:
        return frozenset(name for formula in self.formulas.values() for name in formula.reads)


class Field(NamedTuple):
    """One thing that is asked, or dealt."""

    column: Column
    by: Literal["player", "dealer", "lot"]
    is_open: bool
    optional: bool
    #: Whom it is asked of: those for whom all hold, and who have answered the field `after`.
    conditions: tuple[Formula, ...]
    after: str | None
    #: A choice has `options`, unless it is among all players. A number has the rest.
    options: Formula | None
    without: Formula | None
    low: Formula | None
    high: Formula | None
    step: Formula | None
    #: In a deal, the words of which there is a set number.
    how_many: tuple[tuple[str, Formula], ...] = ()

    @property
    def has_own_bounds(self) -> bool:
        """Whether a number's limits may differ by player, and so tell something of them."""
        return any(it and it.varies for it in (self.low, self.high, self.step))

    @property
    def formulas(self) -> tuple[Formula, ...]:
        own = self.options, self.without, self.low, self.high, self.step
        return (*self.conditions, *filter(None, own), *(it for _, it in self.how_many))


class Asking(NamedTuple):
    """A step at which play waits for answers."""

    fields: tuple[Field, ...] = ()
    in_turn: bool = False
    budget: Formula | None = None
    cost: int = 0


class Set(NamedTuple):
    column: Column
    formula: Formula


class Pay(NamedTuple):
    formula: Formula
    #: -1 for a charge.
    sign: int
    private: bool


class Reveal(NamedTuple):
    columns: tuple[Column, ...]


class Tell(NamedTuple):
    sentence: Sentence
    how: str


class Show(NamedTuple):
    """Each row learns this column's cells of the players that the formula names."""

    column: Column
    whose: Formula


Part = Set | Pay | Reveal | Tell | Show


class Working(NamedTuple):
    """A step that the desk works through by itself."""

    parts: tuple[Part, ...]
    when: Formula | None = None
    each: str | None = None
    cost: int = 0
    #: It only gives a column its first value.
    is_start: bool = False


class Action(NamedTuple):
    """What one player, or two together, may bring to the dealer at any time in a round."""

    name: str
    is_meeting: bool
    is_open: bool
    once_a_round: bool
    #: What must hold for each of its players, and what the dealer is told if it does not.
    when: Formula | None
    refusal: Sentence | None
    fields: tuple[Field, ...]
    steps: tuple[Working, ...]
    #: Who may take it, or what they are asked, depends on whom they come with.
    depends_on_other: bool
    cost: int


class Things(NamedTuple):
    words: tuple[str, ...]
    how_many: Formula | None


class Ending(NamedTuple):
    when: Formula
    score: Column
    low_wins: bool
    candidates: Formula | None
    winners: Formula | None
    prize: Formula | None
    cost: int


class Habit(NamedTuple):
    """How a stand-in answers one question."""

    among: Formula | None
    low: Formula | None
    high: Formula | None
    #: In per cent, of answering one that is optional.
    chance: Formula | None


class Habits(NamedTuple):
    text: Phrase
    #: By column, and by action. An action is taken only if its formula holds for all in it.
    answers: Mapping[str, Habit]
    acts: Mapping[str, Formula]
    formulas: tuple[Formula, ...]
    cost: int


@dataclass(frozen=True, eq=False, repr=False)
class Script:
    source: str
    key: str
    name: Phrase
    summary: Phrase
    seats: range
    teaching: tuple[Sentence, ...]
    #: The house rules' declarations, and their defaults.
    rules: type[Rules]
    defaults: Mapping[str, Formula]
    things: Mapping[str, Things]
    columns: Mapping[str, Column]
    #: Those of the start, and from `round_at` on, those of each round.
    steps: tuple[Asking | Working, ...]
    round_at: int
    actions: Mapping[str, Action]
    ending: Ending
    #: Every field of the steps, by its column's name.
    fields: Mapping[str, Field]
    #: For those and the actions' fields, every word that it can be answered with.
    choices: Mapping[str, tuple[str, ...]]
    #: By name or word, and then by language, what it is called.
    labels: Mapping[str, Mapping[str, str]]
    #: Every formula of the steps and the end, with the column that it fills, if any.
    formulas: tuple[tuple[Formula, str], ...]
    habits: Habits | None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Script) and other.source == self.source

    def __hash__(self) -> int:
        return hash(self.source)

    def nearest_table(self, players: int) -> int:
        """The number of players nearest to this one that the game can seat."""
        return min(max(players, self.seats[0]), self.seats[-1])

    def label(self, name: str) -> Phrase:
        return self._labels.get(name) or label_of(name, self.labels)

    @cached_property
    def _labels(self) -> dict[str, Phrase]:
        return {name: label_of(name, self.labels) for name in (*self.columns, *self.labels)}

    def title(self, topic: Topic) -> Phrase:
        name, *thing = map(self.label, topic)
        return say("{what} ({thing})", what=name, thing=thing[0]) if thing else name

    def tally(self, counts: Mapping[str, int]) -> tuple[Phrase, ...]:
        return tuple(
            say("{what} ×{count}", what=self.label(it), count=n) for it, n in counts.items()
        )

    def worded(self, value: Any, kind: Kind = "unknown") -> Value:
        """What a cell holds, as a sentence would have it."""
        if kind == "truth":
            return say("yes") if value else say("no")
        if isinstance(value, int):
            return int(value)
        if not value:
            return say("nobody") if kind in ("player", "players") else "–"
        if isinstance(value, tuple):
            return tuple(map(self.worded, value))
        return value if isinstance(value, Who) else self.label(value)

    def spellings(self, name: str) -> set[str]:
        """How a name or a word may be typed."""
        return set(map(fold, (name, name.replace("_", " "), *self.labels.get(name, {}).values())))

    def things_of(self, name: str | None, cells: Cells) -> Sequence[str | None]:
        """Those of this list that are in play. With no list, a step is gone through once."""
        things: Sequence[str | None] = cells[name,][None] if name else (None,)
        return things

    def choices_in(self, name: str, cells: Cells) -> tuple[str, ...]:
        """A field's words, without the things that this table is too small for."""
        every = {word for things in self.things.values() for word in things.words}
        unused = every.difference(*(self.things_of(it, cells) for it in self.things))
        return tuple(word for word in self.choices[name] if word not in unused)

    def is_dealt_openly(self, name: str) -> bool:
        """If so, it is no news by the time that a round is settled."""
        field = self.fields.get(name)
        return field is not None and field.by == "lot" and field.column.seen_by == "room"

    @cached_property
    def deals_roles(self) -> bool:
        return any(it.by == "lot" and it.column.seen_by != "room" for it in self.fields.values())

    @cached_property
    def tells_some(self) -> bool:
        """Whether a round can tell some players a secret, and not the others."""
        return any(
            isinstance(part, Show)
            or (isinstance(part, Tell) and part.how == "whisper")
            or (isinstance(part, Set) and part.column.is_role)
            for _, part in self._parts(self.round_at)
        )

    @cached_property
    def ends_in_secret(self) -> bool:
        """Whether more than the scores and what the room sees decides who wins or is at risk."""
        deciding = filter(None, (self.ending.winners, self.ending.candidates))
        read = (self.columns[name] for formula in deciding for name in formula.reads)
        return bool(self.actions) or any(
            it.seen_by != "room" and it != self.ending.score for it in read
        )

    def asking_title(self, at: int) -> "Value | None":
        """What a step asks for. What only some may add to it is left out."""
        step = self.steps[at] if at < len(self.steps) else None
        if not (fields := step.fields if isinstance(step, Asking) else ()):
            return None
        if fields[0].by == "lot":
            return say("the draw")
        main = [it for it in fields if not (it.optional or it.after)] or fields[:1]
        return tuple(self.label(it.column.name) for it in main)

    @cached_property
    def reads(self) -> frozenset[str]:
        """Every name that play depends on."""
        return frozenset([self.ending.score.name]).union(*(it.reads for it, _ in self.formulas))

    @property
    def score(self) -> Topic:
        return (self.ending.score.name,)

    @cached_property
    def score_name(self) -> Phrase:
        score = self.ending.score
        if score.is_fixed:
            return say("Score")
        plain = score.name.replace("_", " ").capitalize()
        return as_written({"en": plain, **self.labels.get(score.name, {})})

    @cached_property
    def first_asking(self) -> int:
        rest = enumerate(self.steps[self.round_at :], self.round_at)
        return next(at for at, step in rest if isinstance(step, Asking))

    @cached_property
    def last_asking(self) -> int:
        """The steps after this one are the settlement."""
        return max(at for at, step in enumerate(self.steps) if isinstance(step, Asking))

    def question_number(self, at: int) -> int:
        """Which of the round's askings stands at this step, from 1."""
        return sum(isinstance(step, Asking) for step in self.steps[self.round_at : at + 1])

    @cached_property
    def revealed(self) -> frozenset[str]:
        """The columns that some step may reveal."""
        reveals = (part for part in self._every_part if isinstance(part, Reveal))
        return frozenset(column.name for part in reveals for column in part.columns)

    @cached_property
    def turned_over(self) -> frozenset[str]:
        """The columns that the room is sure to see as they were answered, at each settlement."""
        found = {name for name, column in self.columns.items() if column.seen_by == "room"}
        changed = set()
        for step, part in self._parts(self.last_asking):
            if isinstance(part, Set):
                changed.add(part.column.name)
            elif isinstance(part, Reveal) and not step.when:
                found |= {column.name for column in part.columns} - changed
        return frozenset(found)

    @cached_property
    def follows_purses(self) -> bool:
        """Whether play can depend on what the players hold."""
        return "garnets" in self.reads or any(isinstance(it, Pay) for it in self._every_part)

    @property
    def _every_part(self) -> list[Part]:
        of_actions = (step for action in self.actions.values() for step in action.steps)
        return [part for _, part in self._parts(0)] + [it for s in of_actions for it in s.parts]

    def _parts(self, at: int) -> list[tuple[Working, Part]]:
        steps = (step for step in self.steps[at:] if isinstance(step, Working))
        return [(step, part) for step in steps for part in step.parts]


def label_of(name: str, labels: Mapping[str, Mapping[str, str]]) -> Phrase:
    return as_written({"en": name.replace("_", " "), **labels.get(name, {})})


def as_written(texts: Mapping[str, str]) -> Phrase:
    """The file's own text, by language, in which braces mean nothing."""
    return own_phrase({language: literally(text) for language, text in texts.items()})


def joined(parts: Sequence[Value], between: str = "; ") -> Value:
    values = {f"v{at}": part for at, part in enumerate(parts)}
    return (
        own_phrase({"en": between.join(f"{{{name}}}" for name in values)}, **values)
        if parts
        else ""
    )
