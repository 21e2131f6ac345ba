"""Black and White II (흑과 백 II)."""

from functools import partial

from ...base.words import say
from ..black_and_white.bouts import numbers_played
from ..black_and_white.sheet import layout
from ..contest.duelling import DUEL_ROLES, PAIR
from ..game import Game
from .duel import LampDuel
from .entries import BID, NAME, BidPoints, StartLamps
from .teaching import TEACHING

GAME = Game(
    key="black-and-white-2",
    name=NAME,
    summary=say("99 points each, bid in secret. The higher bid scores."),
    contest=LampDuel,
    start=StartLamps,
    plays=(BidPoints,),
    seats=PAIR,
    teaching=TEACHING,
    roles=DUEL_ROLES,
    sheet=layout(StartLamps, BidPoints, BID),
    charts=(partial(numbers_played, say("Bids, round by round"), say("Points")),),
)
