"""A page's place is its address, so that reload, Back and links work. Widgets only mirror it."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import urlencode

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from engine.base.charts import ReplayPlace
from engine.base.voice import Voice
from engine.log.session import Session

#: For each parameter, the others that are dropped when it changes.
_BELOW = {
    "shelf": ("search", "page", "player"),
    "search": ("page",),
    "players": ("teams",),
    "view": ("step", "part", "playing", "when", "what", "to"),
    "episode": ("step", "part", "playing", "when", "what", "to"),
    "step": ("part",),
    "when": ("what", "to"),
    "what": ("to",),
}


def here() -> dict[str, str]:
    """The page's parameters. The browser's are read only on loading, and on Back or Forward.

    At other times they may be stale: a timer's rerun can bring those from before a click.
    """
    if "address" not in st.session_state or _is_back_or_forward():
        st.session_state["address"] = st.query_params.to_dict()
    return dict(st.session_state["address"])


def keep_browser_in_step() -> None:
    """A run's change to the browser's address is lost if the next run cuts it short."""
    if st.query_params.to_dict() != here():
        st.query_params.from_dict(here())


def _is_back_or_forward() -> bool:
    run = get_script_run_ctx()
    return run is not None and run.is_history_navigation


def link(path: str, voice: Voice, **place: object) -> str:
    return f"{path}?{urlencode({**place, 'lang': voice.language})}"


def view_link(session: Session, voice: Voice, **place: object) -> str:
    """Another view of this page's session. A page that follows the live show goes on doing so."""
    if "id" not in here():
        return link("/season", voice, **place)
    return link("/review", voice, id=session.info.id, **place)


def replay_links(session: Session, voice: Voice) -> Callable[[ReplayPlace], str]:
    return lambda place: view_link(session, voice, view="replay", **place)


def go(name: str, value: str | None) -> None:
    """One step in the browser's history."""
    dropped = (name, *_BELOW.get(name, ()))
    kept = {key: text for key, text in here().items() if key not in dropped}
    st.session_state["address"] = kept if value is None else {**kept, name: value}
    st.query_params.from_dict(here())


def tabs(voice: Voice, name: str, views: Mapping[str, str]) -> str:
    chosen = _among(name, views, next(iter(views)))
    st.segmented_control(
        voice.text("View"),
        list(views),
        format_func=views.__getitem__,
        required=True,
        wrap=True,
        label_visibility="collapsed",
        **_mirroring(name, chosen, views),
    )
    return chosen


def select(
    label: str, name: str, options: Mapping[str, str], default: str = "", labelled: bool = True
) -> str:
    """`options` are labels by what the address calls them. Streamlit needs them all to differ."""
    chosen = _among(name, options, default or next(iter(options)))
    st.selectbox(
        label,
        list(options),
        format_func=options.__getitem__,
        label_visibility="visible" if labelled else "collapsed",
        **_mirroring(name, chosen, options),
    )
    return chosen


def narrow(label: str, name: str, options: Mapping[str, str], voice: Voice) -> str | None:
    """A filter, which is off until one of the options is chosen."""
    chosen = _among(name, options, "") or None
    st.selectbox(
        label,
        list(options),
        index=None,
        format_func=options.__getitem__,
        placeholder=voice.text("All"),
        **_mirroring(name, chosen, options),
    )
    return chosen


def text(
    label: str, name: str, default: str = "", placeholder: str = "", labelled: bool = True
) -> str:
    typed = here().get(name, default)
    st.text_input(
        label,
        placeholder=placeholder,
        label_visibility="visible" if labelled else "collapsed",
        **_mirroring(name, typed),
    )
    return typed


def _among(name: str, options: Mapping[str, str], default: str) -> str:
    asked = here().get(name, "")
    return asked if asked in options else default


def _mirroring(
    name: str, value: str | None, options: Mapping[str, str] | None = None
) -> dict[str, Any]:
    key = f"address-{name}"
    st.session_state[key] = value

    def changed() -> None:
        # A late rerun, and Back, also report the widgets of the view that has been left.
        # A label from that view's list, which this one lacks, arrives as if it were an option.
        reported = st.session_state[key]
        is_on_offer = options is None or reported is None or reported in options
        if reported != value and is_on_offer and not _is_back_or_forward():
            go(name, reported)

    return {"key": key, "on_change": changed}
