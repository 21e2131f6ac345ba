"""How a page waits for the worker."""

from collections.abc import Iterator
from contextlib import contextmanager

import streamlit as st

from ..worker.client import Waiting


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
