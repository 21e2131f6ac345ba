"""Parts that several panels and drawers have."""

from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Entry
from engine.base.words import Phrase, PlayerId, Value
from engine.games.contest.ranking import Scores
from engine.games.contest.steps import Step
from engine.log.history import told
from engine.show.state import Show

from ..live.templating import View
from .control import Button, Control


class PlayerButton(Struct, frozen=True):
    player: PlayerId
    control: Control
    #: Garnets and black garnets, where they bear on the choice.
    purse: tuple[int, int] | None = None


class Picker(View, frozen=True):
    template = "picker.html"

    buttons: list[PlayerButton]
    #: A choice leads to another screen.
    final: bool


class WhichPlayer(View, frozen=True):
    """A step of a drawer."""

    template = "which_player.html"

    title: Phrase
    question: Phrase
    picker: Picker
    note: Phrase | None = None


class Amount(View, frozen=True):
    """A player's number, which is stored as soon as the dealer moves on from it."""

    template = "amount.html"

    id: str
    title: Phrase
    player: PlayerId
    control: Control
    value: int | None
    masked: bool
    by_phone: bool
    may_be_negative: bool
    #: Digits that are typed outside any field come here.
    takes_digits: bool = False
    #: The keys that still work from inside it.
    passes: str = ""
    #: Refused text outlives its drawer.
    keeps: bool = False


def first_takes_digits(fields: list[Amount]) -> list[Amount]:
    """Typing then begins in the first that is empty."""
    first = next((field for field in fields if field.value is None), None)
    return [replace(field, takes_digits=field is first) for field in fields]


class PeekButton(View, frozen=True):
    template = "peek.html"

    control: Control


class PhoneLock(View, frozen=True):
    template = "phone_lock.html"

    lock: Control | None = None
    reopen: Control | None = None
    #: A phone that has connected can still send.
    is_due: bool = False


class Question(View, frozen=True):
    template = "question.html"

    text: Phrase
    about: "EntryText | None"
    yes: Button
    no: Button


class Waiting(View, frozen=True):
    """What a round waits for, and the way to its preview."""

    template = "waiting.html"

    missing: Phrase | None
    preview: Control


class Revealing(View, frozen=True):
    """The way from the preview to the settlement."""

    template = "revealing.html"

    #: What it would do to the winner, the candidate and the teams' garnets.
    shifts: list[Phrase]
    turned: int
    sealed: int
    back: Control
    turn_over: Control
    settle: Control


class Settlement(View, frozen=True):
    template = "settlement.html"

    heading: Phrase
    label: Phrase
    explanation: list[Phrase]
    changes: Scores
    low_wins: bool

    @classmethod
    def of(cls, heading: Phrase, step: Step, low_wins: bool) -> "Settlement":
        return cls(heading, step.label, step.explain(), step.changes, low_wins)


class EntryText(View, frozen=True):
    template = "entry.html"

    text: Phrase
    secret: "Value | None"

    @classmethod
    def of(cls, entry: Entry, before: Show | None, openly: bool) -> "EntryText":
        secret = entry.secret()
        return cls(told(entry, before), secret if openly or secret is None else "••")
