"""Damages the database of a running desk or a closed one: `python -m tools.damage 300`."""

import os
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from random import Random

from engine.audience.cues import Cues
from engine.log.session import Session, SessionInfo
from engine.show.entries import Rename
from engine.store.backups import Backups
from engine.store.caretaker import Caretaker
from engine.store.faults import StoreError
from engine.store.keys import PhoneKeys
from engine.store.library import Library
from engine.store.samples import bundled
from engine.store.sessions import Store

STATES = "running", "stopped", "killed"
_PAGE = 4096


def _overwrite(path: Path, lot: Random, new: Callable[[bytes], bytes], size: int) -> None:
    with path.open("r+b") as file:
        file.seek(at := lot.randrange(path.stat().st_size or 1) // size * size)
        old = file.read(size)
        file.seek(at)
        file.write(new(old))


HARMS: dict[str, Callable[[Path, Random], object]] = {
    "a flipped bit": lambda path, lot: _overwrite(
        path, lot, lambda old: bytes(byte ^ 1 << lot.randrange(8) for byte in old), 1
    ),
    "a zeroed page": lambda path, lot: _overwrite(path, lot, lambda old: bytes(len(old)), _PAGE),
    "a garbled sector": lambda path, lot: _overwrite(path, lot, lambda _: lot.randbytes(512), 512),
    "cut short": lambda path, lot: os.truncate(path, lot.randrange(path.stat().st_size or 1)),
    "emptied": lambda path, _: os.truncate(path, 0),
    "deleted": lambda path, _: path.unlink(),
    "an old backup in its place": lambda path, _: Path(
        shutil.copy(next(path.parent.glob("backups/*")), path.with_name("spare"))
    ).replace(path.with_name("desk.sqlite3")),
}


def everything(store: Store) -> tuple[object, ...]:
    """The taps are told by their ids, since their times differ from one desk to another."""
    library, live = Library(store), store.live_id() or ""
    shows = {it.info: [(r.id, r.entry) for r in it.records] for it in library.sessions([])}
    key = PhoneKeys(store.db, live).of("p1")
    return shows, library.count(binned=True), library.aliases(), live, store.cues(live), key


def _stock(folder: Path, shows: int) -> None:
    with closing((store := Store(folder)).db):
        for serial in range(shows):
            store.add(
                last := Session(
                    SessionInfo.new(f"Show {serial}"), bundled("sample-episode-5").records
                )
            )
            if serial == shows // 2:
                Backups(store).make()
        store.go_live(last.info.id)


def _deal(store: Store, serials: range) -> None:
    for serial in serials:
        for _ in range(3):  # A tab sends a tap again until it is taken.
            with suppress(StoreError):
                store.record(store.live_id() or "", Rename("p1", f"n{serial}"), f"tab.{serial}")


def _as_killed(store: Store, name: str) -> Path:
    store.db.files.finish()
    return Path(shutil.copytree(store.db.folder, store.db.folder.with_name(name)))


def is_loss(folder: Path, state: str, harm: str, lot: Random) -> bool:
    """Whether a desk ends up with anything else than its twin, which is spared the harm."""
    with closing((store := Store(folder)).db):
        _deal(store, range(lot.randrange(1, 40)))
        store.cue(store.live_id() or "", Cues(standings=False))
        Library(store).merge("Ann", "A")
        everything(store)
        twin = Store(_as_killed(store, "twin"))
        if state == "stopped":
            store.db.close()
        elif state == "killed":
            folder = _as_killed(store, "killed")
        parts = [folder / "desk.sqlite3", folder / "desk.sqlite3-wal"]
        HARMS[harm](lot.choice([part for part in parts if part.exists()]), lot)
        if state == "running":
            _deal(store, range(100, 105))
            _deal(twin, range(100, 105))
            if lot.random() < 0.5:
                Caretaker(store).check()
            folder = _as_killed(store, "killed")
    with closing((store := Store(folder)).db), closing(twin.db):
        return everything(store) != everything(twin)


def losses(scratch: Path, cases: int, shows: int) -> Counter[tuple[str, str]]:
    """How often anything was lost, by the desk's state and the harm."""
    _stock(stock := scratch / "stock", shows)
    lost, lot = Counter[tuple[str, str]](), Random(cases)
    for serial in range(cases):
        case = STATES[serial % len(STATES)], list(HARMS)[serial % len(HARMS)]
        with tempfile.TemporaryDirectory(dir=scratch) as own:
            lost[case] += is_loss(shutil.copytree(stock, Path(own, "data")), *case, lot)
    return +lost


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        found = losses(Path(scratch), int(sys.argv[1]), shows=20)
    print(f"{sys.argv[1]} cases, {found.total()} with a loss", *found.items(), sep="\n")
