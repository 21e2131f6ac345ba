"""One open page as the server sees it, and the messages that pass between them."""

import logging
import time
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct, field

from engine.store.database import StoreError
from engine.store.sessions import Store
from engine.voice import Voice, choose_language
from engine.words import PlayerId, Refusal, Value, refuse, say

from .templating import render

Json = dict[str, Any]


class Tap(Struct):
    """An entry or an action, and the change of view that follows if it is accepted."""

    id: Annotated[str, Meta(pattern=r"^\w{1,24}\.\d{1,9}$")]
    entry: Json | None = None
    act: str | None = None
    args: Json = field(default_factory=dict)
    panel: Json = field(default_factory=dict)
    drawer: Json = field(default_factory=dict)
    keep: Json = field(default_factory=dict)
    #: What the page showed when it was made.
    session: str = ""
    seen: Annotated[int, Meta(ge=0)] = 0
    moment: str = ""
    #: It comes from a field of one dig or round, and means nothing in the next.
    of_the_moment: bool = False


class Message(Struct):
    taps: Annotated[list[Tap], Meta(max_length=100)] = field(default_factory=list)
    #: Only in a connection's first message.
    language: str | None = None
    view: Json | None = None


class Reply(Struct, omit_defaults=True):
    #: The server's clock, for timers.
    now: float
    answers: bool = False
    html: str | None = None
    #: For each tap that is dealt with, why it was refused; nothing if it is stored.
    done: dict[str, list[str]] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    #: Why the other taps could not be stored. The page sends them again.
    trouble: str | None = None
    stamp: Json = field(default_factory=dict)
    view: Json | None = None


class Screen:
    #: Seconds to let changes gather before drawing.
    patience: ClassVar[float] = 0

    def __init__(self, store: Store) -> None:
        self.store = store
        self.voice = Voice()
        self.notices: list[Value] = []
        #: What the page is to send back with its next taps.
        self.stamp: Json = {}
        self._sent: tuple[str, Json] = "", {}

    def render(self) -> str:
        raise NotImplementedError

    def take(self, tap: Tap) -> None:
        raise refuse("Only the dealer can enter that.")

    def resume(self, view: Json) -> None:
        """Take up the view that the page had before a reload or a lost connection."""

    def view(self) -> Json | None:
        return None

    def expect(self, taps: list[Tap]) -> None:
        """Look over a batch before its taps are taken one by one."""

    def page(self, template: str, names: Mapping[PlayerId, str], **values: Any) -> str:
        self.voice = self.voice.knowing(names)
        return render(template, self.voice, **values)

    def answer(self, message: Message | None) -> Reply | None:
        """Deal with a message; or with None, say what has changed, if anything has."""
        reply = Reply(time.time(), answers=message is not None)
        try:
            if message is not None:
                self._hear(message, reply)
        except StoreError as error:
            reply.trouble = " ".join(self.voice.refusal(error))
        try:
            drawn = self.render(), self.stamp
        except Refusal as error:
            reply.trouble = reply.trouble or " ".join(self.voice.refusal(error))
            return reply
        if message is None and drawn == self._sent and not self.notices:
            return None
        reply.html = None if drawn[0] == self._sent[0] else drawn[0]
        reply.stamp, reply.view = self.stamp, self.view()
        reply.notices = [self.voice(notice) for notice in self.notices]
        self._sent, self.notices = drawn, []
        return reply

    def _hear(self, message: Message, reply: Reply) -> None:
        if message.language is not None:
            self.voice = Voice(choose_language(message.language))
        if message.view is not None:
            self.resume(message.view)
        self.expect(message.taps)
        for tap in message.taps:
            reply.done[tap.id] = self._reasons_against(tap)

    def _reasons_against(self, tap: Tap) -> list[str]:
        try:
            self.take(tap)
        except StoreError:
            raise
        except Refusal as refusal:
            return [_sentence(reason) for reason in self.voice.refusal(refusal)]
        except Exception:  # One bad tap must not block the queue behind it for ever.
            logging.getLogger(__name__).exception("A tap failed")
            return [self.voice(say("That could not be recorded. Nothing has changed."))]
        return []


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?")) else f"{text}."
