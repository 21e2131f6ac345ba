"""A new session from the set-up form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ..fields import TITLE
from ..roll import as_pasted, read_roll
from ..roll.roll import Roll, Seat
from ..show.state import Show
from ..words import Phrase, Refusal, refuse, say
from .session import Cover, Session
from .typed import as_typed, read_entry

_MOST_PROBLEMS = 6


class Opening(Struct, frozen=True, kw_only=True):
    """The form, as it was typed."""

    title: str = ""
    cast: str = ""
    garnets: str = "1"
    terms: Mapping[str, Any] = field(default_factory=dict)
    #: To what the pasted cast left in doubt.
    answers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def like(cls, show: Show) -> "Opening":
        """A fresh start with the same cast, but for its guests, and the same terms."""
        cast = show.in_seats(player for player in show.names if player not in show.guests)
        lines = (as_pasted(show.names[player]) for player in cast)
        black = show.terms.black_garnets or show.exchanged
        terms = replace(show.terms, first_episode=1, black_garnets=black)
        return cls(cast="\n".join(lines), terms=as_typed(terms))


class Seated(NamedTuple):
    roll: Roll
    #: Why any of them could not be seated.
    problems: list[Phrase]


def open_session(opening: Opening) -> Session:
    """All that is wrong with the cast is refused at once."""
    session = Session(Cover.new(TITLE.read(opening.title)))
    session.record(read_entry({**opening.terms, "type": "terms"}, session.show))
    roll, problems = seat_cast(session, opening)
    if unanswered := [query.text for query in roll.queries if query.answer is None]:
        raise refuse("Answer this first: {question}", question=unanswered[0])
    if problems:
        raise Refusal(*problems)
    if len(session.show.names) < 2:
        raise refuse("A show needs 2 players or more. Put one name on each line.")
    return session


def seat_cast(session: Session, opening: Opening) -> Seated:
    """As many as can be."""
    roll, problems = read_roll(opening.cast, opening.answers), []
    for seat in roll.seats:
        try:
            session.record(read_entry(_joining(seat, opening.garnets), session.show))
        except Refusal as refusal:
            named = say("{key}: {reason}", key=seat.name[:40], reason=refusal.phrases)
            has_purse = seat.garnets is not None or seat.black is not None
            problems.append(named if has_purse else refusal.phrases[0])
    return Seated(roll, list(dict.fromkeys(problems))[:_MOST_PROBLEMS])


def _joining(seat: Seat, usual: str) -> dict[str, Any]:
    return {
        "type": "join",
        "name": seat.name,
        "garnets": usual if seat.garnets is None else seat.garnets,
        "black_garnets": seat.black or "0",
        "guest": seat.guest,
    }
