"""What a desk has open. The page keeps a copy, so that it outlives a reload and a restart."""

from typing import Any

from msgspec import Struct, field

from .screen import Json, Tap


class View(Struct):
    #: Lasts for one dig, round or question: a preview, a peek, teams being chosen.
    panel: Json = field(default_factory=dict)
    #: What is open over the panel, with its `name`. If `passing`, it goes when the panel does.
    drawer: Json = field(default_factory=dict)
    #: Lasts as long as the tab.
    keep: Json = field(default_factory=dict)
    session: str = ""
    moment: str = ""

    def follow(self, tap: Tap) -> None:
        self.panel = _merged(self.panel, tap.panel)
        self.drawer = _merged({} if "name" in tap.drawer else self.drawer, tap.drawer)
        self.keep = _merged(self.keep, tap.keep)

    def move_to(self, session: str, moment: str) -> None:
        if (session, moment) == (self.session, self.moment):
            return
        if session != self.session or self.drawer.get("passing"):
            self.drawer = {}
        self.session, self.moment, self.panel = session, moment, {}


def _merged(old: Any, patch: Json) -> Json:
    """A JSON merge patch: None takes a key out."""
    merged = dict(old) if isinstance(old, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = _merged(merged.get(key), value) if isinstance(value, dict) else value
    return merged
