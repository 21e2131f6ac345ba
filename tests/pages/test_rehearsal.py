"""A rehearsal, and the other ways to try a game from its set-up."""

from urllib.parse import parse_qs

import pytest

from engine.games.black_and_white.entries import StartTiles
from engine.games.contest.rounds import Settle
from engine.games.gamefile.entries import StartFile
from engine.games.kjg.entries import StartKjg
from engine.games.kjg.rules import KjgRules
from engine.games.miner.entries import Bid, Draw, StartMiner
from engine.games.miner.rules import MinerRules
from engine.log.records import Undo
from engine.log.typed import as_typed
from engine.show.entries import Gift, Note, PrivateLine
from engine.store.keys import PhoneKeys
from engine.store.library import Library
from pages.desk.actions.practice import EndRehearsal, OpenForecast, PlayOn, Rehearse
from pages.desk.actions.setup import ChooseGame
from pages.desk.actions.stage import Switch
from pages.desk.actions.view import Preview
from pages.desk.screen import RehearsalScreen
from pages.live.rehearsing import rehearsal_of
from pages.phone.screen import PhoneScreen
from pages.stage.screen import StageScreen
from pages.worker.forecasts import paces
from pages.worker.task import Task
from tests.gamefile.playing import game
from tests.log.test_timing import dealt, two_rounds
from tests.screens import Tab, desk, hosting, put_live, stage
from tests.table import cast, miner, paired, play, small_episode

MINING = StartMiner((("A", "B"), ("C", "D")), MinerRules(rounds=2))


@pytest.fixture
def rehearsal(store):
    yield (it := rehearsal_of(hosting(store)))
    it.close()


def rehearse(store, session=None, start=MINING, language="en"):
    """The rehearsal's desk, after one tap at the real one."""
    put_live(store, session or cast())
    real = desk(store, language)
    real.do(act=Rehearse(as_typed(start)))
    assert real.reply.goes_to == f"/rehearsal?lang={language}"
    return Tab(lambda: RehearsalScreen(rehearsal_of(hosting(store))), language)


def phone_in(rehearsal, player):
    key = PhoneKeys(rehearsal.store.db, rehearsal.store.live_id()).of(player)
    return Tab(lambda: PhoneScreen(rehearsal, key))


def contest(rehearsal):
    return rehearsal.store.live().show.on_the_table


def press(tab, key):
    tab.do(act=tab.keyed(key)["act"])


@pytest.mark.parametrize("language", ["en", "ko"])
def test_one_key_takes_a_newcomer_through_a_whole_night(store, rehearsal, language):
    home = desk(store, language, at_desk=False)
    home.do(**home.control(act="Rehearse"))
    tab = Tab(lambda: RehearsalScreen(rehearsal), language)
    screen, scenes = Tab(lambda: StageScreen(rehearsal), language), set()
    while not tab.has_drawer:
        press(tab, "]")
        scenes.add(screen.reconnect().html.partition('id="scene-')[2].partition('"')[0])
    assert {"play", "winner", "out", "night"} <= scenes
    press(tab, "Enter")
    assert (tab.reply.goes_to, tab.controls(), "to-the-desk" in tab.html) == (None, [], True)
    assert (Library(store).count(), store.live_id()) == (0, None)


def test_the_stand_ins_bid_and_the_host_deals(store, rehearsal):
    tab = rehearse(store)
    assert (list(contest(rehearsal).bids), contest(rehearsal).rules.rounds) == (["C", "D"], 2)
    said = tab.text.partition("At the table: ")[2].split()[0]
    tab.do(act=PlayOn("entry"))
    assert contest(rehearsal).dig.draws == (("A", said),)
    tab.do(Draw("gold"))
    tab.do(act=PlayOn("settlement"))
    assert (len(contest(rehearsal).steps), list(contest(rehearsal).bids)) == (1, ["A", "B"])
    tab.do(act=PlayOn("end"))
    assert rehearsal.store.live().show.episode.match.finished
    assert rehearsal.store.cues(rehearsal.store.live_id()).ending == "reveal"


def test_the_real_show_and_its_screens_do_not_notice(store, rehearsal):
    tab = rehearse(store, session := cast())
    real, written = stage(store).html, store.db.changes()
    tab.do(act=PlayOn("end"))
    assert (store.db.changes(), stage(store).html) == (written, real)
    assert [it.info.id for it in Library(store).listings()] == [session.info.id]
    screens = tab, Tab(lambda: StageScreen(rehearsal)), phone_in(rehearsal, "A")
    assert ["rehearsal-mark" in it.html for it in (*screens, stage(store))] == [True] * 3 + [False]
    assert not rehearsal.store.db.folder.is_relative_to(store.db.folder)


def test_no_stand_in_plays_in_a_real_show(store):
    session = put_live(store, miner())
    tab = desk(store)
    assert all(tab.send(tab.tap(act=PlayOn("end")), tab.tap(act=EndRehearsal())))
    tab.do(Note("Nothing follows this"))
    assert store.live().revision == session.revision + 1


def test_a_rehearsal_has_the_cast_as_the_room_knows_it(store, rehearsal):
    session = small_episode()
    one, other, *_ = players = session.show.active
    play(session, Gift(one, other, 1, private=True), PrivateLine((one,), "You are the spy"))
    put_live(store, session)
    (real := desk(store)).do(act=Switch("standings", False))
    real.do(act=Rehearse(as_typed(StartKjg(players))))
    copy = rehearsal.store.live().show
    assert [copy.ledger.held(it) for it in players] == list(map(session.show.ledger.seen, players))
    assert (copy.active, copy.episode.number) == (players, 2)
    assert "spy" not in phone_in(rehearsal, one).html
    assert not rehearsal.store.cues(rehearsal.store.live_id()).standings


def test_a_real_phone_keeps_its_seat_even_in_the_next_rehearsal(store, rehearsal):
    tab = rehearse(store)
    phone = phone_in(rehearsal, "A")
    tab.do(act=PlayOn("settlement"))
    assert (list(contest(rehearsal).bids), "Waiting for a real phone" in tab.text) == (["B"], True)
    phone.reconnect()
    phone.do(Bid("A", 41))
    tab.do(act=PlayOn("settlement"))
    assert contest(rehearsal).steps[-1].bids["A"] == 41
    tab.do(act=EndRehearsal())
    assert "No rehearsal is running." in phone.reconnect().html
    desk(store).do(act=Rehearse(as_typed(StartMiner((("C", "D"), ("A", "B"))))))
    assert ("<input" in phone.reconnect().html, Library(rehearsal.store).count()) == (True, 1)


def test_undo_takes_the_start_back_and_leaves_the_cast(store, rehearsal):
    tab = rehearse(store)
    tab.do(**tab.control("undo"))
    assert tab.send(tab.tap(Undo())) == ["There is nothing to undo."]
    assert (rehearsal.store.live().show.active, contest(rehearsal)) == (tuple("ABCD"), None)


def test_a_formula_that_fails_is_left_to_the_host(store, rehearsal):
    source = game('ask.a = { from = 2, to = 3 }\nset.big = "a * 999999 * 999999"')
    tab = rehearse(store, start=StartFile(source, tuple("ABCD")))
    assert "The stand-ins cannot go on" in tab.text
    tab.do(act=PlayOn("end"))
    assert "A formula has failed" in tab.reply.notices[0]


def test_a_death_match_is_rehearsed_on_its_own_and_undo_gets_past_the_stand_ins(store, rehearsal):
    tab = rehearse(store, paired(), StartTiles("C", "D", role="death_match"))
    assert rehearsal.store.live().show.duel.role == "alone"
    tab.do(Settle())
    for _ in range(3):
        tab.do(Undo())
    assert (contest(rehearsal).steps, "After Undo" in tab.text) == ((), True)
    tab.do(act=PlayOn("end"))
    assert rehearsal.store.live().show.duel.earned


def test_play_on_is_taken_once_however_often_it_is_sent(store, rehearsal):
    tab = rehearse(store)
    assert tab.send_twice(tab.tap(act=PlayOn("settlement"))) == [""]
    assert len(contest(rehearsal).steps) == 1


def test_a_set_up_that_cannot_start_is_refused_with_its_cause(store, rehearsal):
    put_live(store, cast())
    tab, typed = desk(store), as_typed(MINING) | {"rules": {"rounds": "many"}}
    for act in Rehearse(typed), OpenForecast(typed):
        assert "“many” is not a whole number" in tab.send(tab.tap(act=act))[0]
        assert (tab.reply.goes_to, rehearsal.store.live_id()) == (None, None)


def test_the_forecast_gets_the_table_and_the_rules_that_differ(store):
    session = put_live(store, cast())
    (tab := desk(store)).do(act=OpenForecast(as_typed(MINING)))
    place = {name: it for name, (it,) in parse_qs(tab.reply.goes_to.partition("?")[2]).items()}
    assert place == {
        **{"forecast": "miner", "players": "4", "teams": "2, 2", "a.rounds": "2"},
        **{"show": session.info.id, "lang": "en"},
    }


def test_the_hosts_pace_is_that_of_their_own_finished_matches(store):
    for session in dealt(two_rounds(), {9: 600}), two_rounds(), dealt(miner(), {}):
        store.add(session)
    assert (paces(Task(store), "miner"), paces(Task(store), "kjg")) == ([15 * 60 / 2], [])


def test_the_set_up_offers_kjg_a_cap_and_keeps_the_rule_sheet_until_it_is_tapped(store):
    put_live(store, cast(garnets=5))
    (tab := desk(store)).do(act=ChooseGame("kjg"))
    assert "this match pays 60 garnets, and the cast holds 20. Cap it at 5 each" in tab.text
    typed = tab.control("kjg.start")["entry"]
    assert typed["rules"]["conversion_cap"] is None
    typed["rules"] = {"max_stake": "2"}
    tab.do(act=tab.control(act="ChangeRules")["act"] | {"typed": typed})
    assert tab.screen.opened.plan.given["rules"] == {"max_stake": 2, "conversion_cap": 5}
    assert "Cap it" not in tab.text


def test_the_offer_of_a_cap_follows_what_is_typed(store):
    put_live(store, cast(garnets=5))
    (tab := desk(store)).do(act=ChooseGame("kjg"))
    form = tab.html.partition('class="setup start" id="')[2].partition('"')[0]
    for reserve, is_offered in ("6", False), ("x", True), ("7", True):
        typed = as_typed(StartKjg(tuple("ABCD"))) | {"rules": {"reserve": reserve}}
        tab.do(act=Preview(form, {"entry": typed}))
        assert ("Cap it" in tab.text) == is_offered
    assert KjgRules().caution(4, held=60) is None
