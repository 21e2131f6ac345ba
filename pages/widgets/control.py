"""What a button, a field or a form sends, and how the page guards it.

A control is guarded unless it says otherwise: a doubled key or click counts once, and the keys
typed after it wait until it has been answered.
"""

from collections.abc import Iterable
from html import escape
from typing import Any, ClassVar, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.base.entry import Entry, tag_of
from engine.base.words import Value

from ..live.messages import Json

_CHOICE_KEYS = "1234567890qwertyuiop"


class Action(Struct, frozen=True, tag_field="do", tag=True, omit_defaults=True):
    """What a tap asks of the server besides an entry."""

    #: The default of `Control.in_place`.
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
    #: It gives no key another meaning, so keys need not wait for its answer.
    in_place: bool = False
    #: Whether a quick repeat counts, on the same screen. "keys" is for a pad that goes to whoever
    #: is next: a double click counts once, and if a key is refused, those behind it are dropped.
    repeats: Literal["keys", "always"] | None = None
    #: It waits for the taps before it, and is held back while a field on the page is refused. An
    #: entry that settles or reveals does so anyway.
    settles: bool = False
    #: It is also held back by refused fields in a closed drawer, whose ids begin with this.
    heeds: str = ""
    #: What the page itself does. `PageOrders` in `guards.js` lists the keys.
    page: Json | None = None

    def __html__(self) -> str:
        entry, act = self.entry, self.act
        is_decisive = isinstance(entry, Entry) and entry.decisive and not entry.rewinds
        orders = {
            "inPlace": self.in_place or (entry is None and (act is None or act.in_place)),
            "repeats": self.repeats,
            "settles": self.settles or is_decisive,
            "heeds": self.heeds,
            **(self.page or {}),
        }
        page = {name: order for name, order in orders.items() if order} or None
        parts = {"entry": entry, "act": act, "page": page}
        tap = msgspec.json.encode({name: it for name, it in parts.items() if it is not None})
        html = f' data-tap="{escape(tap.decode())}"'
        if self.key:
            html += f' data-key="{escape(self.key)}" aria-keyshortcuts="{escape(self.key)}"'
        if self.pressed is not None:
            html += f' aria-pressed="{"true" if self.pressed else "false"}"'
        return html if self.offered else f"{html} data-faint"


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
