from fractions import Fraction
from itertools import combinations

import pytest

from engine import Refusal, odds
from engine.games.miner.bag import FULL_BAG, Pile
from engine.games.miner.odds import drawing_on


def test_reference_values():
    assert odds(10) == (Fraction(5409, 105938), Fraction(83210595, 3579191))
    assert odds(24) == (Fraction(2211, 4606), Fraction(704840, 14147))
    assert drawing_on(Pile()) == Fraction(12154455497550365, 196171855487289)


@pytest.mark.parametrize("draw", range(11))
@pytest.mark.parametrize("drawn", [Pile(12, 13, 12, 1, 1), Pile(13, 12, 12, 0, 2)])
def test_against_every_handful_of_a_small_bag(drawn, draw):
    hauls = []
    for handful in combinations(FULL_BAG.minus(drawn).laid_out(), draw):
        pile = drawn
        for piece in handful:
            pile = pile.plus(piece)
        hauls.append(None if pile.bomb >= 3 else pile.haul)
    bust, haul = hauls.count(None), sum(filter(None, hauls))
    assert odds(draw, drawn._asdict()) == (Fraction(bust, len(hauls)), Fraction(haul, len(hauls)))


def test_a_dig_that_is_bust_stays_so():
    assert odds(1, {"bomb": 3}) == (1, 0)


@pytest.mark.parametrize(("draw", "drawn"), [(50, {}), (-1, {}), (1, {"bomb": 6}), (1, {"tin": 1})])
def test_impossible_draws_are_refused(draw, drawn):
    with pytest.raises(Refusal):
        odds(draw, drawn)
