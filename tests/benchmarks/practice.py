"""Forecasts: what the stand-ins add to the play itself, and how soon the page has figures."""

import gc
import statistics
import time
from random import Random

from engine.games import GAMES
from engine.practice.forecast import Forecast
from engine.practice.trials import Trial, play_out
from tests.benchmarks.rig import report
from tools import invent

TABLES = {"miner": 9, "fruit-stand": 13}
MATCHES, PARTS = 1000, 10


def _bare(opening, logs):
    start = time.perf_counter()
    for log in logs:
        contest = opening
        for entry in log:
            contest = contest.play(entry, _plenty)
        assert contest.finished
    return time.perf_counter() - start


def _plenty(player):
    return 1000


def forecasts(rig):
    """The two are timed in turn, a tenth at a time, since the machine's speed drifts."""
    for key, players in TABLES.items():
        for name, style in GAMES[key].styles.items():
            whole = bare = 0
            for seed in range(PARTS):
                trial = Trial.of(GAMES[key], players, {}, style=name, seed=seed)
                opening, logs = trial.opening(), [[] for _ in range(MATCHES // PARTS)]
                for index, log in enumerate(logs):
                    lot = Random(f"{seed} {index}")
                    play_out(opening, trial.held(lot), style, lot, log.append)
                gc.collect()
                start = time.perf_counter()
                Forecast.run(trial, len(logs))
                whole += time.perf_counter() - start
                bare += _bare(opening.holding(lambda player: 1), logs)
            measure = f"1,000 of {key} for {players}, {name}"
            report(measure, whole / bare, 3, "×", f"{whole:.1f} s, {bare:.1f} s")


def first_figures(rig):
    """From the tap in the set-up. The first time, the server has to load pandas and a worker."""
    for key, players in TABLES.items():
        cold, warm = [], []
        for _ in range(3):
            with rig.desk(invent.seated([f"Player {n}" for n in range(players)])) as server:
                dealer = rig.dealer(server)
                dealer.tap(*(["More games", "Fruit Stand"] if GAMES[key].source else []))
                for times in cold, warm:
                    dealer.page.wait_for_timeout(2000)
                    start = time.perf_counter()
                    dealer.page.locator("#forecast").click()
                    dealer.page.wait_for_function("document.querySelector('.figures')", polling=20)
                    times.append(time.perf_counter() - start)
                    dealer.page.locator("[role=progressbar]").wait_for()
                    dealer.page.locator(".js-plotly-plot").first.wait_for(timeout=60_000)
                    dealer.page.get_by_text("Back to the set-up").click()
                    dealer.panel.wait_for()
                dealer.page.context.close()
        cold, warm = map(statistics.median, (cold, warm))
        report(f"First figures for {key}", cold, 2, " s", f"the next time {warm:.2f} s")
