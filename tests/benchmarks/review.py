"""The overview, the review's slow work, and what that does to the desk."""

import statistics
import subprocess
import sys
import time
from functools import partial
from random import Random

import psutil
from msgspec.structs import replace

from engine.analysis.what_if_search import smallest_changes
from engine.base import limits
from engine.files.session_file import write_session
from engine.log.session import Session, SessionInfo
from engine.store.library import Library
from tests.benchmarks.live import mid_match, ready, tap_times
from tests.benchmarks.rig import report, season_of, timed
from tools import invent
from tools.driving import open_page

ONE_CHART = """
import plotly.graph_objects as go, streamlit as st
st.plotly_chart(go.Figure(go.Scatter(x=[1, 2, 3], y=[3, 1, 2])))
"""
BAR = "[role=progressbar]"
SEARCHED = ".linked, p:has-text('Time ran out'), p:has-text('No single bid')"


def match_of_13(game, seed=0, **rules):
    session, lot = invent.seated([f"Player {n + 1}" for n in range(13)]), Random(seed)
    start = invent.start(session.show, game, lot)
    session.record(replace(start, rules=replace(start.rules, **rules)))
    while session.show.contest:
        session.record(invent.next_entry(session.show, lot))
    return session


def longest_kjg():
    return match_of_13("kjg", rounds_per_player=100, reserve=300, centre_turns=0)


def overview(rig):
    def first_chart(url):
        page = rig.browser.new_context().new_page()
        start = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_function("document.querySelector('.js-plotly-plot .trace')", polling=20)
        took = time.perf_counter() - start
        page.context.close()
        return took

    with rig.stock_app(ONE_CHART) as bare, rig.desk() as server:
        urls = bare.url, f"{server.url}/season?id=sample-season"
        _first, *later = ([first_chart(url) for url in urls] for _ in range(10))
    stock, ours = map(statistics.median, zip(*later, strict=True))
    report("The overview's first chart", ours / stock, 1.2, "×", f"{ours:.2f} s, {stock:.2f} s")


def turning_points(rig):
    short, long = (
        [
            timed(partial(smallest_changes, match_of_13("miner", n, rounds=rounds), 0), 3)
            for n in range(11)
        ]
        for rounds in (3, 30)
    )
    three, thirty = statistics.median(short), statistics.median(long)
    detail = f"{thirty:.0f} ms, {three:.0f} ms; by the means, {sum(long) / sum(short):.1f}×"
    report("Turning points, 30 rounds to 3", thirty / three, 15, "×", detail)

    for game, session in (("Miner Game", match_of_13("miner", rounds=700)), ("KJG", longest_kjg())):
        with rig.desk() as server:
            with server.store() as store:
                store.add(session)
            page = open_page(rig.browser, f"{server.url}/review?id=sample-episode-5&view=replay")
            page.locator(".figures").wait_for()
            start = time.perf_counter()
            page.goto(f"{server.url}/review?id={session.info.id}&view=turns")
            page.locator(BAR).wait_for()
            page.locator(SEARCHED).first.wait_for()
            took = time.perf_counter() - start
            page.context.close()
        report(f"Turning points, {game}", took, 10, " s", f"{session.revision:,} entries")


def busy(rig):
    """Each kind of work is begun in a second tab, until 100 taps have fallen within it."""
    season, long_match, upload = season_of(20_000), longest_kjg(), rig.place() / "season.json"
    upload.write_bytes(write_session(season_of(limits.SESSION_ENTRIES)))
    with rig.desk(mid_match()) as server:
        with server.store() as store:
            for session in (long_match, season):
                store.add(session)
            for copy in range(15):
                store.add(Session(SessionInfo.new(f"Copy {copy}"), season.records))
            Library(store).listings()
        desk, process = ready(rig, server), psutil.Process(server.process.pid)
        works = {
            "careers": ("review?shelf=careers", _by_itself),
            "an import": ("review?shelf=import", lambda page: _uploading(page, upload)),
            "turning points": (f"review?id={long_match.info.id}&view=turns", _by_itself),
            "a recap": (f"review?id={season.info.id}&view=export", _downloading),
            "a forecast": ("games?forecast=fruit-stand&players=13", _by_itself),
        }
        stops, sizes = {}, [(0, 0)]
        for name, (place, begin) in works.items():
            idle, beside, during = [], [], []
            while len(during) < 100:
                page = open_page(rig.browser, f"{server.url}/{place}")
                goes_on = begin(page)
                while goes_on():
                    during += next(tap_times(desk, 2))
                    sizes.append((_megabytes(*process.children()), _megabytes(process)))
                page.context.close()
                while len(beside) < len(during):
                    idle += next(tap_times(desk, 8))
                    beside += _beside_an_empty_loop(desk)
            during, beside, idle = map(statistics.median, (during, beside, idle))
            detail = f"{during:.0f} ms; beside the loop {beside:.0f}; idle {idle:.0f}"
            report(f"A tap during {name}", during / beside, 1.15, "×", detail)
            begin(page := open_page(rig.browser, f"{server.url}/{place}"))
            stops[name] = _seconds_to_stop(page, process)
    detail = ", ".join(f"{name} {seconds:.1f}" for name, seconds in stops.items())
    report("That work stops once its page is closed", max(stops.values()), 2, " s", detail)
    worker, own = map(max, zip(*sizes, strict=True))
    print(f"Meanwhile the worker took at most {worker:.0f} MB, and the server {own:.0f} MB")


def _beside_an_empty_loop(desk):
    """What it costs the browser and the server to have one core fewer."""
    with subprocess.Popen(["nice", "-n5", sys.executable, "-c", "while True: pass"]) as loop:
        try:
            return next(tap_times(desk, 16))
        finally:
            loop.kill()


def _by_itself(page):
    page.locator(BAR).wait_for()
    return page.locator(BAR).count


def _uploading(page, path):
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_text("Reading the file…").wait_for()
    return page.get_by_text("Reading the file…").count


def _downloading(page):
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    page.get_by_role("link", name="Recap", exact=True).click()
    page.wait_for_timeout(500)
    return lambda: not downloads


def _seconds_to_stop(page, server):
    workers = server.children()
    assert workers
    start = time.perf_counter()
    page.context.close()
    while any(worker.is_running() for worker in workers) and time.perf_counter() < start + 45:
        time.sleep(0.02)
    return time.perf_counter() - start


def _megabytes(*processes):
    return sum(process.memory_info().rss for process in processes) / 1e6
