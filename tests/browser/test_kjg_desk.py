import csv
import io
from itertools import groupby

from playwright.sync_api import expect

from engine.analysis.results import results
from engine.games.kjg.entries import StartKjg
from tests.browser.looks import THIRTEEN, scrolling
from tests.table import KJG_CSV, KJG_RESULT, cast, kjg, kjg_round, play
from tools import invent


def pad(dealer, kind):
    return dealer.page.locator(f"form[id^='pad-kjg.{kind}']")


def point(dealer, name):
    dealer.page.locator(f"#seat-{None if name == 'dealer' else name}").click()
    dealer.saved()


def test_the_example_with_a_reload_in_mid_round(server, deal):
    dealer = deal(server, cast("ABCD", garnets=5))
    dealer.tap("KJG")
    expect(dealer.panel.get_by_text("each player can take home 20")).to_be_hidden()
    dealer.tap("Start the match")
    for number, rows in groupby(csv.DictReader(io.StringIO(KJG_CSV)), lambda row: row["round"]):
        rows = list(rows)
        for row in filter(lambda row: row["buys"], rows):
            dealer.tap("Buy")
            dealer.pick(row["player"])
            dealer.tap(row["buys"].title(), within=dealer.drawer)
            expect(dealer.page.locator(".notices .news").last).to_contain_text("no longer empty")
        centre = next(row for row in rows if row["centre"])
        if centre["paid"] and number == "9":
            dealer.tap("Auction", "It was held aloud…")
            dealer.drawer.get_by_label(centre["player"], exact=True).check()
            dealer.drawer.get_by_label("price").fill(centre["paid"])
            dealer.tap("Record")
        elif centre["paid"]:
            dealer.tap("Auction")
            dealer.field("Auction bid", "C").fill("0")
            dealer.field("Auction bid", centre["player"]).fill(centre["paid"])
            dealer.tap("Close the auction", within=dealer.drawer)
        elif centre["player"] == "dealer":
            dealer.tap("Dealer")
        else:
            dealer.tap("Centre…")
            dealer.pick(centre["player"])
        for row in rows:
            point(dealer, row["player"])
            dealer.tap(row["card"].title(), within=pad(dealer, "card"))
            dealer.tap(*row["stake"], within=pad(dealer, "stake"))
            if (number, row["player"]) == ("4", "B"):
                dealer.page.reload()
        dealer.settle()
    assert results(server.live().show)["matches"] == [KJG_RESULT]
    expect(dealer.page.locator(".graph > h2")).to_contain_text("lower is better")
    dealer.tap("Close the episode")
    assert server.live().show.out == {"C"}


def test_a_round_of_nine_takes_21_keys_and_fits(server, deal):
    session = invent.seated(THIRTEEN[:9])
    dealer = deal(
        server, play(session, StartKjg(session.show.active)), size={"width": 1366, "height": 650}
    )
    assert scrolling(dealer.page, ".panel") == []
    dealer.page.keyboard.type("c" + "kns" * 3 + "012345012")
    dealer.keys("Enter")
    assert scrolling(dealer.page, ".panel") == []
    dealer.keys("Enter")
    assert list(server.live().show.contest.scores.values()) == [20, 21, 18, 20, 24, 15, 20, 21, 18]


def test_cards_are_masked_and_refusals_lose_nothing(server, deal):
    session = kjg(garnets=0, centre_turns=1)
    kjg_round(session, "A", A="king 0", B="king 0", C="king 0", D="king 0")
    dealer = deal(server, session)
    dealer.tap("Slave", "3")
    given = dealer.page.locator("#seat-A .given")
    expect(given).to_have_text(["✓", "3"])
    for act, words in [
        (lambda: (point(dealer, "A"), dealer.tap("King")), "A holds no King."),
        (lambda: dealer.tap("Centre…") or dealer.pick("A"), "A has no centre turn left"),
        (lambda: dealer.keys("Escape", "b", "2", "k", "Escape"), "B cannot pay 1 garnet, holding"),
        (lambda: dealer.keys("6"), "keys or taps were not taken"),
    ]:
        act()
        expect(dealer.refusals.last).to_contain_text(words)
    dealer.tap("Peek")
    expect(given).to_have_text(["Slave", "3"])
    assert server.live().show.contest.table.stakes == {"A": 3}
