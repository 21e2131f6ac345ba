"""A colour means one thing on every screen and chart: a player, a gain, a loss, or none of them."""

from collections.abc import Iterable

from ..base.words import PlayerId

#: Thirteen that can be told apart on a dark ground. Garnet red is kept for the accent.
PALETTE = (
    *("#4fb3ff", "#ffb03a", "#52d68a", "#ff8fc8", "#b49bff", "#f2e55c", "#35d4d4"),
    *("#ff8562", "#a9d948", "#e3e7ee", "#c79a6b", "#7c8cff", "#df6bf0"),
)
GAIN, LOSS, NEUTRAL = "#17854a", "#d92649", "#69728a"


def colours(cast: Iterable[PlayerId]) -> dict[PlayerId, str]:
    return {player: PALETTE[at % len(PALETTE)] for at, player in enumerate(cast)}
