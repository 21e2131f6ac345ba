"""Damage to single rows."""

import json
import shutil
from random import Random

import pytest

from engine.audience.cues import Cues
from engine.files.exports import export
from engine.store.caretaker import Caretaker
from engine.store.keys import PhoneKeys
from engine.store.library import Library
from tests.screens import desk
from tests.store.harm import overwrite, shelved, started, tamper, told
from tests.table import miner, read, small_episode, small_game

ROWS = {
    "changed": """UPDATE records SET body = CAST(replace(body, '"C"', '"G"') AS BLOB)""",
    "missing": "DELETE FROM records WHERE position = 3",
    "last missing": "DELETE FROM records WHERE position = 10",
    "extra": "INSERT INTO records SELECT session, 999, body, checksum FROM records LIMIT 1",
    "swapped": """REPLACE INTO records SELECT session, 5 - position, body, checksum FROM records
        WHERE position IN (2, 3)""",
    "another show's": """REPLACE INTO records SELECT 'tonight', position, body, checksum
        FROM records WHERE session = 'friday' AND position = 4""",
    "title": "UPDATE sessions SET title = CAST(x'ff00' AS TEXT)",
    "date": "UPDATE sessions SET created = x'00'",
    "revision": "UPDATE sessions SET revision = 3",
    "binned": "UPDATE sessions SET binned = 1",
    "cover missing": "DELETE FROM sessions WHERE id = 'friday'",
    "cues": "UPDATE cues SET body = '{}'",
    "cues missing": "DELETE FROM cues",
    "link": "UPDATE phone_keys SET player = 'C'",
    "merged name": "UPDATE aliases SET person = 'C'",
    "setting": "UPDATE settings SET value = 'friday'",
}


@pytest.fixture
def tonight(store):
    return shelved(store, miner(), "Tonight")


@pytest.mark.parametrize("harm", ROWS)
@pytest.mark.parametrize("running", [True, False])
def test_a_damaged_row_is_never_believed_and_comes_back(store, harm, running):
    whole = filled(store)
    if running:
        everything(store)
    tamper(store.db.path, ROWS[harm])
    if running or harm == "cues missing":
        Caretaker(store).check()
    Library(store).empty_bin()
    assert (everything(store), told(store)[-26:]) == (whole, "Nothing was found missing.")


def test_a_bit_that_flips_under_the_cache_is_mended_too(store, tonight):
    store.db.close()
    at = store.db.path.read_bytes().index(b'"name":"C"') + 8
    store.session("tonight")
    overwrite(store.db.path, at, b"G")
    Caretaker(store).check()
    assert (store.load("tonight").records, "set aside" in told(store)) == (tonight.records, True)


def test_a_session_file_has_no_checksum_and_can_be_edited(store, tonight):
    document = json.loads(export(store.load("tonight"), ".json").data)
    document["records"][0]["entry"]["name"] = "Edited"
    info = store.import_session(read(json.dumps(document)).session).info
    assert store.load(info.id).show.names["A"] == "Edited"


@pytest.mark.parametrize("body", ["'x'", "x'ff'", "7", "replace(body, '\"B\"', '\"Z\"')"])
def test_a_bad_summary_is_made_again(store, body):
    shelved(store, small_game(), "Friday")
    before = Library(store).listings()
    tamper(store.db.path, f"UPDATE summaries SET body = {body}")
    assert (desk(store, at_desk=False).reply.faults, Library(store).listings()) == ([], before)
    assert (len(store.db.select("summaries")), told(store)) == (1, "")


def everything(store):
    library = Library(store)
    shows = {session.info: session.records for session in library.sessions([])}
    live = store.live_id(), store.cues("tonight"), PhoneKeys(store.db, "tonight").of("A")
    return shows, dict(library.listings()), library.aliases(), live


def flips(store, tmp_path, places, lot):
    """For each place, what a desk that starts with one bit flipped there has and says."""
    data = store.db.path.read_bytes()
    for serial, at in enumerate(places):
        folder = shutil.copytree(store.db.folder, tmp_path / str(serial))
        flipped = data[:at] + bytes([data[at] ^ 1 << lot.randrange(8)]) + data[at + 1 :]
        (folder / "desk.sqlite3").write_bytes(flipped)
        with started(folder) as again:
            Caretaker(again).check()
            yield at, everything(again), desk(again, at_desk=False).reply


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
def test_no_flipped_bit_changes_anything_or_blanks_the_first_screen(store, tmp_path):
    whole, lot = filled(store), Random(0)
    used = [at for at, byte in enumerate(store.db.path.read_bytes()) if byte and at >= 100]
    for at, found, reply in flips(store, tmp_path, lot.sample(used, 50), lot):
        assert (found, reply.faults, reply.trouble) == (whole, [], None), at
