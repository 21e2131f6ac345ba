"""House rules as text: `key=value`, from a scoresheet, a preset or the command line."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from ..base.fields import fields_of, fold
from ..base.words import Refusal, quoted, refuse, say
from . import GAMES
from .contest.entries import Rules
from .game import Game
from .gamefile import game_from

PRESETS = sorted({name for game in GAMES.values() for name in game.presets})
#: By key, the house rules of the games that are not game files.
RULES = {
    key: rule
    for game in GAMES.values()
    if not game.source
    for key, rule in fields_of(game.rules).items()
}


def rule_key(text: str) -> str:
    return fold(text).replace(" ", "_").replace("-", "_")


def read_rule(game: Game, key: str, text: str) -> Any:
    fields = fields_of(game.rules)
    if rule_key(key) not in fields:
        raise refuse(
            "{game} has no house rule {key}; expected one of: {keys}",
            game=game.name,
            key=quoted(key),
            keys=", ".join(fields),
        )
    try:
        return fields[rule_key(key)].read(text)
    except Refusal as refusal:
        raise Refusal(say("{key}: {reason}", key=rule_key(key), reason=refusal.reasons)) from None


def write_rules(rules: Rules) -> list[str]:
    return [
        f"{key}={field.write(getattr(rules, key))}" for key, field in fields_of(type(rules)).items()
    ]


class Overrides(Struct, frozen=True):
    """A preset and single rules, each for the games that know it; and the host's game files."""

    preset: str | None = None
    rules: Mapping[str, str] = field(default_factory=dict)
    #: The text of a file that was given for these sheets, and of those that a sheet may name.
    game: str | None = None
    saved: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.preset is not None and self.preset not in PRESETS:
            raise refuse(
                "There is no preset {name}; expected one of: {names}",
                name=quoted(self.preset),
                names=", ".join(PRESETS),
            )
        games = (*GAMES.values(), *self.own_games) if self.rules else ()
        known = {key: None for game in games for key in fields_of(game.rules)}
        if unknown := [key for key in self.rules if rule_key(key) not in known]:
            raise refuse(
                "There is no house rule {key}; expected one of: {keys}",
                key=quoted(unknown[0]),
                keys=", ".join(known),
            )
        for key, text in self.rules.items():
            self._require_readable(key, text)

    def _require_readable(self, key: str, text: str) -> None:
        """Games may share a rule's key and not its bounds, so one that takes it is enough."""
        games = (*self.own_games, *GAMES.values())
        refusals = []
        for game in (game for game in games if rule_key(key) in fields_of(game.rules)):
            try:
                read_rule(game, key, text)
            except Refusal as refusal:
                refusals.append(refusal)
            else:
                return
        raise refusals[0]

    @property
    def own_games(self) -> list[Game]:
        return [game_from(source) for source in (self.game, *self.saved) if source is not None]

    def __bool__(self) -> bool:
        return bool(self.preset or self.rules)

    def for_game(self, game: Game) -> dict[str, Any]:
        single = {
            rule_key(key): read_rule(game, key, text)
            for key, text in self.rules.items()
            if rule_key(key) in fields_of(game.rules)
        }
        return {**game.presets.get(self.preset or "", {}), **single}


NO_OVERRIDES = Overrides()
