"""The host's own game: the dealer enters its scores or its result, and asks sealed questions."""

from ...base import limits
from ...base.words import say
from ..game import Game
from .asking import QUESTION_ENTRIES
from .entries import Declare, Finish, Score, ScoreTeam, StartOther, ZeroRest
from .match import OtherMatch
from .teaching import TEACHING

GAME = Game(
    key="other",
    name=say("Another game"),
    summary=say("Your own game. The desk keeps the scores, and collects secret answers."),
    contest=OtherMatch,
    start=StartOther,
    plays=(Score, ScoreTeam, ZeroRest, Finish, Declare, *QUESTION_ENTRIES),
    seats=range(2, limits.TABLE + 1),
    teaching=TEACHING,
    hosts_own=True,
    accounts=OtherMatch.accounts,
    recipe=OtherMatch.recipe,
)
