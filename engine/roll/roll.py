"""What comes of reading a pasted cast."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from ..words import Phrase, Value, quoted, say


class Seat(NamedTuple):
    name: str
    #: As they were written, or None where they were not.
    garnets: str | None = None
    black: str | None = None
    guest: bool = False


class Query(NamedTuple):
    """What only the dealer can tell."""

    key: str
    text: Phrase
    readings: Mapping[str, Value]
    answer: str | None


@dataclass
class Roll:
    answers: Mapping[str, str]
    seats: list[Seat] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def notes(self) -> list[Phrase]:
        texts = tuple(quoted(text) for text in dict.fromkeys(self.left_out) if text)
        return [say("Left out: {what}.", what=texts[:8])] if texts else []

    def ask(self, key: str, text: Phrase, readings: Mapping[str, Value]) -> str:
        """The dealer's answer. Until there is one, reading goes on with the first."""
        answer = self.answers.get(key) if self.answers.get(key) in readings else None
        self.queries.append(Query(key, text, readings, answer))
        return answer or next(iter(readings))
