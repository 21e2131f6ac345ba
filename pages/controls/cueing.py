"""The errands that direct the stage."""

import time
from abc import abstractmethod

from msgspec.structs import replace

from engine.audience.notices import notice_of
from engine.audience.scenes import objection
from engine.cues import Beat, Cues, Hold, Recall
from engine.fields import Number, Text
from engine.log.session import Session
from engine.log.typed import as_typed, read_entry
from engine.show.referee import apply
from engine.words import Refusal, say

from ..live.messages import Json
from .acts import Request
from .errands import Errand
from .opened import BriefingDrawer, DuelDrawer, NightDrawer

_CAPTION = Text(say("caption"))
_SECONDS = Number(say("seconds"), 1, 36_000)


class _Cue(Errand, frozen=True):
    in_place = True

    @abstractmethod
    def given(self, cues: Cues, session: Session) -> Cues: ...

    def run(self, request: Request) -> None:
        store, id = request.store, request.tap.session
        store.cue(id, self.given(store.cues(id), request.session))


def _holding(cues: Cues, scene: Hold, session: Session) -> Cues:
    cues = replace(cues, scene=scene)
    if reason := objection(session.show, cues):
        raise Refusal(reason)
    return cues


# Scenes


class HoldStage(_Cue, frozen=True):
    scene: Hold

    def given(self, cues: Cues, session: Session) -> Cues:
        return _holding(cues, self.scene, session)


class ShowCaption(_Cue, frozen=True):
    caption: str = ""

    def given(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, scene="title", caption=_CAPTION.read(self.caption))


class Brief(_Cue, frozen=True):
    """Opens a briefing. The page fills `typed` from the set-up, if one is open."""

    in_place = False

    typed: Json | None = None

    def given(self, cues: Cues, session: Session) -> Cues:
        if not self.typed:
            return cues
        apply(session.show, start := read_entry(self.typed, session.show))
        if (planned := as_typed(start)) == cues.planned:
            return cues
        scene = "live" if cues.scene == "rules" else cues.scene
        return replace(cues, scene=scene, planned=planned, taught=False)

    def follow(self, request: Request) -> None:
        drawer = request.opened.drawer
        request.opened.turn_to(BriefingDrawer(drawer if isinstance(drawer, DuelDrawer) else None))


class ShowSlide(_Cue, frozen=True):
    in_place = False

    at: int

    def given(self, cues: Cues, session: Session) -> Cues:
        return _holding(replace(cues, slide=self.at, taught=True), "rules", session)


class ShowStep(_Cue, frozen=True):
    recall: Recall

    def given(self, cues: Cues, session: Session) -> Cues:
        return _holding(replace(cues, recall=self.recall), "step", session)


class ShowBeat(_Cue, frozen=True):
    in_place = False

    beat: Beat | None

    def given(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, scene="live", ending=self.beat) if cues.ending else cues


class EndNight(_Cue, frozen=True):
    in_place = False

    def given(self, cues: Cues, session: Session) -> Cues:
        # A champion's own scene is the better ending.
        return _holding(cues, "live" if session.show.champion else "night", session)

    def follow(self, request: Request) -> None:
        request.opened.turn_to(NightDrawer())


# What goes with any scene


class Announce(_Cue, frozen=True):
    #: An entry's, or None to take the line down.
    id: str | None

    def given(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, notice=notice_of(session, self.id) if self.id else None)


class ShowStandings(_Cue, frozen=True):
    on: bool

    def given(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, standings=self.on)


class ShowOdds(_Cue, frozen=True):
    on: bool

    def given(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, odds=self.on)


class PlaySounds(_Cue, frozen=True):
    on: bool

    def given(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, sound=self.on)


# The timer


class AddTime(_Cue, frozen=True):
    seconds: int

    def given(self, cues: Cues, session: Session) -> Cues:
        _SECONDS.check(self.seconds)
        return replace(cues, timer=cues.timer.plus(self.seconds, time.time()))


class ToggleTimer(_Cue, frozen=True):
    def given(self, cues: Cues, session: Session) -> Cues:
        timer = cues.timer.toggled(time.time())
        return replace(cues, timer=timer) if timer.is_set else cues.without_timer()


class ClearTimer(_Cue, frozen=True):
    def given(self, cues: Cues, session: Session) -> Cues:
        return cues.without_timer()
