"""House rules."""

from typing import Annotated, Literal

from ...base.fields import Choice, Number
from ...base.words import say
from ..contest.entries import Rules
from .bag import FULL_BAG

NAME = say("Miner Game")

_AWARD_TIMES = {"game": say("once, at the end"), "round": say("after every round")}
_TIE_AWARDS = {"nobody": say("nobody is paid"), "each": say("each is paid")}


class MinerRules(Rules, frozen=True):
    rounds: Annotated[int, Number(say("rounds"), 1, 1000)] = 3
    bombs_to_bust: Annotated[int, Number(say("bombs to bust"), 1, FULL_BAG.bomb)] = 3
    max_bid: Annotated[int, Number(say("highest bid"), 1, 10_000)] = 50
    team_garnets: Annotated[int, Number(say("garnets for the top of a team"), 0, 1000)] = 3
    team_award: Annotated[
        Literal["game", "round"], Choice(say("team garnets are paid"), _AWARD_TIMES)
    ] = "game"
    team_tie: Annotated[
        Literal["nobody", "each"], Choice(say("on a tie inside a team"), _TIE_AWARDS)
    ] = "nobody"
