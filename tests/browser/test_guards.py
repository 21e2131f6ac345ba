"""Doubled keys and clicks, keys too many, and reloads in the middle of a number."""

import pytest
from playwright.sync_api import expect

from engine.games.black_and_white.entries import StartTiles
from engine.games.kjg.entries import Buy, Stake, TakeCentre
from engine.games.miner.entries import Bid, Draw, Haul, PassBag
from engine.games.other.asking import AnswerPlayer, AskQuestion
from engine.games.other.entries import StartOther
from engine.log.records import Redo, Undo
from tests.table import cast, kjg, kjg_round, miner, play
from tools.driving import Dealer

ALL = tuple("ABCD")


def quiz(*more):
    return play(cast(), StartOther("Quiz", ALL), *more)


def added(server, session):
    return [record.entry for record in server.live().records[session.revision :]]


@pytest.mark.parametrize(
    ("keys", "entry"), [("b4s", Buy("D", "slave")), ("e2", TakeCentre("B"))], ids=["buy", "centre"]
)
def test_a_doubled_key_does_not_fall_on_the_panel_behind_a_drawer(server, deal, keys, entry):
    dealer = deal(server, session := kjg())
    dealer.keys(*keys[:-1])
    dealer.doubled(keys[-1])
    assert added(server, session) == [entry]


@pytest.mark.parametrize(
    ("session", "button", "kind"),
    [
        (lambda: play(miner(), Draw("gold")), "#pass", PassBag),
        (kjg, ".answer-pad button:text-is('2'), .answer-pad button:has(:text-is('2'))", Stake),
        (lambda: quiz(AskQuestion(kind="player", players=ALL)), ".options button", AnswerPlayer),
        (lambda: play(miner(), Draw("gold"), Draw("gold"), Undo(), Undo()), "#redo", Redo),
    ],
)
def test_a_double_click_counts_once(server, deal, session, button, kind):
    dealer = deal(server, session := session())
    dealer.page.locator(button).first.dblclick(delay=40)
    dealer.saved()
    assert list(map(type, added(server, session))) == [kind]


def test_pieces_and_cards_are_meant_to_be_repeated(server, deal):
    dealer = deal(server, miner())
    dealer.page.locator("#draw-gold").dblclick()
    dealer.doubled("s")
    assert server.live().show.contest.dig.haul == 10
    dealer = deal(server, kjg())
    dealer.doubled("k")
    assert server.live().show.contest.table.cards == {"A": "king", "B": "king"}


def test_a_number_too_many_takes_its_enter_along_and_is_asked_about(server, deal):
    dealer = deal(server, quiz())
    dealer.page.keyboard.type("1\n2\n2\n3\n4\n")
    expect(dealer.refusals).to_contain_text("keys or taps were not taken")
    dealer.tap("Add the round")
    expect(dealer.drawer).to_contain_text("refused or left over")
    assert server.live().show.contest.steps == ()


@pytest.mark.parametrize("pause", [0, 1300], ids=["at once", "after unfolding a slip"])
def test_a_bid_too_many_does_not_pass_the_bag(server, deal, pause):
    dealer = deal(server, miner("AB CD"))
    dealer.page.keyboard.type("i5\n6\n")
    dealer.page.wait_for_timeout(pause)
    dealer.page.keyboard.type("2\n")
    expect(dealer.refusals).to_contain_text("keys or taps were not taken")
    assert server.live().show.contest.dig.holder == "A"


def test_enter_types_over_a_good_answer_only_in_a_full_column(server, deal):
    dealer = deal(server, miner("AB CDE"))
    dealer.type("i99\n4\n")
    expect(dealer.field("Bid", "C")).to_have_attribute("aria-invalid", "true")
    dealer.page.keyboard.press("Escape")
    dealer.field("Bid", "C").click()
    dealer.keys("9", "Enter", "7", "Enter")
    assert server.live().show.contest.bids == {"C": 9, "D": 4, "E": 7}
    dealer.keys("i", "1", "Enter", "2", "Enter", "3", "Enter")
    assert server.live().show.contest.bids == {"C": 1, "D": 2, "E": 3}


def test_a_reload_leaves_the_cursor_where_it_was(server, deal):
    dealer = deal(server, miner())
    for before, after in ("w5\n4\n", "3\n1\n2\n"), ("1", "5\n"):
        dealer.page.keyboard.type(before)
        dealer.saved()
        dealer.page.reload()
        dealer.panel.wait_for()
        dealer.page.keyboard.type(after)
        dealer.saved()
    match = server.live().show.contest
    assert (match.dig.haul, match.bids) == (52, {"D": 15})


def test_keys_go_where_the_last_one_led(server, deal):
    dealer = deal(server, quiz())
    dealer.page.keyboard.type("q21, 2, 3\n")
    expect(dealer.panel).to_contain_text("One of: 1, 2, 3")

    dealer = deal(server, session := miner())
    dealer.keys("e", "x", "z", "x", "5", "Enter")
    assert list(map(type, added(server, session))) == [Haul, Undo, Haul, Bid]

    dealer = deal(server, kjg())
    dealer.page.keyboard.type("a2\n3\n")
    expect(dealer.page.locator(".latest")).to_contain_text("Auction bid by B")
    assert server.live().show.contest.table.seat_bids == {"A": 2, "B": 3}


def test_a_refusal_goes_with_its_cause_and_stays_while_a_field_is_red(server, deal):
    dealer = deal(server, miner("AB CD"))
    dealer.page.clock.install()
    dealer.keys("Enter")
    dealer.bid(C=99)
    with server.store() as store:
        store.record(store.live_id(), Bid("D", 1), by="D")
    expect(dealer.field("Bid", "D")).to_have_value("1")
    dealer.page.clock.run_for(2500)
    expect(dealer.refusals).to_have_text(["C: bid 99 is above the limit of 50."])


def test_a_doubled_enter_skips_no_field(server, deal):
    dealer = deal(server, quiz())
    dealer.keys("1")
    dealer.doubled("Enter")
    dealer.keys("2", "Enter")
    assert server.live().show.contest.entered == {"A": 1, "B": 2}


def test_a_number_too_many_does_not_overwrite_the_first_row_of_a_sheet(server, deal):
    dealer = deal(server, cast("AB"))
    dealer.page.keyboard.type("jc1\n2\n3\n")
    expect(dealer.refusals).to_contain_text("keys or taps were not taken")
    expect(dealer.field("Found", "A")).to_have_value("1")


def test_a_tile_too_many_is_asked_about(server, deal):
    dealer = deal(server, play(cast(), StartTiles("A", "B", role="alone")))
    dealer.keys("4", "4", "6", "Escape")
    dealer.tap("Give the verdict")
    expect(dealer.drawer).to_contain_text("refused or left over")


def test_a_digit_that_may_have_begun_an_amount_takes_the_rest_along(server, deal):
    dealer = deal(server, session := cast(garnets=20))
    dealer.keys("f", "3")
    dealer.page.keyboard.type("112\n")
    expect(dealer.refusals).to_contain_text("keys or taps were not taken")
    assert added(server, session) == []


def test_taps_behind_a_refused_card_are_dropped_as_keys_are(server, deal):
    session = kjg()
    kjg_round(session, "A", **dict.fromkeys(ALL, "king 0"))
    dealer = deal(server, session)
    dealer.page.evaluate("performance.now = () => 1e6")
    dealer.tap("King", "Knight")
    expect(dealer.refusals).to_contain_text(["A holds no King.", "keys or taps were not taken"])
    assert server.live().show.contest.table.cards == {}


def test_a_refusal_outlives_the_late_preview_of_its_form_until_that_is_mended(server, visit):
    dealer = Dealer(page := visit(server.url, plots=False, before=lambda it: it.clock.install()))
    page.get_by_role("button", name="New show").click()
    dealer.saved()
    place = dealer.button("Seat the players").bounding_box()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.get_by_label("Players").fill("\n".join([*"ABCDEFGHIJKLMNOPQRST", "a"]))
    dealer.tap("Seat the players")
    page.clock.run_for(200)
    expect(page.locator(".conflict")).to_contain_text("Two players")
    page.clock.run_for(2500)
    expect(dealer.refusals).to_contain_text("Two players")
    assert dealer.button("Seat the players").bounding_box() == place

    page.get_by_label("Players").fill("A\nB")
    page.clock.resume()
    expect(dealer.refusals).to_have_count(0)
