"""`make bench`, or some of it: `make bench ARGS="taps library"`."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import live, practice, review, sizes
from tests.benchmarks.rig import Rig
from tools.driving import chromium

BENCHMARKS = [
    *(live.taps, live.other_taps, live.crowd, live.start_up),
    *(review.overview, review.turning_points, review.busy),
    *(practice.forecasts, practice.first_figures),
    *(sizes.long_season, sizes.game_file, sizes.library, sizes.settling, sizes.memory),
]

with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
    rig = Rig(browser, Path(scratch))
    for benchmark in BENCHMARKS:
        if benchmark.__name__ in sys.argv[1:] or not sys.argv[1:]:
            benchmark(rig)
            for context in browser.contexts:
                context.close()
