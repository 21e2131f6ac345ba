"""KJG (KJG 게임): King, Knight and Slave."""

from ...base import limits
from ...base.words import say
from ..game import Game
from .entries import Buy, CloseAuction, CloseCards, PlayCard, SeatBid, Stake, StartKjg, TakeCentre
from .match import KjgMatch
from .review import cards_played, outcome_if
from .rules import NAME, PRESET_NAMES, PRESETS, KjgRules
from .sheet import LAYOUT
from .stand_ins import STYLES
from .teaching import TEACHING

GAME = Game(
    key="kjg",
    name=NAME,
    summary=say("King, Knight or Slave against the centre, for a stake. Bring your reserve to 0."),
    contest=KjgMatch,
    start=StartKjg,
    plays=(PlayCard, Stake, TakeCentre, Buy, SeatBid, CloseAuction, CloseCards),
    seats=range(2, limits.TABLE + 1),
    teaching=TEACHING,
    rules=KjgRules,
    presets=PRESETS,
    preset_names=PRESET_NAMES,
    sheet=LAYOUT,
    styles=STYLES,
    charts=(cards_played,),
    outcome_if=outcome_if,
)
