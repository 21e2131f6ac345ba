"""What a phone may send, and the locks that stop it changing an answer too late."""

from datetime import datetime

from msgspec.structs import replace

from ..base.entry import Entry, slot_of, tag_of
from ..base.words import PlayerId, Refusal, refuse, say
from ..games.contest.entries import Start, is_in_turn, is_personal
from ..games.contest.offers import Offer
from ..log.records import Late, Record
from ..log.session import Session
from ..log.submissions import dealer_checksum, entries_of_moment, set_aside, submissions
from ..show.offers import offers, require_offered
from ..show.state import Show
from .cues import Cues

_LOCKED = say("The phones are locked. Ask the dealer.")


def phone_offers(show: Show, cues: Cues) -> list[Offer]:
    """Every player's offers, each with its reason if the game or the dealer has locked it."""
    return [
        replace(offer, locked=offer.locked or _LOCKED)
        if not cues.locks.isdisjoint((_lock(show, offer), _own_lock(show, offer)))
        else offer
        for offer in offers(show)
        if is_personal(offer.entry) and offer.player
    ]


def admit(
    session: Session, cues: Cues, player: PlayerId, entry: Entry, moment: str, checksum: int
) -> None:
    """Refuse what this phone may not send. It last saw this `moment` and `dealer_checksum`."""
    show, slot = session.show, slot_of(entry)
    if not is_personal(entry) or slot[1] != player:
        raise refuse("Only the dealer can enter that.")
    if show.contest is None or moment != show.moment:
        raise refuse("Not stored: the game had moved on before it arrived.")
    _require_unlocked(show, cues, entry)
    submission = submissions(session).get(slot)
    if submission and not submission.by_phone and checksum != dealer_checksum(session, player):
        raise refuse("Not stored: the dealer has entered yours since. Send it again to change it.")
    require_offered(show, entry)


def too_late(
    session: Session, cues: Cues, entry: Entry | None, seen: int, made: float
) -> list[Record]:
    """The phones' records that a dealer's tap would have shut out, had it arrived when it was made.

    A tap waits while its desk has no connection. Its `entry` is None if it locks the phones.
    """
    stored_since = [
        record
        for record in session.records[seen:]
        if record.by and datetime.fromisoformat(record.at).timestamp() > made
    ]
    in_force = {applied.id for applied in entries_of_moment(session)} if stored_since else set()
    if not (ahead := [record for record in stored_since if record.id in in_force]):
        return []
    trial, late = session.copy(), []
    try:
        trial.record(Late(tuple(record.id for record in ahead)))
        if entry:
            require_offered(trial.show, entry)
            trial.record(entry)
    except Refusal:
        return []
    cues = cues if entry else locked(cues, trial.show)
    if trial.show.moment != session.show.moment:
        return ahead
    for record in ahead:
        try:
            _require_unlocked(trial.show, cues, record.entry)
            require_offered(trial.show, record.entry)
            trial.record(record.entry)
        except Refusal:
            late.append(record)
    return late


def returning(session: Session) -> list[Record]:
    """The phones' records that an Undo took along, if the latest record repeats its entry.

    Only those still on offer return. A move in turn never does: it depended on the round.
    """
    last = session.applied[-1] if session.applied else None
    if last is None or last.id != session.records[-1].id or last.before.moment == last.after.moment:
        return []
    sent = (record for record in set_aside(session, last) if not is_in_turn(record.entry))
    return [record for record in sent if offers(session.show).covering(record.entry)]


def locked(cues: Cues, show: Show) -> Cues:
    return replace(cues, locks=cues.locks | {_lock(show, offer) for offer in _open(show)})


def reopened(cues: Cues, show: Show) -> Cues:
    lifted = {lock(show, offer) for offer in _open(show) for lock in (_lock, _own_lock)}
    return replace(cues, locks=cues.locks - lifted)


def still_locked(cues: Cues, entry: Entry, before: Show, after: Show) -> Cues:
    """Going back keeps phones locked, except for moves in turn. A new match clears the locks."""
    if isinstance(entry, Start):
        return replace(cues, locks=frozenset())
    were = phone_offers(before, Cues())
    were_open = {_lock(before, offer) for offer in were if not offer.locked}
    were_shut = {_own_lock(before, offer) for offer in were if offer.locked}
    opening = [offer for offer in _open(after) if not is_in_turn(offer.entry)]
    kinds = {_lock(after, offer) for offer in opening} - were_open
    players = {_own_lock(after, offer) for offer in opening} & were_shut
    if before.moment == after.moment and after.contest and after.contest.has_turns:
        players.clear()  # Their turn has come back.
    return replace(cues, locks=cues.locks | kinds | players)


def _require_unlocked(show: Show, cues: Cues, entry: Entry) -> None:
    for offer in phone_offers(show, cues):
        if offer.locked and slot_of(offer.entry) == slot_of(entry):
            raise Refusal(offer.locked)


def _open(show: Show) -> list[Offer]:
    """What the game itself leaves open to phones."""
    return [offer for offer in phone_offers(show, Cues()) if not offer.locked]


def _lock(show: Show, offer: Offer) -> tuple[str, str]:
    """The lock on this kind of entry, for every player."""
    return show.moment, f"{tag_of(offer.entry)} {offer.phase}".strip()


def _own_lock(show: Show, offer: Offer) -> tuple[str, str]:
    """The lock on this kind of entry, for the offer's player alone."""
    moment, kind = _lock(show, offer)
    return moment, f"{kind}: {offer.player}"
