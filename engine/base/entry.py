"""The base of every fact that a dealer records."""

import re
import sys
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, TypeVar

from msgspec import UNSET, Struct, UnsetType

from .fields import Field, OnePlayer, Text, fields_of, filled
from .words import Phrase, PlayerId, Value, say

Player = Annotated[PlayerId, OnePlayer(say("player"))]
Reason = Annotated[str, Text(say("reason"), required=True)]


class Entry(
    Struct, frozen=True, gc=False, kw_only=True, tag_field="type", forbid_unknown_fields=True
):
    """An immutable fact. Its tag and fields are the stored format."""

    #: What this kind of entry is called in a list of kinds.
    title: ClassVar[Phrase]
    #: What `describe` says, if more than the title. A placeholder names a field; {who} is `player`.
    sentence: ClassVar[Phrase | None] = None
    #: What it says instead when the entry `is_empty`.
    empty_sentence: ClassVar[Phrase | None] = None
    #: It settles, reveals or undoes, so it is refused if its screen was out of date.
    decisive: ClassVar[bool] = False
    #: It makes sense wherever the match and the episode have got to.
    aside: ClassVar[bool] = False
    #: It may return play to an earlier point, after the room has seen what followed.
    rewinds: ClassVar[bool] = False
    #: Only older shows hold it. It is neither offered nor inserted.
    retired: ClassVar[bool] = False
    #: What it holds depends on its `topic`.
    has_topics: ClassVar[bool] = False

    #: The older format that it was made in. Only an upgrade sets it.
    edition: int | UnsetType = UNSET

    def predates(self, format: int) -> bool:
        """Whether a rule that came with this format is too new to hold for it."""
        return self.edition is not UNSET and self.edition < format

    @classmethod
    def declared(cls, given: Mapping[str, Any], contest: Any) -> dict[str, Field]:
        """The fields of its form. A game file's depend on the entry so far, and on the contest."""
        return fields_of(cls)

    @classmethod
    def topic_in(cls, typed: Mapping[str, Any]) -> "Topic":
        """As much of its topic as a screen has sent."""
        return ()

    @property
    def topic(self) -> "Topic":
        """Tells apart entries of one kind that answer different questions."""
        return ()

    @property
    def is_empty(self) -> bool:
        """Whether one of its fields was left empty."""
        return any(value in (None, "", ()) for _, value in filled(self))

    def describe(self) -> Phrase:
        """The entry in plain words, without its secret."""
        return _described(self)

    def secret(self) -> "Value | None":
        """The part that a glance at the desk must not give away."""
        return None


@lru_cache(maxsize=4096)
def _described(entry: Entry) -> Phrase:
    """Cached, since a search of the history describes the same few hundred entries many times."""
    sentence = entry.empty_sentence if entry.empty_sentence and entry.is_empty else entry.sentence
    if sentence is None:
        return entry.title
    values = {}
    for key in re.findall(r"{(\w+)}", sentence.template):
        name = "player" if key == "who" else key
        values[key] = fields_of(type(entry))[name].word(getattr(entry, name))
    return say(sentence.template, **values)


_Kind = TypeVar("_Kind", bound=Entry)


def kinds_in(module: str, base: type[_Kind]) -> tuple[type[_Kind], ...]:
    """The subclasses of `base` that a module defines, in the order of their definitions."""
    classes = (it for it in vars(sys.modules[module]).values() if isinstance(it, type))
    own = (it for it in classes if it.__module__ == module and it is not base)
    return tuple(it for it in own if issubclass(it, base))


Topic = tuple[str, ...]
#: A kind of entry, whose it is, and its topic.
Slot = tuple[type[Entry], PlayerId | None, Topic]


def player_of(entry: object) -> PlayerId | None:
    """Whose entry it is, if anybody's."""
    return getattr(entry, "player", None)


def slot_of(entry: Entry) -> Slot:
    return type(entry), player_of(entry), entry.topic


def tag_of(kind: type[Struct] | Struct) -> str:
    return str(kind.__struct_config__.tag)
