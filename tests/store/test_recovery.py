"""Damage to the database as a file, and to the plain files beside it."""

import errno
import os
import shutil
import sqlite3
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from engine import Desk
from engine.audience.cues import Cues
from engine.show.entries import Gift, Rename
from engine.store import disk, plain_files, recovery, rows
from engine.store.backups import Backups
from engine.store.caretaker import Caretaker
from engine.store.faults import StoreError
from engine.store.keys import PhoneKeys
from engine.store.library import Library
from tests.screens import desk
from tests.store.harm import (
    PAGE,
    enter,
    killed,
    middle_page_of,
    overwrite,
    replace_with,
    root_of,
    shelved,
    started,
    tamper,
    told,
    zero_page,
)
from tests.table import cast, miner, sample

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It keeps open files in place.")
HIDDEN = Cues(standings=False, caption="Back soon")


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(recovery, "_PAUSES_BEFORE_CHECKS", [0, 0, 0])


@pytest.fixture
def old(store):
    """An old show in the file, and a live one of 10 records."""
    old = shelved(store, sample("episode-5").copy(), "Old")
    shelved(store, miner(), "Tonight")
    store.go_live("tonight")
    store.db.close()
    return old


def wal(store):
    return Path(f"{store.db.path}-wal")


def set_aside(store):
    return list(store.db.folder.glob("damaged-*.sqlite3"))


def a_page_that_no_tap_touches(store):
    shelved(store, sample("season").copy(), "Season")
    store.db.close()
    return middle_page_of(store.db.path, "season")


def delete_all(store):
    for part in store.db.folder.glob("desk.sqlite3*"):
        part.unlink()


def test_80_shows_cut_to_half_all_come_back_with_no_backup(store, caplog):
    for serial in range(80):
        shelved(store, miner(), f"Show{serial}")
    store.db.close()
    os.truncate(store.db.path, store.db.path.stat().st_size // 2)
    before = store.db.path.read_bytes()
    with Desk() as opened:
        assert len(opened.sessions()) == 80
    assert "and rebuilt. 80 shows are whole. Nothing was found missing." in caplog.text
    assert [path.read_bytes() for path in set_aside(store)] == [before]


@pytest.mark.parametrize("table", [None, "sessions", "records", "cues", "settings", "writes"])
def test_any_tables_first_page_may_go(store, old, table):
    zero_page(store.db.path, root_of(store.db.path, table) if table else 1)
    assert (store.load("old").records, store.live_id()) == (old.records, "tonight")
    assert told(store).endswith("2 shows are whole. Nothing was found missing.")


@pytest.mark.parametrize("word", [b"REFERENCES sessions", b"revision", b"CREATE TABLE cues"])
def test_a_flipped_bit_in_a_tables_declaration_is_damage(store, old, word):
    at = store.db.path.read_bytes().rindex(word, 0, PAGE) + len(word) - 1
    overwrite(store.db.path, at, bytes([word[-1] ^ 1]))
    assert ("set aside" in told(store), store.load("old").records) == (True, old.records)


@pytest.mark.parametrize("version", [0, 1, 2])
def test_a_format_number_that_has_dropped_upgrades_nothing_again(store, old, version):
    tamper(store.db.path, f"PRAGMA user_version = {version}")
    assert (store.load("old").records, Library(store).count()) == (old.records, 2)


HARMS = {
    "deleted": lambda store: store.db.path.unlink(),
    "deleted with its log": delete_all,
    "folder deleted": lambda store: (store.db.files.finish(), shutil.rmtree(store.db.folder)),
    "cut short": lambda store: os.truncate(store.db.path, 5 * PAGE),
    "emptied": lambda store: os.truncate(store.db.path, 0),
    "log deleted": lambda store: wal(store).unlink(),
    "log cut short": lambda store: os.truncate(wal(store), 3 * PAGE),
    "index deleted": lambda store: Path(f"{store.db.path}-shm").unlink(),
    "replaced": lambda store: replace_with(store.db.path, Backups(store).all()[0].path),
    "all replaced": lambda store: (delete_all(store), HARMS["replaced"](store)),
}


def resent(store, count, first):
    """As a tab does, if a tap is what meets the damage."""
    try:
        enter(store, "tonight", count, first)
    except StoreError:
        enter(store, "tonight", count, first)


@pytest.mark.parametrize("harm", HARMS)
def test_the_night_goes_on_with_its_entries_cues_and_links(store, old, tmp_path, harm):
    Backups(store).make()
    enter(store, "tonight", 20)
    key = PhoneKeys(store.db, "tonight").of("D")
    store.cue("tonight", HIDDEN)
    HARMS[harm](store)
    resent(store, 5, first=20)
    with started(killed(store, tmp_path)) as again:
        assert (again.live().revision, again.cues("tonight")) == (35, HIDDEN)
        assert PhoneKeys(again.db, "tonight").holder(key) == "D"
        assert (again.load("old").records, Library(again).count()) == (old.records, 2)
        assert told(again)[-26:] in ("", "Nothing was found missing.")


@pytest.mark.slow
@pytest.mark.parametrize("harm", HARMS)
@pytest.mark.parametrize("first", ["desk", "other desk", "command"])
def test_whoever_notices_first_nothing_is_stranded_or_doubled(store, old, harm, first):
    Backups(store).make()
    with started() as other, started() as worker:
        enter(store, "tonight", 5)
        enter(other, "tonight", 5, first=5)
        key = PhoneKeys(other.db, "tonight").of("D")
        other.cue("tonight", HIDDEN)
        assert worker.load("tonight").revision == 20
        other.db.files.finish(), store.db.files.finish()
        HARMS[harm](store)
        with started() as command:
            {"desk": store, "other desk": other, "command": command}[first].db.changes()
        other.db.changes()  # A desk looks twice a second.
        resent(store, 6, first=9)  # One of them is sent again.
        store.db.files.finish()
        resent(other, 5, first=15)
        other.db.files.finish()
        ids = [record.id for record in worker.load("tonight").records[10:]]
        assert ids == [f"tab.{serial}" for serial in range(20)]
        assert (worker.cues("tonight"), PhoneKeys(worker.db, "tonight").holder(key)) == (
            HIDDEN,
            "D",
        )
        assert worker.db.rows("SELECT id FROM sessions WHERE title = 'Tonight'") == [("tonight",)]
        assert len(set_aside(store)) <= 1


@pytest.mark.slow
def test_desks_that_write_while_one_rebuilds_lose_nothing(store, old):
    page = a_page_that_no_tap_touches(store)

    def deal(sender):
        with started() as own:
            for serial in range(30):
                if (sender, serial) == ("x", 10):
                    zero_page(store.db.path, page)
                    own.db.distrust()
                while True:  # As a tab sends it again.
                    try:
                        own.record("tonight", Rename("A", sender), f"{sender}.{serial}")
                        break
                    except StoreError:
                        time.sleep(0.01)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(deal, "xyz"))
    assert (store.live().revision, Library(store).count(), len(set_aside(store))) == (100, 3, 1)


def test_an_entry_is_not_saved_if_its_file_goes_as_it_is_written(store, old):
    store.live()
    with pytest.raises(StoreError), store.db.writing():
        store.db.path.unlink()
        enter(store, "tonight", 1)
    enter(store, "tonight", 1)
    with started() as again:
        assert again.live().revision == 11


# A database that is behind


@pytest.mark.parametrize("how", ["log cut short", "bad frame", "no log"])
def test_what_a_log_has_lost_comes_from_the_plain_files(store, old, tmp_path, how):
    enter(store, "tonight", 100)
    store.cue("tonight", HIDDEN)
    log = killed(store, tmp_path) / "desk.sqlite3-wal"
    if how == "bad frame":
        overwrite(log, 32 + 24 + 2000, b"\xff")
    else:
        os.truncate(log, log.stat().st_size // 8 * (how != "no log"))
    with started(log.parent) as again:
        assert (again.live().revision, again.cues("tonight")) == (110, HIDDEN)
        assert told(again).endswith("own files. 2 shows are whole. Nothing was found missing.")


def test_a_copy_made_while_running_is_caught_up_and_not_called_damaged(store, old, tmp_path):
    enter(store, "tonight", 5)
    copy = killed(store, tmp_path)
    enter(store, "tonight", 5, first=5)
    shelved(store, cast(), "Later")
    Library(store).bin("old"), Library(store).empty_bin()
    store.db.files.finish()
    shutil.rmtree(copy / "shows")
    shutil.copytree(store.db.files.folder, copy / "shows")
    with started(copy) as again:
        assert (again.live().revision, "later" in again, again.head("old").binned) == (20, 1, 1)
        assert (set_aside(again), "damaged" in told(again)) == ([], False)


def test_a_database_that_went_another_way_keeps_both_shows(store, old, tmp_path):
    with started(killed(store, tmp_path)) as other:
        other.record("tonight", Gift("A", "B", 1), "other.1")
        enter(other, "tonight", 3)
    store.record("tonight", Gift("A", "C", 1), "tab.1")
    store.db.close()
    shutil.copy(other.db.path, store.db.path)
    for _ in range(2):
        Caretaker(store).check()
        shows = [s.records[10].id for s in Library(store).sessions([]) if s.info.id != "old"]
        assert (shows, "added as a second copy" in told(store)) == (["other.1", "tab.1"], True)


def test_going_back_to_a_copy_as_the_manual_says(store, old):
    copy = Backups(store).make()
    enter(store, "tonight", 30)
    store.db.close()
    store.db.files.folder.rename(store.db.folder / "shows-later")
    shutil.copy(copy, store.db.path)
    assert (store.live().revision, told(store)) == (10, "")


# False alarms


def test_a_kill_is_no_damage(store, old, tmp_path):
    enter(store, "tonight", 30)
    with started(killed(store, tmp_path)) as again:
        assert (again.live().revision, told(again)) == (40, "")


def failing(monkeypatch, module, name, times):
    """SQLite reports a read that the disk failed as a malformed database."""
    real, left = getattr(module, name), list(range(times))

    def read(*arguments):
        if left and left.pop() + 1:
            error = sqlite3.DatabaseError("database disk image is malformed")
            error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
            raise error
        return real(*arguments)

    monkeypatch.setattr(module, name, read)


@pytest.mark.parametrize("when", ["at the start", "in a query", "in a check", "in a backup"])
def test_a_passing_read_error_is_no_damage(store, old, monkeypatch, when):
    if when != "at the start":
        store.live()
    failing(
        monkeypatch, *((rows, "select") if when == "in a query" else (disk, "require_sound")), 1
    )
    if when == "in a check":
        Caretaker(store).check()
    elif when == "in a backup":
        with pytest.raises(StoreError, match="could not be read"):
            Backups(store).make()
    assert (store.load("old").records, told(store), set_aside(store)) == (old.records, "", [])


@pytest.mark.parametrize("code", [sqlite3.SQLITE_IOERR_READ, 8458], ids=["read", "first sector"])
def test_a_sector_that_stays_unreadable_blocks_nothing(store, old, monkeypatch, code):
    backup, connect, bad = Backups(store).make(), disk.connect, store.db.path.stat().st_ino
    store.db.close()

    def unreadable(path, *wait):
        if Path(path).exists() and Path(path).stat().st_ino == bad:
            error = sqlite3.OperationalError("disk I/O error")
            error.sqlite_errorcode = code
            raise error
        return connect(path, *wait)

    monkeypatch.setattr(disk, "connect", unreadable)
    assert (store.load("old").records, "Nothing was found missing" in told(store)) == (
        old.records,
        True,
    )
    assert "already has everything" in Backups(store).restore(backup).template


def test_a_log_that_sqlite_itself_shrinks_is_no_damage(store, old):
    for round in range(3):
        enter(store, "tonight", 10, first=10 * round)
        with closing(sqlite3.connect(store.db.path)) as other:
            other.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert (store.live().revision, told(store), set_aside(store)) == (40, "", [])


def test_an_empty_files_number_may_change_as_on_exfat(store, old, monkeypatch):
    stat = os.stat

    def as_on_exfat(path, **options):
        found = stat(path, **options)
        return found if found.st_size else os.stat_result((found[0], id(found), *found[2:]))

    monkeypatch.setattr(os, "stat", as_on_exfat)
    checks = (store.live(), store.db.checks)[1]
    enter(store, "tonight", 3)
    assert (store.db.checks, told(store)) == (checks, "")


def test_a_network_shares_path_is_not_made_a_uri(store, old, monkeypatch):
    monkeypatch.setattr(Path, "as_uri", lambda path: f"file://server/share{path}")
    Caretaker(store).run_due_chores(0)
    assert (len(Backups(store).all()), told(store), store.backup_troubles) == (1, "", [])


# The plain files

FILE_HARMS = {
    "deleted": Path.unlink,
    "cut short": lambda path: os.truncate(path, path.stat().st_size // 2),
    "garbled": lambda path: overwrite(path, path.stat().st_size // 2, b"\xff\n\x00"),
    "edited": lambda path: path.write_bytes(path.read_bytes().replace(b'"A"', b'"Z"')),
    "another show's": lambda path: shutil.copy(next(path.parent.glob("tonight*")), path),
}


@pytest.mark.parametrize("harm", FILE_HARMS)
def test_a_bad_plain_file_is_written_again_from_the_database(store, old, harm):
    path = store.db.files.path("old")
    whole = plain_files.read(path).rows
    FILE_HARMS[harm](path)
    Caretaker(store).check()
    assert (plain_files.read(path).rows, told(store)) == (whole, "")


def test_files_that_are_deleted_in_play_are_back_at_the_next_round(store, old):
    (caretaker := Caretaker(store)).run_due_chores(0)
    shutil.rmtree(store.db.files.folder)
    enter(store, "tonight", 2)
    store.db.files.finish()
    caretaker.run_due_chores(2)
    assert [plain_files.read(path).is_clean for path in store.db.files.all()] == [True] * 3


def test_a_live_show_of_which_nothing_is_left_is_named(store, old):
    delete_all(store), store.db.files.path("tonight").unlink()
    assert "1 show is whole. Could not be recovered: “tonight”." in told(store)


def test_a_gap_in_both_copies_is_filled_from_a_backup(store, old):
    Backups(store).make()
    store.db.close()
    FILE_HARMS["garbled"](store.db.files.path("old"))
    zero_page(store.db.path, 1)
    assert store.load("old").records == old.records
    assert "may lack their latest entries: “Old”" in told(store)


def test_with_no_backup_a_show_comes_back_up_to_its_gap_and_is_named(store, old):
    FILE_HARMS["garbled"](store.db.files.path("old"))
    zero_page(store.db.path, 1)
    kept = store.load("old").records
    assert 0 < len(kept) < old.revision and kept == old.records[: len(kept)]
    assert f"1 show is whole. “Old”: only the first {len(kept)} of {old.revision}" in told(store)
    assert (store.cues("old").scene, store.cues("old").standings) == ("title", False)
    assert len(list(store.db.files.folder.glob("old-*.damaged-*"))) == 1


def test_with_only_a_backup_left_the_host_is_not_told_that_nothing_is_lost(store, old):
    key = PhoneKeys(store.db, "tonight").of("D")
    Backups(store).make()
    enter(store, "tonight", 3)
    store.db.close()
    delete_all(store), shutil.rmtree(store.db.files.folder)
    assert (store.live().revision, PhoneKeys(store.db, "tonight").holder(key)) == (10, None)
    assert "may lack their latest entries: “Tonight” and “Old”" in told(store)


def test_a_rebuild_brings_back_nothing_that_was_deleted_or_undone(store, old):
    library = Library(store)
    library.merge("Ann", "A")
    store.go_live("sample-episode-5")
    store.record("sample-episode-5", Rename("p1", "Zed"))
    Backups(store).make()
    library.bin("old"), library.empty_bin(), library.unmerge("Ann")
    library.reset_sample("sample-episode-5"), store.go_live("sample-episode-5")
    store.db.close()
    assert len(store.db.files.all()) == 3
    delete_all(store)
    assert ("old" in store, library.aliases()) == (False, {})
    assert store.live().records == sample("episode-5").records


def test_nor_does_a_database_that_was_set_aside_earlier(store, old):
    zero_page(store.db.path, root_of(store.db.path, "taps"))
    store.delete("old")
    store.db.close()
    zero_page(store.db.path, root_of(store.db.path, "taps"))
    assert ("old" in store, len(set_aside(store))) == (False, 2)


def test_entries_that_never_reached_their_file_come_from_what_was_set_aside(
    store, old, monkeypatch
):
    monkeypatch.setattr(store.db.files, "append_soon", lambda *_: None)
    enter(store, "tonight", 3)
    store.cue("tonight", HIDDEN)
    store.db.close()
    zero_page(store.db.path, root_of(store.db.path, "taps"))
    assert (store.live().revision, store.cues("tonight")) == (13, HIDDEN)


def test_a_file_that_outlives_its_deletion_is_removed(store, old):
    text = (path := store.db.files.path("old")).read_bytes()
    store.delete("old")
    store.db.close()
    path.write_bytes(text)
    assert ("old" in store, path.exists(), told(store)) == (False, False, "")


def test_a_tap_does_not_wait_for_its_plain_file(store, old, monkeypatch):
    text, gate = plain_files._text, threading.Event()
    store.live()
    monkeypatch.setattr(plain_files, "_text", lambda *line: gate.wait() and text(*line))
    enter(store, "tonight", 2)
    desk(store).do(Rename("A", "Ann"))
    gate.set()
    delete_all(store)
    assert store.live().revision == 13


def test_plain_files_that_cannot_be_written_stop_no_tap_and_are_told(store, old):
    shutil.rmtree(folder := store.db.files.folder)
    folder.touch()
    enter(store, "tonight", 1)
    store.db.files.finish()
    (caretaker := Caretaker(store)).run_due_chores(0)
    assert "their second copy in" in desk(store, at_desk=False).text
    folder.unlink()
    caretaker.run_due_chores(30)
    assert (store.backup_troubles, len(store.db.files.all())) == ([], 3)


def test_plain_files_of_a_newer_format_are_left_alone(store, old, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(plain_files, "VERSION", 99)
        enter(store, "tonight", 1)
        store.db.close()
    delete_all(store)
    with pytest.raises(StoreError, match="newer version"):
        store.live()


# The rebuild itself


def test_a_rebuild_that_is_cut_off_is_taken_up_again(store, old, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    shutil.rmtree(store.db.files.folder)
    zero_page(store.db.path, root_of(store.db.path, "taps"))
    with monkeypatch.context() as patch, started() as first:
        patch.setattr(recovery, "rebuild", full)
        with pytest.raises(StoreError, match="is full"):
            first.live()
    assert (store.load("old").records, len(set_aside(store))) == (old.records, 1)


def test_where_an_open_file_cannot_be_renamed_entries_wait_for_it(store, old, monkeypatch):
    def as_on_windows(path, to, rename=Path.rename):
        if str(path) in {file.path for file in psutil.Process().open_files()}:
            error = PermissionError(errno.EACCES, "It is being used by another process")
            error.winerror = 32
            raise error
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", as_on_windows)
    page = a_page_that_no_tap_touches(store)
    enter(store, "tonight", 5)
    with started() as other:
        other.live()
        zero_page(store.db.path, page)
        with pytest.raises(StoreError, match="locked by another program"):
            Caretaker(store).check()
        with pytest.raises(StoreError, match="locked by another program"):
            enter(store, "tonight", 1, first=5)
        Caretaker(other).check()
        enter(store, "tonight", 1, first=5)
        assert (other.live().revision, len(set_aside(store))) == (16, 1)


def test_a_tap_checks_no_whole_file_even_after_a_failure(store, monkeypatch):
    shelved(store, cast(), "Tonight")
    monkeypatch.setattr(disk, "require_sound", None)
    enter(store, "tonight", 400)  # Past a checkpoint.
    with pytest.raises(StoreError), store.db.writing():
        raise OSError(errno.EIO, "Input/output error")
    enter(store, "tonight", 1, first=400)
    assert store.session("tonight").records[-1].id == "tab.400"
