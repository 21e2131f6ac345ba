"""Exact odds for the bag as it stands."""

from fractions import Fraction
from functools import cache, lru_cache
from math import comb, factorial
from typing import NamedTuple

from ...base.words import Phrase, refuse, say_n
from .bag import FULL_BAG, PIECES, Pile


class Odds(NamedTuple):
    bust: Fraction
    #: With a bust counted as 0.
    expected_haul: Fraction


@lru_cache(maxsize=4096)
def odds(draw: int, drawn: Pile = Pile(), bombs_to_bust: int = 3) -> Odds:  # noqa: B008
    """After `draw` more pieces on top of those `drawn`."""
    bag = FULL_BAG.minus(drawn)
    if not 0 <= draw <= sum(bag):
        raise refuse(
            "Cannot draw {draw} more: the limit is the {left} left in the bag.",
            draw=draw,
            left=sum(bag),
        )
    metal = bag.gold + bag.silver + bag.bronze
    # However many metal pieces come up, each is on average worth the mean of those in the bag.
    mean = Fraction(bag.points, metal or 1)
    safe = haul = Fraction()
    for bombs in range(min(bombs_to_bust - drawn.bomb, draw + 1)):
        for diamonds in range(min(bag.diamond, draw - bombs) + 1):
            metals = draw - bombs - diamonds
            ways = comb(bag.bomb, bombs) * comb(bag.diamond, diamonds) * comb(metal, metals)
            chance = Fraction(ways, comb(sum(bag), draw))
            safe += chance
            haul += chance * (drawn.points + metals * mean) * 2 ** (drawn.diamond + diamonds)
    return Odds(1 - safe, haul)


def in_words(draw: int, drawn: Pile, bombs_to_bust: int) -> Phrase:
    bust, haul = odds(draw, drawn, bombs_to_bust)
    return say_n(
        "Next piece: bust {bust}, expected haul {haul}",
        "Next {n} pieces: bust {bust}, expected haul {haul}",
        draw,
        bust=f"{float(bust):.1%}",
        haul=f"{float(haul):.1f}",
    )


def drawing_on(drawn: Pile, bombs_to_bust: int = 3) -> Fraction:
    """The expected haul of drawing one more piece, and from then on stopping at the best time."""
    return Fraction(_drawing_on(drawn, bombs_to_bust), factorial(sum(FULL_BAG) - sum(drawn)))


@cache
def _drawing_on(drawn: Pile, bombs_to_bust: int) -> int:
    """The same, summed over every order of the bag's pieces: whole numbers are far quicker."""
    bag = FULL_BAG.minus(drawn)
    total = 0
    for piece, count in zip(PIECES, bag, strict=True):
        if count and (after := drawn.plus(piece)).bomb < bombs_to_bust:
            stopping = after.haul * factorial(sum(bag) - 1)
            total += count * max(stopping, _drawing_on(after, bombs_to_bust))
    return total
