"""House rules as text: `key=value`, from a scoresheet, a preset or the command line."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct, field

from ..base.fields import fields_of, fold
from ..base.words import Refusal, quoted, refuse, say
from . import GAMES
from .contest.entries import Rules
from .game import Game

PRESETS = sorted({name for game in GAMES.values() for name in game.presets})
#: Every game's house rules, by key.
RULES = {key: rule for game in GAMES.values() for key, rule in fields_of(game.rules).items()}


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
    """A preset and single rules. Each applies to the games that know it."""

    preset: str | None = None
    rules: Mapping[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.preset is not None and self.preset not in PRESETS:
            raise refuse(
                "There is no preset {name}; expected one of: {names}",
                name=quoted(self.preset),
                names=", ".join(PRESETS),
            )
        if unknown := [key for key in self.rules if rule_key(key) not in RULES]:
            raise refuse(
                "There is no house rule {key}; expected one of: {keys}",
                key=quoted(unknown[0]),
                keys=", ".join(RULES),
            )
        for game in GAMES.values():
            self.for_game(game)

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
