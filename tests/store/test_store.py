import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.games.miner.entries import Bid
from engine.log.records import Redo, Undo
from engine.log.session import Session
from engine.show.entries import Gift, Rename
from engine.store import disk, folder, schema
from engine.store.faults import StoreError
from engine.store.keys import PhoneKeys, dealer_key
from engine.store.library import Library
from engine.store.samples import bundled
from engine.store.search import found
from engine.store.sessions import Store
from tests.store.harm import killed, started
from tests.table import MINER_CSV, cast, invented, miner, play, read, sample

ROOT = Path(__file__).parents[2]
STORE_PYTHONS = "Packages/PythonSoftwareFoundation.Python.3.12_abc/LocalCache/Local/garnet-desk"


def stored(store, session):
    store.add(session)
    return session.info.id


def reopened(id):
    with closing((store := Store()).db):
        return store.load(id)


def titles(store, search="", **options):
    return [info.title for info, _ in found(Library(store).listings(**options), search)]


@settings(max_examples=8)
@given(seed=st.integers())
def test_a_reloaded_session_equals_the_live_one(store, seed):
    played = play(invented(seed, names="ABC"), Undo(), Undo(), Redo())
    id = stored(store, Session(played.info))
    for record in played.records:
        store.record(id, record.entry)
    assert reopened(id).records == store.session(id).records
    assert (reopened(id).show, len(reopened(id).undone)) == (played.show, 1)


def test_an_entry_sent_twice_is_stored_once(store):
    id = stored(store, cast("AB", garnets=5))
    for _ in range(2):
        store.record(id, Gift("A", "B", 1), "tab.1")
    assert reopened(id).show.ledger.held("B") == 6


def test_two_writers_on_one_store_lose_nothing(store):
    id = stored(store, cast("AB", garnets=50))

    def give(sender):
        with closing((own := Store()).db):
            for serial in range(20):
                own.record(id, Gift("A", "B", 1), f"{sender}.{serial}")

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(give, "xy"))
    assert store.session(id).show.ledger.held("B") == 90


def test_a_lock_is_waited_for_once_however_many_phones_retry(store, monkeypatch):
    monkeypatch.setattr(disk, "SECONDS_FOR_A_LOCK", 0.05)
    id, waits = stored(store, miner()), []
    with closing(sqlite3.connect(store.db.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(3):
            waits += store.db.rows("PRAGMA busy_timeout")
            with pytest.raises(StoreError, match="locked by another program"):
                store.record(id, Bid("D", 7), "tab.1")
    store.record(id, Bid("D", 7), "tab.1")
    assert waits + store.db.rows("PRAGMA busy_timeout") == [(50,), (0,), (0,), (50,)]
    assert reopened(id).show.contest.bids == {"D": 7}


def test_a_full_disk_is_named_where_sqlite_reports_an_io_error(store, monkeypatch):
    def connect(*_):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
        raise error

    monkeypatch.setattr(disk, "connect", connect)
    with pytest.raises(StoreError, match="cannot be written to: disk I/O error"):
        store.live()
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(StoreError, match="is full"):
        store.live()


@pytest.mark.parametrize("earlier", [None, "garnet-desk", STORE_PYTHONS])
def test_on_windows_the_shows_are_outside_app_data(tmp_path, monkeypatch, earlier):
    local = tmp_path / "AppData" / "Local"
    if earlier:
        with started(local / earlier) as old:
            old.add(cast())
    monkeypatch.delenv("GARNET_DESK_DATA")
    monkeypatch.setattr(folder, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(folder.platformdirs, "user_data_path", lambda name, **_: local / name)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    for count in (1, 2):
        with started() as store:
            store.add(cast())
            assert Library(store).count() == count + bool(earlier)
            assert (store.db.folder, store.db.report()) == (tmp_path / "garnet-desk-data", None)


def test_a_full_disk_says_so_and_keeps_memory_and_disk_equal(store):
    id = stored(store, cast("AB"))
    store.db.rows("PRAGMA max_page_count = 1")
    with pytest.raises(StoreError, match="is full"):
        for serial in range(500):
            store.record(id, Rename("A", f"Name {serial}"))
    assert store.session(id).records == reopened(id).records
    store.db.rows("PRAGMA max_page_count = 100000")
    store.record(id, Rename("A", "At last"))
    assert reopened(id).show.names["A"] == "At last"


def test_an_unwritable_folder_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match=r"file.data cannot be written to"):
        Store(tmp_path / "file" / "data").add(cast())


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a user whom permissions bind.")
@pytest.mark.parametrize("ending", ["-shm", "-wal", ""])
def test_a_read_only_file_is_named(store, ending):
    id = stored(store, cast())
    with tempfile.TemporaryDirectory() as anyones:
        copy = killed(store, Path(anyones))
        for path in (Path(anyones), copy, *copy.iterdir()):
            path.chmod(0o777)
        (file := copy / f"desk.sqlite3{ending}").chmod(0o444)
        code = f"""
import os
from engine.store.sessions import Store
from engine.store.faults import StoreError
if os.getuid() == 0:
    os.setuid(65534)
try:
    Store({str(copy)!r}).db.set("live", {id!r})
except StoreError as error:
    print(error)
"""
        told = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert told == f"Read-only, so nothing can be saved: {file}.\n"


def test_a_newer_database_is_refused_and_left_alone(store):
    store.db.rows("PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer version"):
        reopened("any")
    assert store.db.rows("PRAGMA user_version") == [(99,)]


def test_a_new_step_migrates_an_older_database(store, monkeypatch):
    id = stored(store, cast())
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("CREATE TABLE later (x)",)])
    assert (reopened(id).show, store.db.rows("SELECT * FROM later")) == (cast().show, [])


def test_importing_twice_neither_doubles_nor_overwrites(store):
    first = store.import_session(read(MINER_CSV).session)
    store.record(first.info.id, Gift("p1", "p2", 1))
    assert store.import_session(read(MINER_CSV).session) == (first.info, False, 0)
    elsewhere = play(read(MINER_CSV).session, Gift("p2", "p1", 1))
    assert [store.import_session(elsewhere).is_new for _ in range(2)] == [True, False]
    assert store.load(first.info.id).show.ledger.held("p2") == 2


def test_sessions_with_hangul_titles_stay_apart(store):
    for title in ("광부 게임", "가넷 대회"):
        session = cast()
        session.info = replace(session.info, title=title)
        store.import_session(session)
    assert titles(store) == ["가넷 대회", "광부 게임"]


def test_the_library(store):
    library, id = Library(store), stored(store, sample("season"))
    stored(store, miner())
    library.relabel(replace(store.load(id).info, title="100% _Friday_"))
    for sought in ("FRIDAY", "%", "지훈", "kjg", "unique bid"):
        assert titles(store, search=sought) == ["100% _Friday_"]
    store.record(id, Rename("p1", "Zed"))
    assert titles(store, search="zed") == ["100% _Friday_"]
    library.bin(id)
    assert (titles(store), titles(store, binned=True)) == (["Test"], ["100% _Friday_"])
    library.empty_bin()
    assert id not in store
    store.db.rows("DELETE FROM summaries")
    assert library.listings()[0].summary.cast == tuple("ABCDEFGHI")


def test_samples_stay_out_of_the_list_and_of_careers(store):
    store.go_live("sample-episode-5")
    store.record("sample-episode-5", Undo())
    assert (titles(store), list(Library(store).sessions([]))) == ([], [])
    Library(store).reset_sample("sample-episode-5")
    assert store.load("sample-episode-5").records == bundled("sample-episode-5").records
    assert store.import_session(bundled("sample-episode-5")).is_new
    assert len(titles(store)) == 1


def test_a_show_in_progress_survives_damage_to_its_database(store):
    id = stored(store, miner())
    store.record(id, Bid("D", 7))
    store.db.close()
    store.db.path.write_bytes(b"\x07" * 20_000)
    store.record(id, Bid("E", 8))
    assert reopened(id).show.contest.bids == {"D": 7, "E": 8}


def test_keys(store):
    keys = PhoneKeys(store.db, stored(store, cast()))
    old = keys.of("A")
    assert (keys.of("A"), keys.holder(old), keys.holder("é"), keys.holder(None)) == (
        old,
        "A",
        None,
        None,
    )
    new = keys.replace("A")
    assert (keys.holder(old), keys.holder(new)) == (None, "A")
    assert dealer_key(store.db.folder) == dealer_key(store.db.folder) != new
