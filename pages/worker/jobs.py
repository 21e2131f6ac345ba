"""What the worker does with stored sessions."""

import time
from collections.abc import Iterator
from typing import Any, NamedTuple

from engine.analysis.careers import Career, Careers
from engine.analysis.what_if_search import DecisiveChange, SearchProgress, smallest_changes
from engine.base.words import Phrase
from engine.files.exports import export
from engine.log.session import Session
from engine.store.library import Library

from .task import Task

#: Loading the session, and the replay that is under way when time runs out, come on top.
_SECONDS_TO_SEARCH = 4


class Counted(NamedTuple):
    careers: list[Career]
    #: How many copies of matches were left out.
    repeats: int
    #: Why each session that could not be read is left out.
    unread: list[Phrase]


def count_careers(task: Task) -> Counted:
    library = Library(task.store)
    unread: list[Phrase] = []

    def sessions() -> Iterator[Session]:
        count = max(library.count(), 1)
        for done, session in enumerate(library.sessions(unread)):
            task.done = min(1, done / count)
            yield session

    careers = Careers(library.aliases(), sessions())
    return Counted(list(careers), careers.repeats, unread)


def find_changes(
    task: Task, id: str, index: int
) -> tuple[list[DecisiveChange], SearchProgress | None]:
    start = time.monotonic()

    def goes_on(progress: SearchProgress) -> bool:
        task.done = min(1, (time.monotonic() - start) / _SECONDS_TO_SEARCH)
        return task.done < 1

    return smallest_changes(task.store.load(id), index, goes_on)


def exported(task: Task, /, id: str, ending: str, language: str, **options: Any) -> bytes:
    session, cues = task.store.load(id), task.store.cues(id)
    return export(session, ending, language=language, cues=cues, **options).data
