"""Where a rehearsal is hosted: in a store of its own, which goes when the server stops."""

import tempfile
from contextlib import suppress

from engine.audience.cues import Cues
from engine.base.words import Refusal
from engine.log.records import Undo
from engine.log.session import Session
from engine.practice.rehearsal import StandIns
from engine.store.keys import PhoneKeys
from engine.store.sessions import Store

from .hosting import CHOSEN_HOST, REHEARSAL, Hosting


class Rehearsal(Hosting):
    root = REHEARSAL

    def __init__(self, real: Hosting) -> None:
        self._folder = tempfile.TemporaryDirectory(
            prefix="garnet-desk-", ignore_cleanup_errors=True
        )
        super().__init__(Store(self._folder.name), real.address, real.lan)
        self._real = real
        self.stand_ins = StandIns()
        #: How many entries set the cast up. Undo stops at those.
        self.copied = 0
        self._last: str | None = None

    def open(self, session: Session, cues: Cues) -> None:
        """It takes the place of the last one, whose phones follow it."""
        store, real = self.store, self._real.store.db
        store.db.rows("PRAGMA synchronous = OFF")
        # The rehearsal's own thread must not draw it half made.
        with store.db.lock:
            store.db.set(CHOSEN_HOST, real.setting(CHOSEN_HOST))
            for game in real.select("games"):
                store.db.put("games", *game)
            store.add(session)
            store.cue(id := session.info.id, cues)
            if self._last:
                PhoneKeys(store.db, id).follow(store.load(self._last), session.show.names)
                store.delete(self._last)
            self._last, self.copied, self.stand_ins = id, session.revision - 1, StandIns()
            store.go_live(id)
            self.follow_up()

    def end(self) -> None:
        self.store.db.set("live", None)

    def follow_up(self) -> None:
        """The stand-ins send what they are asked for. After Undo they wait, or none could go on."""
        session = self.store.live()
        if session is None or isinstance(session.records[-1].entry, Undo):
            return
        id, people = session.info.id, PhoneKeys(self.store.db, session.info.id).in_use()
        with suppress(Refusal):  # Play on tells what is wrong.
            while sent := self.stand_ins.from_a_phone(session, self.store.cues(id), people):
                self.store.record(id, sent[1], by=sent[0])

    def close(self) -> None:
        self.store.db.close()
        self._folder.cleanup()


def rehearsal_of(hosting: Hosting) -> Rehearsal:
    """It is made at first use."""
    if not isinstance(hosting.rehearsal, Rehearsal):
        hosting.rehearsal = Rehearsal(hosting)
    return hosting.rehearsal
