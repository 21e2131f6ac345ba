"""What the room and each player may see of a contest."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from msgspec import Struct, field

from ...base.entry import Topic
from ...base.fields import Field
from ...base.words import Phrase, PlayerId, Value
from .entries import Answer
from .ranking import Scores


class Slip(Struct, frozen=True):
    """One player's answer as the room sees it."""

    #: None is the dealer.
    player: PlayerId | None
    handed_in: bool
    #: Only once it is face up.
    answer: "Value | None" = None


class Board(Struct, frozen=True, kw_only=True):
    """What the room may see. A game with artwork of its own adds fields to it."""

    #: The fields that the room still sees while the standings are hidden. Any other needs a
    #: default, which then takes its place.
    seen_without_scores: ClassVar[tuple[str, ...]] = ()

    #: The room still looks at the last step, since the next is not under way.
    shows_last_step: bool = False

    def without_scores(self) -> Self:
        listed = ("shows_last_step", *self.seen_without_scores)
        return type(self)(**{name: getattr(self, name) for name in listed})


class RoundBoard(Board, frozen=True, kw_only=True):
    """The board of a game with no artwork."""

    seen_without_scores = ("slips",)

    #: By question: those of the open round, or of the last step while that is shown.
    slips: Sequence[tuple[Value, Sequence[Slip]]]
    #: Only while the last step is shown.
    changes: Scores = field(default_factory=dict)
    explanation: Sequence[Phrase] = ()


class Own(Struct, frozen=True):
    """What one player alone may see."""

    #: What they have handed in.
    answers: Sequence[Answer] = ()
    #: What they hold, such as the points that they have left.
    holdings: Mapping[Phrase, Value] = field(default_factory=dict)
    #: Why they are asked nothing just now.
    note: Phrase | None = None
    #: What the game has told or dealt them alone. A screen keeps it covered until it is held.
    secrets: Sequence[Phrase] = ()
    #: When the secrets of any player could last have changed. All count as new from then, so that
    #: nobody stands out as having been told something.
    secrets_since: int = 0
    #: What they last did, where no step tells of it.
    news: Sequence[Phrase] = ()
    #: What they can do or expect next, if the game knows better than the show.
    coming: Phrase | None = None
    #: By topic, the name and the words of an answer whose kind does not declare them.
    fields: Mapping[Topic, Field] = field(default_factory=dict)
