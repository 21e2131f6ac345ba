"""Any other duel: the dealer names it, keeps its points or chips, and names its winner."""

from ...base.words import say
from ..contest.duelling import DUEL_ROLES, PAIR
from ..game import Game
from .duel import OtherDuel
from .entries import Shift, StartOtherDuel
from .teaching import TEACHING

GAME = Game(
    key="other-duel",
    name=say("Another duel"),
    summary=say("Your own duel. The desk keeps the points or the chips."),
    contest=OtherDuel,
    start=StartOtherDuel,
    plays=(Shift,),
    seats=PAIR,
    teaching=TEACHING,
    roles=DUEL_ROLES,
    hosts_own=True,
)
