"""The helpers that the screens' templates share."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from markupsafe import Markup
from rich.cells import cell_len

from engine.analysis.colours import colours
from engine.entry import tag_of
from engine.fields import fields_of
from engine.files.markup import Templates
from engine.games import GAMES
from engine.games.kjg.cards import CARDS
from engine.games.miner.bag import PIECES
from engine.games.miner.rules import suggest_teams
from engine.log.records import KINDS
from engine.log.typed import NEXT
from engine.show.ledger import money
from engine.store.samples import about
from engine.voice import LANGUAGES, Voice
from engine.words import PlayerId, Who, signed

#: The keys of a list of choices, in order.
CHOICE_KEYS = "1234567890qwertyuiop"
_LONG_NAME = 14


def tap(key: str | None = None, **what: Any) -> Markup:
    """The attributes that make an element send a tap."""
    sends = Markup(' data-tap="{}"').format(json.dumps(what, ensure_ascii=False))
    return sends + Markup(' data-key="{0}" aria-keyshortcuts="{0}"').format(key) if key else sends


def record(kind: str, key: str | None = None, /, **fields: Any) -> Markup:
    """The same, for a tap that only records an entry."""
    return tap(key, entry={"type": kind, **fields})


def form(kind: str, key: str | None = None, /, **values: Any) -> Markup:
    """The same, for a tap that opens the form of a kind of entry."""
    return tap(key, drawer={"name": "form", "kind": kind, "filled": values})


@cache
def shape(name: str) -> Markup:
    use = Markup('<use href="#shape-{}"/>').format(name)
    return Markup('<svg class="shape" viewBox="0 0 48 48" aria-hidden="true">{}</svg>').format(use)


def defaults(struct: type[msgspec.Struct]) -> dict[str, Any]:
    given = {f.name: f.default for f in msgspec.structs.fields(struct) if not f.required}
    typed: dict[str, Any] = msgspec.to_builtins(given)
    return typed


_HELPERS = (tap, record, form, shape, defaults, about, signed, money, fields_of, tag_of)
_TEMPLATES = Templates(
    Path(__file__).parent / "templates",
    **{helper.__name__: helper for helper in _HELPERS},
    GAMES=GAMES,
    KINDS=KINDS,
    LANGUAGES=LANGUAGES,
    CHOICE_KEYS=CHOICE_KEYS,
    NEXT=NEXT,
    # For the games' own templates.
    PIECES=PIECES,
    CARDS=CARDS,
    suggest_teams=suggest_teams,
)


def render(template: str, voice: Voice, **values: Any) -> str:
    hues = colours(voice.names)

    def who(player: PlayerId | None) -> Markup:
        """A player's name in their colour. None is the dealer."""
        if player is None:
            return Markup('<span class="who dealer">{}</span>').format(voice.text("Dealer"))
        name = voice(Who(player))
        size = " long" if cell_len(name) > _LONG_NAME else ""
        tag = Markup('<span class="who{}" style="--hue:{}">{}</span>')
        return tag.format(size, hues.get(player, "gray"), name)

    return _TEMPLATES.render(template, voice, who=who, **values)
