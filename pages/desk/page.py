"""The dealer's desk, at `/`: one component, which keeps its own socket to the server."""

import streamlit as st

from ..server.gate import require_dealer

_MOUNT = """
export default async ({ parentElement }) => {
  const { mount } = await import(new URL("/live/static/live.js", location.href));
  mount(parentElement.querySelector(".live"), "desk");
};
"""
# When the server is away, Streamlit opens a dialog and freezes all but the top layer.
_FRAME = """
<link rel="stylesheet" href="/live/static/base.css">
<link rel="stylesheet" href="/live/static/desk.css">
<div class="live desk" data-react-aria-top-layer="true"></div>
"""


def render() -> None:
    require_dealer()
    st.components.v2.component("desk", html=_FRAME, js=_MOUNT, isolate_styles=False)(key="desk")
