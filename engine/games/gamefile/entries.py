"""What is recorded during a match that is played from a game file."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec

from ...base import limits
from ...base.entry import Player, Topic
from ...base.fields import (
    Field,
    Figures,
    Group,
    Number,
    OnePlayer,
    PerPlayer,
    Players,
    Teams,
    Text,
    fields_of,
)
from ...base.words import Phrase, PlayerId, Refusal, Value, Who, say
from ..contest.entries import Answer, Play, Rules, Start
from ..contest.questions import DEALER, seat_name
from ..contest.ranking import Tiers
from .declarations import answers_to
from .reading import read_script

_HOUSE_RULES = say("house rules")


class StartFile(Start, frozen=True, tag="file.start"):
    title = say("A match from a game file begins")

    #: The whole file, so that no later change to it can change a result.
    source: str
    players: Annotated[tuple[PlayerId, ...], Players(say("players"))]
    #: One that is left out has its default.
    rules: Annotated[dict[str, int | None], Group(_HOUSE_RULES, Rules)] = msgspec.field(
        default_factory=dict
    )
    teams: Annotated[Tiers, Teams(say("teams"))] = ()
    lot: int = 0

    def __hash__(self) -> int:
        return hash((self.source, self.players))

    @classmethod
    def declared(cls, given: Mapping[str, Any], contest: Any) -> dict[str, Field]:
        script = read_script(str(given.get("source", "")))
        own = {**fields_of(cls), "rules": Group(_HOUSE_RULES, script.rules)}
        return {name: it for name, it in own.items() if name != "teams" or "team" in script.reads}

    @property
    def seated(self) -> tuple[PlayerId, ...]:
        return self.players

    def describe(self) -> Phrase:
        with suppress(Refusal):
            return say("{name} begins", name=read_script(self.source).name)
        return self.title


@dataclass(frozen=True)
class _AnyValue(Field):
    """Only the contest knows what a column holds, and checks that."""

    widget = "text"

    def check(self, value: Any) -> None:
        if isinstance(value, str):
            Text(self.label, length=limits.FORMULA_LENGTH).check(value)
        elif isinstance(value, int):
            Number(self.label, -limits.AMOUNT).check(value)

    def word(self, value: Any) -> Value:
        return value if isinstance(value, Who) else super().word(value)

    def swap(self, value: Any, swaps: Mapping[PlayerId, PlayerId]) -> Any:
        return Who(swaps.get(value.player, value.player)) if isinstance(value, Who) else value


class Cell(Answer, frozen=True):
    """One answer, for one cell of the table."""

    says = "given"
    has_topics = True

    #: None for a cell of the table as a whole.
    player: Annotated[PlayerId | None, OnePlayer(say("player"), blank=DEALER)]
    column: str
    thing: str | None = None
    given: Annotated[int | str | Who | None, _AnyValue(say("answer"))] = None

    @classmethod
    def declared(cls, given: Mapping[str, Any], contest: Any) -> dict[str, Field]:
        topic = cls.topic_in(given)
        field = contest and contest.field_of(topic, str(given.get("player")))
        if not field:
            return fields_of(cls)
        is_own = not contest.script.columns[topic[0]].once
        return {"player": OnePlayer(say("player")), "given": field} if is_own else {"given": field}

    @classmethod
    def topic_in(cls, typed: Mapping[str, Any]) -> Topic:
        return tuple(str(typed[name]) for name in ("column", "thing") if typed.get(name))

    @property
    def topic(self) -> Topic:
        return (self.column, self.thing) if self.thing else (self.column,)

    def describe(self) -> Phrase:
        return self.worded(" ".join(self.topic), self.word)

    def worded(self, what: Value, word: "Value | None") -> Phrase:
        told = say("{who}: {answer}", who=seat_name(self.player), answer=what)
        if word is None:
            return say("{entry}, cleared", entry=told)
        return told if self.sealed else say("{who} {amount}", who=told, amount=word)


class SealedCell(Cell, frozen=True, tag="file.sealed"):
    title = say("Secret answer")


class OpenCell(Cell, frozen=True, tag="file.open"):
    title = say("Open answer")
    sealed = turns_over = False


class DealerCell(Cell, frozen=True, tag="file.entered"):
    """What the dealer saw drawn, or was asked."""

    title = say("Entered by the dealer")
    personal = supposable = False


class PublicCell(DealerCell, frozen=True, tag="file.entered_openly"):
    """The same, for a column that the room sees."""

    sealed = turns_over = False


class DrawLots(Play, frozen=True, tag="file.lots"):
    """The desk fills it in, so that a replay never draws again."""

    title = say("Draw by lot")

    players: Annotated[tuple[PlayerId, ...], Players(say("players"))] = ()
    #: For each of those players, by column, what they drew.
    hands: tuple[tuple[tuple[str, str], ...], ...] = ()
    #: The desk gives another each time, so that a draw made again after Undo is a new one.
    shuffle: int = 0

    @classmethod
    def declared(cls, given: Mapping[str, Any], contest: Any) -> dict[str, Field]:
        return {}

    def describe(self) -> Phrase:
        return say("Drawn by lot")


@dataclass(frozen=True)
class _AnyValues(_AnyValue):
    """By column."""

    def check(self, value: Any) -> None:
        for answer in value.values():
            super().check(answer)

    def word(self, value: Any) -> Value:
        return (
            tuple(_AnyValue.word(self, it) for _, it in sorted(value.items()) if it is not None)
            or "–"
        )

    def swap(self, value: Any, swaps: Mapping[PlayerId, PlayerId]) -> Any:
        return {name: _AnyValue.swap(self, it, swaps) for name, it in value.items()}


Answers = dict[str, int | str | Who | None]


class TakeAction(Play, frozen=True, tag="file.action"):
    """What one player, or two together, have brought to the dealer."""

    title = say("Action")
    has_topics = True
    supposable = False

    player: Player
    action: str
    other: Annotated[PlayerId | None, OnePlayer(say("with"), blank=say("nobody"))] = None
    answers: Annotated[Answers, _AnyValues(say("answers"))] = msgspec.field(default_factory=dict)
    other_answers: Annotated[Answers, _AnyValues(say("the other's answers"))] = msgspec.field(
        default_factory=dict
    )

    def __hash__(self) -> int:
        return hash((self.player, self.action, self.other))

    @classmethod
    def declared(cls, given: Mapping[str, Any], contest: Any) -> dict[str, Field]:
        script = getattr(contest, "script", None)
        action = script and script.actions.get(str(given.get("action")))
        if not (script and action):
            return fields_of(cls)
        own: dict[str, Field] = {"player": OnePlayer(say("player"))}
        own["answers"] = answers_to(script, action.name, of_the_other=False)
        if action.is_meeting:
            own["other"] = OnePlayer(say("with"))
            own["other_answers"] = answers_to(script, action.name, of_the_other=True)
        return own

    @classmethod
    def topic_in(cls, typed: Mapping[str, Any]) -> Topic:
        return (str(typed["action"]),) if typed.get("action") else ()

    @property
    def topic(self) -> Topic:
        return (self.action,)

    @property
    def by_player(self) -> dict[PlayerId, Answers]:
        given = (self.player, self.answers), (self.other, self.other_answers)
        return {player: answers for player, answers in given if player}

    def secret(self) -> Value:
        """Only its contest can tell how much of it the room sees."""
        return (self.action, *map(Who, self.by_player))


class GoOn(Play, frozen=True, tag="file.go_on"):
    """Closes a step's questions, where more of the round is to come."""

    title = say("Answers closed")
    decisive = True


class ByHand(Play, frozen=True, tag="file.by_hand"):
    """Settles a round in which a formula has failed."""

    title = say("Settle by hand")
    sentence = say("Settled by hand")
    decisive = True
    on_a_sheet = False

    changes: Annotated[Figures, PerPlayer(say("change of score"), -limits.AMOUNT)] = ()


#: Any match from a game file may hold these, whether or not one on the shelf does.
PLAYS: tuple[type[Play], ...] = (
    *(SealedCell, OpenCell, DealerCell, PublicCell),
    *(DrawLots, TakeAction, GoOn, ByHand),
)
