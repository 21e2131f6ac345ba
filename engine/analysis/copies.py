"""One match may be in several sessions: an imported scoresheet, or a season on two laptops."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from ..base.words import PlayerId
from ..games.contest.entries import Play
from ..log.contest_refs import ContestRef
from ..log.records import sender_of
from ..log.session import Session
from .summary import Played


class Copy(NamedTuple):
    """A match or a duel, as one session has it."""

    #: Two copies are of one match if they share any of these.
    marks: list[Hashable]
    #: The greater, the more it holds beyond the play itself, and the more its session has.
    fullness: tuple[int, ...]

    @classmethod
    def of(cls, session: Session, ref: ContestRef, names: Mapping[PlayerId, str]) -> "Copy":
        result, lines = ref.result(session.show), ref.applied(session)
        played, start = Played.of(result.contest, names), session.record_of(lines[0].id)
        marks: list[Hashable] = [played] if played.steps else []
        if start and sender_of(start.id):  # A desk's ids are random, so it survives any correction.
            marks.append((start.id, start.at))
        elif start and not played.steps:
            scores = tuple(result.scores.values())
            marks.append((start.id, start.at, session.info.created, played, scores))
        beyond_play = sum(not isinstance(line.entry, Play) for line in lines)
        return cls(marks, (beyond_play, bool(session.show.champion), session.revision))
