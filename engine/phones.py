"""What a phone may send, and the locks that keep it from changing what the room has seen past."""

from msgspec.structs import replace

from .contest.entries import Start, is_in_turn, is_personal
from .contest.offers import Offer
from .cues import Cues
from .entry import Entry, slot_of, tag_of
from .log.session import Session
from .log.slips import paper_mark, slips
from .show.offers import offers, require_offered
from .show.state import Show
from .words import PlayerId, Refusal, refuse, say

_LOCKED = say("The phones are locked. Ask the dealer.")


def phone_offers(show: Show, cues: Cues) -> list[Offer]:
    """Every player's, each with why it is locked, if the game or the dealer has locked it."""
    return [
        replace(offer, locked=offer.locked or _LOCKED)
        if _lock(show, offer) in cues.locks
        else offer
        for offer in offers(show)
        if is_personal(offer.entry) and offer.player
    ]


def admit(
    session: Session, cues: Cues, player: PlayerId, entry: Entry, moment: str, mark: int
) -> None:
    """Refuse what this player's phone may not send, having last seen this moment and paper mark."""
    show, slot = session.show, slot_of(entry)
    if not is_personal(entry) or slot[1] != player:
        raise refuse("Only the dealer can enter that.")
    if show.contest is None or moment != show.moment:
        raise refuse("Not stored: the game had moved on before it arrived.")
    for offer in phone_offers(show, cues):
        if offer.locked and slot_of(offer.entry) == slot:
            raise Refusal(offer.locked)
    slip = slips(session).get(slot)
    if slip and not slip.by_phone and mark != paper_mark(session, player):
        raise refuse("Not stored: the dealer has entered yours since. Send it again to change it.")
    require_offered(show, entry)


def locked(cues: Cues, show: Show) -> Cues:
    return replace(cues, locks=cues.locks | _lockable(show))


def reopened(cues: Cues, show: Show) -> Cues:
    return replace(cues, locks=cues.locks - _lockable(show))


def still_locked(cues: Cues, entry: Entry, before: Show, after: Show) -> Cues:
    """Going back opens nothing but a turn. A new match starts with nothing locked."""
    if isinstance(entry, Start):
        return replace(cues, locks=frozenset())
    return replace(cues, locks=cues.locks | (_lockable(after, turns=False) - _lockable(before)))


def _lockable(show: Show, turns: bool = True) -> set[tuple[str, str]]:
    """A lock for each kind of entry that the game itself leaves open to phones."""
    return {
        _lock(show, offer)
        for offer in phone_offers(show, Cues())
        if not offer.locked and (turns or not is_in_turn(offer.entry))
    }


def _lock(show: Show, offer: Offer) -> tuple[str, str]:
    return show.moment, tag_of(offer.entry)
