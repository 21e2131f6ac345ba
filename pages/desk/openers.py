"""The controls that open and close the desk's drawers."""

from typing import Any

from engine.base.entry import Entry, tag_of

from ..live.messages import Json
from ..widgets.control import Button, Control
from .actions.stage import Brief
from .actions.view import Close, Open
from .state import Drawer, FormDrawer

BRIEF = Control(act=Brief(), key="/", page={"quote": True})
CLOSE = Control(act=Close(), key="Escape")


def opener(drawer: Drawer, key: str | None = None, pressed: bool | None = None) -> Control:
    return Control(act=Open(drawer), key=key, pressed=pressed)


def form_opener(kind: type[Entry], key: str | None = None, /, **filled: Any) -> Control:
    return opener(FormDrawer(tag_of(kind), filled), key)


def form_button(kind: type[Entry], filled: Json | None = None) -> Button:
    return Button(kind.title, form_opener(kind, **filled or {}))
