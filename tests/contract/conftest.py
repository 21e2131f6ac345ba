from pathlib import Path

import pytest

import pages.games
from engine.games import GAMES
from tests.contract import toy


@pytest.fixture
def with_toy(monkeypatch):
    monkeypatch.setitem(GAMES, toy.GAME.key, toy.GAME)
    folders = [*pages.games.__path__, str(Path(toy.__file__).parent)]
    monkeypatch.setattr(pages.games, "__path__", folders)


@pytest.fixture(params=[*GAMES, toy.GAME.key])
def game(request, with_toy):
    return GAMES[request.param]
