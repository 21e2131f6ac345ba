"""What comes of reading a pasted cast: a proposal, and the host's changes to it."""

import re
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...base.fields import fold
from ...base.words import Phrase, Value, quoted

#: The host's answers by the key of each choice, as the form sends them.
Answers = Mapping[str, str | bool | list[str]]

#: Digits with a leading zero, as in 007, are a name and not a number.
NUMBER = r"[-−+]?(?!0\d)(?:\d{1,3}(?:[,. ]\d{3})+|\d{1,7})(?:[.,]\d+)?"
#: An address, a link, a telephone number or a date.
CONTACT = r"[^\s@<>(),;]{1,64}@[\w-]+(?:\.[\w-]+)+|https?://\S+|\+?\(?\d(?:[ ()./:-]{0,2}\d){7,}"
#: The words of a heading that is about who is coming.
COMING = (
    r"\b(?:attend\w*|coming|going|(?:can.?t|cannot) (?:go|come|make it)|playing|rsvp|status|maybe"
    r"|wait(?:ing )?list|reserves?|absent|declined)\b|참석|불참|참가 ?여부|미정|대기"
)
#: What a line of a list begins with.
LIST_MARK = re.compile(
    r"^(?:\(?\d{1,2} ?[.):．）] ?(?=\D|$)|\d{1,2} [-–] (?=\D)|[-*•·–] |[①-⑳✅✔] ?)"
)
_NO_PLAYER = re.compile(
    r"total|sum|bank|team \w|합계|총(?: ?\d+명)?|.*(?:❌|불참).*", re.IGNORECASE
)


class Seat(NamedTuple):
    name: str
    #: As they were written, or empty where they were not.
    garnets: str = ""
    black: str = ""
    guest: bool = False


class Tick(NamedTuple):
    key: str
    proposed: bool
    chosen: bool


class Person(NamedTuple):
    seat: Seat
    tick: Tick
    #: Their row of a table.
    cells: Sequence[str]


class Column(NamedTuple):
    key: str
    heading: str
    #: A key of `tables.ROLES`, or empty where only the host can tell.
    proposed: str
    role: str


class Question(NamedTuple):
    key: str
    text: Phrase
    options: Mapping[str, Value]
    takes_several: bool
    is_answered: bool


@dataclass
class PastedCast:
    answers: Answers
    people: list[Person] = field(default_factory=list)
    #: Of a table: its columns, and whether its first row is their headings.
    columns: list[Column] = field(default_factory=list)
    heading: Tick | None = None
    questions: list[Question] = field(default_factory=list)
    #: Nobody is seated until these are put right.
    problems: list[Phrase] = field(default_factory=list)
    _keys: Counter[str] = field(default_factory=Counter)

    @property
    def names(self) -> list[str]:
        return [person.seat.name for person in self.people if person.tick.chosen]

    def key(self, *subject: object) -> str:
        """A choice's key depends on its subject, so no answer carries over to another paste."""
        self._keys[text := repr(subject)] += 1
        return f"{zlib.crc32(text.encode(errors='replace')):x}-{self._keys[text]}"

    def tick(self, subject: object, proposed: bool) -> Tick:
        key = self.key(subject, proposed)
        return Tick(key, proposed, bool(self.answers.get(key, proposed)))

    def add(self, seat: Seat, is_playing: bool = True, cells: Sequence[str] = ()) -> None:
        proposed = is_playing and not _NO_PLAYER.fullmatch(seat.name)
        self.people.append(Person(seat, self.tick(seat.name, proposed), cells))

    def ask(self, text: Phrase, options: Mapping[str, Value], several: bool = False) -> set[str]:
        answer = self.answers.get(key := self.key(text), [])
        chosen = options.keys() & (answer if isinstance(answer, list) else [answer])
        self.questions.append(Question(key, text, options, several, bool(chosen)))
        return chosen

    def mean_yes(self, question: Phrase, replies: Sequence[str], empty: Phrase) -> list[bool]:
        """Ask which replies mean yes, since `X` is yes on one sheet and no on the next."""
        options: dict[str, Value] = {fold(it): quoted(it) if it else empty for it in replies}
        chosen = self.ask(question, options, several=True)
        return [fold(reply) in chosen for reply in replies]
