"""What hosts have stored must open in every later version. Never edit or remake these files.

`tests/data/format-1` was written by the release of that format, `expected.json` included. Its shows
are invented. `walks.sqlite3.gz` holds the walks and the two sample scoresheets, imported.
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
from engine.log import formats
from engine.log.corrections import preview
from engine.log.records import Change, Correction, Record, kinds
from engine.show.entries import FinalGame, Join, StartFinal
from engine.show.rulings import RuleResult
from engine.store import schema
from engine.store.backups import Backups
from engine.store.faults import StoreError
from engine.store.library import Library
from engine.store.samples import FOLDER
from tests.contract.player import Player
from tests.store.frozen import Release, copied
from tests.store.harm import killed, root_of, started, told, zero_page
from tests.table import cast, play, read, refusal

ONE = Release(1)
FORMAT_1, WALKS, walk = ONE.folder, ONE.results, ONE.walk


def with_rulings(printed, session):
    """That release left an overruled result out of what it printed."""
    printed, names = json.loads(json.dumps(printed)), session.show.names
    for line in session.applied:
        if isinstance(ruling := line.entry, RuleResult):
            printed["matches"][len(line.before.past)] |= {
                "winners": sorted(names[player] for player in ruling.winners),
                "candidates": sorted(names[player] for player in ruling.candidates),
            }
    return printed


@pytest.fixture
def every_kind():
    session = read((FORMAT_1 / "session.json").read_bytes()).session
    printed = json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))
    return session, with_rulings(printed, session)


def install(store, name):
    copied(FORMAT_1 / name, store.db.path)


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return schema.version_of(connection), list(connection.iterdump())


def test_the_session_file_with_every_kind_of_entry(every_kind):
    session, expected = every_kind
    assert settle(FORMAT_1 / "session.json") == expected
    tags = {tag_of(record.entry) for record in session.records}
    assert (len(tags), tags <= set(kinds())) == (46, True)


def test_the_database_with_every_kind_of_entry(store, every_kind):
    install(store, "desk.sqlite3")
    with Desk() as desk:
        assert [desk.results(listed["id"]) for listed in desk.sessions()] == [every_kind[1]]
    library = Library(store)
    assert (library.count(binned=True), library.aliases()) == (1, {"Anne": "Ann"})
    assert (store.live().info.title, store.cues(store.live_id()).odds) == ("모든 기록", True)


@pytest.mark.parametrize("id", WALKS)
def test_a_walk_is_the_same_from_its_file_and_from_the_database(store, id):
    install(store, "walks.sqlite3.gz")
    expected = with_rulings(WALKS[id], walk(id))
    with Desk() as desk:
        assert desk.results(id) == settle(FORMAT_1 / "walks" / f"{id}.json") == expected
    assert store.load(id).records == walk(id).records


@pytest.mark.parametrize("id", WALKS)
def test_a_walk_can_be_corrected_and_played_on(id):
    session = walk(id)
    first = session.applied[0]
    richer = msgspec.structs.replace(first.entry, garnets=first.entry.garnets + 1)
    edits = [Change.of(first.id, first.entry, richer)]
    while count := preview(session, edits).conflict:
        assert (tag_of(count.entry), count.shifted) == ("count", True)
        edits.append(Change(count.id, count.entry))
    play(session, Correction(tuple(edits)))
    assert session.applied[0].after.ledger.held(first.entry.player) == richer.garnets
    list(Player(GAMES["kjg"], Random(0), session).walk(60, meddling=0.3))
    assert read(export(session, ".json").data).session.applied == session.applied


def test_entries_inside_corrections_are_upgraded_too():
    entries = [record.entry for id in WALKS for record in walk(id).records]
    edits = [edit for entry in entries if isinstance(entry, Correction) for edit in entry.edits]
    inside = [edit.entry for edit in edits if hasattr(edit, "entry")]
    assert (len(inside) > 3, {entry.edition for entry in entries + inside}) == (True, {1})


def test_an_old_entry_keeps_its_meaning_where_a_rule_is_tighter_now():
    session = play(cast("AB"), StartFinal(), FinalGame("A"), FinalGame("A"))
    assert "after the final" in refusal(session, Join("C", "C"))
    late = Record("late", session.info.created, Join("C", "C"))
    document = json.loads(export(session, ".json").data)
    document |= {"version": 1, "records": [*document["records"], msgspec.to_builtins(late)]}
    old = read(json.dumps(document)).session
    play(old, Correction((Change.of("late", old.applied[-1].entry, Join("C", "Cy")),)))
    assert read(export(old, ".json").data).session.show.active == ("A", "C")


def test_a_copy_is_kept_before_the_database_is_migrated(store):
    install(store, "walks.sqlite3.gz")
    before = dump(store.db.path)
    for _ in range(2):
        assert Library(store).count() == len(WALKS) + 2
        store.db.close()
    (copy,) = store.db.folder.glob("format-1-*")
    assert (dump(copy), before[0], dump(store.db.path)[0]) == (before, 1, formats.VERSION)


def test_a_migration_that_fails_changes_nothing(store, monkeypatch):
    install(store, "walks.sqlite3.gz")
    before = dump(store.db.path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, ("DROP TABLE missing",)])
    with pytest.raises(StoreError):
        store.live()
    assert (dump(store.db.path), list(store.db.folder.glob("format-*"))) == (before, [])


def test_a_backup_in_format_1_is_restored(store, tmp_path):
    backup = copied(FORMAT_1 / "walks.sqlite3.gz", tmp_path / "old.sqlite3")
    Backups(store).restore(backup)
    assert (store.load("walk6").records, Library(store).count()) == (walk("walk6").records, 16)


def test_a_damaged_database_in_format_1_gives_what_can_be_read(store):
    install(store, "walks.sqlite3.gz")
    zero_page(store.db.path, root_of(store.db.path, "sessions") + 1)  # The covers' index.
    assert "16 shows are whole. Nothing was found missing." in told(store)
    assert store.load("walk6").records == walk("walk6").records


def test_going_back_to_format_1_and_upgrading_again_is_no_loss(store, tmp_path):
    install(store, "desk.sqlite3")
    store.db.set("anything", "since the upgrade")
    folder = killed(store, tmp_path)
    for part in folder.glob("desk.sqlite3*"):
        part.unlink()
    next(folder.glob("format-1-*")).rename(folder / "desk.sqlite3")
    with closing(sqlite3.connect(folder / "desk.sqlite3")) as older_desk:
        older_desk.execute("PRAGMA journal_mode = WAL")
    with started(folder) as again:
        assert (again.db.setting("anything"), Library(again).count()) == ("since the upgrade", 1)
        assert again.live().info.title == "모든 기록"


def test_what_was_imported_before_the_upgrade_is_recognised_after_it(store):
    install(store, "walks.sqlite3.gz")
    with Desk() as desk:
        files = [
            *[FOLDER / "kjg-four-players.csv", FOLDER / "miner-episode-5.csv"],
            FORMAT_1 / "walks" / "walk6.json",
        ]
        assert list(map(desk.import_file, files)) == ["0dd1065670", "bb6b394ca4", "walk6"]
        assert len(desk.sessions()) == len(WALKS) + 2
