"""What every server would import and compile for itself. Importing this does it once for all."""

import gc
from contextlib import closing
from tempfile import TemporaryDirectory

import pages.review.page
import pages.server.routes  # noqa: F401
from engine.files.exports import export
from engine.store.sessions import Store
from tests import table
from tests.screens import desk, phone, put_live, stage

with TemporaryDirectory() as folder, closing((store := Store(folder)).db):
    for session in table.cast(), table.miner(), table.kjg(), table.small_episode():
        put_live(store, session)
        desk(store), desk(store, at_desk=False), stage(store), phone(store, "A")
    export(table.small_episode(), ".html")
gc.freeze()
