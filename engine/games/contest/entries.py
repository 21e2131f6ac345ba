"""The bases of a game's entries and of its house rules."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from ...base import limits
from ...base.entry import Entry, Player
from ...base.fields import Number, tidy
from ...base.words import Phrase, PlayerId, Refusal, refuse, say

#: What a contest is played as: an episode's main match, or one of the three kinds of duel.
Role = Literal["main", "death_match", "final", "alone"]


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    """A game's house rules. Each field's name is its key in `--rule` and scoresheets."""


class Start(Entry, frozen=True, kw_only=True):
    """Begins a contest. A main match opens an episode."""

    decisive = True

    role: Role = "main"

    @property
    @abstractmethod
    def seated(self) -> tuple[PlayerId, ...]:
        """Everybody who plays."""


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


def is_personal(entry: Entry) -> bool:
    return isinstance(entry, Play) and entry.personal


def is_in_turn(entry: object) -> bool:
    return isinstance(entry, Play) and entry.in_turn


class Wager(Play, frozen=True):
    """A number that a player names, which the contest limits. None takes it back."""

    player: Player
    amount: Annotated[int | None, Number(say("amount"), -limits.AMOUNT, optional=True)]

    #: The review tries other values of it, in search of turning points.
    pivotal: ClassVar[bool] = False

    def check(self, limit: Number) -> None:
        try:
            limit.check(self.amount)
        except Refusal as refusal:
            raise Refusal(*refusal.reasons, about=self.player) from None


def written_rules(text: str) -> list[Phrase]:
    """The host's own, line by line. They stay as they were typed."""
    return [say("{line}", line=line) for line in map(tidy, text.splitlines()) if line]


def misplaced(entry: Entry) -> Refusal:
    return refuse("This game has no such entry: {entry}.", entry=entry.title)
