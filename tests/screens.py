"""The live screens without a browser."""

import html
import json
import re
from itertools import count

import msgspec

from engine.store.keys import PhoneKeys
from pages.desk.screen import DeskScreen
from pages.live.hosting import Hosting
from pages.live.messages import Message
from pages.phone.screen import PhoneScreen
from pages.stage.screen import StageScreen

_TABS = count(1)


def put_live(store, session):
    store.add(session)
    store.go_live(session.info.id)
    return session


class Tab:
    """A page, which keeps what the server last told it, as the real one does."""

    def __init__(self, connect, language="en", opened=None):
        self._connect, self.language, self.opened = connect, language, opened
        self._ids = (f"tab{tab}.{serial}" for tab in [next(_TABS)] for serial in count(1))
        self.reconnect()

    def reconnect(self):
        self.screen = self._connect()
        return self._hear(Message(language=self.language, opened=self.opened))

    def tap(self, entry=None, act=None, **more):
        parts = {"id": next(self._ids), **self.stamp, "entry": entry, "act": act, **more}
        return json.loads(msgspec.json.encode(parts))

    def send(self, *taps):
        """Why each tap was refused, or "" if it was taken."""
        self.reply = self._hear(Message(list(taps)))
        return [" ".join(reasons) for reasons in self.reply.done.values()]

    def send_twice(self, *taps):
        """The first answer is lost with the connection."""
        self.screen.answer(Message(list(taps)))
        self.reconnect()
        return self.send(*taps)

    def do(self, entry=None, act=None):
        refusals = self.send(self.tap(entry, act))
        assert refusals == [""], refusals
        assert self.reply.faults == []

    def controls(self):
        """What each sends. One that only tells the page what to do is left out."""
        taps = (json.loads(html.unescape(it)) for it in re.findall('data-tap="(.*?)"', self.html))
        sent = ({name: part for name, part in tap.items() if name != "page"} for tap in taps)
        return list(filter(None, sent))

    def control(self, entry=None, act=None):
        """The first that sends this type of entry, or this act."""
        wanted = ("entry", "type", entry) if entry else ("act", "do", act)
        return next(c for c in self.controls() if c.get(wanted[0], {}).get(wanted[1]) == wanted[2])

    def keyed(self, key):
        """What the last control with this key sends."""
        found = re.findall(f'data-tap="([^"]*)" data-key="{re.escape(key)}"', self.html)
        return json.loads(html.unescape(found[-1]))

    @property
    def text(self):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.html)).split())

    @property
    def has_drawer(self):
        return 'id="drawer-title"' in self.html

    def _hear(self, message):
        self.reply = reply = self.screen.answer(message)
        self.html = reply.html or getattr(self, "html", "")
        self.opened = reply.opened or self.opened
        if reply.stamp is not None:
            self.stamp = msgspec.to_builtins(reply.stamp)
        return reply


def hosting(store, lan=True):
    """All the screens on one store share it."""
    made = vars(store).setdefault("hostings", {})
    return made.setdefault(lan, Hosting(store, "127.0.0.1", lan))


def desk(store, language="en", lan=True, at_desk=True):
    return Tab(lambda: DeskScreen(hosting(store, lan)), language, {"at_desk": at_desk})


def stage(store, language="en"):
    return Tab(lambda: StageScreen(hosting(store)), language)


def phone(store, player, language="en"):
    key = PhoneKeys(store.db, store.live().info.id).of(player)
    return Tab(lambda: PhoneScreen(hosting(store), key), language)


def newcomer(store, address=None, language="en"):
    """A phone that has scanned the stage's code."""
    return Tab(lambda: PhoneScreen(hosting(store), None, address), language)
