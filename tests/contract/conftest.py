import pytest

from engine.games import GAMES
from tests.contract import toy


@pytest.fixture(params=[*GAMES, toy.GAME.key])
def game(request, with_toy):
    return GAMES[request.param]
