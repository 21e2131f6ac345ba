"""Starts the desk's server. The app learns how it was started from the environment."""

import contextlib
import errno
import gc
import os
import socket
from pathlib import Path

import uvicorn

from ..base import network
from ..base.words import refuse
from ..store.folder import data_folder

_USUAL_PORTS = range(8501, 8601)


def launch(port: int | None, data: Path | None, browser: bool, lan: bool, host: str | None) -> None:
    address = host or ("0.0.0.0" if lan else network.LOOPBACK)
    listener = _listen(address, [port] if port else list(_USUAL_PORTS))
    os.environ.update(
        GARNET_DESK_DATA=str(data_folder(data)),
        GARNET_DESK_ADDRESS=address,
        GARNET_DESK_PORT=str(listener.getsockname()[1]),
        GARNET_DESK_LAN="1" if lan else "",
        GARNET_DESK_BROWSER="1" if browser else "",
    )
    # Start-up and a long replay make many objects and no garbage. The default threshold is 700.
    gc.set_threshold(20_000)
    config = uvicorn.Config(
        "app:app",
        # Windows' own loop stops listening after one failed accept (cpython issue 93821).
        loop="asyncio:SelectorEventLoop",
        log_level="warning",
        access_log=False,  # Addresses hold keys.
        proxy_headers=False,
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=2,
    )
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _listen(address: str, ports: list[int]) -> socket.socket:
    for port in ports:
        try:
            listener = _claim(address, port)
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (while")[0]
        else:
            # Connections inherit this. Without it a small reply can wait 40 ms for the next.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise refuse(
        "Cannot listen on {address}, port {port}: {cause}.",
        address=address,
        port=ports[0],
        cause=cause,
    )


def _claim(address: str, port: int) -> socket.socket:
    """Windows and macOS let 0.0.0.0 and 127.0.0.1 bind one port, so binding proves too little."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    # Binding fails for another machine's address, which must never be connected to.
    socket.create_server((address, port), family=family).close()
    if network.answers(address, port):
        raise OSError(errno.EADDRINUSE, "Address already in use")
    return socket.create_server((address, port), family=family)
