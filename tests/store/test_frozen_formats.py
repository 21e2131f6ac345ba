"""What hosts have stored must open in every later version. Never edit or remake these files."""

import json
import shutil

import pytest

from engine import Desk, settle
from engine.entry import tag_of
from engine.log.records import KINDS
from engine.store.library import Library
from tests.table import DATA, read

FORMAT_1 = DATA / "format-1"
EXPECTED = json.loads((FORMAT_1 / "expected.json").read_text("utf-8"))


def test_the_session_file():
    assert settle(FORMAT_1 / "session.json") == EXPECTED


def test_it_holds_every_kind_of_entry():
    records = read((FORMAT_1 / "session.json").read_bytes()).session.records
    tags = {tag_of(record.entry) for record in records}
    assert len(tags) == 46
    assert tags <= {*KINDS, "correction", "undo", "redo"}


@pytest.fixture
def frozen_database(store):
    store.db.folder.mkdir()
    shutil.copy(FORMAT_1 / "desk.sqlite3", store.db.path)


@pytest.mark.usefixtures("frozen_database")
def test_the_database(store):
    with Desk() as desk:
        assert [desk.results(listed["id"]) for listed in desk.sessions()] == [EXPECTED]
    library = Library(store)
    assert (library.count(binned=True), library.aliases()) == (1, {"Anne": "Ann"})
    assert (store.live().cover.title, store.cues().odds) == ("모든 기록", True)
