"""What the worker does with stored sessions."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from engine.analysis.careers import Career, Careers
from engine.analysis.pivots import Pivot, Reach, pivots
from engine.files.exports import export
from engine.show.state import Show
from engine.store.library import Library

from .task import Task

#: Reading the longest session, and a last replay of it, come on top of this.
_SECONDS_TO_SEARCH = 4


class Counted(NamedTuple):
    careers: list[Career]
    #: How many copies of matches were left out.
    repeats: int
    #: The titles of the sessions that could not be read.
    damaged: list[str]


def count_careers(task: Task) -> Counted:
    library = Library(task.store)
    damaged: list[str] = []

    def shows() -> Iterator[Show]:
        count = max(library.count(), 1)
        for done, session in enumerate(library.sessions(damaged)):
            task.done = min(1, done / count)
            yield session.show

    careers = Careers(library.aliases()).adding(shows())
    return Counted(list(careers), careers.repeats, damaged)


def find_pivots(task: Task, id: str, index: int) -> tuple[list[Pivot], Reach | None]:
    start = time.monotonic()

    def goes_on(reach: Reach) -> bool:
        task.done = min(1, (time.monotonic() - start) / _SECONDS_TO_SEARCH)
        return task.done < 1

    return pivots(task.store.load(id), index, goes_on)


def exported(
    task: Task,
    id: str,
    ending: str,
    language: str,
    private: bool = False,
    match: int | None = None,
    duel: int | None = None,
) -> bytes:
    return export(task.store.load(id), ending, match, language, private, duel).data
