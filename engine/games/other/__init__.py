"""Any other game: the dealer names it, and enters its scores or simply its result."""

from ... import limits
from ...words import say
from ..game import Game
from .entries import Declare, Finish, Score, StartOther
from .match import OtherMatch

GAME = Game(
    key="other",
    name=say("Another game"),
    contest=OtherMatch,
    start=StartOther,
    plays=(Score, Finish, Declare),
    seats=range(2, limits.TABLE + 1),
    hosts_own=True,
)
