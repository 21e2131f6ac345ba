import pytest

from engine.games import GAMES


@pytest.fixture(params=list(GAMES))
def game(request):
    return GAMES[request.param]
