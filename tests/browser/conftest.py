import os
import re
from urllib.parse import urlsplit

import pytest

from tests.browser.forking import Server
from tests.browser.looks import scripts
from tools import driving


@pytest.fixture(scope="session")
def browser():
    if driving.find_chromium() is None:
        reason = "NO CHROMIUM ON PATH: the screens were not tested."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with driving.chromium() as browser:
        yield browser


def serving(tmp_path, lan):
    server = Server(tmp_path / "data", lan).start()
    yield server
    server.kill()
    assert not re.search("Traceback|DeprecationWarning", server.printed)


@pytest.fixture
def server(tmp_path):
    yield from serving(tmp_path, lan=False)


@pytest.fixture
def lan(tmp_path):
    yield from serving(tmp_path, lan=True)


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. None may throw, or call anything but loopback."""
    faults = []

    def watch(page):
        page.on("pageerror", faults.append)
        page.on("request", check)

    def check(request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            faults.append(request.url)

    def visit(url, size=driving.LAPTOP, before=None, plots=True, painted=False, **options):
        context = browser.new_context(viewport=size, **{"reduced_motion": "reduce", **options})
        context.set_default_timeout(30_000)
        context.on("page", watch)
        page = context.new_page()
        if not painted:
            scripts("unpainted")(page)
        if not plots:
            scripts("unplotted")(page)
        if before:
            before(page)
        page.goto(url)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def deal(visit):
    """Puts a session live, and seats a dealer at it."""

    def deal(server, session=None, plots=False, **options):
        if session is not None:
            server.put_live(session)
        return driving.Dealer(visit(server.dealer_url(), plots=plots, **options)).resume()

    return deal
