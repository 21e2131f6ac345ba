"""Who may do what. Every request passes here first, so no page can be reached around it."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

import streamlit as st
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from engine.base.voice import Voice, choose_language
from engine.store.keys import matches

from ..live.hosting import REHEARSAL, hosting, is_loopback
from ..live.templating import View, render

_PAGES = (
    *("/stage", "/phone", "/season", "/review", "/games"),
    *(REHEARSAL + it for it in ("", "/stage", "/phone")),
)
_OF_THE_ROOM = "/stage", "/live/stage", "/phone", "/live/phone"
#: All else is the dealer's. A phone's socket checks the player's key itself.
_PUBLIC = (
    *(root + it for root in ("", REHEARSAL) for it in _OF_THE_ROOM),
    *("/live/plotly.js", "/_stcore/health"),
)
_PUBLIC_FOLDER = "/live/static/"
_COOKIE_DAYS = 30
#: The headers by which a tunnel or a proxy says that it speaks for somebody else.
_FORWARDING = re.compile(
    r"forward|(real|client|connecting)-?ip|^(via|cdn-loop)$|^(x-original|x-envoy|cf|tailscale)-"
)


class Locked(View, frozen=True):
    #: A key was offered, and is not the desk's.
    has_old_key: bool


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = None if scope["type"] == "lifespan" else _intercept(HTTPConnection(scope))
        if answer is not None and scope["type"] == "websocket":
            await WebSocketClose(1008)(scope, receive, send)
        else:
            await (answer or self.app)(scope, receive, send)


def require_dealer() -> None:
    """A page's own check, should it ever be served without the gate."""
    needs_key = hosting().locked or _is_forwarded(st.context.headers)
    if needs_key and not matches(st.context.cookies.get(_cookie()), hosting().key):
        st.text(Voice().text("This page needs the dealer's key."))
        st.stop()


def _intercept(request: HTTPConnection) -> Response | None:
    path, origin = request.scope["path"], request.headers.get("origin")
    # Any site open in the dealer's browser can send requests here, cookie and all.
    if origin is not None and origin.partition("://")[2] != request.headers.get("host"):
        return _turn_away(request)
    # A TV's keyboard adds capitals, and its browser a trailing slash.
    if (page := "/" + path.strip("/").lower()) in _PAGES and page != path:
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse(f"{page}?{query}" if query else page)
    if path in _PUBLIC or path.startswith(_PUBLIC_FOLDER) or not _needs_key(request):
        return None
    if request.scope["type"] == "http" and "key" in request.query_params:
        return _exchange_key(request)
    return None if matches(request.cookies.get(_cookie()), hosting().key) else _turn_away(request)


def _needs_key(request: HTTPConnection) -> bool:
    """The Host header counts too: a hostile name can be made to resolve to loopback."""
    listening = (request.scope.get("server") or [None])[0]
    try:
        named = urlsplit(f"//{request.headers.get('host', '')}").hostname
    except ValueError:
        return True
    is_local = is_loopback(listening) and is_loopback(named) and not _is_forwarded(request.headers)
    return hosting().locked or not is_local


def _is_forwarded(headers: Iterable[str]) -> bool:
    """A request through a tunnel or a proxy comes from loopback, whoever made it."""
    return any(_FORWARDING.search(name.lower()) for name in headers)


def _exchange_key(request: HTTPConnection) -> Response:
    """Swap the key for a cookie, so that it leaves the address bar before the room sees it."""
    if not matches(request.query_params["key"], hosting().key):
        return _turn_away(request)
    response = RedirectResponse(request.url.remove_query_params("key"), 303)
    response.set_cookie(_cookie(), hosting().key, max_age=_COOKIE_DAYS * 86_400, httponly=True)
    return response


def _cookie() -> str:
    """Browsers share cookies between ports, and two desks may run on one machine."""
    return f"garnet-desk-{hosting().port}"


def _turn_away(request: HTTPConnection) -> Response:
    language = choose_language(request.headers.get("accept-language"))
    offered = request.query_params.get("key") or request.cookies.get(_cookie())
    locked = Locked(has_old_key=bool(offered) and not matches(offered, hosting().key))
    return HTMLResponse(render(locked, Voice(language)), 403)
