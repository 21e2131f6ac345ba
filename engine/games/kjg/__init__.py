"""KJG (KJG 게임): King, Knight and Slave."""

from ... import limits
from ..base import Game
from .entries import Buy, CloseAuction, CloseCards, PlayCard, SeatBid, Stake, StartKjg, TakeCentre
from .match import KjgMatch
from .rules import NAME, PRESETS, KjgRules

GAME = Game(
    name=NAME,
    start=StartKjg,
    begin=KjgMatch.begin,
    plays=(PlayCard, Stake, TakeCentre, Buy, SeatBid, CloseAuction, CloseCards),
    seats=range(2, limits.TABLE + 1),
    rules=KjgRules,
    presets=PRESETS,
)
