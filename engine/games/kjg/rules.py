"""House rules, and the two readings of the rule sheet."""

from typing import Annotated, Any, Literal

from msgspec.structs import asdict

from ...base.fields import Choice, Number, Text, fold
from ...base.words import Phrase, Value, say
from ..contest.entries import Caution, Rules
from .cards import CARDS, Hand, read_card

NAME = say("KJG")
#: What the top of a team gets in the Miner Game.
_LEAST_CAP = 3


def read_hand(text: str) -> Hand:
    return tuple(read_card(word) for word in fold(text).split("+"))


class _HandField(Text):
    def read(self, text: str) -> str:
        return super().read("+".join(read_hand(text)))

    def check(self, value: Any) -> None:
        super().check(value)
        read_hand(value)

    def word(self, value: Any) -> Value:
        return tuple(CARDS[card] for card in read_hand(value))


_RIVAL_WINS = {"lowers": say("lowers their reserve"), "raises": say("raises their reserve")}
_LEVELS = {"wins": say("counts as a win"), "unchanged": say("changes nothing")}
_OVERSHOOTS = {"wins": say("stops at 0 and wins"), "stays": say("leaves the reserve as it was")}


class KjgRules(Rules, frozen=True):
    reserve: Annotated[int, Number(say("opening reserve"), 1, 10_000)] = 20
    hand: Annotated[str, _HandField(say("opening hand"), required=True)] = "king+knight+slave"
    rounds_per_player: Annotated[int, Number(say("rounds for each player"), 1, 100)] = 3
    card_price: Annotated[int, Number(say("price of a card"), 0, 1000)] = 1
    centre_turns: Annotated[int, Number(say("centre turns each"), 0, 1000)] = 3
    max_stake: Annotated[int, Number(say("highest stake"), 0, 10_000)] = 5
    conversion_cap: Annotated[
        int | None, Number(say("most garnets for an empty hand"), 0, optional=True)
    ] = None
    rival_win: Annotated[Literal["lowers", "raises"], Choice(say("a rival's win"), _RIVAL_WINS)] = (
        "lowers"
    )
    centre_level: Annotated[
        Literal["wins", "unchanged"], Choice(say("a level centre"), _LEVELS)
    ] = "wins"
    overshoot: Annotated[Literal["wins", "stays"], Choice(say("a fall past 0"), _OVERSHOOTS)] = (
        "wins"
    )

    def for_an_empty_hand(self, reserve: int) -> int:
        return reserve if self.conversion_cap is None else min(reserve, self.conversion_cap)

    def caution(self, players: int, held: int) -> Caution | None:
        """The cap that it offers lets the match about double the season's garnets."""
        cap, paid = max(_LEAST_CAP, held // max(1, players)), (players - 1) * self.reserve
        if self.conversion_cap is not None or paid <= held or cap >= self.reserve:
            return None
        return Caution(
            say(
                "An empty hand pays its whole reserve. If nobody stakes, this match pays {paid} "
                "garnets, and the cast holds {held}.",
                paid=paid,
                held=held,
            ),
            say("Cap it at {cap} each", cap=cap),
            {"conversion_cap": cap},
        )

    def remarks(self) -> list[Phrase]:
        return [
            say(
                "KJG's rule sheet gives an example that disagrees with its own rules. Play as "
                "written, where a rival who wins lowers their reserve from 20, or as in the "
                "example, where that win raises it from 10 and a level centre does not move."
            ),
        ]


PRESET_NAMES = {"written": say("As written"), "example": say("As in the example")}
PRESETS: dict[str, dict[str, Any]] = {
    "written": asdict(KjgRules()),
    "example": {"reserve": 10, "rival_win": "raises", "centre_level": "unchanged"},
}
