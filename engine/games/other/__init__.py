"""The host's own game: the dealer enters its scores or its result, and asks sealed questions."""

from ...base import limits
from ...base.entry import kinds_in
from ...base.words import say
from ..contest.entries import Play
from ..game import Game
from . import asking, entries
from .match import OtherMatch
from .teaching import TEACHING

GAME = Game(
    key="other",
    name=say("Another game"),
    summary=say("Your own game. The desk keeps the scores, and collects secret answers."),
    contest=OtherMatch,
    start=entries.StartOther,
    plays=kinds_in(entries.__name__, Play) + kinds_in(asking.__name__, Play),
    seats=range(2, limits.TABLE + 1),
    teaching=TEACHING,
    hosts_own=True,
    accounts=OtherMatch.accounts,
    recipe=OtherMatch.recipe,
)
