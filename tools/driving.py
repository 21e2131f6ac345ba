"""A desk's server and a real browser on it, for the tests, the benchmarks and the screenshots."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from engine.log.session import Session
from engine.store.keys import PhoneKeys, dealer_key
from engine.store.sessions import Store

ROOT = Path(__file__).parents[1]
LAPTOP = {"width": 1366, "height": 768}
TV = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 780}
_SECONDS_TO_START = 60
_DOUBLED_MS = 250


def find_chromium() -> str | None:
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        without_gpu = ["--disable-gpu", "--disable-software-rasterizer"]
        yield playwright.chromium.launch(executable_path=find_chromium(), args=without_gpu)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """`garnet-desk` on loopback, with a data folder of its own."""

    def __init__(self, data: Path, lan: bool = False) -> None:
        self.data, self.lan, self.port = data, lan, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = data.parent / f"server-{self.port}.log"
        self.process: subprocess.Popen[bytes] | None = None

    def start(self, command: Sequence[str] | None = None, cwd: Path = ROOT) -> "Server":
        options = ["--port", str(self.port), "--no-browser"]
        options += ["--lan", "--host", "127.0.0.1"] if self.lan else []
        environment = os.environ | {"GARNET_DESK_DATA": str(self.data)}
        self.process = (
            self._run(command, environment, cwd) if command else self.launch(options, environment)
        )
        deadline = time.monotonic() + _SECONDS_TO_START
        while self.process.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return self
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The server did not start:\n{self.printed}")

    def launch(self, options: list[str], environment: dict[str, str]) -> subprocess.Popen[bytes]:
        return self._run([sys.executable, "-m", "garnet_desk", *options], environment, ROOT)

    def _run(
        self, command: Sequence[str], environment: dict[str, str], cwd: Path
    ) -> subprocess.Popen[bytes]:
        with self.log.open("ab") as log:
            return subprocess.Popen(command, cwd=cwd, env=environment, stdout=log, stderr=log)

    @property
    def printed(self) -> str:
        return self.log.read_text("utf-8", errors="replace")

    def kill(self) -> None:
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    @contextmanager
    def store(self) -> Iterator[Store]:
        store = Store(self.data)
        with closing(store.db):
            yield store

    def put_live(self, session: Session) -> None:
        with self.store() as store:
            store.add(session)
            store.go_live(session.info.id)

    def live(self) -> Session:
        with self.store() as store:
            session = store.live()
        assert session is not None
        return session

    def dealer_url(self, path: str = "/") -> str:
        joint = "&" if "?" in path else "?"
        return self.url + path + (f"{joint}key={dealer_key(self.data)}" if self.lan else "")

    def phone_url(self, player: str) -> str:
        with self.store() as store:
            return f"{self.url}/phone?key={PhoneKeys(store.db, self.live().info.id).of(player)}"


def open_page(browser: Browser, url: str, size: dict[str, int] = LAPTOP, **options: Any) -> Page:
    viewport: Any = size
    page = browser.new_context(viewport=viewport, **options).new_page()
    page.goto(url)
    return page


class Dealer:
    """The desk as a dealer uses it. Each step waits until the desk says that it is saved."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.refusals = page.locator(".notices .refusal")
        self.panel = page.locator(".panel")
        self.drawer = page.locator(".drawer")
        self._last_key = ""

    def saved(self) -> None:
        self.page.wait_for_selector(".page[data-state=saved] .state", state="attached")

    def resume(self) -> "Dealer":
        self.page.locator(".offer.primary").click()
        self.panel.wait_for()
        return self

    def button(self, name: str, within: Locator | None = None) -> Locator:
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def tap(self, *names: str, within: Locator | None = None) -> None:
        for name in names:
            self.button(name, within).click()
            self.saved()

    def pick(self, name: str) -> None:
        who = self.page.get_by_text(name, exact=True)
        self.page.locator(".picker button:visible").filter(has=who).click()
        self.saved()

    def keys(self, *keys: str) -> None:
        for key in keys:
            if key == self._last_key:  # Or it would be taken for the double of the last.
                self.page.wait_for_timeout(_DOUBLED_MS)
            self.page.keyboard.press(key)
            self._last_key = key
            self.saved()

    def type(self, text: str) -> None:
        """Without waiting for the desk. Only the same key twice is typed with a pause between."""
        for at, run in enumerate(re.split(r"(?s)(?<=(?P<key>.))(?=(?P=key))", text)[::2]):
            self.page.wait_for_timeout(_DOUBLED_MS if at else 0)
            self.page.keyboard.type(run)

    def doubled(self, key: str) -> None:
        """With its own times, so that a slow machine does not make two presses of it."""
        self.page.wait_for_timeout(_DOUBLED_MS if key == self._last_key else 0)
        self._last_key = key
        cdp, now = self.page.context.new_cdp_session(self.page), time.time()
        for at in now, now + 0.1:
            cdp.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": key, "timestamp": at})
            self.saved()

    def field(self, kind: str, name: str) -> Locator:
        return self.page.get_by_label(f"{kind}: {name}", exact=True)

    def bid(self, **bids: object) -> None:
        for name, amount in bids.items():
            self.field("Bid", name).fill(str(amount))
            self.keys("Enter")

    def settle(self) -> None:
        for button in ("#settle", "#reveal"):
            self.page.locator(button).click()
            self.saved()

    def scores(self) -> dict[str, int]:
        rows = self.page.locator(".standings tbody tr").all()
        cells = (
            (row.locator(".who").inner_text(), row.locator(".score").inner_text()) for row in rows
        )
        return {name: int(score.replace("−", "-")) for name, score in cells}
