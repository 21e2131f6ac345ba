"""What a button, a field or a form sends."""

from collections.abc import Iterable
from html import escape
from typing import Any, ClassVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Entry, player_of, tag_of
from engine.base.words import Value
from engine.games.contest.entries import is_in_turn
from engine.log.records import Undo
from engine.log.typed import NEXT

from ..live.messages import Json

_CHOICE_KEYS = "1234567890qwertyuiop"


class Action(Struct, frozen=True, tag_field="do", tag=True, omit_defaults=True):
    """What a tap asks of the server besides an entry."""

    #: It gives no key another meaning, so keys need not wait for its answer.
    in_place: ClassVar[bool] = False


class Control(Struct, frozen=True):
    """A template writes it as an element's attributes: `<button{{ view.stop }}>`."""

    #: A form or a field fills in what it lacks.
    entry: Entry | Json | None = None
    act: Action | None = None
    key: str | None = None
    pressed: bool | None = None
    #: If not, it is drawn faintly. It still sends, so that the desk can say what stands in the way.
    offered: bool = True
    #: It waits for the taps before it, and is held back while a field is refused.
    settles: bool = False
    #: It is also held back by refused fields in a closed drawer, whose ids begin with this.
    heeds: str | None = None
    #: A doubled press of its key counts once, since the second would take the next step unseen.
    single: bool = False

    @property
    def tap(self) -> str:
        parts = {"entry": self.entry, "act": self.act}
        return msgspec.json.encode(
            {k: part for k, part in parts.items() if part is not None}
        ).decode()

    def __html__(self) -> str:
        html = f' data-tap="{escape(self.tap)}"'
        if self.key:
            html += f' data-key="{escape(self.key)}" aria-keyshortcuts="{escape(self.key)}"'
        if self.pressed is not None:
            html += f' aria-pressed="{"true" if self.pressed else "false"}"'
        if self.heeds:
            html += f' data-heeds="{escape(self.heeds)}"'
        marks = {
            "faint": not self.offered,
            "settles": self.settles,
            "single": self.single,
            "turns": self.act is not None and not self.act.in_place,
            "quotes": hasattr(self.act, "planning"),
            "blind": player_of(self.entry) == NEXT
            or is_in_turn(self.entry)
            or isinstance(self.entry, Undo),
        }
        return html + "".join(f" data-{mark}" for mark, holds in marks.items() if holds)


class Button(Struct, frozen=True):
    label: Value
    control: Control


def partial_entry(kind: type[Entry], /, **known: Any) -> Json:
    """An entry of which a form is to supply the rest."""
    return {"type": tag_of(kind), **known}


def keyed(buttons: Iterable[Button]) -> list[Button]:
    return [
        Button(it.label, replace(it.control, key=choice_key(at))) for at, it in enumerate(buttons)
    ]


def choice_key(index: int) -> str | None:
    """The keys of a list of choices run along the keyboard, as far as they last."""
    return _CHOICE_KEYS[index : index + 1] or None
