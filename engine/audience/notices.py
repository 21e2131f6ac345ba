"""A sentence that tells the room why a figure has moved."""

from collections.abc import Iterator

from ..base.entry import Entry
from ..base.words import Phrase, Value, Who, per_player_signed, refuse, say, signed
from ..games.contest.ranking import Scores
from ..log.history import is_seen, with_secret
from ..log.records import Correction
from ..log.replay import end_of, in_force, replay
from ..log.session import Session
from ..show.entries import Announcement, Gift, Note, noted
from ..show.ledger import as_gift
from ..show.purses import Exchange, Prizes, RevealGifts
from ..show.rulings import Arrive, Ruling
from ..show.state import Show
from .cues import Notice

#: How many revealed gifts a notice has room for.
_GIFTS = 5


def is_announceable(entry: Entry) -> bool:
    kinds = Correction | Ruling | Gift | Prizes | Exchange | RevealGifts | Note | Announcement
    return isinstance(entry, kinds) and entry.secret() is None


def notice_of(session: Session, id: str) -> Notice:
    if id not in session.amendments:
        if (applied := session.find(id)) is None or not is_announceable(applied.entry):
            raise refuse("That entry cannot be announced.")
        return Notice(id)
    at = [record.id for record in session.done].index(id)
    old, new = (
        end_of(replay(in_force(session.done[:count])[0], session.applied)[0])
        for count in (at, at + 1)
    )
    scores, garnets = _moves(_scores(old), _scores(new)), _moves(_garnets(old), _garnets(new))
    changed = old.eliminated ^ new.eliminated
    out = {player: player in new.eliminated for player in new.names if player in changed}
    return Notice(id, scores if old.chapter == new.chapter else {}, garnets, out)


def notice_text(session: Session, notice: Notice, standings: bool) -> Phrase | None:
    """None once the entry is undone, voided or made private."""
    if notice.id in session.amendments:
        return _correction(session, notice, standings)
    if (applied := session.find(notice.id)) is None or not is_announceable(applied.entry):
        return None
    entry, gifts = applied.entry, applied.before.ledger.secrets
    if isinstance(entry, Arrive) and not standings:
        return say("{who} joins the match", who=Who(entry.player))
    if isinstance(entry, RevealGifts) and len(gifts) <= _GIFTS:
        return say("{key}: {reason}", key=entry.title, reason=tuple(map(as_gift, gifts)))
    return (
        say("{line}", line=entry.text)
        if isinstance(entry, Note | Announcement)
        else entry.describe()
    )


def _correction(session: Session, notice: Notice, standings: bool) -> Phrase:
    record = session.record_of(notice.id)
    assert record is not None and isinstance(record.entry, Correction)
    # The dealer's reason may well repeat the secret that was corrected.
    reason = "" if _touches_a_secret(session, notice.id) else record.entry.reason
    moved = tuple(_listed(notice, standings))
    if not (moved or reason):
        return say("Correction: {reason}", reason=say("an earlier entry has been put right"))
    return noted(say("Correction: {reason}", reason=moved) if moved else Correction.title, reason)


def _listed(notice: Notice, standings: bool) -> Iterator[Value]:
    for player, is_out in notice.out.items():
        who = Who(player)
        yield say("{who} is out", who=who) if is_out else say("{who} is still in", who=who)
    if not standings:
        return
    yield from per_player_signed(notice.scores.items())
    for player, change in notice.garnets.items():
        yield say("{who}'s garnets {amount}", who=Who(player), amount=signed(change))


def _touches_a_secret(session: Session, id: str) -> bool:
    return any(
        with_secret(entry, now.before if now else None)[1] is not None
        and not (now and is_seen(entry, now.before, session.show))
        for amendment in session.amendments[id]
        for now in [session.find(amendment.id)]
        for entry in (amendment.old, amendment.new)
        if entry is not None
    )


def _scores(show: Show) -> Scores:
    result = show.as_seen.result
    return result.scores if result else {}


def _garnets(show: Show) -> Scores:
    return {player: show.ledger.seen(player) for player in show.names}


def _moves(old: Scores, new: Scores) -> Scores:
    return {p: figure - old[p] for p, figure in new.items() if old.get(p, figure) != figure}
