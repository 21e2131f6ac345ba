from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import pages.games
from engine.games import GAMES
from engine.store.sessions import Store
from tests.contract import toy

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GARNET_DESK_DATA", str(tmp_path / "data"))


@pytest.fixture
def store():
    store = Store()
    with closing(store.db):
        yield store


@pytest.fixture
def with_toy(monkeypatch):
    monkeypatch.setitem(GAMES, toy.GAME.key, toy.GAME)
    folders = [*pages.games.__path__, str(Path(toy.__file__).parent)]
    monkeypatch.setattr(pages.games, "__path__", folders)
