"""What hosts have stored must open in every later version. Never edit or remake these files.

`tests/data/format-2` was written by the release of that format, both `expected.json` included. Its
shows are invented. The database began as format 1's, whose show is `frozen0001`. It holds the
walks, two sample scoresheets, and cues and phone links for the live show.
"""

import json
import sqlite3
from contextlib import closing
from random import Random

import msgspec
import pytest

from engine import Desk, settle
from engine.base.entry import tag_of
from engine.files.exports import export
from engine.games import GAMES
from engine.log.identity import frozen_shapes
from engine.log.records import kinds
from engine.store import schema
from engine.store.backups import Backups
from engine.store.keys import PhoneKeys
from engine.store.library import Library
from engine.store.samples import FOLDER
from tests.contract.player import Player
from tests.store.frozen import copied
from tests.store.harm import elsewhere, middle_page_of, started, tamper, told, zero_page
from tests.table import DATA, read

FORMAT_2 = DATA / "format-2"
DATABASE = FORMAT_2 / "walks.sqlite3.gz"
BESIDES = json.loads((FORMAT_2 / "expected.json").read_text("utf-8"))
WALKS = json.loads((FORMAT_2 / "walks" / "expected.json").read_text("utf-8"))
SHEETS = {"56fef41fc4": "black-and-white-2-episode-1.csv", "0dd1065670": "kjg-four-players.csv"}


def walk(id):
    return read((FORMAT_2 / "walks" / f"{id}.json").read_bytes()).session


def test_the_walks_hold_every_kind_of_entry_that_the_format_has():
    tags = {tag_of(record.entry) for id in WALKS for record in walk(id).records}
    assert (len(tags), tags) == (77, set(kinds()) & set(frozen_shapes()[2]))


@pytest.mark.parametrize("id", WALKS)
def test_a_walk_is_the_same_from_its_file_and_from_the_database(store, id):
    copied(DATABASE, store.db.path)
    with Desk() as desk:
        assert desk.results(id) == settle(FORMAT_2 / "walks" / f"{id}.json") == WALKS[id]
    assert (store.load(id).records, store.db.report()) == (walk(id).records, None)


@pytest.mark.parametrize("id", WALKS)
def test_a_walk_can_be_played_on(id):
    session = walk(id)
    list(Player(GAMES["kjg"], Random(0), session).walk(60, meddling=0.3))
    assert read(export(session, ".json").data).session.applied == session.applied


def test_the_database_keeps_what_is_not_in_a_session(store):
    copied(DATABASE, store.db.path)
    library, keys = Library(store), PhoneKeys(store.db, store.live_id())
    assert (library.count(binned=True), library.aliases()) == (1, {"Anne": "Ann"})
    assert ({player: keys.of(player) for player in "AB"}, keys.in_use()) == (BESIDES["keys"], {"A"})
    cues = json.loads(msgspec.json.encode(store.cues("kjg")))
    cues["locks"].sort()
    assert BESIDES["cues"].items() <= cues.items()


def test_what_was_imported_is_recognised(store):
    copied(DATABASE, store.db.path)
    with Desk() as desk:
        assert [desk.import_file(FOLDER / name) for name in SHEETS.values()] == list(SHEETS)
        assert desk.import_file(FORMAT_2 / "walks" / "kjg.json") == "kjg"
        assert len(desk.sessions()) == len(WALKS) + len(SHEETS)


def test_a_backup_in_format_2_is_restored(store, tmp_path):
    Backups(store).restore(copied(DATABASE, tmp_path / "old.sqlite3"))
    assert all(store.load(id).records == walk(id).records for id in WALKS)


def test_the_steps_that_build_its_tables_are_as_they_were(tmp_path):
    with closing(sqlite3.connect(copied(DATABASE, tmp_path / "old.sqlite3"))) as file:
        assert (schema.version_of(file), schema.has_tables_of(file, 2)) == (2, True)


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
