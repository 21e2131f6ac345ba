"""The acts that change the store without leaving a record. Each tap runs its errand once."""

import time
from abc import abstractmethod
from pathlib import PurePath

from msgspec import field
from msgspec.structs import replace

from engine.cues import Cues, Hold, Timer
from engine.fields import Number, Text
from engine.log.opening import Opening, open_session
from engine.phones import locked, reopened
from engine.store.backups import Backups
from engine.store.keys import PhoneKeys
from engine.words import Phrase, PlayerId, refuse, say

from .acts import Act, Request

_CAPTION = Text(say("caption"))
_SECONDS = Number(say("seconds"), 1, 36_000)


class Errand(Act, frozen=True):
    @abstractmethod
    def run(self, request: Request) -> Phrase | None:
        """Make the change, inside one transaction, and return any news of it."""


# Shows


class _SitDown(Errand, frozen=True):
    def follow(self, request: Request) -> None:
        request.opened.sit_down(request.store.live_id() or "")


class BeginShow(_SitDown, frozen=True):
    form: Opening = field(default_factory=Opening)

    def run(self, request: Request) -> None:
        session = open_session(self.form)
        request.store.add(session)
        request.store.go_live(session.cover.id)


class GoLive(_SitDown, frozen=True):
    id: str

    def run(self, request: Request) -> None:
        request.store.go_live(self.id)


class ReplaceLink(Errand, frozen=True):
    player: PlayerId

    def run(self, request: Request) -> Phrase:
        PhoneKeys(request.store.db, request.tap.session).replace(self.player)
        return say("The old link no longer works.")


# Backups


class BackUp(Errand, frozen=True):
    def run(self, request: Request) -> None:
        if Backups(request.store).make() is None:
            raise refuse("There is nothing to back up yet.")


class Restore(Errand, frozen=True):
    name: str

    def run(self, request: Request) -> Phrase:
        backups = Backups(request.store)
        restored = backups.restore(backups.folder / PurePath(self.name).name)
        return say("Sessions brought back: {count}.", count=restored)


class DismissDamage(Errand, frozen=True):
    def run(self, request: Request) -> None:
        request.store.db.set("damaged", None)


# The stage


class _Cue(Errand, frozen=True):
    in_place = True

    @abstractmethod
    def given(self, cues: Cues) -> Cues: ...

    def run(self, request: Request) -> None:
        store, id = request.store, request.tap.session
        store.cue(id, self.given(store.cues(id)))


class HoldStage(_Cue, frozen=True):
    scene: Hold

    def given(self, cues: Cues) -> Cues:
        return replace(cues, scene=self.scene)


class ShowCaption(_Cue, frozen=True):
    caption: str = ""

    def given(self, cues: Cues) -> Cues:
        return replace(cues, scene="title", caption=_CAPTION.read(self.caption))


class ShowStandings(_Cue, frozen=True):
    on: bool

    def given(self, cues: Cues) -> Cues:
        return replace(cues, standings=self.on)


class ShowOdds(_Cue, frozen=True):
    on: bool

    def given(self, cues: Cues) -> Cues:
        return replace(cues, odds=self.on)


class AddTime(_Cue, frozen=True):
    seconds: int

    def given(self, cues: Cues) -> Cues:
        _SECONDS.check(self.seconds)
        return replace(cues, timer=cues.timer.plus(self.seconds, time.time()))


class ToggleTimer(_Cue, frozen=True):
    def given(self, cues: Cues) -> Cues:
        return replace(cues, timer=cues.timer.toggled(time.time()))


class ClearTimer(_Cue, frozen=True):
    def given(self, cues: Cues) -> Cues:
        return replace(cues, timer=Timer())


# The phones


class LockPhones(Errand, frozen=True):
    in_place = True

    on: bool = True

    def run(self, request: Request) -> None:
        store, id, show = request.store, request.tap.session, request.session.show
        if request.tap.moment == show.moment:
            store.cue(id, (locked if self.on else reopened)(store.cues(id), show))
