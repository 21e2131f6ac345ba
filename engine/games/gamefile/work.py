"""A limit on all the work that the game files in one imported file may cause."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ...base import limits
from ...base.words import say

_spent: ContextVar[int | None] = ContextVar("spent", default=None)


@contextmanager
def metered() -> Iterator[None]:
    """Each round has a limit of its own, but a session file may hold any number of rounds."""
    token = _spent.set(0)
    try:
        yield
    finally:
        _spent.reset(token)


def spend(work: int) -> None:
    if (spent := _spent.get()) is not None:
        _spent.set(spent + work)
        limits.check_limit(say("The work of its game files"), spent + work, limits.FILE_WORK)
