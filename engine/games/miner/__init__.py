"""The Miner Game (광부 게임)."""

from ...base import limits
from ...base.words import say
from ..game import Game
from .entries import Bid, Counts, DigOn, Draw, Haul, PassBag, PickTeam, StartMiner, Stop
from .match import MinerMatch
from .review import bids_against_hauls, hauls_against_the_odds, outcome_if
from .rules import NAME, MinerRules
from .sheet import LAYOUT
from .stand_ins import STYLES
from .teaching import TEACHING

GAME = Game(
    key="miner",
    name=NAME,
    summary=say("Teams take turns to dig in a bag with bombs, and the others bid on the haul."),
    contest=MinerMatch,
    start=StartMiner,
    plays=(Draw, Bid, Stop, DigOn, PassBag, PickTeam, Counts, Haul),
    seats=range(4, limits.TABLE + 1),
    teaching=TEACHING,
    needs_teams=True,
    rules=MinerRules,
    sheet=LAYOUT,
    styles=STYLES,
    charts=(bids_against_hauls, hauls_against_the_odds),
    outcome_if=outcome_if,
)
