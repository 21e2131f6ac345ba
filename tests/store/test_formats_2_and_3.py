"""What hosts have stored must open in every later version. Never edit or remake these files.

`tests/data/format-2` and `format-3` were each written by the release of that format, both
`expected.json` included. Their shows are invented. Each database holds the walks, some sample
scoresheets, and cues and phone links for the live show. Format 2's began as format 1's, whose show
is `frozen0001`. Format 3's also has saved games, and its plain files are in `shows.zip`.
"""

import json
import shutil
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
from engine.store.games import SavedGames
from engine.store.keys import PhoneKeys
from engine.store.library import Library
from engine.store.samples import FOLDER
from tests.contract.player import Player
from tests.store.frozen import Release, copied
from tests.store.harm import told
from tests.table import read

TWO, THREE = Release(2), Release(3)
SHEETS = {"56fef41fc4": "black-and-white-2-episode-1.csv", "0dd1065670": "kjg-four-players.csv"}
SHELF = (
    *("todays-menu", "garnet-thief", "investment-and-donation", "abundance-and-famine"),
    *("fruit-stand", "zombie-game", "one-two-three"),
)

each_release = pytest.mark.parametrize("release", [TWO, THREE], ids=["2", "3"])
each_walk = pytest.mark.parametrize(
    ("release", "id"),
    [pytest.param(it, id, id=f"{it.version}-{id}") for it in (TWO, THREE) for id in it.results],
)


@pytest.mark.parametrize(("release", "count"), [(TWO, 77), (THREE, 90)], ids=["2", "3"])
def test_the_walks_hold_every_kind_of_entry_that_the_format_has(release, count):
    tags = {tag_of(record.entry) for id in release.results for record in release.walk(id).records}
    assert (len(tags), tags) == (count, set(kinds()) & set(frozen_shapes()[release.version]))


@pytest.mark.parametrize("key", SHELF)
def test_format_3_has_a_finished_match_of_each_shelf_game(key):
    assert any(it["game"] == key and it["finished"] for it in THREE.results[key]["matches"])


@each_walk
def test_a_walk_is_the_same_from_its_file_and_from_the_database(store, release, id):
    copied(release.database, store.db.path)
    with Desk() as desk:
        assert desk.results(id) == settle(release.file(id)) == release.results[id]
    assert (store.load(id).records, store.db.report()) == (release.walk(id).records, None)


@each_walk
def test_a_walk_can_be_played_on(release, id):
    session = release.walk(id)
    list(Player(GAMES["kjg"], Random(0), session).walk(60, meddling=0.3))
    assert read(export(session, ".json").data).session.applied == session.applied


def holds(now, then):
    """A later version may have added fields."""
    if not isinstance(then, dict):
        return now == then
    return all(holds(now[name], value) for name, value in then.items())


def assert_all_is_there(store, release):
    assert all(store.load(id).records == release.walk(id).records for id in release.results)
    library, keys, besides = Library(store), PhoneKeys(store.db, store.live_id()), release.besides
    assert (library.count(binned=True), library.aliases()) == (1, {"Anne": "Ann"})
    assert ({player: keys.of(player) for player in "AB"}, keys.in_use()) == (besides["keys"], {"A"})
    cues = json.loads(msgspec.json.encode(store.cues("kjg")))
    cues["locks"].sort()
    assert holds(cues, besides["cues"])
    saved = SavedGames(store.db)
    assert [[game.source for game in saved.games(binned)] for binned in (False, True)] == [
        list(besides.get(name, {}).values()) for name in ("games", "binned games")
    ]
    assert saved.drafts() == besides.get("drafts", {})


@each_release
def test_the_database_keeps_what_is_not_in_a_session(store, release):
    copied(release.database, store.db.path)
    assert_all_is_there(store, release)


def test_the_plain_files_of_format_3_are_enough(store):
    shutil.unpack_archive(THREE.folder / "shows.zip", store.db.folder)
    assert_all_is_there(store, THREE)
    assert told(store).endswith("Nothing was found missing.")


@each_release
def test_what_was_imported_is_recognised(store, release):
    copied(release.database, store.db.path)
    with Desk() as desk:
        assert [desk.import_file(FOLDER / name) for name in SHEETS.values()] == list(SHEETS)
        assert desk.import_file(release.file("kjg")) == "kjg"
        assert len(desk.sessions()) == len(release.results) + len(SHEETS)


@each_release
def test_a_backup_is_restored(store, tmp_path, release):
    Backups(store).restore(copied(release.database, tmp_path / "old.sqlite3"))
    assert all(store.load(id).records == release.walk(id).records for id in release.results)


@each_release
def test_the_steps_that_build_its_tables_are_as_they_were(tmp_path, release):
    with closing(sqlite3.connect(copied(release.database, tmp_path / "old.sqlite3"))) as file:
        assert schema.version_of(file) == release.version
        assert schema.has_tables_of(file, release.version)
