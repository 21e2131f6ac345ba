"""One open page as the server sees it: it takes each tap once, and draws what follows."""

import logging
import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from typing import ClassVar

from engine.base.voice import Voice, choose_language
from engine.base.words import Phrase, PlayerId, Refusal, Value, refuse, say
from engine.log.formats import NewerVersion
from engine.store.faults import StoreError
from engine.store.sessions import Store
from engine.store.shows import Damaged

from .messages import Json, Message, Reply, Stamp, Tap, read_tap
from .templating import View, render

_log = logging.getLogger(__name__)
_FAULT = say("Part of this screen could not be drawn. Nothing is lost; the server's log says why.")
_NOT_READY = say("The desk is not ready just now. This screen keeps trying.")


class Screen(ABC):
    #: Seconds to let changes gather before drawing.
    redraw_delay: ClassVar[float] = 0
    #: The size of the largest message that it accepts.
    megabytes: ClassVar[int] = 1
    #: The sentences that its script shows by itself.
    words: ClassVar[Mapping[str, Phrase]] = {}

    def __init__(self, store: Store) -> None:
        self.store = store
        self.voice = Voice()
        self.notices: list[Value] = []
        self.stamp = Stamp()
        #: On a phone, the show and the player that it last drew.
        self.seat: tuple[str, PlayerId] | None = None
        #: The address that the page is to go to, ready for one more parameter.
        self.destination: str | None = None
        self._sent = "", self.stamp

    # What each kind of screen supplies

    @abstractmethod
    def render(self) -> str:
        """Draw the page, and set the stamp that goes with it."""

    @property
    def wakes_others(self) -> bool:
        """Whether its taps have the other screens redrawn at once."""
        return True

    def take(self, tap: Tap) -> None:
        raise refuse("Only the dealer can enter that.")

    def has_taken(self, tap: Tap) -> bool:
        """Whether the store shows that this tap was taken, on any connection."""
        return False

    def take_again(self, tap: Tap) -> None:
        """A tap whose answer was lost. If it was refused, it stays refused, to keep the order."""
        if not self.has_taken(tap):
            raise refuse("An entry was refused as the connection broke. Check the latest ones.")

    def resume(self, opened: Json) -> None:  # noqa: B027
        """Take up what the page had open before a reload or a lost connection."""

    def remember(self) -> Json | None:
        """What the page is to keep for `resume`."""
        return None

    def fall_back(self) -> bool:
        """After a fault in drawing: close what is open, and return whether anything was."""
        return False

    def trouble(self, error: Refusal) -> list[str]:
        """What to say when the store fails. Only the dealer is told folders and titles."""
        return [self.voice(_NOT_READY)]

    # The exchange

    def page(self, view: View, names: Mapping[PlayerId, str]) -> str:
        self.voice = self.voice.knowing(names)
        return render(view, self.voice)

    def answer(self, message: Message | None) -> Reply | None:
        """Deal with a message; or with None, say what has changed, if anything has."""
        reply = Reply(time.time(), answers=message is not None)
        if message is not None:
            self._take_message(message, reply)
        html = self._draw(reply)
        if reply.done:  # The plain files are written by now, unless the machine is busy.
            self.store.db.files.wait_briefly()
        if self.destination:
            reply.goes_to, self.destination = f"{self.destination}lang={self.voice.language}", None
        if html is None:
            return reply
        drawn = html, self.stamp
        if message is None and drawn == self._sent and not (self.notices or reply.faults):
            return None
        reply.html = None if html == self._sent[0] else html
        reply.stamp, reply.opened = self.stamp, self.remember()
        reply.notices = [self.voice(notice) for notice in self.notices]
        self._sent, self.notices = drawn, []
        return reply

    def _draw(self, reply: Reply) -> str | None:
        try:
            return self.render()
        except Refusal as error:
            reply.trouble = reply.trouble or " ".join(self.trouble(error))
            return None
        except Exception:  # The taps are stored, and the page must still be told so.
            _log.exception("A screen could not be drawn")
            reply.faults = [self.voice(_FAULT)]
            return self._draw(reply) if self.fall_back() else None

    def _take_message(self, message: Message, reply: Reply) -> None:
        if message.language is not None:
            self.voice = Voice(choose_language(message.language))
            reply.words = {name: self.voice(phrase) for name, phrase in self.words.items()}
        if message.opened is not None:
            self.resume(message.opened)
        dealt_with = self._dealt_with(message.taps)
        try:
            for at, sent in enumerate(message.taps):
                reply.done[str(sent.get("id"))] = self._take_tap(sent, at < dealt_with)
        except StoreError as error:  # This tap and those behind it are sent again, in order.
            reply.trouble = " ".join(self.trouble(error))

    def _dealt_with(self, taps: list[Json]) -> int:
        """If an answer was lost, all taps up to the last one taken have had their turn."""
        for count in range(len(taps), 0, -1):
            with suppress(Exception):  # What is wrong with a tap is told when it is taken.
                if self.has_taken(read_tap(taps[count - 1])):
                    return count
        return 0

    def _take_tap(self, sent: Json, again: bool) -> list[str]:
        try:
            (self.take_again if again else self.take)(read_tap(sent))
        except StoreError:
            raise
        except (Damaged, NewerVersion) as unreadable:
            return self.trouble(unreadable)
        except Refusal as refusal:
            return [_sentence(reason) for reason in self.voice.refusal(refusal)]
        except Exception:  # One bad tap must not block the queue behind it for ever.
            _log.exception("A tap failed")
            return [self.voice(say("That could not be recorded. Nothing has changed."))]
        return []


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?")) else f"{text}."
