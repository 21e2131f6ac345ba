"""How long play took, by the times of its records."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from msgspec import Struct

from ..base.words import Phrase, say
from .contest_refs import ContestRef
from .replay import AppliedEntry
from .session import Session
from .timeline import Point

#: A longer gap between two entries is a break, and a still longer one ends the night.
_BREAK, _NIGHT = timedelta(minutes=30), timedelta(hours=6)


class Span(Struct, frozen=True):
    began: datetime
    #: In seconds, without the breaks.
    played: int
    breaks: int

    def describe(self) -> Phrase:
        if not self.breaks:
            return duration(self.played)
        played, breaks = duration(self.played), duration(self.breaks)
        return say("{time}, not counting {breaks} of breaks", time=played, breaks=breaks)


def duration(seconds: int) -> Phrase:
    if seconds < 60:
        return say("{seconds} s", seconds=seconds)
    hours, minutes = divmod((seconds + 30) // 60, 60)
    if hours:
        return say("{hours} h {minutes} min", hours=hours, minutes=minutes)
    return say("{minutes} min", minutes=minutes)


def step_spans(session: Session, ref: ContestRef, points: Sequence[Point]) -> list[Span | None]:
    """For each point of a timeline that is a step, the time since the step before."""
    entries, spans, first = ref.applied(session), [], 0
    position = {id(it.after): at for at, it in enumerate(entries) if it.after is not it.before}
    for point in points:
        last = position[id(point.show)] if point.step else first
        spans.append(_between(session, entries[first : last + 1]))
        first = last
    return spans


def contest_span(session: Session, ref: ContestRef) -> Span | None:
    """From the start to the entry that ended play, or to the latest."""
    entries = ref.applied(session)
    end = next((at for at, it in enumerate(entries) if it.after.contest is None), len(entries))
    return _between(session, entries[: end + 1])


def nights(session: Session) -> list[Span]:
    """A gift that is entered the next morning makes no night: one needs some play."""
    runs: list[list[tuple[datetime, AppliedEntry]]] = []
    for applied in session.applied:
        if time := session.time_of(applied.id):
            if not runs or time - runs[-1][-1][0] > _NIGHT:
                runs.append([])
            runs[-1].append((time, applied))
    played = (run for run in runs if not all(applied.entry.aside for _, applied in run))
    return list(filter(None, (_span(time for time, _ in run) for run in played)))


def _between(session: Session, entries: Sequence[AppliedEntry]) -> Span | None:
    times = [session.time_of(applied.id) for applied in entries]
    return _span(filter(None, times)) if times[0] and times[-1] else None


def _span(known: Iterable[datetime]) -> Span | None:
    times = list(known)
    # A clock that was set back gives a gap below 0.
    gaps = [max(later - earlier, timedelta()) for earlier, later in pairwise(times)]
    played = sum(gap.total_seconds() for gap in gaps if gap <= _BREAK)
    breaks = sum(gap.total_seconds() for gap in gaps if gap > _BREAK)
    return Span(times[0], round(played), round(breaks)) if played else None
