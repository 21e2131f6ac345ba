"""A contest's result at each point where it moved. Charts, Replay and turning points read this."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from ..base.entry import Entry
from ..base.words import Phrase, PlayerId, say
from ..games.contest.steps import Step
from ..show.entries import DealersWords, Gift
from ..show.purses import Exchange, Prizes, RevealGifts
from ..show.result import Result
from ..show.rulings import Ruling
from ..show.state import Show
from .contest_refs import ContestRef
from .replay import AppliedEntry
from .session import Session

_ASIDES = Gift | Prizes | Exchange | RevealGifts | DealersWords | Ruling


class Point(Struct, frozen=True):
    label: Phrase
    show: Show
    result: Result
    #: The step that led here, or else the entries that did.
    step: Step | None = None
    entries: tuple[Entry, ...] = ()


def timeline(session: Session, ref: ContestRef) -> list[Point]:
    """The first point is the start, and the last always has the result as it stands."""
    start, *later = ref.applied(session)
    show = start.after
    result = ref.result(show)
    points = [Point(say("Start"), show, result)]
    for applied in later:
        before, result = result, ref.result(applied.after)
        if len(result.contest.steps) > len(before.contest.steps) and not result.contest.veiled:
            step = result.contest.steps[-1]
            points.append(Point(step.label, applied.after, result, step))
        elif _moved(before, result):
            show = applied.after
            if isinstance(applied.entry, Ruling) or result.finished:
                earlier = points.pop().entries if points[-1].entries else ()
                entries = (*earlier, applied.entry)
                ruled = any(isinstance(entry, Ruling) for entry in entries)
                label = say("After a ruling") if ruled else say("At the end")
                points.append(Point(label, show, result, entries=entries))
    if _moved(points[-1].result, result):
        points.append(Point(say("Now"), show, result))
    return points


def lead_changes(points: Sequence[Point]) -> list[tuple[Point, tuple[PlayerId, ...]]]:
    changes, leaders = [], points[0].result.contest.players
    for point in points[1:]:
        ranks, ahead = point.result.ranks, point.result.leaders
        # One of several leaders leaving is no change for the others.
        if ahead != tuple(player for player in leaders if player in ranks):
            changes.append((point, ahead))
        leaders = ahead
    return changes


def words_before(session: Session, start: AppliedEntry) -> list[Entry]:
    """The dealer's notes and lines between the last contest's close and this start."""
    earlier = reversed(session.applied[: [it.id for it in session.applied].index(start.id)])
    between = takewhile(lambda it: not (it.before.episode or it.before.duel), earlier)
    return [it.entry for it in reversed([*between]) if isinstance(it.entry, DealersWords)]


def asides(entries: Sequence[AppliedEntry], points: Sequence[Point]) -> list[list[Entry]]:
    """The gifts, prizes, notes and lines, and the rulings that moved no result.

    They are listed before each point, and then after all.
    """
    found: list[list[Entry]] = [[] for _ in range(len(points) + 1)]
    at, told = 0, {id(entry) for point in points for entry in point.entries}
    for applied in entries:
        if isinstance(applied.entry, _ASIDES) and id(applied.entry) not in told:
            found[at].append(applied.entry)
        while at < len(points) and applied.after is points[at].show:
            at += 1
    return found


def _moved(old: Result, new: Result) -> bool:
    return (old.scores, old.ranking, old.outcome) != (new.scores, new.ranking, new.outcome)
