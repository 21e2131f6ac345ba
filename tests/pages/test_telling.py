"""The dealer's own words, what a phone tells its player, and what the desk says of the stage."""

import html
import json
import re
import time

import pytest

from engine.analysis.replay import stops
from engine.audience import player_view
from engine.audience.cues import Cues
from engine.games.contest.rounds import Settle
from engine.games.miner.entries import Bid, Haul, StartMiner
from engine.log.contest_refs import ContestRef
from engine.log.records import Change, Correction, Undo
from engine.show.entries import (
    Announcement,
    CloseEpisode,
    Count,
    DeathMatch,
    Gift,
    GiveToken,
    Note,
    PickOpponent,
    PrivateLine,
)
from engine.show.rulings import RuleGarnets
from pages.desk.actions.stage import AddTime, Announce, HoldStage, ToggleTimer
from pages.desk.actions.view import HandOver, Open, Peek
from pages.desk.state import WHO_HAS_LOOKED, HandoverDrawer
from tests.gamefile.playing import touch, zombies
from tests.screens import desk, phone, put_live, stage
from tests.table import cast, decided, dig, miner, play, small_game, spoken


def seat(store, session):
    put_live(store, session)
    return desk(store)


def hold(tab):
    act = json.loads(html.unescape(re.search('data-hold="(.*?)"', tab.html)[1]))
    tab.do(act=act)


def looks(store):
    tab = desk(store)
    tab.do(act=Open(WHO_HAS_LOOKED))
    return re.findall(r"Looked: (\d+ of \d+)", tab.text)


def test_a_line_is_on_the_stage_and_the_phones_until_it_is_undone(store):
    tab = seat(store, miner())
    tab.do(Announcement("Apples sold at <b>2,000</b>"))
    assert all("Apples sold at <b>2,000</b>" in it.text for it in (stage(store), phone(store, "A")))
    tab.do(Undo())
    assert "Apples" not in stage(store).text


def test_a_note_goes_on_the_stage_only_when_it_is_announced(store):
    tab = seat(store, miner())
    tab.do(Note("Five minutes left"))
    assert "Five minutes" not in stage(store).text
    tab.do(act=Announce(store.live().applied[-1].id))
    assert stage(store).text.endswith(" Five minutes left")


def test_a_private_line_reaches_its_players_alone(store):
    tab = seat(store, miner())
    assert tab.send(tab.tap(PrivateLine((), "Psst"))) == ["Tap the players whom it is for."]
    tab.do(PrivateLine(("A", "D"), "Psst"))
    screens = phone(store, "A"), phone(store, "D"), phone(store, "B"), stage(store), tab
    assert ["Psst" in it.html for it in screens] == [True, True, False, False, False]
    assert tab.send(tab.tap(act=Announce(store.live().applied[-1].id))) != [""]


def test_the_desk_shows_who_has_looked_and_a_corrected_line_is_unread_again(store):
    tab = seat(store, miner())
    tab.do(PrivateLine(("A", "D"), "Psst"))
    revision, line = store.live().revision, store.live().applied[-1]
    hold(phone(store, "A"))
    assert (looks(store), store.live().revision) == (["1 of 2"], revision)
    store.record(
        tab.stamp["session"], Correction((Change(line.id, PrivateLine(("A", "D"), "Hey")),))
    )
    assert looks(store) == ["0 of 2"]


def test_a_phone_cannot_mark_anothers_secret(store):
    seat(store, play(miner(), PrivateLine(("A",), "Psst")))
    other = phone(store, "B")
    other.html = phone(store, "A").html
    hold(other)
    assert looks(store) == ["0 of 1"]


def test_a_line_outlives_its_episode_only_while_it_is_unread(store):
    tab = seat(store, play(decided(), PrivateLine(("A", "B"), "Psst")))
    hold(phone(store, "A"))
    tab.do(CloseEpisode())
    assert ["Psst" in phone(store, player).html for player in "AB"] == [False, True]


def test_the_desk_shows_one_secret_and_nothing_else(store):
    tab = seat(store, play(touch(zombies(), "AB"), PrivateLine(("B",), "Psst")))
    tab.do(act=Peek(True))
    tab.do(act=HandOver(HandoverDrawer("B", "game")))
    assert tab.text.startswith("B role dealt: human. Zombie Game new For you alone.")
    assert not re.search(r"Psst|\bA\b|zombie|Standings", tab.text)
    hold(tab)
    tab.do(**tab.control(act="Open"))
    assert "Looked: 1 of 6" in tab.text
    assert not re.search("Psst|infects|Standings", tab.text)


def test_the_replay_has_the_lines_from_before_the_start_too():
    early, late = PrivateLine(("A",), "You are the mole"), Announcement("Dig!")
    session = play(cast(), early, StartMiner((("A", "B"), ("C", "D"))), late)
    dig(session, 8, 9, 2)
    assert stops(session, ContestRef(0))[0].meanwhile == [early, late]


# Where a player stands


def told(session, player, cues=Cues()):  # noqa: B008
    it = player_view(session, cues, player).situation
    return spoken(session, filter(None, [it.standing, *it.news, it.coming]))


def test_a_phone_follows_its_player_through_an_episode():
    assert told(cast(), "A") == "You hold 1 garnet. Next: episode 1."
    session = miner("AB CD", rounds=1)
    assert told(session, "A") == "You are playing: Miner Game Next: the result, on the stage."
    dig(session, 8, 9, 2)
    assert told(session, "D").startswith(
        "You are in place 1 of 4. Points: 9. Round 1, team 1: +9 for you."
    )
    assert told(session, "A").startswith("You share place 2 of 4. Points: 4.")
    assert "place" not in told(session, "D", Cues(standings=False))
    dig(session, 20, 6, 10)
    assert told(session, "B", Cues(ending="places")) == "The match is over. Watch the stage."
    assert [told(session, player).partition(".")[0] for player in "ABC"] == [
        "You have no token, and may be picked for the death match",
        "You have won",
        "You are a candidate for the death match",
    ]
    assert "You got 3 garnets" in told(session, "B")
    play(session, GiveToken(None), PickOpponent("A"))
    assert re.fullmatch("You are in the death match. .* Next: the death match.", told(session, "A"))
    assert told(session, "D").startswith("You are safe in this episode.")
    play(session, DeathMatch("A"))
    assert told(session, "C") == "You are out of the show. Thank you for playing."


def test_a_phone_tells_of_a_payment_without_the_dealers_words():
    session = play(miner(), Gift("A", "B", 1, note="a bribe"), RuleGarnets("C", 2, reason="pity"))
    assert "You got 1 garnet from A." in told(session, "B")
    assert "You got 2 garnets" in told(session, "C")
    assert not re.search("bribe|pity", "".join(told(session, player) for player in "ABC"))


def test_a_phone_says_why_its_purse_is_not_the_rooms(store):
    put_live(
        store,
        play(miner(garnets=5), Gift("A", "B", 2, private=True, note="a bribe"), Count("B", 6)),
    )
    giver, taker, other = (phone(store, player).text for player in "ABC")
    assert (
        "The room thinks that you hold 5 garnets." in giver and "You gave 2 garnets to B." in giver
    )
    assert "You got 2 garnets from A. The rest comes of a count check" in taker
    assert "The room thinks" not in other and "bribe" not in giver + taker


# What the stage shows


def on_stage(store):
    said = re.search('id="on-stage">On the stage: (.*?)<', desk(store).html)[1]
    return said, re.search(r'id="scene-(\w+)"', stage(store).html)[1]


def test_a_title_card_that_is_held_over_the_end_of_a_match(store):
    session = miner("AB CD", rounds=1)
    dig(session, 8, 9, 2)
    tab = seat(store, play(session, Haul(20), Bid("A", 6), Bid("B", 10)))
    tab.do(act=HoldStage("title"))
    tab.do(Settle())
    assert on_stage(store) == ("Title card", "title")
    assert (
        "The ending waits. The stage shows: Title card" in tab.text and "has seen" not in tab.text
    )
    tab.do(**[it for it in tab.controls() if it.get("act", {}).get("do") == "ShowBeat"][-1])
    assert (on_stage(store), store.cues(session.info.id).ending) == (("the play", "play"), "reveal")


@pytest.mark.parametrize("fills", [False, True])
def test_a_title_card_outlasts_a_timer(store, monkeypatch, fills):
    tab = seat(store, small_game())
    for act in HoldStage("title"), AddTime(30), *[HoldStage("timer")] * fills:
        tab.do(act=act)
    assert on_stage(store) == (("Timer", "timer") if fills else ("Title card", "title"))
    monkeypatch.setattr(time, "time", lambda now=time.time(): now + 60)  # noqa: B008
    assert on_stage(store) == ("Title card", "title")
    assert "Stage is held" in desk(store).text


def test_a_held_scene_that_can_no_longer_be_shown_is_not_called_held(store):
    session = miner()
    dig(session, 8, 1, 2, 3, 4, 5, 6)
    tab = seat(store, session)
    tab.do(act=HoldStage("scores"))
    tab.do(Undo())
    assert on_stage(store) == ("the play", "play") and "Stage is held" not in tab.text


def test_a_paused_timer_is_marked_on_every_screen(store):
    tab = seat(store, miner())
    for act, is_paused in (AddTime(30), False), (ToggleTimer(), True), (ToggleTimer(), False):
        tab.do(act=act)
        assert {"Paused" in it.text for it in (tab, stage(store), phone(store, "A"))} == {is_paused}
