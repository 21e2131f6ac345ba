"""The bases of a game's entries and of its house rules."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Struct

from ...base import limits
from ...base.entry import Entry, Player
from ...base.fields import Number, fields_of, tidy
from ...base.words import Phrase, PlayerId, Refusal, Value, refuse, say

#: What a contest is played as: an episode's main match, or one of the three kinds of duel.
Role = Literal["main", "death_match", "final", "alone"]


class Caution(Struct, frozen=True):
    """Why some house rules would upset a season, and the change that the set-up offers."""

    text: Phrase
    label: Phrase
    changes: Mapping[str, Any]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's house rules. Each field's name is its key in `--rule` and scoresheets."""

    def remarks(self) -> list[Phrase]:
        """What a host who chooses these rules should know."""
        return []

    def caution(self, players: int, held: int) -> Caution | None:
        """For a table of this many, where the cast holds so many garnets."""
        return None


class Start(Entry, frozen=True, kw_only=True):
    """Begins a contest. A main match opens an episode."""

    decisive = True

    role: Role = "main"

    @property
    @abstractmethod
    def seated(self) -> tuple[PlayerId, ...]:
        """Everybody who plays."""

    def remarks(self) -> list[Phrase]:
        """What the set-up says of this seating."""
        return []


class Play(Entry, frozen=True):
    """An entry that the contest in play judges."""

    #: The player that it names may send it from their phone.
    personal: ClassVar[bool] = False
    #: It is a move in turn, so Undo takes it back whoever sent it.
    in_turn: ClassVar[bool] = False
    #: The room sees its secret when the round is turned over.
    turns_over: ClassVar[bool] = False
    #: What if may try other values of its secret.
    supposable: ClassVar[bool] = True
    #: A scoresheet can hold it.
    on_a_sheet: ClassVar[bool] = True


def is_personal(entry: Entry) -> bool:
    return isinstance(entry, Play) and entry.personal


def is_in_turn(entry: object) -> bool:
    return isinstance(entry, Play) and entry.in_turn


class Answer(Play, frozen=True):
    """What its `player` says to a question. An empty answer takes the previous one back."""

    sentence = say("Answer of {who}")
    empty_sentence = say("Answer of {who} cleared")
    personal = True
    turns_over = True
    #: Nobody else may see it before it is turned over.
    sealed: ClassVar[bool] = True
    #: The name of the field that holds it.
    says: ClassVar[str] = "choice"
    noun: ClassVar[Phrase] = say("answer")
    nouns: ClassVar[Phrase] = say("answers")

    @property
    def value(self) -> Any:
        value = getattr(self, self.says)
        return None if value == "" else value

    @property
    def is_empty(self) -> bool:
        return self.value is None

    @property
    def word(self) -> "Value | None":
        """The value as a sentence would have it."""
        if (value := self.value) is None or isinstance(value, int):
            return value
        return fields_of(type(self))[self.says].word(value)

    def secret(self) -> "Value | None":
        return self.word if self.sealed else None


class Wager(Answer, frozen=True):
    """A number that a player names, which the question limits."""

    says = "amount"

    player: Player
    amount: Annotated[int | None, Number(say("amount"), -limits.AMOUNT, optional=True)]

    #: The review tries other values of it, in search of turning points.
    pivotal: ClassVar[bool] = False


def written_rules(text: str) -> list[Phrase]:
    """The host's own rules, line by line. They stay as they were typed."""
    return [say("{line}", line=line) for line in map(tidy, text.splitlines()) if line]


class Incomplete(Refusal):
    """All that the entry holds is right, and more is still to be asked."""


def misplaced(entry: Entry) -> Refusal:
    return refuse("This game has no such entry: {entry}.", entry=entry.title)
