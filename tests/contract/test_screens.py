"""Every screen can be drawn, in each language, wherever a game has got to."""

from collections import defaultdict

import pytest
from msgspec.structs import replace

from engine.audience.cues import Cues
from engine.audience.ending import PartialEnding
from engine.base.voice import LANGUAGES
from engine.games import game_of
from pages.desk.actions.commands import Command
from pages.desk.actions.view import read_act
from tests.contract.player import due_kinds, every_hold, sights
from tests.screens import desk, phone, put_live, stage

#: No game draws these itself, so they are drawn once in each part of an episode.
SHARED_DRAWERS = {"gift", "ruling", "history", "cast", "stage", "phones", "new", "sheet"}
SHARED_SCENES = {"title", "cast", "garnets", "progress", "flow", "ties", "time", "night", "timer"}


def purpose(act):
    """What an act is for, whichever player or entry it is about."""
    drawer = act.get("drawer", {})
    about = [act.get(key) for key in ("do", "how", "kind", "game", "way")]
    return *about, *drawer, *(drawer.get(key) for key in ("name", "kind", "key"))


def explore(tab, tried, shared):
    """Press each kind of control that changes what is open, and then those that it brings up."""
    for control in tab.controls():
        act = control.get("act")
        if "entry" in control or "entry" in act or purpose(act) in tried | shared:
            continue
        if isinstance(read_act(act), Command) and act["do"] != "Brief":
            continue
        among = shared if act.get("drawer", {}).get("name") in SHARED_DRAWERS else tried
        among.add(purpose(act))
        was_open = tab.opened
        (refused,) = tab.send(tab.tap(act=act))
        assert tab.reply.faults == []
        if act["do"] in ("Open", "Brief", "BeginEdit", "DraftVoids") and tab.opened["at_desk"]:
            assert (refused, tab.has_drawer) == ("", True), act
        explore(tab, among, shared)
        tab.opened = was_open
        tab.screen.resume(was_open)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_and_drawer_is_drawn(game, language, store):
    """The screens between games are drawn with the host's own game alone."""
    opened, tried, shared = set(), defaultdict(set), defaultdict(set)
    for session in sights(game, range(5)):
        show = session.show
        is_its_own = show.result is not None and game_of(show.result.contest) is game
        if not (is_its_own or game.key == "other"):
            continue
        part = is_its_own, show.contest is None, show.duel and show.duel.role
        put_live(store, session)
        tabs = [desk(store, language), stage(store, language)]
        tabs += [phone(store, player, language) for player in show.names]
        held = [
            it for it in every_hold(session) if not (it.scene in SHARED_SCENES and shared[part])
        ]
        ending = PartialEnding.of(show, Cues(ending="reveal"))
        for cues in *held, *(Cues(ending=beat) for beat in (ending.beats if ending else ())):
            store.cue(session.info.id, replace(cues, standings=cues.scene != "cast", odds=True))
            tabs += [stage(store, language), phone(store, next(iter(show.names)), language)]
        for tab in tabs:
            assert (tab.reply.faults, tab.reply.trouble) == ([], None)
            assert f'lang="{language}"' in tab.html
        explore(tabs[0], tried[due_kinds(show)], shared[part])
        opened.update(*tried[due_kinds(show)], *shared[part])
    assert opened >= {*SHARED_DRAWERS, "Brief", "steps", "form"}
    assert opened >= {"arrival", "seating"} or game.key != "other"
