"""The server's side: hands a job to a process, and ends that if nobody waits for the answer.

`multiprocessing` would import the server's main module in each process, and Streamlit with it.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from engine.base.words import refuse
from engine.store.sessions import Store

from .task import Answer, Task, send

_T = TypeVar("_T")
_P = ParamSpec("_P")
#: Called several times a second with the share done, if that is known. It raises to give up.
Waiting = Callable[[float | None], object]

#: One worker is kept for the next job, with its libraries loaded.
_idle: list["_Worker"] = []


class Abandoned(Exception):
    """Whoever asked has gone."""


def work(
    store: Store,
    waiting: Waiting,
    job: Callable[Concatenate[Task, _P], _T],
    *arguments: _P.args,
    **named: _P.kwargs,
) -> _T:
    """What the job returns or raises. The job and its arguments must be fit to pickle."""
    worker = _free_worker()
    try:
        answer = worker.ask((store.db.folder, pickle.dumps((job, arguments, named))), waiting)
    except BaseException:
        worker.end()
        raise
    if _idle:
        worker.end()
    else:
        _idle.append(worker)
    if answer.error:
        raise answer.error
    value: _T = answer.value
    return value


def start_ahead() -> None:
    """A worker takes half a second to load, which it can do while its page does."""
    if not _idle:
        _idle.append(_Worker())


def _free_worker() -> "_Worker":
    with suppress(IndexError):
        if (worker := _idle.pop()).process.poll() is None:
            return worker
        worker.end()
    return _Worker()


class _Worker:
    def __init__(self) -> None:
        folders = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, folders))},
        )

    def ask(self, order: tuple[Path, bytes], waiting: Waiting) -> Answer:
        try:
            send(order, self.process.stdin)
            while not isinstance(news := pickle.load(self.process.stdout), Answer):
                waiting(news)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise refuse(
                "The work stopped unexpectedly, perhaps for lack of memory. Try again."
            ) from None
        return news

    def end(self) -> None:
        with suppress(OSError), self.process:  # Leaving it closes the pipes, and waits.
            self.process.kill()
