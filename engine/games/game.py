"""What a game hands to the registry."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct, field
from msgspec.structs import asdict

from ..base.charts import Chart
from ..base.fields import fields_of
from ..base.words import Phrase, PlayerId, Refusal, refuse
from .contest.entries import Play, Role, Rules, Start
from .contest.lineup import Seating, suggest_teams
from .contest.offers import Offer, Written
from .contest.protocol import Contest, Outcome
from .contest.stand_ins import Style
from .contest.steps import Account
from .contest.teaching import Teaching
from .scoresheet import Layout


class Game(Struct, frozen=True, kw_only=True):
    key: str
    name: Phrase
    #: What it is, in a line.
    summary: Phrase
    contest: type[Contest]
    start: type[Start]
    plays: tuple[type[Play], ...]
    seats: range
    teaching: Teaching
    roles: tuple[Role, ...] = ("main",)
    #: The host names it and rules it, and the desk only keeps its score.
    hosts_own: bool = False
    #: The text of its game file, if it is made from one.
    source: str = ""
    needs_teams: bool = False
    #: Its scores or its choices depend on the garnets that the players hold.
    follows_purses: bool = False
    rules: type[Rules] = Rules
    #: The house rules whose defaults depend on how many play, for that many.
    rules_for: Callable[[int], Mapping[str, Any]] = lambda players: {}
    #: Sets of house rules by name. The first is what the desk offers.
    presets: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    preset_names: Mapping[str, Phrase] = field(default_factory=dict)
    sheet: Layout | None = None
    #: The ways that stand-ins can play it, by name. The first is the usual one.
    styles: Mapping[str, Style] = field(default_factory=lambda: {"random": Style()})
    #: Each of these is given one of the game's own contests, once it has a step.
    charts: tuple[Callable[[Any], Chart | None], ...] = ()
    #: Events that no step records. With `private` false, only those that the room saw.
    accounts: Callable[[Any, bool], list[Account]] = lambda contest, private: []
    #: The set-up to offer again in later shows: its `name`, its number of `teams`, and more.
    saved_setup: Callable[[Any], dict[str, Any]] = lambda contest: {}
    #: Who would have won and been at risk, given a finished match, a step's index, a player and
    #: another wager for them. None leaves it to a replay, which is far slower.
    outcome_if: Callable[[Any, int, PlayerId, int], Outcome | None] = lambda *wager: None

    @property
    def json_name(self) -> str:
        return "other" if self.hosts_own else self.key

    @property
    def is_duel(self) -> bool:
        return "main" not in self.roles

    @property
    def usual_style(self) -> str:
        return next(iter(self.styles))

    @property
    def screens(self) -> str:
        """With `_` for `-`, it names the folder of the game's artwork, if it has any."""
        return "gamefile" if self.source else self.key

    def start_offer(self, seating: Seating, due: bool = False) -> Offer:
        """A start for these players. What the seating does not settle is left to the dealer."""
        players = seating.players
        given: dict[str, Any] = asdict(seating)
        given.update(zip(("leader", "follower"), players, strict=False))
        if self.needs_teams:
            given["teams"] = seating.teams or suggest_teams(players)
        asks = {name: Written() for name in fields_of(self.start) if name not in given}
        given |= {"name": self.name.template, "source": self.source}
        values = {name: given[name] for name in self.start.__struct_fields__ if name in given}
        return Offer(self.start(**values), asks, due)

    def wrong_count(self, count: int) -> Refusal:
        return refuse(
            "{game} takes {low} to {high} players, not {count}.",
            game=self.name,
            low=self.seats[0],
            high=self.seats[-1],
            count=count,
        )
