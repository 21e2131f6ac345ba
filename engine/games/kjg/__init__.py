"""KJG (KJG 게임): King, Knight and Slave."""

from ...base import limits
from ..game import Game
from .charts import cards_played
from .entries import Buy, CloseAuction, CloseCards, PlayCard, SeatBid, Stake, StartKjg, TakeCentre
from .fast_outcome import outcome_if
from .match import KjgMatch
from .rules import NAME, PRESETS, KjgRules
from .sheet import LAYOUT
from .teaching import TEACHING

GAME = Game(
    key="kjg",
    name=NAME,
    contest=KjgMatch,
    start=StartKjg,
    plays=(PlayCard, Stake, TakeCentre, Buy, SeatBid, CloseAuction, CloseCards),
    seats=range(2, limits.TABLE + 1),
    teaching=TEACHING,
    rules=KjgRules,
    presets=PRESETS,
    sheet=LAYOUT,
    charts=(cards_played,),
    outcome_if=outcome_if,
)
