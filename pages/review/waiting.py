"""How a page waits for the worker."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ..worker.client import Abandoned, Waiting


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
    """For a download, which is made outside any script run: give up if its page is closed."""
    run = get_script_run_ctx()
    page = run.session_id if run else ""

    def waiting(done: float | None) -> None:
        if not get_instance().is_active_session(page):
            raise Abandoned

    return waiting


def _is_a_fault(report: logging.LogRecord) -> bool:
    """Streamlit would print a traceback in the host's terminal for a download that was given up."""
    error = report.exc_info[1] if report.exc_info else None
    return not (error and isinstance(error.__cause__, Abandoned))


logging.getLogger("streamlit.runtime.backend_operation_handler").addFilter(_is_a_fault)
