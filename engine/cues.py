"""The dealer's directions to the stage and the phones. They change no result, so have no entry."""

from typing import Literal, Self

from msgspec import Struct

#: What the dealer holds the stage on, or "live" to let it follow the show.
Hold = Literal["live", "title", "cast", "rules"]


class Timer(Struct, frozen=True):
    """A countdown. While it runs it is a moment on the clock, so that no screen has to keep it."""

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


class Cues(Struct, frozen=True):
    scene: Hold = "live"
    caption: str = ""
    standings: bool = True
    odds: bool = False
    timer: Timer = Timer()
    #: What the phones may not send, whatever is undone: each a moment and an entry's tag.
    locks: frozenset[tuple[str, str]] = frozenset()
