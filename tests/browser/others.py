"""Debian's Firefox and WebKit, which Playwright cannot drive.

Both take WebDriver's commands: WebKit over HTTP, and Firefox over its own Marionette socket.
Selenium would need geckodriver for that, which Debian does not ship.
"""

import json
import os
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection

import psutil

from tools.driving import free_port

PROGRAMS = {"firefox": ["firefox-esr"], "webkit": ["WebKitWebDriver", "Xvfb"]}
_SECONDS = 60
_KEYS = {"\n": "\ue006", "\t": "\ue004"}


def eventually(attempt, errors=()):
    deadline = time.monotonic() + _SECONDS
    while time.monotonic() < deadline:
        with suppress(*errors):
            if found := attempt():
                return found
        time.sleep(0.05)
    return attempt()


class Window:
    """`command` takes a command's Marionette name, its HTTP path and its parameters."""

    def __init__(self, command):
        self._command = command

    def goto(self, url):
        self._command("Navigate", "url", {"url": url})

    def run(self, expression, *args):
        script = {"script": f"return {expression}", "args": args}
        return self._command("ExecuteScript", "execute/sync", script)

    def wait_for(self, selector, text=""):
        read = "[...document.querySelectorAll(arguments[0])].map(e => e.innerText + ' ').join('')"
        eventually(lambda: (found := self.run(read, selector)) and text in found)
        assert text in self.run(read, selector) != "", (selector, self.run(read, ".live"))

    def click(self, selector):
        self.wait_for(selector)
        box = self.run(
            "document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector
        )
        at = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        presses = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self._perform("pointer", [{"type": "pointerMove", **at}, *presses])

    def type(self, text):
        keys = (_KEYS.get(key, key) for key in text)
        self._perform("key", [{"type": t, "value": k} for k in keys for t in ("keyDown", "keyUp")])

    def _perform(self, device, actions):
        sources = [{"type": device, "id": device, "actions": actions}]
        self._command("PerformActions", "actions", {"actions": sources})


@contextmanager
def _running(command, **options):
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        yield process
    finally:
        for member in (*process.children(recursive=True), process):
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()


@contextmanager
def firefox(home):
    port = free_port()
    preferences = {
        "marionette.port": port,
        # Firefox calls home unasked. Without names and with a dead proxy, it stays on loopback.
        "network.dns.disabled": True,
        "network.proxy.type": 1,
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": free_port() for kind in ("http", "ssl")},
        "network.proxy.failover_direct": False,
    }
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (home / "user.js").write_text("".join(lines))
    start = ["firefox-esr", "--headless", "--marionette", "--no-remote", "--profile", str(home)]
    with _running(start, env=os.environ | {"HOME": str(home)}), ExitStack() as stack:
        line = stack.enter_context(
            eventually(lambda: socket.create_connection(("127.0.0.1", port), _SECONDS), [OSError])
        )
        replies = stack.enter_context(line.makefile("rb"))

        def receive():
            length = b"".join(iter(lambda: replies.read(1) or b":", b":"))
            return json.loads(replies.read(int(length)))

        def command(name, _, parameters):
            body = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
            line.sendall(b"%d:%s" % (len(body), body))
            _, _, error, result = receive()
            assert error is None, error
            return result.get("value")

        receive()
        command("NewSession", "", {})
        command("SetWindowRect", "", {"width": 1366, "height": 860})
        yield Window(command)


@contextmanager
def webkit(home):
    port, (told, telling) = free_port(), os.pipe()
    screen = ["Xvfb", "-displayfd", str(telling), "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with _running(screen, pass_fds=[telling]), os.fdopen(told) as number:
        os.close(telling)
        environment = os.environ | {"HOME": str(home), "DISPLAY": f":{number.readline().strip()}"}

        def post(path, parameters):
            connection = HTTPConnection("127.0.0.1", port, timeout=_SECONDS)
            with ExitStack() as stack:
                stack.callback(connection.close)
                connection.request("POST", path, json.dumps(parameters))
                response = connection.getresponse()
                value = json.load(response)["value"]
            assert response.status == 200, value
            return value

        with _running(["WebKitWebDriver", f"--port={port}", "--host=127.0.0.1"], env=environment):
            session = eventually(lambda: post("/session", {"capabilities": {}}), [ConnectionError])

            def command(_, path, parameters):
                return post(f"/session/{session['sessionId']}/{path}", parameters)

            command("", "window/rect", {"width": 1366, "height": 860})
            yield Window(command)
