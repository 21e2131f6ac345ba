"""A line that tells the room why a figure has moved."""

from collections.abc import Iterator

from ..base.entry import Entry
from ..base.words import Phrase, Value, Who, refuse, say, signed
from ..games.contest.ranking import Scores
from ..log.history import is_seen
from ..log.records import Correction
from ..log.replay import AppliedEntry, end_of, replay, script_of
from ..log.session import Session
from ..show.entries import Gift, noted
from ..show.ledger import as_gift
from ..show.purses import Exchange, Prizes, RevealGifts
from ..show.rulings import Arrive, Ruling
from ..show.state import Show
from .cues import Notice

#: How many revealed gifts a line has room for.
_GIFTS = 5


def is_announceable(entry: Entry) -> bool:
    kinds = Correction | Ruling | Gift | Prizes | Exchange | RevealGifts
    return isinstance(entry, kinds) and entry.secret() is None


def notice_of(session: Session, id: str) -> Notice:
    if id not in session.amendments:
        if (line := _line(session, id)) is None or not is_announceable(line.entry):
            raise refuse("That entry cannot be announced.")
        return Notice(id)
    at = [record.id for record in session.done].index(id)
    old, new = (
        end_of(replay(script_of(session.done[:count])[0], session.applied)[0])
        for count in (at, at + 1)
    )
    scores, garnets = _moves(_scores(old), _scores(new)), _moves(_garnets(old), _garnets(new))
    return Notice(id, scores if old.chapter == new.chapter else {}, garnets)


def notice_text(session: Session, notice: Notice, standings: bool) -> Phrase | None:
    """None once the entry is undone, voided or made private."""
    if notice.id in session.amendments:
        return _correction(session, notice, standings)
    if (line := _line(session, notice.id)) is None or not is_announceable(line.entry):
        return None
    if isinstance(line.entry, Arrive) and not standings:
        return say("{who} joins the match", who=Who(line.entry.player))
    if isinstance(line.entry, RevealGifts) and len(gifts := line.before.ledger.secrets) <= _GIFTS:
        return say("{key}: {reason}", key=line.entry.title, reason=tuple(map(as_gift, gifts)))
    return line.entry.describe()


def _correction(session: Session, notice: Notice, standings: bool) -> Phrase:
    record = session.record_of(notice.id)
    assert record is not None and isinstance(record.entry, Correction)
    # Its reason may well repeat the value that it put right.
    reason = "" if _touches_a_secret(session, notice.id) else record.entry.reason
    moved = tuple(_listed(notice)) if standings else ()
    return noted(say("Correction: {reason}", reason=moved) if moved else Correction.title, reason)


def _listed(notice: Notice) -> Iterator[Value]:
    for player, change in notice.scores.items():
        yield say("{who} {amount}", who=Who(player), amount=signed(change))
    for player, change in notice.garnets.items():
        yield say("{who}'s garnets {amount}", who=Who(player), amount=signed(change))


def _touches_a_secret(session: Session, id: str) -> bool:
    return any(
        entry.secret() is not None and not (line and is_seen(entry, line.before, session.show))
        for amendment in session.amendments[id]
        for line in [_line(session, amendment.id)]
        for entry in (amendment.old, amendment.new)
        if entry is not None
    )


def _line(session: Session, id: str) -> AppliedEntry | None:
    return next((line for line in reversed(session.applied) if line.id == id), None)


def _scores(show: Show) -> Scores:
    return show.result.scores if show.result else {}


def _garnets(show: Show) -> Scores:
    return {player: show.ledger.seen(player) for player in show.names}


def _moves(old: Scores, new: Scores) -> Scores:
    return {p: figure - old[p] for p, figure in new.items() if old.get(p, figure) != figure}
