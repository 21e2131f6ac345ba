"""The Miner Game (광부 게임)."""

from ... import limits
from ..base import Game
from .entries import Bid, Counts, Draw, Haul, PassBag, PickTeam, StartMiner, Stop
from .match import MinerMatch
from .rules import NAME, MinerRules

GAME = Game(
    name=NAME,
    start=StartMiner,
    begin=MinerMatch.begin,
    plays=(Draw, Bid, Stop, PassBag, PickTeam, Counts, Haul),
    seats=range(4, limits.TABLE + 1),
    rules=MinerRules,
)
