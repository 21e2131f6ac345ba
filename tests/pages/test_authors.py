"""The dealer and the phones write to one log, and neither erases the other unawares."""

import pytest

from engine.contest.rounds import Settle, TurnOver
from engine.games.black_and_white.entries import LayTile, StartTiles
from engine.games.kjg.entries import CloseAuction, PlayCard, SeatBid, Stake, TakeCentre
from engine.games.miner.entries import Bid, DigOn, Draw, Haul, PickTeam, Stop
from engine.log.records import Correction, Redo, Undo, Void
from engine.log.typed import NEXT
from engine.show.entries import Count, Gift
from engine.show.rulings import Withdraw
from engine.store.sessions import Store
from pages.controls.acts import Open
from pages.controls.errands import LockPhones
from pages.controls.opened import PhonesDrawer
from tests.screens import desk, phone, put_live
from tests.table import cast, kjg, kjg_round, miner, play

READY_CARDS = [TakeCentre("A"), *(PlayCard(p, "king") for p in "AB"), *(Stake(p, 1) for p in "AB")]


def by_phone(store, entry):
    handset = phone(store, entry.player)
    return handset.send(handset.tap(entry))[0]


def undo(tab):
    tab.reconnect()
    tab.do(**tab.control("undo"))


def bids(store):
    return store.live().show.contest.bids


def reloaded(store):
    other = Store()
    lines = other.live().lines
    other.db.close()
    return lines


# Undo and Redo


def test_undo_passes_over_the_phones_and_they_do_not_erase_redo(store):
    put_live(store, play(miner(), Gift("A", "B", 1)))
    tab = desk(store)
    assert by_phone(store, Bid("D", 4)) == ""
    undo(tab)
    assert (store.live().show.ledger.held("A"), bids(store)) == (1, {"D": 4})
    assert by_phone(store, Bid("E", 5)) == ""
    tab.do(Redo())
    assert (store.live().show.ledger.held("A"), bids(store)) == (0, {"D": 4, "E": 5})
    assert reloaded(store) == store.live().lines


def test_a_phones_entry_that_conflicts_with_redo_erases_it(store):
    put_live(store, play(miner(), Bid("D", 5), Undo()))
    by_phone(store, Bid("D", 7))
    tab = desk(store)
    assert (tab.send(tab.tap(Redo())), bids(store)) == (["There is nothing to redo."], {"D": 7})


def test_redo_does_not_put_a_slip_over_the_phones_later_word(store):
    put_live(store, play(miner(), Bid("D", 5)))
    by_phone(store, Bid("D", 7))
    undo(tab := desk(store))
    tab.do(Redo())
    assert bids(store) == {"D": 7}


@pytest.mark.parametrize(
    ("session", "sent", "label"),
    [
        (lambda: play(miner(), PickTeam(2)), Bid("G", 3), "Team 2 is to dig"),
        (
            lambda: play(kjg("AB"), *READY_CARDS, Settle()),
            PlayCard("B", "slave"),
            "Round 1 settled",
        ),
        (lambda: play(kjg(garnets=1), Gift("A", "B", 1)), SeatBid("B", 2), "A gives B 1 garnet"),
        (miner, Bid("D", 3), "Miner Game begins"),
    ],
)
def test_what_cannot_stand_goes_along_and_the_button_says_so_first(store, session, sent, label):
    before = put_live(store, session()).lines[-1].before
    tab = desk(store)
    assert by_phone(store, sent) == ""
    after = store.live().show
    assert "1 entry from a phone would go with it" in tab.send(tab.tap(Undo()))[0]
    assert f"Undo: {label}, with 1 from a phone" in tab.text
    undo(tab)
    assert store.live().show == before == reloaded(store)[-1].after
    tab.do(Redo())
    assert store.live().show == after


def test_undo_reaches_a_correction_behind_a_phones_entry(store):
    session = play(miner(), Gift("A", "B", 1))
    put_live(store, play(session, Correction((Void(session.lines[-1].id),))))
    by_phone(store, Bid("D", 4))
    undo(desk(store))
    assert (store.live().show.ledger.held("B"), bids(store)) == (2, {"D": 4})


def test_a_move_in_turn_is_undone_whoever_sent_it(store):
    begun = put_live(store, play(cast("AB"), StartTiles("A", "B", role="alone"))).show
    by_phone(store, LayTile("A", 2))
    undo(desk(store))
    assert store.live().show == begun


# Staleness


@pytest.mark.parametrize(
    ("missed", "stale"),
    [(Gift("A", "B", 1), False), (Bid("C", 9), True), (Withdraw("C", reason="ill"), True)],
)
def test_settle_is_stale_only_after_what_changes_it(store, missed, stale):
    put_live(store, play(miner("AB CD"), Bid("C", 1), Bid("D", 2), Haul(9)))
    tab = desk(store)
    desk(store).do(missed)
    assert ("got in first" in tab.send(tab.tap(Settle()))[0]) == stale


@pytest.mark.parametrize(
    ("missed", "stale"), [(Gift("C", "D", 5), False), (Gift("A", "D", 5), True)]
)
def test_an_auction_is_stale_after_a_gift_that_changes_its_winner(store, missed, stale):
    put_live(store, play(kjg(), SeatBid("A", 3), SeatBid("B", 2)))
    tab = desk(store)
    desk(store).do(missed)
    assert bool(tab.send(tab.tap(CloseAuction()))[0]) == stale


def test_a_key_for_the_marked_row_does_not_slide_past_a_card_from_a_phone(store):
    put_live(store, kjg())
    tab = desk(store)
    by_phone(store, PlayCard("A", "king"))
    assert "A has just answered by phone" in tab.send(tab.tap(PlayCard(NEXT, "slave")))[0]
    desk(store).do(PlayCard("B", "king"))
    assert "got in first" in tab.send(tab.tap(PlayCard(NEXT, "slave")))[0]


# Locks


def test_locking_is_the_next_step_once_a_bidders_phone_has_connected(store):
    put_live(store, miner())
    phone(store, "A")
    assert "Lock phones, then dig" not in desk(store).text
    phone(store, "D")
    tab = desk(store)
    assert "Lock phones, then dig" in tab.text
    tab.do(act=LockPhones())
    assert ("Settle…" in tab.text, "are locked" in by_phone(store, Bid("D", 50))) == (True, True)
    tab.do(Bid("D", 8))
    for entry in (*(Bid(player, 1) for player in "EFGHI"), Haul(bust=True), Settle()):
        tab.do(entry)
    assert (store.live().show.contest.scores["D"], by_phone(store, Bid("A", 2))) == (8, "")


@pytest.mark.parametrize(
    ("session", "back", "sent"),
    [
        (lambda: play(kjg("AB"), *READY_CARDS, TurnOver()), Undo(), PlayCard("B", "slave")),
        (lambda: play(kjg("AB"), *READY_CARDS, Settle()), Undo(), PlayCard("B", "slave")),
        (lambda: play(kjg(), SeatBid("A", 1), CloseAuction()), Undo(), SeatBid("B", 2)),
        (lambda: play(miner(), Draw("bomb")), Undo(), Bid("D", 50)),
        (lambda: play(miner(), Haul(bust=True)), DigOn(), Bid("D", 50)),
        (lambda: play(miner(), Stop()), Correction((Void("11"),)), Bid("D", 50)),
    ],
)
def test_what_the_room_has_seen_stays_locked_until_it_is_reopened(store, session, back, sent):
    store.record(put_live(store, session()).cover.id, back)
    assert "locked" in by_phone(store, sent)
    tab = desk(store)
    assert "Reopen phones" in tab.text
    tab.do(act=LockPhones(on=False))
    assert by_phone(store, sent) == ""


# What a phone is told


def test_a_phone_that_was_away_does_not_overwrite_a_paper_bid(store):
    put_live(store, miner())
    handset = phone(store, "D")
    queued = handset.tap(Bid("D", 7))
    desk(store).do(Bid("D", 5))
    handset.reconnect()
    assert ("dealer has entered yours" in handset.send(queued)[0], bids(store)) == (True, {"D": 5})
    handset.do(Bid("D", 7))
    assert bids(store) == {"D": 7}


def test_the_desk_marks_a_phones_slip_and_the_player_hears_of_a_change(store):
    put_live(store, miner())
    by_phone(store, Bid("D", 7))
    tab = desk(store)
    assert (tab.html.count("data-by-phone"), "has changed" in phone(store, "D").text) == (1, False)
    tab.do(Bid("D", 5))
    assert "data-by-phone" not in tab.html
    assert "Bid: the dealer has changed or taken back" in phone(store, "D").text
    assert "has changed" not in phone(store, "E").text


def test_a_phones_sentences_fit_the_moment(store):
    put_live(store, miner())
    assert "Your team digs" in phone(store, "A").text
    session = kjg("ABC", reserve=2)
    kjg_round(session, "A", A="king 0", B="slave 2", C="king 0")
    put_live(store, session)
    assert ["You have won." in phone(store, p).text for p in "ABC"] == [False, True, False]


def test_the_phones_drawer_shows_no_private_balance(store):
    put_live(store, play(miner(garnets=900), Gift("A", "B", 777, private=True), Count("B", 1677)))
    tab = desk(store)
    assert "1677" in tab.text
    tab.do(act=Open(PhonesDrawer()))
    assert [amount for amount in ("1677", "123", "777") if f" {amount} " in tab.text] == []
