"""The form that starts a contest, drawn from the game's offer for some players."""

from typing import Self

from msgspec.structs import replace

from engine.base.words import Phrase
from engine.games.contest.entries import Start
from engine.games.contest.lineup import Seating
from engine.games.game import Game
from engine.show.state import Show

from ..live.messages import Json
from ..live.templating import View
from ..widgets.control import Control
from ..widgets.forms import Fields
from .actions.practice import OpenForecast, Rehearse


class Practice(View, frozen=True):
    """The ways to try the game that is being set up."""

    forecast: Control | None
    rehearse: Control = Control(act=Rehearse(), key="[", page={"quote": True})

    @classmethod
    def of(cls, game: Game, is_rehearsal: bool) -> Self | None:
        forecast = Control(act=OpenForecast(), key="=", page={"quote": True})
        return None if is_rehearsal else cls(None if game.hosts_own else forecast)


class StartFields(View, frozen=True):
    start: Start
    summary: Phrase
    #: What the offer leaves to the dealer, besides the house rules.
    fields: Fields
    rules: Fields
    rule_remarks: list[Phrase]
    unfolded: bool

    @classmethod
    def of(cls, game: Game, seating: Seating, filled: Json, show: Show, preset: str = "") -> Self:
        """`filled` is what the form opens with. Its rules are those that differ from the preset."""
        offer, usual = game.start_offer(seating), game.presets.get(preset, {})
        assert isinstance(offer.entry, Start)
        own_rules = filled.get("rules", {})
        given = filled | {"rules": {**usual, **own_rules}, "source": game.source}
        inputs = Fields.of(game.start, given, "entry", show, focus=True).inputs
        asked = [it for it in inputs if it.name.split(".")[1] in offer.asks]
        rules = [it for it in asked if it.name.startswith("entry.rules.")]
        fields = [replace(it, focus=it.name == "entry.name") for it in asked if it not in rules]
        defaults = game.rules_for(len(seating.players))
        return cls(
            start=offer.entry,
            summary=game.summary,
            fields=Fields([it if it.focus else replace(it, takes=None) for it in fields]),
            # A default that is left as a placeholder follows the number of players.
            rules=Fields(
                [
                    replace(
                        it,
                        focus=False,
                        takes=None,
                        placeholder=defaults.get(it.name.rpartition(".")[2]),
                    )
                    for it in rules
                ]
            ),
            rule_remarks=game.rules(**usual).remarks(),
            unfolded=bool(own_rules) or game.is_duel,
        )
