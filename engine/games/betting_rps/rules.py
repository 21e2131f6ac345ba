"""House rules."""

from functools import cache
from typing import Annotated, Any

from ...base import limits
from ...base.fields import Number, Text, fold
from ...base.words import say
from ..contest.entries import Rules

NAME = say("Betting Rock-Paper-Scissors")
MOST_ROUNDS = 30
_REWARD = Number(say("reward"), 0, 1000)


@cache
def read_rewards(text: str) -> tuple[int, ...]:
    parts = fold(text).split("+")
    limits.check_limit(say("The number of rounds"), len(parts), MOST_ROUNDS)
    return tuple(_REWARD.read(part) or 0 for part in parts)


class _Rewards(Text):
    def read(self, text: str) -> str:
        return "+".join(map(str, read_rewards(text)))

    def check(self, value: Any) -> None:
        super().check(value)
        read_rewards(value)


class RpsRules(Rules, frozen=True):
    chips: Annotated[int, Number(say("opening chips"), 0, 1000)] = 1
    rewards: Annotated[str, _Rewards(say("rewards, joined by +"))] = "1+1+1+2+2+2+3+3+3+4+4+4"
