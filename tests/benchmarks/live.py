"""The desk, the stage and the phones, in Chromium."""

import compileall
import statistics
import time
from random import Random

import psutil

from engine.games.black_and_white.entries import StartTiles
from engine.games.miner.entries import Draw
from engine.games.other.asking import AskQuestion
from engine.games.other.entries import StartOther
from engine.log.records import Undo
from tests.benchmarks.rig import TIME_A_TAP, p95, report
from tests.table import cast, paired, play
from tools import invent
from tools.driving import PHONE, ROOT, TV, open_page

FRAME = 1000 / 60
HAUL = "document.getElementById('haul').textContent"
UNDOES = "document.getElementById('undo').textContent"
SAVED = "document.querySelector('.page').dataset.state === 'saved'"


def mid_match(players=9):
    """Three digs settled, so that the chart is up, and a fourth begun."""
    session, lot = invent.seated([f"Player {n + 1}" for n in range(players)]), Random(1)
    session.record(invent.start(session.show, "miner", lot))
    while len(session.show.contest.steps) < 3 or session.show.contest.dig is None:
        session.record(invent.next_entry(session.show, lot))
    return play(session, Draw("silver"))


def ready(rig, server):
    page = rig.dealer(server).page
    page.locator("#chart .scatter").first.wait_for(state="attached")
    page.wait_for_timeout(1000)
    return page


def tap_times(page, taps=100, button="#draw-gold", changing=HAUL, pause=150):
    """A button and Undo in turn, so that the game never moves on."""
    times, confirmed = [], f"{changing} !== was && {SAVED}"
    for tap in range(taps):
        page.wait_for_timeout(pause)
        times.append(
            page.evaluate(TIME_A_TAP, ["#undo" if tap % 2 else button, changing, confirmed])
        )
    return zip(*times, strict=True)


def taps(rig):
    button = rig.button
    with rig.desk(mid_match()) as server:
        confirmed, response = tap_times(ready(rig, server))
    report(
        "Tap to a visible response, p95",
        p95(response) / FRAME,
        2,
        " frames",
        f"{p95(response):.0f} ms",
    )
    median = statistics.median(confirmed)
    report("Tap to confirmed, median", median / button, 0.5, "×", f"{median:.0f} ms")


def _pricing(players):
    """In round 2, so that the chart and the last settlement are up."""
    session, lot = invent.seated(players), Random(1)
    session.record(invent.start(session.show, "fruit-stand", lot))
    while not (session.show.contest.steps and session.show.contest.is_settling):
        session.record(invent.next_entry(session.show, lot))
    return session


def other_taps(rig):
    button, players = rig.button, tuple("ABCDEFGHIJKLM")
    vote = StartOther("A vote", players), AskQuestion(kind="player", players=players)
    games = {
        "a duel": (play(paired(), StartTiles("C", "D", role="death_match")), ".options button"),
        "a sealed question": (play(cast(players), *vote), ".options button:last-child"),
        "Fruit Stand, of 13": (_pricing(players), ".options button"),
    }
    for name, (session, selector) in games.items():
        with rig.desk(session) as server:
            page = rig.dealer(server).page
            page.wait_for_timeout(3000)
            median = statistics.median(next(tap_times(page, 100, selector, UNDOES, pause=300)))
            assert server.live().revision == session.revision + 100
            page.context.close()
        report(f"Tap to confirmed in {name}", median / button, 0.5, "×", f"{median:.0f} ms")


def crowd(rig):
    button, session = rig.button, mid_match(13)
    with rig.desk(session, lan=True) as server:
        page, stage = ready(rig, server), open_page(rig.browser, f"{server.url}/stage", TV)
        for player in session.show.names:
            open_page(rig.browser, server.phone_url(player), PHONE).locator("table").wait_for()

        process = psutil.Process(server.process.pid)
        report("Server with 14 viewers idle", process.cpu_percent(20), 25, "%")

        delays = _delays_to_the_stage(page, stage)
        report("Entry to the stage, p95", p95(delays) / button, 3, "×", f"{p95(delays):.0f} ms")

        before, pattern = server.live().revision, ["gold", "bronze", "undo", "undo"] * 250
        started = time.perf_counter()
        page.evaluate(
            """async taps => {
                const start = performance.now();
                for (const [at, tap] of taps.entries()) {
                    await new Promise(go => setTimeout(go, start + 30 * at - performance.now()));
                    document.getElementById(tap === "undo" ? tap : `draw-${tap}`).click();
                }
            }""",
            pattern,
        )
        tapping = time.perf_counter() - started
        page.wait_for_selector(".page[data-state=saved]")
        took, entries = (
            time.perf_counter() - started,
            [r.entry for r in server.live().records[before:]],
        )
        stored = ["undo" if isinstance(entry, Undo) else entry.piece for entry in entries]
        wrong = sum(map(str.__ne__, stored, pattern)) + abs(len(pattern) - len(stored))
        report(
            "1,000 taps 30 ms apart: lost or out of order",
            wrong,
            0,
            "",
            f"tapped in {tapping:.1f} s, all saved at {took:.1f} s",
        )


def _delays_to_the_stage(page, stage, taps=60):
    stage.evaluate(
        """() => {
            const haul = () => document.querySelector(".gauges .numeral").textContent;
            let was = haul();
            window.shown = [];
            new MutationObserver(() => {
                const note = () => setTimeout(() => shown.push(Date.now()));
                if (haul() !== was) requestAnimationFrame(note);
                was = haul();
            }).observe(document.body, {subtree: true, childList: true, characterData: true});
        }"""
    )
    tapped = []
    for tap in range(taps):
        click = "id => { const at = Date.now(); document.getElementById(id).click(); return at; }"
        tapped.append(page.evaluate(click, "undo" if tap % 2 else "draw-gold"))
        page.wait_for_timeout(700)
    return [shown - at for shown, at in zip(stage.evaluate("shown"), tapped, strict=True)]


def start_up(rig):
    def until_usable(serve, selector):
        page = rig.browser.new_context().new_page()
        start = time.perf_counter()
        with serve() as server:
            page.goto(server.url)
            page.wait_for_function(
                "wanted => document.querySelector(wanted)", arg=selector, polling=20
            )
            took = time.perf_counter() - start
            page.context.close()
        return took

    for folder in ("engine", "pages"):  # As an installed package is, and as Streamlit is.
        compileall.compile_dir(ROOT / folder, quiet=1)
    stock, ours = [], []
    for _ in range(5):
        one_line = "import streamlit as st; st.text('Hello')"
        stock.append(until_usable(lambda: rig.stock_app(one_line), "[data-testid=stText]"))  # noqa: B023
        ours.append(until_usable(rig.desk, ".offer"))
    stock, ours = statistics.median(stock), statistics.median(ours)
    report("Command to a usable first page", ours / stock, 1.3, "×", f"{ours:.2f} s, {stock:.2f} s")
