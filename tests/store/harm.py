"""Ways to damage a store."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

from msgspec.structs import replace

from engine.base.voice import Voice
from engine.show.entries import Rename
from engine.store import rows
from engine.store.sessions import Store

PAGE = 4096


def shelved(store, session, title):
    session.info = replace(session.info, id=title.lower(), title=title, sample=False)
    store.add(session)
    return session


def enter(store, id, count, first=0):
    for serial in range(first, first + count):
        store.record(id, Rename("A", f"Name {serial}"), f"tab.{serial}")


def told(store):
    report = store.db.report()
    return " ".join(map(Voice(), report.lines())) if report else ""


@contextmanager
def started(folder=None):
    with closing((store := Store(folder)).db):
        yield store


def elsewhere(code):
    """Closing a file in this process would drop the locks that SQLite holds on it."""
    subprocess.run([sys.executable, "-S", "-c", code], check=True)


def killed(store, parent):
    """A copy of its folder as a kill would leave it."""
    to = parent / "killed"
    store.db.files.finish()
    elsewhere(f"import shutil; shutil.copytree({str(store.db.folder)!r}, {str(to)!r})")
    return to


def overwrite(path, at, data):
    elsewhere(f"f = open({str(path)!r}, 'r+b'); f.seek({at}); f.write({data!r}); f.close()")


def zero_page(path, number):
    overwrite(path, (number - 1) * PAGE, bytes(PAGE))


def root_of(path, table):
    with closing(sqlite3.connect(path)) as file:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return file.execute(query, [table]).fetchone()[0]


def middle_page_of(path, id):
    """One that holds nothing but records of this session. The store must be closed."""
    data = path.read_bytes()
    pages = {at // PAGE + 1: data[at : at + PAGE] for at in range(0, len(data), PAGE)}
    its = [n for n, page in pages.items() if page[0] == 10 and page.count(id.encode()) > 15]
    return its[len(its) // 2]


def tamper(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)


def replace_with(path, source):
    shutil.copy(source, spare := path.with_name("spare"))
    spare.replace(path)


def spoil(store, id):
    """As format 1 could: its first record is none, though its checksum holds."""
    with store.db.writing() as connection:
        rows.put(connection, "records", id, 1, b"{}")
