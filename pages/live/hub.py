"""Carries messages between the open screens and the store."""

import asyncio
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from engine.base import limits
from engine.base.words import Refusal
from engine.store.caretaker import Caretaker

from .hosting import Hosting
from .messages import Message, read_message
from .screen import Screen

_T = TypeVar("_T")
_POLL_SECONDS = 0.5
_CHORE_SECONDS = 2


class Hub:
    def __init__(self, hosting: Hosting) -> None:
        self.hosting, self._store = hosting, hosting.store
        # One thread takes every tap, so that they have one order, and none waits on the sockets.
        self._tap_thread = ThreadPoolExecutor(1, "taps")
        self._outdated: set[asyncio.Event] = set()
        self.caretaker = Caretaker(hosting.store)

    async def serve(self, socket: WebSocket, screen: Screen) -> None:
        await socket.accept()
        outdated, sending = asyncio.Event(), asyncio.Lock()

        async def answer(message: Message | None) -> None:
            async with sending:
                if reply := await self._run(lambda: screen.answer(message)):
                    with suppress(WebSocketDisconnect, RuntimeError):  # It closed meanwhile.
                        await socket.send_text(msgspec.json.encode(reply).decode())

        async def follow() -> None:
            while await outdated.wait():
                await asyncio.sleep(screen.redraw_delay)
                outdated.clear()
                await answer(None)

        following = asyncio.create_task(follow())
        self.hosting.screens |= {screen}
        try:
            while message := _read(await socket.receive(), screen.megabytes):
                self._outdated.add(outdated)
                await answer(message)
                if message.taps and screen.wakes_others:
                    self._wake(but=outdated)
        finally:
            following.cancel()
            self.hosting.screens -= {screen}
            self._outdated.discard(outdated)

    async def watch(self) -> None:
        """Notice what no tap brings: another writer, a timer that runs out, a phone that goes."""
        known = None
        while True:
            if (changes := await self._run(self._changes)) != known:
                known = changes
                self._wake()
            await asyncio.sleep(_POLL_SECONDS)

    async def back_up(self) -> None:
        """Look after the store, away from the thread that takes the taps."""
        while True:
            await asyncio.to_thread(self.caretaker.run_due_chores, time.monotonic())
            await asyncio.sleep(_CHORE_SECONDS)

    def _changes(self) -> object:
        store = self._store
        try:
            changes, live = store.db.changes(), store.live_id()
            timer = store.cues(live).timer if live else None
            asking = [it.id for it in self.hosting.lobby.waiting(live)]
            return changes, timer, asking, self.hosting.seats, store.backup_troubles
        except Refusal:
            return None

    def _wake(self, but: asyncio.Event | None = None) -> None:
        for outdated in self._outdated - {but}:
            outdated.set()

    async def _run(self, work: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._tap_thread, work)


def _read(event: Mapping[str, Any], megabytes: int) -> Message | None:
    """None ends the connection: it has closed, or has sent what no page of ours would."""
    text = event.get("text") or ""
    return read_message(text) if len(text) <= megabytes * limits.MEGABYTE else None
