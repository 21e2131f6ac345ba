"""What the benchmarks share: servers, the baseline, and the report."""

import statistics
import sys
import time
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from random import Random

from engine.show.entries import CloseEpisode
from tools import invent
from tools.driving import Dealer, Server, open_page

COUNTER = """
import streamlit as st
st.session_state.n = st.session_state.get("n", 0) + st.button("Tap")
st.text(f"count {st.session_state.n}")
"""

#: Milliseconds from a click to the frame after `done()` first holds, and to the very next frame.
TIME_A_TAP = """
async ([selector, before, done]) => {
    const painted = () => new Promise(go => requestAnimationFrame(() => setTimeout(go)));
    const isDone = new Function("was", `return ${done}`);
    const was = new Function(`return ${before}`)();
    const start = performance.now();
    document.querySelector(selector).click();
    const response = painted().then(() => performance.now() - start);
    await new Promise(go => {
        const watcher = new MutationObserver(() => isDone(was) && (watcher.disconnect(), go()));
        const all = {subtree: true, childList: true, characterData: true, attributes: true};
        watcher.observe(document.body, all);
    });
    await painted();
    return [performance.now() - start, await response];
}"""


def p95(values):
    return statistics.quantiles(values, n=20)[-1]


def timed(work, runs=5):
    """The median milliseconds."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append((time.perf_counter() - start) * 1000)
    return statistics.median(times)


def report(measure, figure, limit, unit, detail=""):
    verdict = "met" if figure <= limit else "MISSED"
    print(f"{measure:52}{figure:8.2f}{unit:8} target {limit:<5} {verdict:7}{detail}", flush=True)


def season_of(entries):
    """Nine players' Miner Games, piece by piece, with nobody eliminated."""
    session, lot = invent.seated([f"Player {n}" for n in range(1, 10)], garnets=5), Random(entries)
    while session.revision < entries:
        session.record(mining_on(session.show, lot))
    return session


def mining_on(show, lot):
    if show.contest:
        return invent.next_entry(show, lot)
    return CloseEpisode() if show.episode else invent.start(show, "miner", lot)


class Rig:
    def __init__(self, browser, folder):
        self.browser, self.folder, self._serial = browser, folder, count()

    def place(self):
        folder = self.folder / str(next(self._serial))
        folder.mkdir()
        return folder

    @contextmanager
    def desk(self, session=None, lan=False):
        server = Server(self.place() / "data", lan)
        if session:
            server.put_live(session)
        try:
            yield server.start()
        finally:
            server.kill()

    @contextmanager
    def stock_app(self, source):
        """Streamlit as it comes, but for staying on loopback."""
        folder = self.place()
        (folder / "app.py").write_text(source)
        server = Server(folder / "data")
        options = [f"--server.port={server.port}", "--server.address=127.0.0.1"]
        options += ["--server.headless=true", "--browser.gatherUsageStats=false"]
        try:
            yield server.start(
                [sys.executable, "-m", "streamlit", "run", "app.py", *options], folder
            )
        finally:
            server.kill()

    def dealer(self, server):
        return Dealer(open_page(self.browser, server.dealer_url())).resume()

    @cached_property
    def button(self):
        """The median milliseconds from tap to paint of a bare Streamlit counter."""
        text = "document.querySelector('[data-testid=stText]').textContent"
        with self.stock_app(COUNTER) as server:
            page = open_page(self.browser, server.url)
            page.get_by_text("count 0").wait_for()
            times = []
            for _ in range(45):
                page.wait_for_timeout(300)
                tap = ["[data-testid=stButton] button", text, f"{text} !== was"]
                times.append(page.evaluate(TIME_A_TAP, tap)[0])
            page.context.close()
        median = statistics.median(times[5:])
        print(f"The button: {median:.0f} ms")
        return median
