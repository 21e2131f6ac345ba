"""How the next match is being set up."""

import random
from collections.abc import Sequence
from typing import NamedTuple, Self

from msgspec import Struct, field

from engine.base import limits
from engine.base.entry import tag_of
from engine.base.fields import Teams, filled
from engine.base.words import PlayerId
from engine.games import game_of
from engine.games.contest.entries import Start
from engine.games.contest.lineup import Lineup
from engine.games.game import Game
from engine.log.session import Session
from engine.log.typed import as_typed

from ..live.messages import Json


class Snapshot(NamedTuple):
    lineup: Lineup
    teamed: bool
    #: How many entries were in force. Undo reaches it only when there are as many again.
    entries: int


class Plan(Struct):
    game: str | None = None
    preset: str | None = None
    lineup: Lineup = field(default_factory=Lineup)
    #: For a game in which teams are optional.
    teamed: bool = False
    #: Counts the recalls, so that each starts with a form that nothing is typed in.
    recalls: int = 0
    #: A start that was recalled; or undone, with only the house rules that were the dealer's own.
    given: Json = field(default_factory=dict)
    #: The line-ups to go back to, and forward to again.
    earlier: list[Snapshot] = field(default_factory=list)
    later: list[Snapshot] = field(default_factory=list)
    #: Settles whatever the game itself draws by lot as it starts.
    lot: int = field(default_factory=lambda: random.randrange(limits.AMOUNT))

    @classmethod
    def of(cls, start: Start, cast: Sequence[PlayerId]) -> Self:
        """The set-up that led to this start."""
        game, typed = game_of(start), as_typed(start)
        teams = next((value for kind, value in filled(start) if isinstance(kind, Teams)), ())
        lineup = Lineup(resting=frozenset(cast) - set(start.seated)).formed(teams)

        def own_rules(preset: str | None) -> Json:
            usual = game.rules(
                **game.rules_for(len(start.seated)), **game.presets.get(preset or "", {})
            )
            return {k: v for k, v in typed.get("rules", {}).items() if v != getattr(usual, k)}

        preset = min(game.presets, key=lambda name: len(own_rules(name)), default=None)
        given = typed | {"rules": own_rules(preset)}
        return cls(game.key, preset, lineup, teamed=bool(teams), given=given)

    def filled(self, game: Game) -> Json:
        """What this game's form opens with."""
        its = self.given.get("type"), self.given.get("source", "")
        return self.given if its == (tag_of(game.start), game.source) else {}

    def preset_of(self, game: Game) -> str:
        """The name of the house rules that the set-up opens with."""
        return str(self.preset) if self.preset in game.presets else next(iter(game.presets), "")

    def snapshot(self, session: Session) -> Snapshot:
        return Snapshot(self.lineup, self.teamed, len(session.applied))

    def can_step(self, session: Session, back: bool) -> bool:
        """Whether Undo, or Redo, would next change the line-up."""
        steps = self.earlier if back else self.later
        return bool(steps) and steps[-1].entries == len(session.applied)
