"""Betting Rock-Paper-Scissors (베팅 가위바위보)."""

from ...base.words import say
from ..contest.duelling import DUEL_ROLES, PAIR
from ..game import Game
from .duel import RpsDuel
from .entries import Bet, HandIn, MarkPublic, StartRps, TakePart, Throw
from .rules import NAME, RpsRules
from .sheet import LAYOUT
from .teaching import TEACHING

GAME = Game(
    key="betting-rps",
    name=NAME,
    summary=say("One plays against the round's sign, and the other bets on how that goes."),
    contest=RpsDuel,
    start=StartRps,
    plays=(TakePart, Throw, Bet, HandIn, MarkPublic),
    seats=PAIR,
    teaching=TEACHING,
    roles=DUEL_ROLES,
    rules=RpsRules,
    sheet=LAYOUT,
    charts=(RpsDuel.chart,),
)
