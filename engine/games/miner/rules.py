"""House rules and the making of teams."""

from collections.abc import Sequence
from itertools import islice
from typing import Annotated, Literal

from ...fields import Choice, Number
from ...words import PlayerId, say
from ..base import Rules, Tiers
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


#: Fewer than four players make no match, but may be what is left over once others have teams.
SUGGESTED_SIZES = {
    2: (2,),
    3: (3,),
    4: (2, 2),
    5: (3, 2),
    6: (3, 3),
    7: (3, 2, 2),
    8: (3, 3, 2),
    9: (3, 3, 3),
    10: (4, 3, 3),
    11: (4, 4, 3),
    12: (3, 3, 3, 3),
    13: (4, 3, 3, 3),
}


def suggest_teams(players: Sequence[PlayerId], formed: Tiers = ()) -> Tiers:
    """The teams already formed, then everybody else in order, in teams of the suggested sizes."""
    rest = [player for player in players if not any(player in team for team in formed)]
    sizes = list(SUGGESTED_SIZES.get(len(players), ()))
    for team in formed:
        if len(team) in sizes:
            sizes.remove(len(team))
    if sum(sizes) != len(rest):
        sizes = list(SUGGESTED_SIZES.get(len(rest), (len(rest),) if rest else ()))
    queue = iter(rest)
    return (*formed, *(tuple(islice(queue, size)) for size in sizes))
