"""The launcher, with stand-ins for Windows and macOS."""

import asyncio
import errno
import os
import socket
import sys

import pytest
import uvicorn

from engine.base import network
from engine.base.words import Refusal
from engine.cli import launch
from tools.driving import free_port


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as first:
        yield first.getsockname()[1]


@pytest.fixture
def binds_twice(monkeypatch):
    """As on Windows and macOS, binding succeeds beside another desk. Nothing is really bound."""

    class Bound(socket.socket):
        def __init__(self, address, family):
            super().__init__(family)
            self.getsockname = lambda: address

    monkeypatch.setattr(socket, "create_server", Bound)


@pytest.mark.parametrize("address", ["0.0.0.0", "127.0.0.1"])
def test_a_port_that_answers_is_taken(taken, address, request):
    free = free_port()
    request.getfixturevalue("binds_twice")
    with launch._listen(address, [taken, free]) as listener:
        assert listener.getsockname() == (address, free)
    with pytest.raises(Refusal, match=f"port {taken}: Address already in use"):
        launch._listen(address, [taken])


@pytest.fixture
def called(monkeypatch):
    """As on Windows, a closed port keeps silent."""
    calls = {}

    def connect(address, timeout):
        calls[address[0]] = timeout
        raise TimeoutError

    monkeypatch.setattr(socket, "create_connection", connect)
    return calls


def test_each_own_address_is_called_and_none_for_long(binds_twice, called, monkeypatch):
    monkeypatch.setattr(network, "addresses", lambda _: {"127.0.0.2": "Wi-Fi"})
    launch._listen("0.0.0.0", [8501]).close()
    assert called == {"127.0.0.1": 0.2, "127.0.0.2": 0.2}


def test_another_machines_address_is_not_called(called, monkeypatch):
    def bind(address, family):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", bind)
    with pytest.raises(Refusal, match="Cannot assign"):
        launch._listen("127.0.0.2", [8501])
    assert called == {}


def test_windows_gets_the_selector_loop(monkeypatch):
    loops = []

    def run(server, sockets):
        sockets[0].close()
        with monkeypatch.context() as windows:
            windows.setattr(sys, "platform", "win32")
            windows.setattr(asyncio, "ProactorEventLoop", object, raising=False)
            loops.append(server.config.get_loop_factory())

    monkeypatch.setattr(uvicorn.Server, "run", run)
    monkeypatch.setattr(uvicorn.Config, "configure_logging", lambda config: None)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    launch.launch(free_port(), None, browser=False, lan=False, host=None)
    assert loops == [asyncio.SelectorEventLoop]
