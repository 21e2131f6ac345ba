"""A game file between the desk and the phones."""

import pytest

from engine.base.words import Refusal
from engine.games.gamefile.entries import OpenCell
from engine.log.records import Undo
from engine.log.typed import as_typed
from engine.show.entries import Reseat
from engine.store.games import SavedGames
from pages.desk.actions.corrections import BeginEdit, DraftEntry, DraftVoids
from pages.desk.actions.setup import ChooseGame, SitOut
from pages.desk.actions.view import PointAt
from tests.gamefile.playing import (
    STARTER,
    begun,
    cell,
    changes,
    close,
    fill,
    match_of,
    priced,
    stalls,
)
from tests.gamefile.test_shelf import HANDS
from tests.screens import desk, phone, put_live
from tests.table import cast, play


def tap(tab, column, value):
    entries = (control.get("entry", {}) for control in tab.controls())
    return tab.send(
        tab.tap(next(e for e in entries if (e.get("column"), e.get("given")) == (column, value)))
    )


def test_a_saved_game_is_offered_in_every_show_and_keeps_its_text(store):
    saved = SavedGames(store.db)
    saved.save(STARTER)
    put_live(store, cast("ABC"))
    tab = desk(store)
    assert "Odd One Out" not in tab.text
    tab.do(act=ChooseGame("odd-one-out"))
    tab.do(tab.control("file.start")["entry"] | {"rules": {"rounds": "2"}})
    saved.save(STARTER.replace("(1 if", "(9 if"), replacing="odd-one-out")
    assert (match_of(store.live()).script.source, match_of(store.live()).rules.rounds) == (
        STARTER,
        2,
    )


def test_saving_writes_over_no_other_game(store):
    saved = SavedGames(store.db)
    saved.save(STARTER)
    for source in STARTER + "# Changed", STARTER.replace("Odd One Out", "Fruit Stand"):
        with pytest.raises(Refusal, match="already"):
            saved.save(source)
    saved.save(STARTER.replace("Odd One Out", "Renamed"), replacing="odd-one-out")
    assert (list(saved.sources()), saved.sources(binned=True)) == (
        ["renamed"],
        {"odd-one-out": STARTER},
    )


def test_a_default_follows_the_number_of_players(store):
    put_live(store, cast("ABCDEF"))
    tab = desk(store)
    tab.do(act=ChooseGame("garnet-thief"))
    tab.do(act=SitOut("F", True))
    assert 'name="entry.rules.rounds" value="" autocomplete="off" placeholder="5"' in tab.html


def test_the_pad_goes_through_each_players_cells_and_can_be_pointed(store):
    put_live(store, stalls(begun("fruit-stand"), *HANDS))
    tab = desk(store)
    for price in 1000, 2000, 3000:
        assert tap(tab, "price", price) == [""]
    tab.do(act=PointAt("A", ("price", "grape")))
    tap(tab, "price", 5000)
    tab.do(act=PointAt("E", ("hide",)))
    tap(tab, "hide", "apple")
    assert match_of(store.live()).form.cells == {
        ("price", "apple"): {"A": 1000, "B": 3000},
        ("price", "grape"): {"A": 5000},
        ("hide",): {"E": "apple"},
    }


def test_a_key_too_many_for_one_column_does_not_go_to_another(store):
    put_live(store, fill(begun("garnet-thief", "ABCD"), "role", *["police"] * 4))
    assert "all are in" in tap(desk(store), "role", "mafia")[0]
    assert set(match_of(store.live()).form.cells["role",].values()) == {"police"}


def test_a_phone_sends_only_its_own_cells_and_learns_no_other_bounds(store):
    session = put_live(store, fill(begun("investment-and-donation", "ABC"), "invest", 37_000))
    own = phone(store, "B")
    theirs = as_typed(cell(session, "donate", "A", None)) | {"given": "lots"}
    assert own.send(own.tap(theirs)) == ["Only the dealer can enter that."]
    assert own.send(own.tap(OpenCell("B", "invest", None, 1000))) != [""]
    own.do(theirs | {"player": "B", "given": "12,000"})
    assert "Stored, for donation: 12000." in own.text


def test_a_settled_answer_is_changed_and_a_forgotten_one_inserted(store):
    session = put_live(store, close(priced(stalls(begun("fruit-stand"), *HANDS))))
    tab, price, settle = desk(store, "ko"), session.applied[-2], session.applied[-1]
    tab.do(act=BeginEdit("change", price.id))
    assert "가격(딸기)" in tab.text
    tab.do(act=DraftEntry("change", price.id, as_typed(price.entry) | {"given": "1000"}))
    tab.do(act=BeginEdit("insert", settle.id))
    hide = next(
        it["act"]
        for it in tab.controls()
        if it.get("act", {}).get("filled", {}).get("column") == "hide"
    )
    tab.do(act=hide)
    tab.do(act=DraftEntry("insert", settle.id, hide["filled"] | {"player": "A", "given": "apple"}))
    tab.do(**tab.control("correction"))
    assert changes(store.live()) == [10_000, 5000, 10_000, 5000, 8000]
    assert match_of(store.live()).steps[0].run.answers["hide",] == {"A": "apple"}


def test_slips_go_on_past_a_phone_that_is_still_thinking(store):
    put_live(
        store,
        play(begun("garnet-thief", "ABCD"), Reseat(tuple(zip("DCBA", range(1, 5), strict=True)))),
    )
    tab, _ = desk(store), phone(store, "A")
    tab.do(act=PointAt("B", ("role",)))
    for word in "mafia", "cartel", "police":
        assert tap(tab, "role", word) == tap(tab, "claim", word) == [""]
    assert "come round to A, who has a phone" in tap(tab, "role", "beggar")[0]
    given = {"B": "mafia", "C": "cartel", "D": "police"}
    assert match_of(store.live()).form.cells == {("role",): given, ("claim",): given}


def test_an_optional_answer_leaves_the_other_marks_where_they_are(store):
    put_live(store, stalls(begun("fruit-stand"), *HANDS))
    tab = desk(store)
    tab.do(**[it for it in tab.controls() if it.get("act", {}).get("topic") == ["hide"]][-1])
    assert tap(tab, "hide", "apple") == tap(tab, "price", 1000) == [""]
    assert match_of(store.live()).form.cells["price", "apple"] == {"A": 1000}


def test_undoing_an_answer_gives_the_turn_back_to_its_phone(store):
    put_live(store, fill(fill(begun("garnet-thief", "ABCD"), "role", "mafia"), "claim", "police"))
    desk(store).do(Undo())
    assert tap(phone(store, "A"), "claim", "beggar") == [""]


def test_an_answer_has_a_form_even_where_a_draft_has_voided_its_match(store):
    session = put_live(store, fill(begun("investment-and-donation", "ABC"), "invest", 1000))
    tab, (start, answer) = desk(store), session.applied[-2:]
    tab.do(act=DraftVoids((start.id,)))
    tab.do(act=BeginEdit("change", answer.id))
    assert 'name="act.entry.given" value="1000"' in tab.html
