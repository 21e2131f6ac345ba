"""What the desk leaves unstored, asks about and remembers, whichever page sent the tap."""

import re

import pytest

from engine.games.contest.rounds import Settle
from engine.games.kjg.entries import PlayCard, Stake, TakeCentre
from engine.games.miner.entries import Bid, Draw, Stop
from engine.log.records import Undo
from engine.show.entries import Note, Rename
from engine.show.purses import CountPurses
from pages.desk.actions.corrections import BeginEdit, DropEdit
from pages.desk.actions.setup import DrawLots, SitOut, StepLineup
from pages.desk.actions.view import Close, NoteKeyTooMany, Open, PointAt
from pages.desk.state import GarnetsDrawer, HistoryDrawer
from tests.screens import desk, phone, put_live
from tests.table import cast, decided, kjg, miner, play
from tools.driving import ROOT


def all_in():
    hands = [entry for p in "AB" for entry in (PlayCard(p, "king"), Stake(p, 1))]
    return play(kjg("AB"), TakeCentre("A"), *hands)


@pytest.mark.parametrize("entry", [PlayCard("A", "king"), Stake("B", 1), Rename("A", "A")])
def test_an_entry_that_changes_nothing_is_answered_and_not_stored(store, entry):
    revision = put_live(store, all_in()).revision
    tab = desk(store)
    assert tab.send_twice(tab.tap(entry), tab.tap(Note("x"))) == ["", ""]
    assert [record.entry for record in store.live().records[revision:]] == [Note("x")]


def test_a_count_that_finds_no_gap_is_stored(store):
    put_live(store, cast())
    desk(store).do(count := CountPurses((("A", 1),)))
    assert store.live().records[-1].entry == count


def test_a_phone_that_sends_the_same_again_stores_it_once(store):
    revision = put_live(store, miner()).revision
    for _ in range(2):
        phone(store, "D").do(Bid("D", 5))
    assert store.live().revision == revision + 1


@pytest.mark.parametrize("extra", [{"entry": PlayCard("*", "slave")}, {"act": NoteKeyTooMany()}])
def test_after_a_key_too_many_the_desk_asks_before_it_settles(store, extra):
    put_live(store, all_in())
    tab = desk(store)
    tab.send(tab.tap(**extra))
    tab.do(Settle())
    assert ("refused or left over" in tab.text, store.live().show.contest.steps) == (True, ())
    tab.do(**tab.control(act="Confirm"))
    assert len(store.live().show.contest.steps) == 1


def test_undo_closes_the_question_that_it_overtakes(store):
    put_live(store, all_in())
    tab = desk(store)
    tab.do(act=NoteKeyTooMany())
    tab.do(Settle())
    tab.do(Undo())
    assert "Are you sure?" not in tab.text


@pytest.mark.parametrize("centre", ["*", None])
def test_what_no_phone_has_been_passed_over_for_is_taken_for_whoever_is_next(store, centre):
    put_live(store, kjg("ABC"))
    tab, _ = desk(store), [phone(store, player) for player in "ABC"]
    tab.do(TakeCentre(centre))
    for _ in range(3 if centre else 4):
        tab.do(PlayCard("*", "king"))
    tab.do(act=PointAt("B"))
    for stake in range(3):
        tab.do(Stake("*", stake))
    assert store.live().show.contest.waiting is None


def test_a_quick_repeat_does_not_reach_past_a_change_of_screen(store):
    bids = (Bid(player, 1) for player in "CD")
    put_live(store, play(miner("AB CD"), *bids, Draw("gold"), Stop(), Settle()))
    tab = desk(store)
    tab.send(tab.tap(Undo()), tab.tap(Undo(), again=True))
    assert store.live().show.contest.dig.stopped
    tab.send(tab.tap(Undo()), tab.tap(Undo(), again=True))
    assert not store.live().show.contest.dig.begun


def test_at_the_set_up_undo_takes_back_the_draw_and_removes_nobody(store):
    put_live(store, cast("ABCDEFGHI"))
    tab = desk(store)
    teams = tab.control("miner.start")["entry"]["teams"]
    tab.do(act=DrawLots())
    drawn = tab.control("miner.start")["entry"]["teams"]
    tab.do(act=SitOut("A", True))
    for _ in range(2):
        assert "Undo: change to the line-up" in tab.text
        tab.do(act=StepLineup(back=True))
    assert tab.control("miner.start")["entry"]["teams"] == teams
    assert "Undo: I joins" in tab.text
    tab.do(**tab.control(act="StepLineup"))
    assert tab.control("miner.start")["entry"]["teams"] == drawn


def test_each_sheet_of_garnets_has_a_form_of_its_own(store):
    put_live(store, decided())
    tab, ids = desk(store), set()
    for drawer in "prizes", "pay", "count":
        tab.do(act=Open(GarnetsDrawer(drawer)))
        ids.add(re.search('<form class="setup" id="(.*?)"', tab.html)[1])
    assert len(ids) == 3


def test_back_from_a_corrections_form_keeps_the_search(store):
    session = put_live(store, play(miner(), Draw("gold")))
    tab = desk(store)
    for act in Open(HistoryDrawer("gold")), BeginEdit("change", session.records[-1].id), DropEdit():
        tab.do(act=act)
    assert tab.opened["drawer"] == {"name": "history", "search": "gold"}
    tab.do(act=Close())


def test_the_lock_waits_for_a_phone_and_the_odds_to_be_asked_for(store):
    put_live(store, miner())
    tab = desk(store)
    assert ("Lock phones" in tab.text, "Next piece" in tab.text) == (False, False)
    phone(store, "D")
    tab.do(**next(it for it in tab.controls() if it.get("act", {}).get("name") == "odds"))
    assert ("Lock phones" in tab.text, "Next piece" in tab.text) == (True, True)


def test_every_attribute_of_the_live_pages_is_in_the_architecture_page():
    sources = (p for p in (ROOT / "pages").rglob("*") if p.suffix in (".html", ".js", ".py"))
    used = {
        name
        for path in sources
        if "review" not in path.as_posix().removeprefix(ROOT.as_posix())
        for name in re.findall(r"\bdata-[a-z-]+", path.read_text("utf-8"))
    }
    page = (ROOT / "docs/development/architecture.md").read_text("utf-8")
    listed = re.findall(r"`(data-[a-z-]+)`", page)
    assert used - {"data-react-aria-top-layer"} <= set(listed)
