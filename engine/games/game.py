"""What a game's folder hands to the registry."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, field

from ..base.words import Phrase, PlayerId, Refusal, refuse
from .contest.entries import Play, Role, Rules, Start
from .contest.protocol import Contest, Outcome
from .contest.steps import Breakdown
from .contest.teaching import Teaching
from .scoresheet import Layout


class Game(Struct, frozen=True, kw_only=True):
    #: With `_` for `-`, it names the game's two folders.
    key: str
    name: Phrase
    contest: type[Contest]
    start: type[Start]
    plays: tuple[type[Play], ...]
    seats: range
    teaching: Teaching
    roles: tuple[Role, ...] = ("main",)
    #: The host names it and rules it, and the desk only keeps its score.
    hosts_own: bool = False
    rules: type[Rules] = Rules
    #: Sets of house rules by name. The first is what the desk offers.
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    sheet: Layout | None = None
    #: Each of these is given one of the game's own contests.
    charts: tuple[Callable[[Any], Breakdown], ...] = ()
    luck: Callable[[Any], Breakdown] | None = None
    #: Who would have won and been at risk, given a finished match, a step's index, a player and
    #: another wager for them. None leaves it to a replay, which is far slower.
    outcome_if: Callable[[Any, int, PlayerId, int], Outcome | None] = lambda *wager: None

    @property
    def json_name(self) -> str:
        return "other" if self.hosts_own else self.key

    @property
    def is_duel(self) -> bool:
        return "main" not in self.roles

    def wrong_count(self, count: int) -> Refusal:
        return refuse(
            "{game} takes {low} to {high} players, not {count}.",
            game=self.name,
            low=self.seats[0],
            high=self.seats[-1],
            count=count,
        )
