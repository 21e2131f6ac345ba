"""How stand-ins play KJG."""

from random import Random
from typing import Any, NamedTuple

from ...base.words import PlayerId, say
from ..contest.offers import Offer
from ..contest.stand_ins import EVENLY, Style, evenly
from .entries import SeatBid, Stake
from .match import KjgMatch

_HIGHEST_BID = 2
_NO_BUYING = say("They buy no cards.")


class _Sight(NamedTuple):
    reserve: int
    #: What emptying the hand would pay now, or 0 if it has more cards than turns in the centre.
    for_the_hand: int


def _sight(match: KjgMatch, player: PlayerId | None) -> _Sight:
    if player is None:
        return _Sight(0, 0)
    reserve, can_empty = match.scores[player], len(match.hands[player]) <= match.turns_left[player]
    return _Sight(reserve, match.rules.for_an_empty_hand(reserve) * can_empty)


def _answering(offer: Offer, sight: _Sight, lot: Random) -> Any:
    if isinstance(offer.entry, SeatBid):
        return offer.filled(amount=lot.randint(0, min(offer.bounds("amount").high, _HIGHEST_BID)))
    if isinstance(offer.entry, Stake):
        stake = lot.randint(0, 1) if sight.for_the_hand > 1 else sight.reserve
        return offer.filled(amount=min(stake, offer.bounds("amount").high))
    return _at_random(offer, sight, lot)


def _at_random(offer: Offer, sight: object, lot: Random) -> Any:
    """Whoever takes the centre without an auction pays nothing."""
    return offer.entry if "price" in offer.asks else evenly(offer, sight, lot)


STYLES = {
    "sensible": Style(
        habits=(
            say(
                "They bid for every turn in the centre, up to {limit} garnets.", limit=_HIGHEST_BID
            ),
            say("They play any card of their hand, by lot."),
            say(
                "While an empty hand would pay more than 1 garnet, they stake 0 or 1. Otherwise "
                "they stake as much of their reserve as they may."
            ),
            _NO_BUYING,
        ),
        sees=_sight,
        answers=_answering,
    ),
    "random": Style(habits=(EVENLY, _NO_BUYING), answers=_at_random),
}
