"""How stand-ins dig and bid. The desk draws their pieces by lot."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from random import Random
from typing import Any

from ...base.words import say
from ..contest.entries import Play
from ..contest.offers import Offer
from ..contest.rounds import Settle
from ..contest.stand_ins import EVENLY, Style, evenly
from .bag import FULL_BAG, Pile
from .entries import Bid, Draw, PassBag, Stop
from .match import MinerMatch
from .odds import drawing_on

#: The chance that a miner hands the bag on after a piece. It changes no result.
_PASSING = 0.25


def _digging(
    digs_on: Callable[[Pile, int, Random], bool],
    match: MinerMatch,
    offered: Sequence[Offer],
    lot: Random,
) -> Iterator[Play]:
    """The bids are in. A dig is in plain sight, so the miners know no more than the room."""
    if (dig := match.dig) is None or dig.ended or (pile := dig.pile) is None:
        return
    bag, may_pass = list(FULL_BAG.minus(pile).laid_out()), dig.holder == dig.last_miner
    while digs_on(pile, dig.bombs_to_bust, lot):
        if may_pass and dig.miners[1:] and lot.random() < _PASSING:
            yield PassBag()
        piece, may_pass = bag.pop(lot.randrange(len(bag))), True
        yield Draw(piece)
        if (pile := pile.plus(piece)).bomb >= dig.bombs_to_bust:
            break
    else:
        yield Stop()
    yield Settle()


@cache
def _pays_to_dig(pile: Pile, bombs_to_bust: int) -> bool:
    return drawing_on(pile, bombs_to_bust) > pile.haul


@cache
def _expected_haul(bombs_to_bust: int) -> float:
    return float(drawing_on(Pile(), bombs_to_bust))


def _even_share(match: MinerMatch, player: object) -> float:
    return _expected_haul(match.rules.bombs_to_bust) / max(1, len(match.bidders))


def _bidding(offer: Offer, share: float, lot: Random) -> Any:
    if not isinstance(offer.entry, Bid):
        return evenly(offer, share, lot)
    bounds, bid = offer.bounds("amount"), round(share * lot.uniform(0.5, 1.5))
    return offer.filled(amount=min(max(bid, bounds.low), bounds.high))


STYLES = {
    "sensible": Style(
        habits=(
            say("Miners dig on for as long as the exact odds favour it."),
            say("A bid is from half to one and a half times an even share of the expected haul."),
        ),
        sees=_even_share,
        answers=_bidding,
        at_the_table=partial(_digging, lambda pile, bombs, lot: _pays_to_dig(pile, bombs)),
    ),
    "random": Style(
        habits=(EVENLY, say("Before each piece, the miners are as likely to stop as to draw.")),
        at_the_table=partial(_digging, lambda pile, bombs, lot: lot.random() < 0.5),
    ),
}
