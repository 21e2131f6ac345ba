"""`/games`."""

import streamlit as st

from ..server.gate import require_dealer
from ..worker.client import start_ahead


def render() -> None:
    require_dealer()
    if "forecast" in st.query_params:
        start_ahead()
    from . import shelves  # It brings pandas, which the desk starts without.

    shelves.render()
