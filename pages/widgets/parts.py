"""Parts that several panels and drawers have."""

import msgspec
from msgspec import Struct

from engine.audience.secrets import Secret
from engine.base.entry import Entry
from engine.base.words import Phrase, PlayerId, Value
from engine.games.contest.steps import Step
from engine.log.history import describe_entry, with_secret
from engine.show.state import Show

from ..live.messages import Json
from ..live.templating import View
from .control import Action, Button, Control


class PlayerButton(Struct, frozen=True):
    player: PlayerId
    control: Control
    #: Garnets and black garnets, where they bear on the choice.
    purse: tuple[int, int] | None = None


class Picker(View, frozen=True):
    buttons: list[PlayerButton]


class Tabs(View, frozen=True):
    """A drawer's heading, which leads to each of its parts."""

    title: Phrase
    buttons: list[Button]


class Cover(View, frozen=True):
    """A secret that shows only while it is held."""

    secret: Secret
    #: Says that it has been looked at.
    looked: Action

    @property
    def act(self) -> Json | None:
        return None if self.secret.is_read else msgspec.to_builtins(self.looked)


class WhichPlayer(View, frozen=True):
    """A step of a drawer."""

    title: Phrase
    question: Phrase
    picker: Picker
    note: Phrase | None = None


class PeekButton(View, frozen=True):
    control: Control


class PhoneLock(View, frozen=True):
    lock: Control | None = None
    reopen: Control | None = None


class Confirmation(View, frozen=True):
    text: Phrase
    about: "EntryText | None"
    yes: Button
    no: Button


class NextStep(View, frozen=True):
    """What a round waits for, and the button that takes it on."""

    waiting: Phrase | None
    button: Button
    id: str = "go-on"
    is_due: bool = True


class Revealing(View, frozen=True):
    """The way from the preview to the settlement."""

    #: What it would do to the winner, the candidate and the teams' garnets.
    shifts: list[Phrase]
    is_last: bool
    turned: int
    sealed: int
    back: Control
    turn_over: Control
    settle: Control


class Settlement(View, frozen=True):
    heading: Phrase
    step: Step
    low_wins: bool


class EntryText(View, frozen=True):
    text: Phrase
    secret: "Value | None"

    @classmethod
    def of(cls, entry: Entry, before: Show | None, openly: bool) -> "EntryText":
        _, secret = with_secret(entry, before)
        return cls(describe_entry(entry, before), secret if openly or secret is None else "••")
