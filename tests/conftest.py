import gc
import os
import random
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from engine.base import limits, network
from engine.store.sessions import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# As in the server: replays make many objects and no garbage.
gc.set_threshold(20_000)


def pytest_configure(config):
    """Commands and servers fail on a deprecation too. At its start, Python knows only its own."""
    built_in = [rule for rule in config.getini("filterwarnings") if "." not in rule]
    os.environ["PYTHONWARNINGS"] = ",".join(built_in)


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GARNET_DESK_DATA", str(tmp_path / "data"))


@pytest.fixture(autouse=True)
def same_lots():
    random.seed(0)


@pytest.fixture(autouse=True)
def phones_at_any_pace(monkeypatch):
    """A test plays a whole duel in a second. A server in its own process keeps the limit."""
    monkeypatch.setattr(limits, "PHONE_SECONDS", 0)


@pytest.fixture(autouse=True)
def no_network(monkeypatch):
    """Whatever this machine has, a test sees loopback alone."""
    monkeypatch.setattr(network.ifaddr, "get_adapters", list)
    monkeypatch.setattr(network, "default_route", lambda: None)


@pytest.fixture
def store():
    store = Store()
    with closing(store.db):
        yield store
