"""What a tap at the desk can do besides recording an entry."""

import secrets
import time
from collections.abc import Callable
from pathlib import PurePath
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from engine.cues import Cues, Timer
from engine.fields import Number, Text
from engine.files.reading import fingerprint
from engine.log.opening import open_session
from engine.log.records import Correction
from engine.log.typed import as_typed, read_entry
from engine.show.entries import Count
from engine.store.backups import Backups
from engine.store.keys import PhoneKeys
from engine.words import refuse, say

from . import drafts
from .screen import Tap

if TYPE_CHECKING:
    from .dealer import DeskScreen

Act = Callable[["DeskScreen", Tap], None]
ACTS: dict[str, Act] = {}

_CAPTION = Text(say("caption"))
_SECONDS = Number(say("seconds"), 1, 36_000)


def _act(act: Act) -> Act:
    ACTS[act.__name__] = act
    return act


@_act
def begin_show(desk: "DeskScreen", tap: Tap) -> None:
    args = tap.args
    session = open_session(args["title"], args["cast"], args["garnets"], args["terms"])
    # Named after the tap, so that sending it again does not make a second show.
    session.cover = replace(session.cover, id=fingerprint(session, tap.id))
    if session.cover.id not in desk.store:
        desk.store.add(session)
    desk.store.go_live(session.cover.id)


@_act
def go_live(desk: "DeskScreen", tap: Tap) -> None:
    desk.store.go_live(tap.args["id"])


@_act
def draw_lots(desk: "DeskScreen", tap: Tap) -> None:
    players = desk.store.session(tap.session).show.active
    desk.open.panel["order"] = secrets.SystemRandom().sample(players, len(players))


@_act
def preview(desk: "DeskScreen", tap: Tap) -> None:
    session = desk.store.session(tap.session)
    if session.show.match is None or tap.moment != session.show.moment:
        raise refuse("That is settled already.")
    session.show.match.require_ready()


@_act
def check_count(desk: "DeskScreen", tap: Tap) -> None:
    show = desk.store.session(tap.session).show
    count = read_entry(tap.args["entry"], show)
    assert isinstance(count, Count)
    desk.open.drawer["count"] = as_typed(count)


@_act
def draft_edit(desk: "DeskScreen", tap: Tap) -> None:
    session, drawer = desk.store.session(tap.session), desk.open.drawer
    edits = drafts.adding(session, drafts.edits_of(drawer), tap.args)
    desk.open.drawer = {"name": "correct", "edits": msgspec.to_builtins(edits)}


@_act
def correct(desk: "DeskScreen", tap: Tap) -> None:
    edits = tuple(drafts.edits_of(desk.open.drawer))
    if not edits:
        raise refuse("There is nothing to correct.")
    desk.record(tap, Correction(edits, tap.args["reason"].strip()))


@_act
def cue(desk: "DeskScreen", tap: Tap) -> None:
    cues = msgspec.convert(msgspec.to_builtins(desk.store.cues()) | tap.args, Cues)
    desk.store.cue(replace(cues, caption=_CAPTION.read(cues.caption)))


@_act
def timer(desk: "DeskScreen", tap: Tap) -> None:
    cues, now = desk.store.cues(), time.time()
    if "add" in tap.args:
        changed = cues.timer.plus(_SECONDS.read(str(tap.args["add"])) or 0, now)
    else:
        changed = cues.timer.toggled(now) if tap.args.get("toggle") else Timer()
    desk.store.cue(replace(cues, timer=changed))


@_act
def replace_link(desk: "DeskScreen", tap: Tap) -> None:
    PhoneKeys(desk.store.db, tap.session).replace(tap.args["player"])
    desk.notices.append(say("The old link no longer works."))


@_act
def back_up(desk: "DeskScreen", tap: Tap) -> None:
    if Backups(desk.store).make() is None:
        raise refuse("There is nothing to back up yet.")


@_act
def restore(desk: "DeskScreen", tap: Tap) -> None:
    backups = Backups(desk.store)
    restored = backups.restore(backups.folder / PurePath(tap.args["name"]).name)
    desk.notices.append(say("Sessions brought back: {count}.", count=restored))


@_act
def dismiss_damage(desk: "DeskScreen", tap: Tap) -> None:
    desk.store.db.set("damaged", None)
