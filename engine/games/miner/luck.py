"""Each dig against the odds. It ignores the bids, which give miners other aims than the haul."""

from fractions import Fraction
from typing import NamedTuple

from ...base.words import Phrase, say
from .match import MinerMatch
from .odds import drawing_on, odds
from .settlement import SettledDig


class Luck(NamedTuple):
    step: SettledDig
    pieces: int
    #: What that many pieces haul on average, a bust counting as 0.
    average: Fraction
    #: What drawing on from the STOP hauls on average at best. None after a bust.
    drawing_on: Fraction | None

    @property
    def verdict(self) -> Phrase:
        if self.drawing_on is None:
            return say("Bust before any STOP")
        worth = f"{float(self.drawing_on):.1f}"
        if self.drawing_on > self.step.dig.haul:
            return say("Early: drawing on hauls {worth} on average", worth=worth)
        return say("Right: drawing on hauls only {worth} on average", worth=worth)


def luck(match: MinerMatch) -> list[Luck]:
    bombs = match.rules.bombs_to_bust
    return [
        Luck(
            step,
            sum(pile),
            odds(sum(pile), bombs_to_bust=bombs).expected_haul,
            None if step.dig.bust else drawing_on(pile, bombs),
        )
        for step in match.steps
        if (pile := step.dig.pile) is not None
    ]
