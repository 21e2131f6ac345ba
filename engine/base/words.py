"""Sentences as data. The engine states them; each screen words them in its own language."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

PlayerId: TypeAlias = str
Value: TypeAlias = "int | str | Phrase | Who | tuple[Value, ...]"


class Who(Struct, frozen=True):
    """A player, to be called by whatever name they have when the sentence is spoken."""

    player: PlayerId


class Phrase(Struct, frozen=True):
    """An English template, which is also its key in the catalogues, and what fills it."""

    template: str
    values: tuple[tuple[str, Value], ...] = ()
    plural: str | None = None
    #: A game file's template, by language. It is never looked up in a catalogue.
    translations: tuple[tuple[str, str], ...] = ()


def say(template: str, /, **values: Value) -> Phrase:
    return Phrase(template, tuple(values.items()))


def say_n(singular: str, plural: str, n: int, /, **values: Value) -> Phrase:
    """A phrase whose wording depends on the number `n`."""
    return Phrase(singular, (("n", n), *values.items()), plural)


def own_phrase(templates: Mapping[str, str], /, **values: Value) -> Phrase:
    """A phrase that brings its own translations. English, or else the first, serves the rest."""
    usual = templates.get("en") or next(iter(templates.values()))
    return Phrase(usual, tuple(values.items()), None, tuple(templates.items()))


def literally(text: str) -> str:
    """A template that says exactly this."""
    return text.replace("{", "{{").replace("}", "}}")


def everyone(players: Iterable[PlayerId]) -> Value:
    """Players as a list in a sentence."""
    return tuple(Who(player) for player in players) or say("nobody")


def per_player(amounts: Iterable[tuple[PlayerId, Value]]) -> tuple[Phrase, ...]:
    """A list in a sentence, such as "Ann 3, Bo 1 and Cy 0"."""
    return tuple(say("{who} {amount}", who=Who(player), amount=it) for player, it in amounts)


def per_player_signed(changes: Iterable[tuple[PlayerId, int]]) -> tuple[Phrase, ...]:
    return per_player((player, signed(change)) for player, change in changes)


def numeral(value: object) -> str:
    """As `str`, but a negative number gets a true minus sign."""
    return str(value).replace("-", "−") if isinstance(value, int | float) else str(value)


def signed(number: float) -> str:
    return f"+{number}" if number > 0 else numeral(number or 0)


def quoted(text: str) -> str:
    """What somebody typed, cut short enough to repeat in a message."""
    shown = "".join(c if c.isprintable() else " " for c in text[:40])
    return f"“{shown}…”" if len(text) > 40 else f"“{shown}”"


class Refusal(Exception):
    """Why an entry or a file was not accepted. Nothing has changed when it is raised."""

    def __init__(self, *reasons: Phrase, about: PlayerId | None = None) -> None:
        super().__init__(*reasons)
        self.reasons = reasons
        self.about = about

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        """The reasons, led by the player concerned where they do not name one themselves."""
        if self.about is None:
            return self.reasons
        who = Who(self.about)
        return tuple(say("{who}: {reason}.", who=who, reason=reason) for reason in self.reasons)

    def naming(self, names: Mapping[PlayerId, str]) -> "Refusal":
        """The same refusal with the players' names written in, to be read away from the show."""
        return Refusal(*(named(phrase, names) for phrase in self.phrases))

    def __str__(self) -> str:
        return "\n".join(map(_in_english, self.phrases))


def refuse(template: str, /, **values: Value) -> Refusal:
    return Refusal(say(template, **values))


def refuse_all(problems: Sequence[Phrase], most: int) -> Refusal:
    """Tells the first few of a file's problems, and counts the rest."""
    if more := problems[most:]:
        return Refusal(*problems[:most], say("Further problems: {count}.", count=len(more)))
    return Refusal(*problems)


def named(phrase: Phrase, names: Mapping[PlayerId, str]) -> Phrase:
    """The phrase with these players' names written in."""

    def name(value: Value) -> Value:
        if isinstance(value, Who):
            return names.get(value.player, value)
        if isinstance(value, tuple):
            return tuple(map(name, value))
        return named(value, names) if isinstance(value, Phrase) else value

    return replace(phrase, values=tuple((key, name(value)) for key, value in phrase.values))


def _in_english(value: Value) -> str:
    """For `str(refusal)` alone. Screens speak through a Voice."""
    if isinstance(value, Phrase):
        values = dict(value.values)
        template = value.plural if value.plural and values["n"] != 1 else value.template
        return template.format_map({key: _in_english(item) for key, item in values.items()})
    if isinstance(value, tuple):
        return ", ".join(map(_in_english, value))
    return value.player if isinstance(value, Who) else str(value)
