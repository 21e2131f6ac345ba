"""The dealer's directions to the stage and the phones. They change no result, so have no entry."""

from typing import Any, Literal, Self

from msgspec import Struct, field
from msgspec.structs import replace

from ..charts import ChartKey

#: The scene that the dealer has chosen, or "live" to let the stage follow the show.
CuedScene = Literal["live", "title", "cast", "rules", "step", "night", "timer", "join", ChartKey]
#: The parts of a match's ending, in the order that the room is shown them. Prizes that would give
#: the winner away come late.
Beat = Literal["reveal", "places", "prizes", "winner", "late_prizes"]

_SECONDS_AT_ZERO = 5


class Timer(Struct, frozen=True):
    """A countdown. While it runs, only its end time is stored, so no screen has to count."""

    ends: float | None = None
    paused_at: float = 0

    def left(self, now: float) -> float:
        return self.paused_at if self.ends is None else max(0, self.ends - now)

    def plus(self, seconds: float, now: float) -> Self:
        """A timer that was not set starts at once."""
        left = self.left(now) + seconds
        return type(self)(paused_at=left) if self.paused_at else type(self)(ends=now + left)

    def toggled(self, now: float) -> Self:
        if self.paused_at:
            return type(self)(ends=now + self.paused_at)
        return type(self)(paused_at=self.left(now))

    @property
    def is_set(self) -> bool:
        return self.ends is not None or self.paused_at > 0


class Recall(Struct, frozen=True):
    """Points at a settled dig or round."""

    #: Among the show's episodes or its duels, and then among that contest's steps.
    index: int = 0
    is_duel: bool = False
    step: int = 0


class Notice(Struct, frozen=True):
    """An entry that is being announced."""

    id: str
    #: What a correction moved. Finding that takes two replays, so it is stored.
    scores: dict[str, int] = field(default_factory=dict)
    garnets: dict[str, int] = field(default_factory=dict)
    #: Whether each is out, for those whom it put out or brought back.
    out: dict[str, bool] = field(default_factory=dict)


class Cues(Struct, frozen=True):
    scene: CuedScene = "live"
    #: The scene that comes back when a timer that fills the stage is gone.
    under_the_timer: CuedScene = "live"
    caption: str = ""
    standings: bool = True
    odds: bool = False
    timer: Timer = Timer()
    #: What the phones may not send, whatever is undone: each a moment and a kind of entry.
    locks: frozenset[tuple[str, str]] = frozenset()
    sound: bool = False
    slide: int = 0
    #: The room has had this contest's briefing, so its start needs no first slide.
    taught: bool = False
    #: The start of a contest that is being set up, as it would be stored. The room sees nothing of
    #: it until it is taught.
    planned: dict[str, Any] | None = None
    recall: Recall = Recall()
    #: How far the room has been shown a match's ending. None is all of it.
    ending: Beat | None = None
    notice: Notice | None = None
    #: By player and secret, the version of it that they have looked at.
    looked: dict[str, int] = field(default_factory=dict)

    def at(self, now: float) -> Self:
        """A timer that has run out leaves the stage."""
        if self.timer.ends is not None and now > self.timer.ends + _SECONDS_AT_ZERO:
            return self.without_timer()
        return self

    def without_timer(self) -> Self:
        scene = self.under_the_timer if self.scene == "timer" else self.scene
        return replace(self, timer=Timer(), scene=scene)

    def showing(self, scene: CuedScene) -> Self:
        if scene == "timer" != self.scene:
            return replace(self, scene=scene, under_the_timer=self.scene)
        return replace(self, scene=scene)
