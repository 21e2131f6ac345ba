import csv
import io

import pytest
from playwright.sync_api import expect

from engine.games.miner.entries import Bid, Draw, Stop
from engine.log.records import Undo
from tests.browser.looks import THIRTEEN, scrolling
from tests.table import MINER_CSV, MINER_RESULT, miner, play
from tools import invent
from tools.driving import Dealer

FIVE_BIDS = [Bid(player, 2) for player in "DEFGH"]


def test_episode_5_from_the_first_screen_to_the_awards(server, visit):
    dealer = Dealer(page := visit(server.url))
    page.get_by_role("button", name="New show").click()
    page.get_by_label("Players").fill("A\nB\nC\nD\nE\nF\nG\nH\nh")
    dealer.tap("Seat the players")
    expect(dealer.refusals).to_contain_text("Two players are called “h”")
    page.get_by_label("Players").click()
    page.keyboard.press("Control+End")
    page.keyboard.press("Backspace")
    page.keyboard.type("I")
    dealer.tap("Seat the players", "Start the match")

    for number, row in enumerate(csv.DictReader(io.StringIO(MINER_CSV))):
        counts = {
            piece: int(row[piece]) for piece in ("gold", "silver", "bronze", "diamond", "bomb")
        }
        team = "ADG".index(next(name for name in "ADG" if row[name] == "mine")) + 1
        if f"team {team}" not in page.locator(".place").inner_text():
            dealer.tap(f"Team {team} instead")
        if number == 7:
            dealer.tap("Five counts")
            for piece, count in counts.items():
                page.locator(f"[name='entry.{piece}']").fill(str(count))
        elif number == 8:
            dealer.tap("Haul only")
            page.locator("[name='entry.haul']").fill("19")
        else:
            dealer.keys(
                *"".join(key * n for key, n in zip("gsbdx", counts.values(), strict=True)), "t"
            )
        dealer.bid(**{name: row[name] for name in "ABCDEFGHI" if row[name] != "mine"})
        dealer.settle()

    assert dealer.scores() == MINER_RESULT["scores"]
    expect(page.locator(".awards .card p")).to_have_text(["D", "C"])
    expect(page.locator(".awards li")).to_contain_text(
        ["A 3 garnets", "D 3", "G 3", "1 black garnet"]
    )
    expect(page.locator("#chart .scatter")).to_have_count(9)


def test_200_fast_taps_are_all_stored_in_order(server, deal):
    dealer = deal(server, miner())
    pattern = ["gold", "silver", "undo", "bronze", "undo", "undo", "diamond", "undo"] * 25
    dealer.page.evaluate(
        """async taps => {
            for (const tap of taps) {
                document.getElementById(tap === "undo" ? tap : `draw-${tap}`).click();
                await new Promise(done => setTimeout(done, 30));
            }
        }""",
        pattern,
    )
    dealer.saved()
    entries = [record.entry for record in server.live().records[10:]]
    assert ["undo" if isinstance(entry, Undo) else entry.piece for entry in entries] == pattern


def test_a_reload_resumes_exactly_there(server, deal):
    dealer = deal(server, miner())
    dealer.bid(D=1, E=2, F=3)
    dealer.keys("Escape", "g", "n", "s", "x")
    dealer.field("Bid", "G").press_sequentially("4")
    dealer.page.reload()
    expect(dealer.page.locator("#turn, #haul, #bombs")).to_have_text(["B draws", "5", "1/3"])
    assert [field.input_value() for field in dealer.page.locator(".slip input").all()] == [
        *"1234",
        "",
        "",
    ]


def test_bids_are_masked_until_a_peek_and_missing_ones_are_named(server, deal):
    dealer = deal(server, play(miner(), *FIVE_BIDS[:4]))
    expect(dealer.field("Bid", "D")).to_have_css("-webkit-text-security", "disc")
    expect(dealer.page.locator(".latest li").first).to_have_text("Bid by G: ••")
    dealer.keys("Enter")
    expect(dealer.refusals).to_have_text("Waiting for bids from H and I.")
    dealer.tap("Peek")
    expect(dealer.field("Bid", "D")).to_have_css("-webkit-text-security", "none")


def test_the_last_bid_counts_without_enter_and_the_next_dig_is_blank(server, deal):
    dealer = deal(server, play(miner(), *FIVE_BIDS, Draw("gold"), Stop()))
    dealer.field("Bid", "I").press_sequentially("17")
    dealer.tap("Settle…")
    expect(dealer.page.locator(".settlement")).to_contain_text("The bids add up to 27")
    assert server.live().show.contest.steps == ()
    dealer.tap("Reveal and settle")
    assert dealer.scores()["I"] == -17
    assert {field.input_value() for field in dealer.page.locator(".slip input").all()} == {""}
    expect(dealer.page.locator("#haul")).to_have_text("0")


def test_a_refused_bid_blocks_the_settlement_and_all_else_stays(server, deal):
    dealer = deal(server, play(miner(), *FIVE_BIDS, Bid("I", 2), Stop()))
    for typed, words in [
        ("0", "below the limit of 1"),
        ("abc", "“abc” is not"),
        ("90", "limit of 50"),
    ]:
        dealer.field("Bid", "E").fill(typed)
        dealer.tap("Settle…")
        expect(dealer.refusals).to_contain_text(words)
        expect(dealer.page.locator("#reveal")).to_have_count(0)
    dealer.page.reload()
    dealer.tap("Settle…")
    expect(dealer.field("Bid", "E")).to_have_value("90")
    expect(dealer.page.locator("#reveal")).to_have_count(0)

    dealer.bid(E=9)
    dealer.tap("Settle…")
    dealer.field("Bid", "E").fill("90")
    dealer.tap("Reveal and settle")
    assert server.live().show.contest.steps == ()


def test_refusals_at_the_bag(server, deal):
    dealer = deal(server, miner(bombs_to_bust=5))
    dealer.keys("g", "1")
    expect(dealer.refusals).to_contain_text("A has just drawn")
    dealer.keys(*"xxxxxx")
    expect(dealer.refusals.last).to_have_text("A cannot draw bomb number 6: the bag holds only 5.")


def test_a_double_click_or_a_second_tab_pays_once(server, deal):
    first = deal(server, play(miner(), *FIVE_BIDS, Bid("I", 2), *[Draw("gold")] * 5, Stop()))
    held = []

    def hold_back_news(page):
        def route(socket):
            upstream = socket.connect_to_server()
            upstream.on_message(lambda m: None if held and '"answers"' not in m else socket.send(m))

        page.route_web_socket("**/live/desk*", route)

    second, third = deal(server, before=hold_back_news), deal(server)
    first.page.locator("#settle").dblclick()
    second.tap("Settle…")
    held.append(True)
    assert server.live().show.contest.steps == ()
    first.page.locator("#reveal").dblclick()
    first.saved()
    second.tap("Reveal and settle")
    expect(second.refusals).to_contain_text("Another screen got in first with: Settled")
    expect(third.page.locator(".notices")).to_contain_text("Another screen recorded: Settled")
    assert (len(server.live().show.contest.steps), third.scores()["D"]) == (1, 2)
    expect(first.refusals).to_have_count(0)


def test_keys_typed_ahead_wait_for_the_drawer_they_were_meant_for(server, deal):
    dealer = deal(server, miner())
    dealer.page.evaluate(
        """keys => [...keys].forEach(key => document.body.dispatchEvent(
            new KeyboardEvent("keydown", {key, bubbles: true})))""",
        ["f", "2", "3", "1", "Enter", "g"],
    )
    expect(dealer.page.locator(".latest li")).to_contain_text(["gold by A", "B gives C 1 garnet"])


def test_undo_and_redo_outlive_a_restart(server, deal):
    dealer = deal(server, miner())
    dealer.keys(*"gsb", *"zzzz")
    expect(dealer.button("Start the match")).to_be_visible()
    dealer.keys(*"yyy")
    server.kill()
    server.start()
    dealer.keys("z")
    expect(dealer.page.locator("#undo, #redo")).to_have_text(
        ["Redo: silver by A", "Undo: gold by A"]
    )
    assert server.live().show.contest.dig.draws == (("A", "gold"),)


@pytest.mark.parametrize("size", [{"width": 1366, "height": 650}, {"width": 1024, "height": 768}])
def test_a_dig_of_thirteen_fits_without_scrolling(server, deal, size):
    dealer = deal(server, invent.seated(THIRTEEN), size=size)
    dealer.tap("Draw teams by lot")
    expect(dealer.panel).to_contain_text("Uneven teams favour the small one")
    dealer.tap("Start the match")
    assert scrolling(dealer.page, ".panel, .table > .main, .standings") == []
    assert set(dealer.scores()) == set(THIRTEEN)
