"""A released format cannot change unnoticed."""

from typing import Annotated

import msgspec

from engine.entry import Entry
from engine.fields import Number
from engine.log import formats, identity
from engine.store import schema
from engine.words import say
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
