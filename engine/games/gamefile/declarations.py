"""What an asked column holds, as the fields that read it from text and draw its form."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from ...base import limits
from ...base.entry import Topic
from ...base.fields import Choice, Field, Group, Number, OnePlayer, fold
from ...base.words import Value, Who, quoted, say
from .script import Script
from .table import Cells


@dataclass(frozen=True)
class Word(Choice):
    """One of a file's words, in any of its languages."""

    spellings: Mapping[str, str]

    def read(self, text: str) -> Any:
        if not (typed := fold(text)):
            return None
        word = text if text in self.options else self.spellings.get(typed)
        if word := word or self.spellings.get(typed.removesuffix("s")):
            return word
        raise self.refuse(
            "{what} {value} is not one of: {options}",
            value=quoted(text),
            options=tuple(self.options.values()),
        )

    def word(self, value: Any) -> Value:
        return self.options.get(value, "–")


@dataclass(frozen=True)
class Somebody(OnePlayer):
    def read(self, text: str) -> Any:
        return Who(text) if text else None

    def word(self, value: Any) -> Value:
        return value or "–"


def declaration(script: Script, topic: Topic, cells: Cells | None = None) -> Field | None:
    """With `cells`, it leaves out the things that the table is too small for."""
    if not topic or topic[0] not in script.choices:
        return None
    label, kind = script.title(topic), script.columns[topic[0]].kind
    if kind == "player":
        return Somebody(label, blank=say("nobody"))
    if kind != "word":
        return Number(label, -limits.AMOUNT, optional=True)
    words = script.choices_in(topic[0], cells) if cells else script.choices[topic[0]]
    spellings = {spelling: word for word in words for spelling in script.spellings(word)}
    return Word(label, {word: script.label(word) for word in words}, spellings)


@lru_cache(maxsize=256)
def answers_to(script: Script, action: str, of_the_other: bool) -> Group:
    """One player's answers to an action's questions, as a part of its form."""
    fields: list[Any] = []
    for name in (it.column.name for it in script.actions[action].fields):
        if (field := declaration(script, (name,))) and of_the_other:
            field = replace(field, label=say("{what}, of the other", what=field.label))
        fields.append((name, Annotated[Any, field], None))
    return Group(script.label(action), msgspec.defstruct("Answers", fields))
