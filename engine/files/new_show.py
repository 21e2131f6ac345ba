"""A new session from the set-up form."""

from collections.abc import Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ..base.fields import TITLE
from ..base.words import Phrase, PlayerId, Refusal, refuse, say
from ..log.session import Session, SessionInfo
from ..log.typed import as_typed, read_entry
from ..show.entries import Join
from .pasted_cast import as_pasted, read_cast
from .pasted_cast.cast import Answers, PastedCast

_MOST_PROBLEMS = 6


class Opening(Struct, frozen=True, kw_only=True):
    """The form, as it was typed."""

    title: str = ""
    cast: str = ""
    garnets: str = "1"
    terms: Mapping[str, Any] = field(default_factory=dict)
    #: The host's choices about the pasted cast.
    answers: Answers = field(default_factory=dict)

    @classmethod
    def like(cls, session: Session) -> "Opening":
        """A fresh start with the same cast, but for its guests, and the same terms."""
        show = session.show
        cast = show.in_seats(player for player in show.names if player not in show.guests)
        lines = (as_pasted(show.names[player]) for player in cast)
        black = show.terms.black_garnets or show.exchanged
        terms = replace(show.terms, first_episode=1, black_garnets=black)
        opening = takewhile(lambda it: it.before.episode is None, session.applied)
        joins = (it.entry for it in opening if isinstance(it.entry, Join))
        brought = {join.garnets for join in joins if not join.guest}
        # Purses that differed were those of a season under way.
        garnets = brought.pop() if len(brought) == 1 else 1
        return cls(cast="\n".join(lines), garnets=str(garnets), terms=as_typed(terms))


class Seated(NamedTuple):
    cast: PastedCast
    #: The ids of those who were seated, by the key of their tick box.
    players: dict[str, PlayerId]
    problems: list[Phrase]


def open_session(opening: Opening) -> Session:
    """A refusal lists all that is wrong with the cast."""
    session = Session(SessionInfo.new(TITLE.read(opening.title)))
    session.record(read_entry({**opening.terms, "type": "terms"}, session.show))
    cast, _, problems = seat_cast(session, opening)
    if unanswered := [question.text for question in cast.questions if not question.is_answered]:
        raise refuse("Answer this first: {question}", question=unanswered[0])
    if problems:
        raise Refusal(*problems)
    if len(session.show.names) < 2:
        raise refuse("A show needs 2 players or more. Put one name on each line.")
    return session


def seat_cast(session: Session, opening: Opening) -> Seated:
    """Seat as many of the cast as can be seated, and list what is wrong with the others."""
    cast, players = read_cast(opening.cast, opening.answers), {}
    problems = list(cast.problems)
    for seat, tick, _ in (person for person in cast.people if person.tick.chosen):
        purse = {"garnets": seat.garnets or opening.garnets, "black_garnets": seat.black or "0"}
        typed = {"type": "join", "name": seat.name, "guest": seat.guest, **purse}
        try:
            session.record(read_entry(typed, session.show))
            players[tick.key] = next(reversed(session.show.names))
        except Refusal as refusal:
            named = say("{key}: {reason}", key=seat.name[:40], reason=refusal.phrases)
            problems.append(named if seat.garnets or seat.black else refusal.phrases[0])
    return Seated(cast, players, list(dict.fromkeys(problems))[:_MOST_PROBLEMS])
