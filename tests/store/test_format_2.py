"""Format 2 has no plain files, so its upgrade has to cope with damage in other ways."""

import pytest

from engine.store.library import Library
from tests.store.frozen import Release, copied
from tests.store.harm import elsewhere, middle_page_of, started, tamper, told, zero_page
from tests.table import DATA

FORMAT_2 = Release(2)
DATABASE, WALKS, walk = FORMAT_2.database, FORMAT_2.results, FORMAT_2.walk


@pytest.mark.parametrize("version", [1, 2])
def test_a_folder_whose_log_was_never_checkpointed_opens_whole(store, tmp_path, version):
    old = copied(DATA / f"format-{version}" / "walks.sqlite3.gz", tmp_path / "old" / "desk.sqlite3")
    store.db.folder.mkdir()
    elsewhere(f"""
import os, sqlite3
night = sqlite3.connect({str(store.db.path)!r})
night.execute("PRAGMA journal_mode = WAL")
night.execute("PRAGMA wal_autocheckpoint = 0")
sqlite3.connect({str(old)!r}).backup(night)
os._exit(0)""")
    assert store.db.path.stat().st_size == 4096
    with started(old.parent) as whole:
        expected = {it.info: it.records for it in Library(whole).sessions([])}
    for report in (
        "",
        "Nothing was found missing.",
    ):  # From then on, the plain files have it all too.
        assert {it.info: it.records for it in Library(store).sessions([])} == expected
        assert (len(expected) > 5, told(store)[-26:]) == (True, report)
        store.db.close()
        store.db.path.unlink()


def test_one_that_is_damaged_at_the_upgrade_is_filled_from_its_backup(store):
    zero_page(copied(DATABASE, store.db.path), middle_page_of(store.db.path, "kjg"))
    copied(DATABASE, store.db.folder / "backups" / "desk-20300131-193000-000000.sqlite3")
    assert all(store.load(id).records == walk(id).records for id in WALKS)
    assert ("Nothing was found missing" in told(store), Library(store).count()) == (True, 9)


def test_an_upgrade_does_not_give_a_damaged_record_a_good_checksum(store):
    harm = (
        "UPDATE records SET body = CAST(body || ' ' AS BLOB) WHERE session = 'kjg' AND position = 9"
    )
    tamper(copied(DATABASE, store.db.path), harm)
    assert "only the first 8 of" in told(store)
    assert store.load("kjg").records == walk("kjg").records[:8]


def test_its_own_report_of_damage_is_not_passed_off_as_no_loss(store):
    store.db.set("damaged", '{"cause":"damaged","aside":"damaged-1.sqlite3","salvaged":73}')
    assert told(store).startswith("An earlier version of Garnet Desk found damage here. If a show")
