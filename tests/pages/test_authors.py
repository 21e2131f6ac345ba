"""The dealer and the phones write to one log, and neither erases the other unawares."""

import time

import pytest

from engine.games.black_and_white.entries import LayTile, StartTiles
from engine.games.black_and_white_2 import BidPoints, StartLamps
from engine.games.contest.rounds import Settle, TurnOver
from engine.games.kjg.entries import CloseAuction, PlayCard, SeatBid, Stake, TakeCentre
from engine.games.miner.entries import Bid, DigOn, Draw, Haul, PickTeam, Stop
from engine.games.other.asking import AnswerNumber, AskQuestion, CloseQuestion
from engine.games.other.entries import StartOther
from engine.log.records import Correction, Redo, Undo, Void
from engine.log.typed import NEXT
from engine.show.entries import Count, Gift
from engine.show.rulings import Withdraw
from engine.store.sessions import Store
from pages.desk.actions.commands import LockPhones
from pages.desk.actions.view import Open
from pages.desk.state import GameDrawer, PhonesDrawer
from tests.screens import desk, phone, put_live
from tests.table import cast, dig, kjg, kjg_round, miner, play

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
    lines = other.live().applied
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
    assert reloaded(store) == store.live().applied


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
    before = put_live(store, session()).applied[-1].before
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
    put_live(store, play(session, Correction((Void(session.applied[-1].id),))))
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


def test_keys_that_waited_are_kept_if_a_phone_answered_for_somebody_else(store):
    put_live(store, play(kjg(), TakeCentre("A")))
    tab = desk(store)
    waiting = [tab.tap(PlayCard(NEXT, card)) for card in ("king", "slave", "knight")]
    by_phone(store, PlayCard("D", "slave"))
    assert tab.send(*waiting) == ["", "", ""]
    cards = store.live().show.contest.table.cards
    assert cards == {"A": "king", "B": "slave", "C": "knight", "D": "slave"}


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
        (lambda: play(kjg("AB"), *READY_CARDS[:4]), Undo(), PlayCard("B", "slave")),
        (lambda: play(kjg("ABC"), *READY_CARDS[:4]), Undo(), PlayCard("B", "slave")),
        (lambda: play(kjg(), SeatBid("A", 1), CloseAuction()), Undo(), SeatBid("B", 2)),
        (lambda: play(miner(), Draw("bomb")), Undo(), Bid("D", 50)),
        (lambda: play(miner(), Haul(bust=True)), DigOn(), Bid("D", 50)),
        (lambda: play(miner(), Stop()), Correction((Void("11"),)), Bid("D", 50)),
    ],
)
def test_what_the_room_has_seen_stays_locked_until_it_is_reopened(store, session, back, sent):
    store.record(put_live(store, session()).info.id, back)
    assert "locked" in by_phone(store, sent)
    tab = desk(store)
    assert "Reopen phones" in tab.text
    tab.do(act=LockPhones(on=False))
    assert by_phone(store, sent) == ""


@pytest.mark.parametrize("then", [(), (TurnOver(), Undo()), (Settle(), Undo())])
def test_a_card_cannot_be_swapped_once_a_stake_has_been_said(store, then):
    id = put_live(store, play(kjg("AB"), *READY_CARDS[:2], Stake("A", 1))).info.id
    assert "locked" in by_phone(store, PlayCard("A", "slave"))
    assert by_phone(store, PlayCard("B", "king")) == ""
    for entry in Stake("B", 1), *then:
        store.record(id, entry)
    assert "locked" in by_phone(store, PlayCard("B", "slave"))


def test_locking_the_auction_leaves_the_cards_that_follow_open(store):
    put_live(store, kjg())
    by_phone(store, SeatBid("A", 1))
    tab = desk(store)
    tab.do(act=Open(GameDrawer("auction")))
    assert "Lock phones" in tab.html.partition('id="drawer-title"')[2]
    tab.do(act=LockPhones())
    assert "locked" in by_phone(store, SeatBid("B", 2))
    tab.do(CloseAuction())
    assert by_phone(store, PlayCard("B", "king")) == ""
    tab.do(act=LockPhones())
    assert "locked" in by_phone(store, PlayCard("B", "slave"))


# A phone never gets ahead of the dealer


def made_earlier(tab, entry=None, act=None):
    """A tap that has waited in the desk's outbox."""
    return tab.tap(entry, act, at=time.time() - 5)


@pytest.mark.parametrize("first", [{"act": LockPhones()}, {"entry": Draw("bomb")}])
def test_bids_that_overtook_a_desk_that_was_away_do_not_count(store, first):
    put_live(store, miner("AB CD"))
    by_phone(store, Bid("C", 5))
    tab = desk(store)
    waiting = made_earlier(tab, **first), made_earlier(tab, Haul(bust=True))
    assert [by_phone(store, Bid(player, 50)) for player in "CD"] == ["", ""]
    assert (tab.send(*waiting), bids(store)) == (["", ""], {"C": 5})
    assert tab.reply.notices == [
        "Not counted, since it came after your tap: Bid by C and Bid by D."
    ]
    assert "taken back the last one you sent" in phone(store, "D").text
    assert reloaded(store) == store.live().applied
    undo(tab)
    assert bids(store) == {"C": 5}


def test_a_bid_stands_if_it_came_first_or_the_tap_shuts_nothing(store):
    put_live(store, miner("AB CD"))
    tab = desk(store)
    gift = made_earlier(tab, Gift("A", "B", 1))
    by_phone(store, Bid("C", 50))
    assert tab.send(gift, tab.tap(Haul(bust=True), at=time.time())) == ["", ""]
    assert bids(store) == {"C": 50}


def test_an_answer_does_not_overtake_the_closing_of_its_question(store):
    session = play(cast("AB"), StartOther("Quiz", ("A", "B")), AskQuestion(players=("A", "B")))
    put_live(store, play(session, AnswerNumber("A", 1), AnswerNumber("B", 2)))
    tab = desk(store)
    closing = made_earlier(tab, CloseQuestion("all"))
    by_phone(store, AnswerNumber("A", 9))
    assert tab.send(closing) == [""]
    assert store.live().show.contest.revealed_numbers == {"A": 1, "B": 2}


@pytest.mark.parametrize(("start", "move"), [(StartTiles, LayTile), (StartLamps, BidPoints)])
def test_undo_takes_back_the_dealers_own_move_however_quick_the_phone(store, start, move):
    put_live(store, play(cast("AB"), start("A", "B", role="alone"), move("A", 1)))
    by_phone(store, move("B", 5))
    tab = desk(store)
    assert "of A, with 1 from a phone" in tab.text or "by A, with 1 from a phone" in tab.text
    undo(tab)
    tab.do(move(NEXT, 7))
    assert by_phone(store, move("B", 5)) == ""
    assert store.live().show.contest.laid == {"A": 7, "B": 5}


def test_bids_for_the_next_dig_come_back_when_the_last_is_settled_again(store):
    put_live(store, play(miner("AB CD"), Bid("C", 1)))
    by_phone(store, Bid("D", 2))
    for entry in Haul(20), Settle():
        desk(store).do(entry)
    by_phone(store, Bid("A", 7))
    tab = desk(store)
    for _ in range(2):
        undo(tab)
        assert ["taken back" in phone(store, player).text for player in "AD"] == [False, False]
        tab.do(Bid("C", 3))
        tab.do(Settle())
        assert (bids(store), "by-phone" in tab.html) == ({"A": 7}, True)
        assert "Your bid is stored: 7" in phone(store, "A").text
    assert reloaded(store) == store.live().applied


def test_a_bid_for_another_teams_dig_does_not_come_back(store):
    session = miner("AB CD", rounds=2)
    dig(session, "bust", 1, 1)
    put_live(store, play(session, Haul(bust=True), Bid("A", 9), Bid("B", 9), Settle()))
    by_phone(store, Bid("A", 7))
    undo(tab := desk(store))
    for entry in Haul(40), Settle():
        tab.do(entry)
    assert (store.live().show.contest.dig.team, bids(store)) == (1, {})
    assert "taken back" in phone(store, "A").text


def test_answers_do_not_come_back_to_another_question(store):
    session = play(cast("AB"), StartOther("Quiz", ("A", "B")), AskQuestion(players=("A", "B")))
    put_live(store, session)
    by_phone(store, AnswerNumber("A", 9))
    undo(tab := desk(store))
    tab.do(AskQuestion("Another", players=("A", "B")))
    assert store.live().show.contest.open_poll.answers == {}


def test_an_empty_send_changes_nothing_and_a_volunteer_steps_back_by_a_button(store):
    put_live(store, play(miner(), Bid("D", 7)))
    handset = phone(store, "D")
    empty = handset.tap(handset.control("miner.bid")["entry"] | {"amount": " "})
    assert ("it is empty" in handset.send(empty)[0], bids(store)) == (True, {"D": 7})
    put_live(store, play(kjg(), SeatBid("A", 1)))
    handset = phone(store, "A")
    assert "Take it back" in handset.text
    handset.do(**handset.control("kjg.seat_bid"))
    assert store.live().show.contest.table.seat_bids == {}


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
    assert (tab.html.count("by-phone"), "has changed" in phone(store, "D").text) == (1, False)
    tab.do(Bid("D", 5))
    assert "by-phone" not in tab.html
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
