"""The commands that direct the stage."""

import time
from abc import abstractmethod
from typing import Literal

from msgspec.structs import replace

from engine.audience.cues import Beat, CuedScene, Cues, Recall
from engine.audience.notices import notice_of
from engine.audience.scenes import objection
from engine.audience.secrets import looked_at
from engine.base.fields import Number, Text
from engine.base.words import PlayerId, Refusal, say
from engine.log.session import Session
from engine.log.typed import as_typed, read_entry
from engine.show.referee import apply
from engine.show.state import Show

from ...live.messages import Json
from ..state import BriefingDrawer, DuelDrawer, JoinDrawer, NightDrawer
from .commands import Command
from .view import Request

_CAPTION = Text(say("caption"))
_SECONDS = Number(say("seconds"), 1, 36_000)


class _Cue(Command, frozen=True):
    in_place = True

    @abstractmethod
    def changed(self, cues: Cues, session: Session) -> Cues: ...

    def run(self, request: Request) -> None:
        store, id = request.store, request.tap.session
        store.cue(id, self.changed(store.cues(id), request.session))


def _with_scene(cues: Cues, scene: CuedScene, session: Session) -> Cues:
    cues = cues.showing(scene)
    if reason := objection(session.show, cues):
        raise Refusal(reason)
    return cues


# Scenes


class HoldStage(_Cue, frozen=True):
    scene: CuedScene

    def changed(self, cues: Cues, session: Session) -> Cues:
        return _with_scene(cues, self.scene, session)


class Invite(_Cue, frozen=True):
    """Puts the code to join on the stage."""

    in_place = False

    def changed(self, cues: Cues, session: Session) -> Cues:
        return cues.showing("join")

    def follow(self, request: Request) -> None:
        request.opened.turn_to(JoinDrawer())


class ShowCaption(_Cue, frozen=True):
    caption: str = ""

    def changed(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, scene="title", caption=_CAPTION.read(self.caption))


class _SetupCue(_Cue, frozen=True):
    """The page fills `typed` with the start that the set-up would send, if one is open."""

    typed: Json | None = None

    def with_planned_start(self, cues: Cues, show: Show) -> Cues:
        """Store the typed start. A briefing of the same game goes on, under the new rules."""
        if not self.typed:
            return cues
        apply(show, start := read_entry(self.typed, show))
        return replace(_reset_if_another_game(cues, self.typed), planned=as_typed(start))


def _reset_if_another_game(cues: Cues, typed: Json) -> Cues:
    # All game files have one kind of start, and differ in their source.
    if cues.planned and all(cues.planned.get(it) == typed.get(it) for it in ("type", "source")):
        return cues
    scene = "live" if cues.scene == "rules" else cues.scene
    return replace(cues, scene=scene, taught=False, slide=0)


class Brief(_SetupCue, frozen=True):
    """Opens a briefing."""

    in_place = False

    def changed(self, cues: Cues, session: Session) -> Cues:
        return self.with_planned_start(cues, session.show)

    def follow(self, request: Request) -> None:
        drawer = request.opened.drawer
        request.opened.turn_to(BriefingDrawer(drawer if isinstance(drawer, DuelDrawer) else None))


class ShowBriefing(_SetupCue, frozen=True):
    def changed(self, cues: Cues, session: Session) -> Cues:
        planned = self.with_planned_start(cues, session.show)
        return _with_scene(replace(planned, taught=True), "rules", session)


class FollowSetup(_SetupCue, frozen=True):
    """A set-up whose briefing has been opened sends this at each change, with its whole tap."""

    form: str = ""

    def follow(self, request: Request) -> None:
        request.opened.typed = self.form, self.typed or {}

    def changed(self, cues: Cues, session: Session) -> Cues:
        typed = (self.typed or {}).get("entry", {})
        if cues.planned is None or cues.planned.get("role") != typed.get("role", "main"):
            return cues
        try:
            return replace(self, typed=typed).with_planned_start(cues, session.show)
        except Refusal:  # The form is half typed. Its Start button reports any mistake.
            return _reset_if_another_game(cues, typed)


class ShowSlide(_Cue, frozen=True):
    in_place = False

    at: int

    def changed(self, cues: Cues, session: Session) -> Cues:
        return _with_scene(replace(cues, slide=self.at, taught=True), "rules", session)


class ShowStep(_Cue, frozen=True):
    recall: Recall

    def changed(self, cues: Cues, session: Session) -> Cues:
        return _with_scene(replace(cues, recall=self.recall), "step", session)


class ShowBeat(_Cue, frozen=True):
    in_place = False

    beat: Beat | None

    def changed(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, scene="live", ending=self.beat) if cues.ending else cues


class EndNight(_Cue, frozen=True):
    in_place = False

    def changed(self, cues: Cues, session: Session) -> Cues:
        # A champion's own scene is the better ending.
        return _with_scene(cues, "live" if session.show.champion else "night", session)

    def follow(self, request: Request) -> None:
        request.opened.turn_to(NightDrawer())


# What goes with any scene


class Announce(_Cue, frozen=True):
    #: An entry's id, or None to take the announcement down.
    id: str | None

    def changed(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, notice=notice_of(session, self.id) if self.id else None)


class Looked(_Cue, frozen=True):
    """A player has read a secret on the desk's own screen."""

    player: PlayerId
    key: str
    version: int

    def changed(self, cues: Cues, session: Session) -> Cues:
        return looked_at(session, cues, self.player, self.key, self.version)


class Switch(_Cue, frozen=True):
    cue: Literal["standings", "odds", "sound"]
    on: bool

    def changed(self, cues: Cues, session: Session) -> Cues:
        return replace(cues, **{self.cue: self.on})


# The timer


class AddTime(_Cue, frozen=True):
    seconds: int

    def changed(self, cues: Cues, session: Session) -> Cues:
        _SECONDS.check(self.seconds)
        return replace(cues, timer=cues.timer.plus(self.seconds, time.time()))


class ToggleTimer(_Cue, frozen=True):
    def changed(self, cues: Cues, session: Session) -> Cues:
        timer = cues.timer.toggled(time.time())
        return replace(cues, timer=timer) if timer.is_set else cues.without_timer()


class ClearTimer(_Cue, frozen=True):
    def changed(self, cues: Cues, session: Session) -> Cues:
        return cues.without_timer()
