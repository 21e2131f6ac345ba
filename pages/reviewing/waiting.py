"""How a page waits for the worker."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ..working.worker import Abandoned, Waiting


@contextmanager
def progress(text: str) -> Iterator[Waiting]:
    """A bar, for work that is not done at once.

    Streamlit stops a run at the next thing it draws once its page is closed or has moved on.
    """
    bar = st.empty()
    try:
        yield lambda done: bar.progress(done or 0, text)
    finally:
        bar.empty()


def while_open() -> Waiting:
    """For a download, which is made outside any run."""
    run = get_script_run_ctx()
    page = run.session_id if run else ""

    def waiting(done: float | None) -> None:
        if not get_instance().is_active_session(page):
            raise Abandoned

    return waiting


def to_the_end(done: float | None) -> None:
    """What the host has confirmed is not given up half way."""
