"""How a page waits for the worker."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from ..worker.client import Waiting

_SECONDS_BETWEEN_DRAWINGS = 1


@contextmanager
def progress(text: str) -> Iterator[Waiting]:
    """A bar, for work that is not done at once.

    Drawing it takes the browser from the desk, so it moves seldom. In between, a look at the
    session's state lets Streamlit stop the run, if its page is closed or has moved on.
    """
    bar, drawn = st.empty(), -math.inf

    def waiting(done: float | None) -> None:
        nonlocal drawn
        st.session_state.get("address")
        if time.monotonic() - drawn > _SECONDS_BETWEEN_DRAWINGS:
            bar.progress(done or 0, text)
            drawn = time.monotonic()

    try:
        yield waiting
    finally:
        bar.empty()
