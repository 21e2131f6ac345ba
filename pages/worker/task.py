"""What passes between the server and its worker."""

import pickle
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

from engine.store.sessions import Store


@dataclass
class Task:
    """What a job is given: the worker's own connection to the store, and a place for progress."""

    store: Store
    #: From 0 to 1.
    done: float | None = None


class Answer(NamedTuple):
    value: Any = None
    error: Exception | None = None


def send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()
