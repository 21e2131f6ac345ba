"""Long seasons, large libraries and many sheets."""

import json
import statistics
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from random import Random

import psutil
from msgspec.structs import replace
from websockets.sync.client import connect

from engine.analysis.careers import Careers
from engine.games.miner.entries import Draw
from engine.log.records import Undo
from engine.log.session import Session, SessionInfo
from engine.log.typed import as_typed
from engine.show.entries import Rename
from engine.store.library import Library
from engine.store.samples import FOLDER
from engine.store.sessions import Store
from tests.benchmarks.rig import TIME_A_TAP, mining_on, report, season_of, timed
from tests.table import play, sample
from tools import invent
from tools.driving import ROOT, open_page

_COPIES = 4


class Socket:
    """A desk without its browser, to time and load the server alone."""

    def __init__(self, server):
        self.line = connect(f"ws://127.0.0.1:{server.port}/live/desk", proxy=None)
        self.serial = 0
        self.ask({"opened": {"at_desk": True}})

    def ask(self, message):
        self.line.send(json.dumps(message))
        while not (reply := json.loads(self.line.recv(60))).get("answers"):
            pass
        self.stamp = reply["stamp"]
        return reply

    def record(self, entry):
        self.serial += 1
        tap = {"id": f"bench.{self.serial}", **self.stamp}
        reply = self.ask({"taps": [{**tap, "entry": as_typed(entry)}]})
        assert reply["done"] == {tap["id"]: []}


def _about_to_dig(entries):
    session, lot = season_of(entries), Random(0)
    while (
        not (match := session.show.contest)
        or match.dig is None
        or match.dig.begun
        or not match.steps
    ):
        session.record(mining_on(session.show, lot))
    return session


def long_season(rig):
    early, late = _about_to_dig(100), _about_to_dig(10_000)
    with rig.desk(early) as one, rig.desk(late) as other:
        times = {Socket(one): [], Socket(other): []}
        for turn in range(400):
            for socket, taken in times.items():
                taken.append(timed(lambda: socket.record(Undo() if turn % 2 else Draw("gold")), 1))  # noqa: B023
        for socket in times:
            socket.line.close()
    first, last = map(statistics.median, times.values())
    report("Recording entry 10,000", last / first, 1.2, "×", f"{last:.1f} ms, {first:.1f} ms")

    small, large = (_reopen_and_correct(rig, entries) for entries in (1_000, 10_000))
    for what, one, ten in zip(("Reopening", "Correcting entry 1 of"), small, large, strict=True):
        detail = f"{ten:.0f} ms, {one:.0f} ms"
        report(f"{what} 10,000 entries, to 1,000", ten / one, 12, "×", detail)


def game_file(rig):
    names = [f"Player {n}" for n in range(1, 14)]
    fruit = invent.played_from_a_file("fruit-stand", names)
    miner, lot = invent.seated(names), Random(1)
    while miner.revision < fruit.revision:
        miner.record(mining_on(miner.show, lot))
    ours, theirs = (_reopen(rig, session) for session in (fruit, miner))
    alone = [timed(partial(Session, it.info, it.records), 30) for it in (fruit, miner)]
    detail = (
        f"{ours:.0f} ms, {theirs:.0f} ms; the replay alone {alone[0]:.1f} ms, {alone[1]:.1f} ms"
    )
    report("Reopening Fruit Stand, to a Miner Game", ours / theirs, 2, "×", detail)


def _reopen(rig, session):
    with _copies(rig, session) as page:
        times = []
        for copy in range(_COPIES):
            times.append(_open_copy(page, copy))
            page.wait_for_timeout(1000)
            page.get_by_role("button", name="All shows").click()
        return statistics.median(times)


@contextmanager
def _copies(rig, session):
    """The first screen, with copies of a session that the server has not yet read."""
    with rig.desk() as server:
        with server.store() as store:
            for copy in range(_COPIES):
                store.add(Session(SessionInfo.new(f"Copy {copy}"), session.records))
            Library(store).listings()
        page = open_page(rig.browser, server.url)
        yield page
        page.context.close()


def _open_copy(page, copy):
    """From the tap to the paint."""
    page.locator(".featured .trace").first.wait_for(state="attached")
    card = page.locator(".offer").get_by_text(f"Copy {copy}")
    card.evaluate("title => title.parentNode.id = 'next'")
    return page.evaluate(TIME_A_TAP, ["#next", "0", "document.querySelector('.panel')"])[0]


def _reopen_and_correct(rig, entries):
    opening, correcting = [], []
    with _copies(rig, season_of(entries)) as page:
        for copy in range(_COPIES):
            opening.append(_open_copy(page, copy))
            page.wait_for_timeout(4000)
            page.get_by_role("button", name="History").click()
            page.locator("#search input").fill("Player 1 joins")
            page.keyboard.press("Enter")
            page.locator(".item", has_text="Player 1 joins").get_by_role(
                "button", name="Change"
            ).click()
            page.get_by_label("garnets", exact=True).fill("6")
            steps = [(".drawer .primary", "document.querySelector('.effects')")]
            steps += [(".drawer .primary", "!document.querySelector('.drawer')")]
            correcting.append(
                max(page.evaluate(TIME_A_TAP, [tap, "0", done])[0] for tap, done in steps)
            )
            page.wait_for_timeout(1000)
            page.get_by_role("button", name="All shows").click()
    return statistics.median(opening), statistics.median(correcting)


def library(rig):
    episode, opening, careers = sample("episode-5"), {}, {}
    for size in (10, 100, 1_000):
        with rig.desk() as server:
            with server.store() as store:
                for number in range(size):
                    # Careers would count identical matches once.
                    copy = play(episode.copy(), Rename("p1", f"A{number}"))
                    copy.info = replace(episode.info, id=f"s{number}")
                    store.add(copy)
            page = open_page(rig.browser, server.url)

            def open_library(page=page, url=f"{server.url}/review"):
                page.goto(url)
                page.wait_for_function(
                    "document.querySelectorAll('.listing').length == 15", polling=20
                )

            opening[size] = timed(open_library)
            if size == 1_000:
                page.get_by_role("radio", name="Careers").click()
                page.get_by_role("progressbar").wait_for()
            page.context.close()
        with closing((store := Store(server.data)).db):
            careers[size] = timed(lambda s=store: Careers({}, Library(s).sessions([])), 3)
    detail = f"{opening[1_000]:.0f} ms, {opening[10]:.0f} ms"
    report("The library with 1,000 sessions, to 10", opening[1_000] / opening[10], 2, "×", detail)
    detail = f"{careers[1_000]:.0f} ms, {careers[100]:.0f} ms; the progress bar showed"
    report("Careers over 1,000 sessions, to 100", careers[1_000] / careers[100], 12, "×", detail)


def settling(rig):
    def run(*arguments, runs=5):
        command = [sys.executable, *arguments]
        return timed(
            lambda: subprocess.run(command, cwd=ROOT, check=True, capture_output=True), runs
        )

    settle, sheet = ["-m", "garnet_desk", "settle"], FOLDER / "miner-episode-5.csv"
    one, pandas = run(*settle, sheet), run("-c", "import pandas")
    report(
        "settle on one sheet, to importing pandas",
        one / pandas,
        1,
        "×",
        f"{one:.0f} ms, {pandas:.0f} ms",
    )
    hundred, thousand = (run(*settle, "--json", *[sheet] * n, runs=3) for n in (100, 1_000))
    report(
        "settle on 1,000 sheets, to 100",
        thousand / hundred,
        12,
        "×",
        f"{thousand:.0f} ms, {hundred:.0f} ms",
    )


def memory(rig):
    """One show of 20,000 entries, with a real desk and stage following it."""
    season = season_of(20_000)
    with rig.desk(Session(season.info, season.records[:9])) as server:
        rig.dealer(server)
        open_page(rig.browser, f"{server.url}/stage")
        socket, process, sizes = Socket(server), psutil.Process(server.process.pid), []
        for number, record in enumerate(season.records[9:], 10):
            socket.record(record.entry)
            if number % 5_000 == 0:
                sizes.append(process.memory_info().rss / 1e6)
        socket.line.close()
        time.sleep(1)
    detail = "at each 5,000: " + ", ".join(f"{size:.0f}" for size in sizes)
    report("Server memory after 20,000 entries", sizes[-1], 300, " MB", detail)
