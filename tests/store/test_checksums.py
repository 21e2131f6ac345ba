"""Damage to single rows."""

import json
from random import Random

import pytest

from engine.cues import Cues
from engine.files.exports import export
from engine.store.backups import Backups
from engine.store.inspection import Inspector
from engine.store.keys import PhoneKeys
from engine.store.library import Library
from engine.words import Refusal
from tests.screens import desk, phone, stage
from tests.store.harm import enter, overwrite, shelved, started, tamper, told
from tests.table import decided, miner, read, small_episode, small_game

RECORDS = {
    "changed": """UPDATE records SET body = CAST(replace(body, '"C"', '"G"') AS BLOB)""",
    "missing": "DELETE FROM records WHERE position = 3",
    "last missing": "DELETE FROM records WHERE position = 10",
    "extra": "INSERT INTO records SELECT session, 11, body, checksum FROM records LIMIT 1",
    "swapped": """REPLACE INTO records SELECT session, 5 - position, body, checksum FROM records
        WHERE position IN (2, 3)""",
}


@pytest.fixture
def tonight(store):
    return shelved(store, miner(), "Tonight")


@pytest.mark.parametrize("harm", RECORDS)
def test_a_record_is_bound_to_its_place(store, tonight, harm):
    tamper(store.db.path, RECORDS[harm])
    with pytest.raises(Refusal, match="“Tonight” is damaged at entry"):
        store.load("tonight")


def test_a_record_is_bound_to_its_session(store, tonight):
    shelved(store, miner(), "Other")
    tamper(
        store.db.path,
        """REPLACE INTO records SELECT 'tonight', position, body, checksum FROM records
        WHERE session = 'other' AND position = 4""",
    )
    with pytest.raises(Refusal, match="is damaged at entry 4"):
        store.load("tonight")


@pytest.mark.parametrize("harm", RECORDS)
def test_an_open_show_is_mended_from_memory(store, tonight, harm):
    store.go_live("tonight")
    tamper(store.db.path, RECORDS[harm])
    Inspector(store.db).inspect()
    assert told(store) == "Saved again from memory, whole: “Tonight”."
    with started() as again:
        assert again.live().records == tonight.records


def test_a_bit_that_flips_under_the_cache_is_mended_too(store, tonight):
    store.db.close()
    at = store.db.path.read_bytes().index(b'"name":"C"') + 8
    store.session("tonight")
    overwrite(store.db.path, at, b"G")
    Inspector(store.db).inspect()
    with started() as again:
        assert again.load("tonight").records == tonight.records


@pytest.mark.parametrize("harm", RECORDS)
def test_another_show_is_named_once_and_mended_by_a_restore(store, tonight, harm):
    good, inspector = Backups(store).make(), Inspector(store.db)
    tamper(store.db.path, RECORDS[harm])
    Backups(store).make()
    inspector.inspect()
    assert told(store) == "Damaged, and cannot be opened: “Tonight”."
    assert Backups(store).latest_good(store.db.damage()) == good
    store.db.set("damaged", None)
    inspector.inspect()
    assert told(store) == ""
    Backups(store).restore(good)
    assert (store.load("tonight").records, Library(store).count()) == (tonight.records, 1)


def test_a_session_file_has_no_checksum_and_can_be_edited(store, tonight):
    document = json.loads(export(store.load("tonight"), ".json").data)
    document["records"][0]["entry"]["name"] = "Edited"
    cover = store.import_session(read(json.dumps(document)).session).cover
    assert store.load(cover.id).show.names["A"] == "Edited"


@pytest.mark.parametrize("body", ["'x'", "x'ff'", "7", "replace(body, '\"B\"', '\"Z\"')"])
def test_a_bad_summary_is_made_again(store, body):
    shelved(store, small_game(), "Friday")
    before = Library(store).listings()
    tamper(store.db.path, f"UPDATE summaries SET body = {body}")
    assert (desk(store, at_desk=False).reply.faults, Library(store).listings()) == ([], before)
    assert (len(store.db.select("summaries")), told(store)) == (1, "")


@pytest.mark.parametrize(
    "change",
    [
        "created = 'soon'",
        "created = '0001-01-01T00:00:00+23:00'",
        "created = x'00'",
        "title = CAST(x'ff00' AS TEXT)",
        "revision = 3",
        "revision = 'x'",
        "binned = 1",
        "sample = 1",
    ],
)
def test_a_damaged_cover_is_pieced_together_and_marked(store, tonight, change):
    backup = Backups(store).make()
    tamper(store.db.path, f"UPDATE sessions SET {change}")
    Library(store).empty_bin()
    assert desk(store, at_desk=False).reply.faults == []
    with started() as again:
        ((cover, _),) = Library(again).listings()
        assert (cover.title.endswith(" (?)"), cover.day) == (True, tonight.cover.day)
        assert "The title or date may be wrong" in desk(again, at_desk=False).text
        assert read(export(again.load("tonight"), ".json").data).session.show == tonight.show
        Backups(again).restore(backup)
        assert (again.load("tonight").cover, told(again)) == (tonight.cover, "")


def test_an_entry_does_not_make_a_damaged_cover_pass_for_whole(store, tonight):
    store.go_live("tonight")
    tamper(store.db.path, "UPDATE sessions SET title = 'Tonighu'")
    enter(store, "tonight", 1)
    assert store.version("tonight") == (tonight.cover, 11)


@pytest.mark.parametrize(
    "harm", ["UPDATE cues SET body = '{}'", "UPDATE cues SET body = '{'", "DELETE FROM cues"]
)
def test_lost_cues_come_from_memory_or_else_give_nothing_away(store, harm):
    shelved(store, decided(), "Tonight")
    store.go_live("tonight")
    store.cue("tonight", cues := Cues(standings=False, ending="reveal", caption="Wait"))
    tamper(store.db.path, harm)
    assert store.cues("tonight") == cues
    with started() as again:
        assert again.cues("tonight") == Cues("title", standings=False, ending="reveal")
        for tab in (desk(again), stage(again), phone(again, "A")):
            assert (tab.reply.faults, tab.reply.trouble) == ([], None)


def test_a_damaged_link_or_merge_is_dropped_and_not_believed(store, tonight):
    key = PhoneKeys(store.db, "tonight").of("A")
    Library(store).merge("Ann", "A")
    tamper(store.db.path, "UPDATE phone_keys SET player = 'C'")
    tamper(store.db.path, "UPDATE aliases SET person = 'C'")
    assert (PhoneKeys(store.db, "tonight").holder(key), Library(store).aliases()) == (None, {})
    Inspector(store.db).inspect()
    assert "phone links or merged names were damaged" in told(store)


def everything(store):
    library = Library(store)
    shows = [(session.cover, session.records) for session in library.sessions([])]
    return shows, library.listings(), library.aliases(), store.live_id(), store.cues("tonight")


def flips(store, tmp_path, places, lot):
    """For each place, what a desk that starts with one bit flipped there has and says."""
    data = store.db.path.read_bytes()
    for serial, at in enumerate(places):
        (folder := tmp_path / str(serial)).mkdir()
        flipped = data[:at] + bytes([data[at] ^ 1 << lot.randrange(8)]) + data[at + 1 :]
        (folder / "desk.sqlite3").write_bytes(flipped)
        with started(folder) as again:
            Inspector(again.db).inspect()
            yield at, everything(again), told(again), desk(again, at_desk=False).reply


def filled(store):
    shelved(store, small_episode(), "Friday")
    shelved(store, miner(), "Tonight")
    store.go_live("tonight")
    store.cue("tonight", Cues(standings=False))
    Library(store).merge("Ann", "A")
    whole = everything(store)
    store.db.close()
    return whole


@pytest.mark.slow
def test_no_flipped_bit_changes_anything_unsaid_or_blanks_the_first_screen(store, tmp_path):
    whole, lot = filled(store), Random(0)
    used = [at for at, byte in enumerate(store.db.path.read_bytes()) if byte and at >= 100]
    for at, found, notice, reply in flips(store, tmp_path, lot.sample(used, 80), lot):
        assert (found == whole or bool(notice), reply.faults, reply.trouble) == (True, [], None), at
