"""Damage to the database as a file."""

import errno
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from engine import Desk
from engine.cues import Cues
from engine.show.entries import Gift, Rename
from engine.store import disk, rescue
from engine.store.backups import Backups
from engine.store.carving import Pages
from engine.store.database import StoreError
from engine.store.inspection import Inspector
from engine.store.keys import PhoneKeys
from engine.store.library import Library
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
    told,
    zero_page,
)
from tests.table import cast, miner, sample

pytestmark = pytest.mark.slow
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It keeps open files in place.")
HIDDEN = Cues(standings=False, caption="Back soon")


@pytest.fixture
def old(store):
    """An old show in the file, and a live one of 10 records."""
    old = shelved(store, sample("season").copy(), "Old")
    shelved(store, miner(), "Tonight")
    store.go_live("tonight")
    store.db.close()
    return old


def wal(store):
    return Path(f"{store.db.path}-wal")


def set_aside(store):
    return list(store.db.folder.glob("damaged-*.sqlite3"))


@pytest.mark.parametrize("inspected", [True, False])
def test_600_entries_after_a_zeroed_page_all_come_back(store, old, tmp_path, inspected):
    page = middle_page_of(store.db.path, "old")
    Backups(store).make()
    zero_page(store.db.path, page)
    enter(store, "tonight", 300)
    if inspected:
        Inspector(store.db).inspect()
        assert "has been set aside as damaged-" in told(store)
    enter(store, "tonight", 300, first=300)
    with started(killed(store, tmp_path)) as again:
        assert (again.live().revision, again.live().records) == (610, store.live().records)
        assert again.load("old").records == old.records  # The backup has filled its gap.
        assert "Sessions that were recovered whole: 2." in told(again)
        assert Backups(again).restore(Backups(again).latest_good(again.db.damage())) == []


def test_with_no_backup_a_show_comes_back_up_to_its_gap_and_is_named(store, old, caplog):
    zero_page(store.db.path, middle_page_of(store.db.path, "old"))
    with started() as again:
        kept = again.load("old").records
        assert 0 < len(kept) < old.revision and kept == old.records[: len(kept)]
    with Desk() as desk:
        assert len(desk.sessions()) == 2
    assert f"“Old”: only the first {len(kept)} of {old.revision} entries" in caplog.text


@pytest.mark.parametrize("table", [None, "sessions", "cues", "settings"])
def test_records_are_salvaged_without_the_pages_that_lead_to_them(store, old, table):
    zero_page(store.db.path, root_of(store.db.path, table) if table else 1)
    before = store.db.path.read_bytes()
    with started() as again:
        assert again.load("old").records == old.records
        assert ("may be wrong" in told(again)) == (table == "sessions")
        assert [path.read_bytes() for path in set_aside(again)] == [before]


@pytest.mark.parametrize("word", [b"REFERENCES sessions", b"revision", b"CREATE TABLE cues"])
def test_a_flipped_bit_in_a_tables_declaration_is_damage(store, old, word):
    at = store.db.path.read_bytes().rindex(word, 0, PAGE) + len(word) - 1
    overwrite(store.db.path, at, bytes([word[-1] ^ 1]))
    with started() as again:
        assert ("set aside" in told(again), again.load("old").records) == (True, old.records)


def test_damage_that_only_a_query_meets_is_rescued_too(store, old, monkeypatch):
    zero_page(store.db.path, middle_page_of(store.db.path, "old"))
    monkeypatch.setattr(disk, "is_sound", lambda _: True)
    with pytest.raises(StoreError, match="is damaged"):
        store.load("old")
    assert "“Old”: only the first" in told(store)


def test_the_pages_hold_what_sql_reads(store, old):
    long = "가" * 3000
    store.db.put("aliases", "long", long)
    store.db.put("records", "old", 9999, long.encode())
    enter(store, "tonight", 40)
    carved = {row for _, row in Pages(store.db.path).rows()}
    for table in ("records", "sessions", "aliases", "cues"):
        assert set(store.db.rows(f"SELECT * FROM {table}")) <= carved


def test_what_was_deleted_is_not_salvaged(store, old):
    Library(store).bin("old")
    Library(store).empty_bin()
    store.db.close()
    zero_page(store.db.path, 1)
    with started() as again:
        assert again.db.rows("SELECT id FROM sessions") == [("tonight",)]


def delete_all(store):
    for part in store.db.folder.glob("desk.sqlite3*"):
        part.unlink()


HARMS = {
    "deleted": lambda store: store.db.path.unlink(),
    "deleted with its log": delete_all,
    "folder deleted": lambda store: shutil.rmtree(store.db.folder),
    "cut short": lambda store: os.truncate(store.db.path, 5 * PAGE),
    "emptied": lambda store: os.truncate(store.db.path, 0),
    "log deleted": lambda store: wal(store).unlink(),
    "log cut short": lambda store: os.truncate(wal(store), 3 * PAGE),
    "index deleted": lambda store: Path(f"{store.db.path}-shm").unlink(),
    "replaced": lambda store: replace_with(store.db.path, Backups(store).all()[0]),
    "all replaced": lambda store: (delete_all(store), HARMS["replaced"](store)),
}
#: After these nothing is amiss, so there is nothing to tell.
HARMLESS = {"log deleted", "index deleted"}


@pytest.mark.parametrize("harm", HARMS)
def test_the_night_goes_on_with_its_entries_cues_and_links(store, old, tmp_path, harm):
    Backups(store).make()
    enter(store, "tonight", 20)
    key = PhoneKeys(store.db, "tonight").of("D")
    store.cue("tonight", HIDDEN)
    HARMS[harm](store)
    enter(store, "tonight", 5, first=20)
    assert bool(told(store)) == (harm not in HARMLESS)
    with started(killed(store, tmp_path)) as again:
        assert (again.live().revision, again.cues("tonight")) == (35, HIDDEN)
        assert (PhoneKeys(again.db, "tonight").holder(key), told(again)) == ("D", told(store))
        if harm in ("cut short", "emptied"):
            Backups(again).restore(Backups(again).latest_good(again.db.damage()))
        assert (again.load("old").records, Library(again).count()) == (old.records, 2)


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
        HARMS[harm](store)
        with started() as command:
            {"desk": store, "other desk": other, "command": command}[first].db.changes()
        other.db.changes()  # A desk looks twice a second.
        enter(store, "tonight", 6, first=9)  # One of them is sent again.
        enter(other, "tonight", 5, first=15)
        ids = [record.id for record in worker.load("tonight").records[10:]]
        assert ids == [f"tab.{serial}" for serial in range(20)]
        assert (worker.cues("tonight"), PhoneKeys(worker.db, "tonight").holder(key)) == (
            HIDDEN,
            "D",
        )
        assert worker.db.rows("SELECT id FROM sessions WHERE title = 'Tonight'") == [("tonight",)]
        assert len(set_aside(store)) <= 1


def test_desks_that_write_while_one_rescues_lose_nothing(store, old):
    page = middle_page_of(store.db.path, "old")

    def deal(sender):
        with started() as own:
            for serial in range(30):
                if (sender, serial) == ("x", 10):
                    zero_page(store.db.path, page)
                    own.db.doubt()
                for _ in range(100):  # As a tab sends it again.
                    try:
                        own.record("tonight", Rename("A", sender), f"{sender}.{serial}")
                        break
                    except StoreError:
                        continue

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(deal, "xyz"))
    assert (store.live().revision, Library(store).count(), len(set_aside(store))) == (100, 2, 1)


@pytest.mark.parametrize("harm", ["emptied", "log cut short", "replaced", "all replaced"])
def test_an_entry_that_only_the_other_desk_knows_follows_the_rescuers(store, old, harm):
    Backups(store).make()
    with started() as other:
        enter(store, "tonight", 1)
        enter(other, "tonight", 1, first=1)
        HARMS[harm](store)
        enter(store, "tonight", 3, first=2)
        enter(other, "tonight", 1, first=5)
        assert store.live().records == other.live().records
        ids = sorted(record.id for record in store.live().records[10:])
        assert ids == [f"tab.{serial}" for serial in range(6)]
        assert store.db.rows("SELECT id FROM sessions WHERE title = 'Tonight'") == [("tonight",)]


def test_if_it_no_longer_fits_that_desks_show_is_kept_beside_it(store, old):
    Backups(store).make()
    with started() as other:
        store.live()
        other.record("tonight", Gift("A", "B", 1), "other.1")
        HARMS["all replaced"](store)
        store.record("tonight", Gift("A", "C", 1), "tab.1")
        assert other.live().records == store.live().records
        shows = [s.records[-1].id for s in Library(store).sessions([]) if s.cover.id != "old"]
        assert shows == ["tab.1", "other.1"]


def test_an_idle_desk_does_not_bring_back_a_replaced_link(store, old):
    with started() as idle:
        old_key = PhoneKeys(idle.db, idle.live().cover.id).of("D")
        store.live()
        PhoneKeys(store.db, "tonight").replace("D")
        HARMS["emptied"](store)
        store.live()
        assert PhoneKeys(idle.db, "tonight").holder(old_key) is None


def test_an_entry_is_not_saved_if_its_file_goes_as_it_is_written(store, old):
    store.live()
    with pytest.raises(StoreError), store.db.writing():
        store.db.path.unlink()
        enter(store, "tonight", 1)
    enter(store, "tonight", 1)
    with started() as again:
        assert again.live().revision == 11


def test_a_log_that_has_lost_its_tail_is_noticed(store, old, tmp_path):
    enter(store, "tonight", 200)
    store.cue("tonight", HIDDEN)
    log = killed(store, tmp_path) / "desk.sqlite3-wal"
    os.truncate(log, log.stat().st_size // 8)
    with started(log.parent) as again:
        kept = again.live().revision
        assert 10 < kept < 60
        assert "had lost its latest changes" in told(again)
        assert f"“Tonight”: only the first {kept} of 210 entries" in told(again)
        assert (again.cues("tonight").standings, again.cues("tonight").scene) == (False, "title")


def test_entries_behind_a_bad_frame_of_the_log_are_salvaged(store, old, tmp_path):
    enter(store, "tonight", 100)
    log = killed(store, tmp_path) / "desk.sqlite3-wal"
    overwrite(log, 32 + 24 + 2000, b"\xff")
    with started(log.parent) as again:
        assert (again.live().revision, again.db.damage().short) == (110, {})


def test_a_kill_is_no_damage(store, old, tmp_path):
    enter(store, "tonight", 30)
    with started(killed(store, tmp_path)) as again:
        assert (again.live().revision, told(again)) == (40, "")


@pytest.mark.parametrize("how", ["backup after a kill", "own copy after a stop"])
def test_going_back_to_a_copy_is_not_taken_for_a_loss(store, old, tmp_path, how):
    copy = shutil.copy(store.db.path, tmp_path / "own")
    copy = Backups(store).make() if how == "backup after a kill" else copy
    enter(store, "tonight", 30)
    if how == "own copy after a stop":
        store.db.close()
    folder = killed(store, tmp_path)
    for part in folder.glob("desk.sqlite3*"):
        part.unlink()
    shutil.copy(copy, folder / "desk.sqlite3")
    for _ in range(2):
        with started(folder) as again:
            assert (again.live().revision, told(again)) == (10, "")


def test_a_database_that_is_gone_at_the_start_is_not_passed_over(store, old):
    backup = Backups(store).make()
    store.db.close()
    delete_all(store)
    with started() as again:
        assert "had been deleted or moved" in told(again)
        assert Backups(again).latest_good(again.db.damage()) == backup


def test_a_rescue_that_is_cut_off_is_taken_up_again(store, old, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    zero_page(store.db.path, 1)
    with monkeypatch.context() as patch, started() as first:
        patch.setattr(rescue, "_rebuild", full)
        with pytest.raises(StoreError, match="is full"):
            first.live()
    with started() as again:
        assert (again.load("old").records, len(set_aside(again))) == (old.records, 1)


def test_where_an_open_file_cannot_be_renamed_entries_wait_for_it(store, old, monkeypatch):
    def as_on_windows(move):
        def moved(path, *to, **options):
            if str(path) in {file.path for file in psutil.Process().open_files()}:
                error = PermissionError(errno.EACCES, "It is being used by another process")
                error.winerror = 32
                raise error
            return move(path, *to, **options)

        return moved

    for name in ("rename", "replace", "unlink"):
        monkeypatch.setattr(Path, name, as_on_windows(getattr(Path, name)))
    page = middle_page_of(store.db.path, "old")
    Backups(store).make()
    enter(store, "tonight", 5)
    with started() as other:
        other.live()
        zero_page(store.db.path, page)
        with pytest.raises(StoreError, match="locked by another program"):
            Inspector(store.db).inspect()
        with pytest.raises(StoreError, match="locked by another program"):
            enter(store, "tonight", 1, first=5)
        Inspector(other.db).inspect()
        enter(store, "tonight", 1, first=5)
        assert (other.live().revision, len(set_aside(store))) == (16, 1)


def test_a_tap_checks_no_whole_file_even_after_a_failure(store, monkeypatch):
    shelved(store, cast(), "Tonight")
    monkeypatch.setattr(disk, "is_sound", None)
    enter(store, "tonight", 400)  # Past a checkpoint.
    with pytest.raises(StoreError), store.db.writing():
        raise OSError(errno.EIO, "Input/output error")
    enter(store, "tonight", 1, first=400)
