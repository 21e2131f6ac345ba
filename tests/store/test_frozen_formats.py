"""A released format cannot change unnoticed."""

import json
from typing import Annotated

import msgspec
import pytest

from engine.base.entry import Entry
from engine.base.fields import Number
from engine.base.voice import Voice
from engine.base.words import say
from engine.files.exports import export
from engine.log import formats, identity
from engine.store import schema, shows
from engine.store.backups import Backups
from engine.store.caretaker import Caretaker
from engine.store.library import Library
from tests.store.harm import started
from tests.table import cast, problems
from tools import freeze


def test_the_database_and_the_file_have_one_version():
    assert len(schema.MIGRATIONS) == formats.VERSION
    assert set(range(1, formats.VERSION)) <= set(identity.frozen_shapes())


def test_a_frozen_format_keeps_its_shape():
    """If this fails, add a step to `UPGRADES` and to `MIGRATIONS`, rather than edit the file."""
    assert freeze.changes(identity.frozen_shapes(), formats.VERSION, freeze.shapes()) == []


def test_any_change_of_shape_is_noticed_once_the_format_is_frozen():
    def shapes(**fields):
        parts = [(name, *declared) for name, declared in fields.items()]
        return freeze.shapes(entry=msgspec.defstruct("X", parts, bases=(Entry,), tag="x"))

    size = Annotated[int, Number(say("size"))]
    frozen = {2: shapes(size=(size, 1))}
    assert freeze.changes(frozen, 2, shapes(size=(size, 1))) == []
    for changed in (
        shapes(size=(size, 2)),
        shapes(size=(str, "1")),
        shapes(width=(size, 1)),
        shapes(size=(size, 1), more=(bool, False)),
    ):
        assert (freeze.changes(frozen, 2, changed), freeze.changes(frozen, 3, changed)) == (
            ["x"],
            [],
        )


def test_a_new_kind_of_entry_needs_no_new_format():
    today = freeze.shapes()
    assert freeze.changes({3: today}, 3, today | {"chess.move": {"square": "str"}}) == []


NEWER = {"id": "x", "at": "2030-01-31T19:30:00+00:00", "entry": {"type": "chess.move"}}
INSERTING = {
    "type": "correction",
    "edits": [{"edit": "insert", "target": "1", "entry": NEWER["entry"]}],
}


@pytest.mark.parametrize("record", [NEWER, NEWER | {"entry": INSERTING}])
def test_a_file_with_an_unknown_kind_of_entry_is_from_a_newer_version(record):
    document = json.loads(export(cast(), ".json").data)
    document["records"].append(record)
    (problem,) = problems(json.dumps(document))
    assert "made by a newer version" in problem and "“chess.move”" in problem
    assert "is wrong in records" in problems(json.dumps(document | {"version": 2}))[0]


def test_such_a_stored_show_is_not_called_damaged_and_is_kept_whole(store, tmp_path):
    store.add(newer := cast())
    store.add(cast())
    with store.db.writing() as connection:
        head = shows.Head(newer.info, newer.revision)
        shows.append(connection, head, [json.dumps(NEWER).encode()])
    Caretaker(store).check()
    with started(tmp_path / "other") as other:
        Backups(other).restore(Backups(store).make())
        for shelf in store, other:
            unread = []
            assert (len(list(Library(shelf).sessions(unread))), shelf.db.report()) == (1, None)
            assert "made by a newer version" in Voice()(*unread)
