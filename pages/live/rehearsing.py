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
            if earlier := store.live():
                keys, followed = PhoneKeys(store.db, id), self._people(earlier)
                keys.follow(earlier, session.show.names)
                for player in session.show.names:
                    if session.show.names[player] in map(earlier.show.names.get, followed):
                        keys.note_use(player)
            self.end()
            self.stand_ins = StandIns()
            store.go_live(id)
            self.follow_up()

    def end(self) -> None:
        if id := self.store.live_id():
            self.store.delete(id)

    def follow_up(self) -> None:
        """The stand-ins send what they are asked for. After Undo they wait, or none could go on."""
        session = self.store.live()
        if session is None or isinstance(session.records[-1].entry, Undo):
            return
        id, people = session.info.id, self._people(session)
        with suppress(Refusal):  # Play on tells what is wrong.
            while sent := self.stand_ins.from_a_phone(session, self.store.cues(id), people):
                self.store.record(id, sent[1], by=sent[0])

    def close(self) -> None:
        self.store.db.close()
        self._folder.cleanup()

    def _people(self, session: Session) -> set[str]:
        return PhoneKeys(self.store.db, session.info.id).in_use()


def rehearsal_of(hosting: Hosting) -> Rehearsal:
    """It is made at first use."""
    if not isinstance(hosting.rehearsal, Rehearsal):
        hosting.rehearsal = Rehearsal(hosting)
    return hosting.rehearsal
