"""The server's side of the queue: each tap is taken once, and none blocks the next."""

import json

import pytest

from engine.files.new_show import Opening
from engine.games.contest.rounds import Settle
from engine.games.kjg.entries import CloseAuction, TakeCentre
from engine.games.miner.entries import Bid, Draw, PassBag, Stop
from engine.log.records import Undo
from engine.log.typed import NEXT
from engine.show.entries import Gift
from engine.store.backups import Backups
from pages.desk.actions.commands import BackUp, BeginShow, GoLive, ReplaceLink
from pages.desk.actions.corrections import DraftEntry
from pages.desk.actions.stage import AddTime, HoldStage, ShowCaption, ToggleTimer
from pages.desk.actions.view import Open, OpenPreview, Peek
from pages.desk.state import GiftDrawer
from pages.live.hosting import Hosting
from pages.live.messages import read_message
from tests.screens import desk, phone, put_live
from tests.store.harm import spoil
from tests.table import kjg, miner, play


@pytest.fixture
def tab(store):
    put_live(store, miner())
    return desk(store)


def entries(store):
    return [record.entry for record in store.live().records[10:]]


def test_a_batch_sent_again_is_stored_once_and_in_its_order(store, tab):
    gold, too_soon = Draw("gold"), PassBag("D")
    refused = tab.send_twice(*map(tab.tap, [gold, too_soon, gold]))
    assert list(map(bool, refused)) == [False, True, False]
    assert entries(store) == [Draw("gold", "A", 1)] * 2


def test_a_phones_refused_bid_does_not_slip_in_when_it_is_sent_again(store, tab):
    player = phone(store, "D")
    taps = [player.tap(Bid("D", 99)), player.tap(Bid("D", 5))]
    assert list(map(bool, player.send_twice(*taps))) == [True, False]
    assert entries(store) == [Bid("D", 5, 1)]


def test_time_is_added_once_and_a_pause_stays_a_pause(store, tab):
    tab.do(act=AddTime(60))
    assert tab.send_twice(tab.tap(act=ToggleTimer())) == [""]
    paused_at = store.cues(store.live_id()).timer.paused_at
    assert tab.send_twice(tab.tap(act=AddTime(30))) == [""]
    assert (paused_at > 0, store.cues(store.live_id()).timer.paused_at) == (True, paused_at + 30)


def test_an_act_sent_again_does_not_overtake_a_later_one(store, tab):
    held = tab.tap(act=HoldStage("cast"))
    tab.send(held)
    desk(store).do(act=HoldStage("live"))
    assert (tab.send(held), store.cues(store.live_id()).scene) == ([""], "live")


def test_a_link_is_replaced_once_a_backup_made_once_and_a_show_begun_once(store, tab):
    replace = tab.tap(act=ReplaceLink("D"))
    tab.send(replace)
    player = phone(store, "D")
    tab.send_twice(replace, tab.tap(act=BackUp()))
    player.do(Bid("D", 4))
    assert len(Backups(store).all()) == 1
    tab.send_twice(tab.tap(act=BeginShow(Opening(title="Second", cast="Ann\nBo"))))
    assert (store.db.rows("SELECT count(*) FROM sessions"), "Ann" in tab.text) == ([(2,)], True)


def test_what_a_lost_answer_had_opened_is_open_but_a_peek_does_not_outlive_its_dig(store):
    put_live(store, play(miner("AB CD"), Bid("C", 1), Bid("D", 1), Stop()))
    tab = desk(store)
    taps = tab.tap(act=Peek(True)), tab.tap(act=OpenPreview()), tab.tap(act=Open(GiftDrawer()))
    assert tab.send_twice(*taps, tab.tap(Settle())) == [""] * 4
    assert (tab.has_drawer, tab.screen.opened.panel.peek) == (True, False)


def test_a_correction_is_confirmed_once(store, tab):
    tab.do(Stop())
    gift = {"type": "gift", "giver": "A", "taker": "B", "amount": "1"}
    tab.do(act=DraftEntry("insert", store.live().records[-1].id, gift))
    (confirm,) = (c for c in tab.controls() if c.get("entry") == {"type": "correction"})
    assert tab.send(tab.tap(**confirm), tab.tap(**confirm)) == ["", "There is nothing to correct."]
    assert store.live().show.ledger.held("B") == 2


@pytest.mark.parametrize(
    "bad",
    [
        {"entry": {}},
        {"entry": {"type": "gift"}},
        {"entry": {"type": "miner.bid", "amount": [1]}},
        {"entry": 5},
        {"act": {"do": "Nothing"}},
        {"act": {"do": "AddTime", "seconds": 0}},
        {"act": "timer", "args": {"add": 30}},
        {"act": {"do": "ShowCaption", "caption": "half an emoji \ud83d"}},
        {"act": {"do": "GoLive", "id": "gone"}},
        {"entry": {"type": "undo"}, "session": "gone"},
        {"entry": {"type": "undo"}, "seen": -1},
    ],
)
def test_a_bad_tap_is_refused_and_the_next_goes_on(store, tab, bad, caplog):
    message = read_message(json.dumps({"taps": [tab.tap() | bad, tab.tap(Stop())]}))
    assert list(map(bool, tab.send(*message.taps))) == [True, False]
    assert (entries(store), caplog.records) == ([Stop(1)], [])


def test_a_failed_backup_is_refused_and_the_next_tap_goes_on(store, tab):
    Backups(store).folder.write_text("in the way")
    refused, taken = tab.send(tab.tap(act=BackUp()), tab.tap(act=ShowCaption("Back soon")))
    assert ("cannot be written to" in refused, taken, tab.reply.trouble) == (True, "", None)


def test_a_tap_for_a_damaged_session_is_refused_and_the_next_goes_on(store, tab):
    other, queued = miner(), tab.tap(Stop())
    store.add(other)
    spoil(store, queued["session"])
    store._open.clear()
    tab.reconnect()
    refused, taken = tab.send(queued, tab.tap(act=GoLive(other.info.id)))
    assert ("is damaged" in refused, taken, store.live().info) == (True, "", other.info)


def test_a_field_of_an_earlier_dig_is_not_taken_for_this_one(tab):
    assert "moved on" in tab.send(tab.tap(Bid("G", 4), moment="earlier"))[0]


def test_an_entry_that_is_not_on_offer_is_refused_with_the_rules_reason(store, tab):
    assert tab.send(tab.tap(Bid("A", 4))) == ["A is mining, and does not bid."]
    put_live(store, kjg())
    tab = desk(store)
    assert "Nobody has bid" in tab.send(tab.tap(CloseAuction()))[0]
    first, second = tab.send(tab.tap(TakeCentre(NEXT)), tab.tap(TakeCentre(NEXT)))
    assert (first, bool(second), store.live().show.contest.table.centre) == ("", True, "A")


def test_a_stale_screen_is_told_so(store, tab):
    desk(store).do(Gift("A", "B", 1))
    assert "Another screen got in first" in tab.send(tab.tap(Undo()))[0]


@pytest.mark.parametrize(
    ("address", "lan", "locked"),
    [
        ("127.0.0.1", False, False),
        ("::1", False, False),
        ("127.0.0.1", True, True),
        ("0.0.0.0", False, True),
        ("", False, True),
    ],
)
def test_any_address_but_loopback_locks_the_desk(store, address, lan, locked):
    assert Hosting(store, address, lan).locked == locked
