import pytest

from engine.games import GAMES
from tests import toy


@pytest.fixture(autouse=True)
def with_the_toy():
    with toy.registered():
        yield


@pytest.fixture(params=[*GAMES, toy.GAME.key])
def game(request, with_the_toy):
    return GAMES[request.param]
