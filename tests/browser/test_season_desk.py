from playwright.sync_api import expect

from engine.analysis.results import results
from engine.games.miner.entries import Bid, Draw, StartMiner
from engine.show.entries import Gift, GiveToken, PickOpponent
from tests.table import MINER_CSV, cast, decided, miner, play, sample, settled
from tools.driving import Dealer


def give(dealer, giver, taker, amount):
    dealer.tap("Garnets")
    dealer.pick(giver)
    dealer.pick(taker)
    dealer.tap(str(amount), within=dealer.drawer)


def test_episode_5_from_its_last_dig_to_the_broadcasts_balances(server, deal):
    start = sample("episode-5", until=lambda show: show.episode and show.episode.winners)
    dealer = deal(server, start)
    dealer.pick("H")
    give(dealer, "E", "C", 1)
    give(dealer, "I", "D", 5)
    dealer.pick("I")
    dealer.pick("C")
    dealer.tap("Confirm: C wins")
    give(dealer, "D", "H", 5)
    dealer.tap("Close the episode")
    assert results(server.live().show) == results(sample("episode-5").show)

    dealer.keys(*"z" * 8)
    expect(dealer.button("Reveal and settle").or_(dealer.button("Settle…"))).to_be_visible()
    assert server.live().show == start.applied[-1].before


def test_a_bid_of_round_1_is_changed_in_round_3(server, deal):
    dealer = deal(
        server,
        sample("episode-5", until=lambda show: show.contest and len(show.contest.steps) == 8),
    )
    dealer.tap("History")
    dealer.drawer.get_by_label("Search").fill("bid B round 1 team 3")
    dealer.keys("Enter")
    row = dealer.drawer.locator("h3:has-text('round 1 of 3 · team 3') + .item")
    dealer.tap("Change", within=row)
    dealer.page.keyboard.type("10")
    dealer.keys("Enter")
    expect(dealer.drawer.locator(".effects")).to_have_text("B 30 → 32.")
    dealer.tap("Confirm")
    fresh = "\n".join(MINER_CSV.replace("17,8,16", "17,10,16").splitlines()[:9])
    assert dealer.scores() == settled(fresh)["scores"]
    dealer.tap("History")
    expect(dealer.drawer.locator(".note")).to_contain_text("Bid by B")
    dealer.keys("Escape", "z")
    assert dealer.scores()["B"] == 30


def test_the_dealer_decides_on_entries_that_no_longer_fit(server, deal):
    session = play(
        decided(), Gift("A", "B", 3), Gift("B", "C", 6), GiveToken("B"), PickOpponent("C")
    )
    dealer = deal(server, session)
    dealer.tap("History")
    dealer.tap("Void", within=dealer.drawer.locator(".item", has_text="A gives B"))
    conflict = dealer.drawer.locator(".decision")
    expect(conflict).to_contain_text("B cannot pay 6 garnets, holding only 3.")
    expect(dealer.button("Confirm")).to_be_disabled()
    dealer.tap("Insert before", within=conflict)
    dealer.tap("Gift", within=dealer.drawer)
    dealer.drawer.get_by_role("group", name="from").get_by_label("D").check()
    dealer.drawer.get_by_role("group", name="to", exact=True).get_by_label("B").check()
    dealer.drawer.get_by_label("amount").fill("3")
    dealer.tap("See what it does", "Confirm")
    assert [server.live().show.ledger.held(player) for player in "ABCD"] == [3, 0, 9, 0]


def test_starting_in_mid_season_takes_one_step(server, visit):
    dealer = Dealer(page := visit(server.url))
    page.get_by_role("button", name="New show").click()
    page.get_by_label("Players").fill("Ann = 7\nBo = 3\nCy = 12")
    page.get_by_label("first episode").fill("4")
    dealer.tap("Seat the players")
    expect(page.locator(".place")).to_contain_text("Before episode 4")
    expect(page.locator(".standings .purse")).to_have_text(["12", "7", "3"])


def test_a_gift_a_rename_and_a_withdrawal_in_mid_dig(server, deal):
    dealer = deal(server, play(miner(), Bid("D", 1), Bid("E", 2), Bid("F", 3), Draw("gold")))
    dealer.field("Bid", "G").fill("99")
    give(dealer, "A", "B", 1)
    dealer.tap("Cast", "Rename a player")
    dealer.drawer.get_by_label("D", exact=True).check()
    dealer.drawer.get_by_role("textbox", name="name").fill("Dee")
    dealer.tap("Record", "Cast", "Withdraw a player")
    dealer.drawer.get_by_label("E", exact=True).check()
    dealer.tap("Record")
    expect(dealer.refusals.last).to_have_text("reason is empty.")
    expect(dealer.drawer.get_by_label("reason")).to_be_focused()
    dealer.drawer.get_by_label("reason").fill("last train")
    dealer.tap("Record")
    expect(dealer.field("Bid", "G")).to_have_value("99")
    dealer.bid(G=4, H=5, I=6)
    dealer.tap("STOP")
    dealer.settle()
    assert (dealer.scores()["Dee"], server.live().show.out) == (6, {"E"})


def test_a_count_check(server, deal):
    dealer = deal(server, cast(garnets=5))
    dealer.keys("j", "c", "5", "Enter", "3", "Enter", "Enter", "6")
    expect(dealer.drawer.locator(".outcome")).to_have_text(["✓", "−2", "", "+1"])
    dealer.page.reload()
    expect(dealer.drawer.locator(".outcome")).to_have_text(["✓", "−2", "", "+1"])
    dealer.tap("Book the count")
    assert list(map(server.live().show.ledger.held, "ABCD")) == [5, 3, 5, 6]


def test_another_game_and_the_final_by_keyboard_alone(server, deal):
    dealer = deal(server, cast("ABC", garnets=2))
    dealer.keys("3")
    dealer.page.keyboard.type("Quiz")
    dealer.keys("Enter", "i", "5", "Enter", "3", "Enter", "-", "1", "Enter", "Enter", "e")
    assert dealer.scores() == {"A": 5, "B": 3, "C": -1}
    dealer.keys("l", "n", "1", "2", "Enter", "Enter", "Enter", "1", "Enter", "1", "Enter")
    expect(dealer.page.locator(".champion")).to_contain_text("2 garnets × ₩1,000,000 = ₩2,000,000")
    assert server.live().show.champion == "A"


def test_the_teams_of_a_match_are_corrected_and_keep_their_order(server, deal):
    dealer = deal(server, play(cast("ABCDE"), StartMiner((("E", "A", "C"), ("D", "B")))))
    dealer.tap("History")
    dealer.tap("Change", within=dealer.drawer.locator(".item", has_text="Miner Game begins"))
    dealer.drawer.locator("[name$='teams.C']").fill("2")
    dealer.tap("See what it does", "Confirm")
    assert server.live().show.contest.teams == (("E", "A"), ("C", "D", "B"))
