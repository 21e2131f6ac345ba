"""The worker's process. It takes one job at a time, and ends when the server does."""

import os
import pickle
import signal
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from engine.store.sessions import Store

from .task import Answer, Task, send

_SECONDS_BETWEEN_REPORTS = 0.3
#: Any lower a priority, and a busy machine could starve it while it holds the store's write lock.
_NICENESS = 5


def _answer(task: Task, order: bytes) -> Answer:
    try:
        job, arguments, named = pickle.loads(order)  # This loads the job's libraries.
        with closing(task.store.db):
            return Answer(job(task, *arguments, **named))
    except Exception as error:
        error.add_note(traceback.format_exc())
        return Answer(error=error)


def _serve() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    thread = ThreadPoolExecutor(1)
    while True:
        folder, order = pickle.load(sys.stdin.buffer)
        task = Task(Store(folder))
        answer = thread.submit(_answer, task, order)
        while wait([answer], _SECONDS_BETWEEN_REPORTS).not_done:
            send(task.done, replies)
        send(answer.result(), replies)


signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C in the terminal is for the server.
if hasattr(os, "nice"):
    os.nice(_NICENESS)
try:
    _serve()
except (EOFError, OSError, pickle.UnpicklingError):
    os._exit(0)  # An ordinary exit would wait for the job's thread.
