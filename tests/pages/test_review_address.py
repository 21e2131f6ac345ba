import pytest
import streamlit as st

from pages.review import address


@pytest.mark.parametrize(
    ("reported", "place"),
    [("2", {"episode": "3", "step": "2"}), ("1. Round 1, team 1", {"episode": "3"})],
)
def test_only_an_option_on_offer_moves_the_address(monkeypatch, reported, place):
    widget = {}
    monkeypatch.setattr(st, "session_state", {"address": {"episode": "3"}})
    monkeypatch.setattr(st, "selectbox", lambda *given, **named: widget.update(named))
    address.select("Dig or round", "step", {"1": "1. Round 1", "2": "2. Round 2"})
    st.session_state[widget["key"]] = reported
    widget["on_change"]()
    assert address.here() == place
