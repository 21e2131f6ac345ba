"""Kills a writing process at random moments: `python -m tools.crashes 200`."""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import count
from pathlib import Path
from random import Random

from engine.show.entries import Rename
from engine.store.sessions import Store

from . import invent


def write_until_killed(folder: str, id: str, first: int) -> None:
    """Like a desk after a restart, it sends again from the last acknowledged entry."""
    store = Store(folder)
    for serial in count(first):
        store.record(id, Rename("p1", f"n{serial}"), f"writer.{serial}")
        print(serial, flush=True)


def survive(folder: Path, kills: int) -> tuple[list[int], list[int]]:
    """The serial numbers that were acknowledged, and those found in the store afterwards."""
    session, lot = invent.seated(["A", "B"]), Random(kills)
    acknowledged: list[int] = []
    with closing((store := Store(folder)).db):
        store.add(session)
    for _ in range(kills):
        arguments = str(folder), session.info.id, max(acknowledged, default=-1) + 1
        code = f"from tools.crashes import write_until_killed as write; write{arguments!r}"
        root = Path(__file__).parents[1]
        with subprocess.Popen(
            [sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=root
        ) as writer:
            assert writer.stdout is not None
            acknowledged.append(int(writer.stdout.readline()))
            time.sleep(lot.uniform(0, 0.03))
            writer.kill()
            acknowledged += map(int, writer.stdout.read().split(b"\n")[:-1])
    with closing((store := Store(folder)).db):
        records = store.load(session.info.id).records[session.revision :]
    return acknowledged, [int(record.id.partition(".")[2]) for record in records]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        told, kept = survive(Path(scratch), int(sys.argv[1]))
    lost, in_order = len(set(told) - set(kept)), kept == list(range(len(kept)))
    print(f"{len(told)} acknowledged, {lost} lost, once each and in order: {in_order}")
