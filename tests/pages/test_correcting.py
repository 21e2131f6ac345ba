"""The history and a draft, as the desk words them."""

import pytest

from engine.games.contest.rounds import TurnOver
from engine.games.kjg.entries import Buy
from engine.games.miner.entries import Bid, StartMiner, Stop
from engine.log.records import Change, Correction, Undo, Void
from engine.show.entries import Gift, Join, Rename
from pages.desk.actions.corrections import DraftEntry, DraftVoids, Undraft
from pages.desk.actions.view import Close, Confirm, Leave, Open
from pages.desk.state import GiftDrawer, HistoryDrawer
from tests.screens import desk, put_live
from tests.table import cast, dig, kjg, kjg_round, miner, play, to_the_death_match


def history(store, search=""):
    tab = desk(store)
    tab.do(act=Open(HistoryDrawer(search)))
    return tab.text.partition("History")[2].partition("Standings")[0]


def confirm(tab):
    tab.do(**tab.control("correction"))


def test_gifts_are_found_by_their_kind_and_their_note(store):
    gifts = Gift("A", "B", 1, note="for the pizza"), Gift("C", "D", 1, private=True, note="bribe")
    put_live(store, play(cast(), *gifts))
    assert all(words in history(store, "gift") for words in ("A gives B", "Private gift"))
    assert ("(for the pizza)" in history(store, "pizza"), "C gives" in history(store)) == (
        True,
        False,
    )
    assert ("Private gift" in history(store, "bribe"), "joins" in history(store, "gift")) == (
        True,
        False,
    )


def test_it_says_who_was_renamed_and_what_changed(store):
    session = miner("AB CD")
    start = Change(session.applied[-1].id, StartMiner((("A", "C"), ("B", "D"))))
    put_live(store, play(session, Correction((start,)), Rename("A", "Ann")))
    assert "A is renamed Ann" in history(store)
    assert "team 2 (C and D) → team 1 (Ann and C) and team 2 (B and D)" in history(store)


def test_only_secrets_that_the_room_has_seen_are_unmasked(store):
    session = miner("AB CD")
    dig(session, 20, 11, 12)
    put_live(store, play(session, Bid("A", 13), Bid("B", 14), Stop(), TurnOver()))
    assert [f": {bid} " in history(store) for bid in (11, 12, 13, 14)] == [True, True, True, False]
    session = play(kjg("AB"), Buy("A", "slave"))
    kjg_round(session, "A", A="king 0", B="knight 0")
    put_live(store, session)
    assert ("Knight" in history(store), "Slave" in history(store)) == (True, False)


def test_latest_entries_are_shown_as_corrected(store):
    session = play(cast(garnets=5), Gift("A", "B", 1), Gift("C", "D", 1))
    first, second = (line.id for line in session.applied[-2:])
    put_live(store, play(session, Correction((Change(first, Gift("A", "B", 4)), Void(second)))))
    assert (
        "On the stage: Cast Correction Announce A gives B 4 garnets Announce D joins"
        in desk(store).text
    )


def test_a_player_is_inserted_under_an_id_that_nobody_has_had(store):
    session = play(cast([]), *(Join("", name) for name in ("Ann", "Bo", "Cy")), Undo())
    play(session, Join("", "Di"), Correction((Void("2"),)))
    put_live(store, session)
    tab = desk(store)
    for name in ("Ed", "Flo"):
        tab.do(act=DraftEntry("insert", "1", {"type": "join", "name": name}))
    assert "Ed, garnets: 0 → 1." in tab.text
    confirm(tab)
    assert store.live().show.names == {"p5": "Ed", "p6": "Flo", "p1": "Ann", "p4": "Di"}


def test_an_inserted_entry_that_does_not_fit_is_changed_or_dropped(store):
    put_live(store, play(cast(), Gift("C", "D", 1)))
    tab, gift = desk(store), {"type": "gift", "giver": "A", "taker": "B"}
    for drop in (DraftVoids(("draft+1",)), Undraft(0)):
        tab.do(act=DraftEntry("insert", "5", gift | {"amount": "9"}))
        assert "A cannot pay 9" in tab.text
        tab.do(act=drop)
        assert tab.opened["drawer"]["name"] == "history"
    tab.do(act=DraftEntry("insert", "5", gift | {"amount": "9"}))
    tab.do(act=DraftEntry("change", "draft+1", gift | {"amount": "1"}))
    confirm(tab)
    assert [store.live().show.ledger.held(player) for player in "ABCD"] == [0, 2, 0, 2]


@pytest.mark.parametrize("away", [Close(), Leave(), Open(GiftDrawer())])
def test_a_draft_is_not_discarded_unasked(store, away):
    put_live(store, play(cast(), Gift("C", "D", 1)))
    tab = desk(store)
    tab.do(act=DraftVoids(("5",)))
    tab.do(act=away)
    assert "Discard it?" in tab.text
    tab.do(act=Close())
    assert "D, garnets: 2 → 1." in tab.text
    tab.do(act=away)
    tab.do(act=Confirm())
    assert (tab.has_drawer, store.live().revision) == (False, 5)


def test_a_new_meaning_can_be_kept_on_purpose(store):
    session = put_live(store, to_the_death_match())
    tab = desk(store)
    for line in session.applied:
        if isinstance(bid := line.entry, Bid) and bid.team == 1:
            swapped = {"type": "miner.bid", "player": bid.player, "amount": 3 - bid.amount}
            tab.do(act=DraftEntry("change", line.id, swapped))
    for _ in range(2):
        assert "would now mean" in tab.text
        tab.do(**tab.control(act="DraftKeep"))
    assert "Death match: A beats C → A beats D." in tab.text
    confirm(tab)
    assert store.live().show.out == {"D"}
