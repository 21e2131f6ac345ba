"""Duels at the desk, on the stage and the phones, and in the review."""

from playwright.sync_api import expect

from engine.analysis.results import results
from engine.games.black_and_white.entries import StartTiles
from engine.games.miner.entries import Bid, Draw
from engine.games.other_duel import StartOtherDuel
from engine.show.entries import StartFinal
from engine.show.rulings import RuleGarnets
from engine.store.samples import FOLDER
from tests.browser.reviewing import expect_rows, main, plotted, select, settle_down, view
from tests.table import cast, dig, miner, paired, play
from tools.driving import PHONE, TV

#: After a refused move, keys count again once there has been none for this many milliseconds.
PAUSE = 900


def said(dealer):
    return dealer.panel.locator(".call p")


def lay(dealer, name, tile, **options):
    pad = dealer.panel.get_by_role("form", name=f"the tile of {name}")
    dealer.button(str(tile), pad).click(**options)
    dealer.saved()


def test_from_the_last_dig_through_a_refereed_death_match_to_the_close(lan, deal, visit):
    session = miner("AB CD", rounds=1)
    dig(session, 8, 9, 2)
    dealer = deal(lan, play(session, Bid("A", 1), Bid("B", 2), Draw("gold")))
    stage, phone = visit(f"{lan.url}/stage", TV), visit(lan.phone_url("C"), PHONE)
    dealer.tap("STOP")
    dealer.settle()
    dealer.tap("Skip the token")
    dealer.pick("A")
    dealer.tap("Black and White", "Start the duel")
    expect(stage.locator(".billing")).to_have_text("Death match Black and White")
    expect(stage.locator(".standings")).to_have_count(0)

    lay(dealer, "A", 3, click_count=2)  # The second click is no tile of C's.
    expect(said(dealer)).to_have_text("White. C to lay a tile.")
    expect(stage.locator(".plate.due .who")).to_have_text("C")
    lay(dealer, "C", 4)
    expect(stage.locator(".tile.large")).to_have_text(["white", "black"])
    expect(stage.locator(".count b")).to_have_text("0 : 0")
    dealer.tap("Give the verdict")
    expect(stage.locator(".count b")).to_have_text("0 : 1")

    expect(phone.locator(".options label:has(:enabled)")).to_have_text(list("01235678"))
    phone.get_by_label("5").check()
    phone.get_by_role("button", name="Send").click()
    expect(said(dealer)).to_have_text("White. A to lay a tile.")
    lay(dealer, "A", 3)
    expect(dealer.refusals.last).to_have_text("A has played that tile already.")
    dealer.page.wait_for_timeout(PAUSE)
    dealer.keys("0", "Enter")
    dealer.tap("Yes, record it")  # A key was refused in this round.
    dealer.page.keyboard.type("61\n72\n84\n")  # Typed ahead, with no wait.
    expect(said(dealer)).to_contain_text("A 0, C 5. C cannot be caught, and has won.")
    expect(stage.locator(".plate.won .who")).to_have_text("C")

    dealer.tap("Confirm: C wins", "Close the episode")
    show = lan.live().show
    assert (show.out, show.ledger.held("C", "black"), show.episode) == ({"A"}, 1, None)


def test_a_final_of_three_different_duels(lan, deal, visit):
    dealer = deal(lan, play(cast("AB", garnets=2), StartFinal()))
    stage, phone = visit(f"{lan.url}/stage", TV), visit(lan.phone_url("B"), PHONE)
    dealer.keys("3", "Enter")
    dealer.page.keyboard.type("10\n21\n32\n43\n54\n")
    dealer.tap("Confirm: A wins", "Black and White II", "B instead", "Start the duel")

    phone.get_by_label("bid, from 0 to 99").fill("25")
    phone.get_by_role("button", name="Send").click()
    expect(said(dealer)).to_have_text("White. B has four lamps. A to bid.")
    expect(stage.locator(".lamps .lit")).to_have_count(9)
    expect(phone.locator(".held b")).to_have_text("74")
    dealer.type("20\n\n75\n3\n\n")  # The 3 is A's, and must not become B's.
    expect(dealer.refusals.first).to_have_text("B has fewer points left than that.")
    dealer.page.wait_for_timeout(PAUSE)
    assert lan.live().show.contest.laid == {}
    dealer.type("1\n0\n\n" * 4 + "\n")  # One Enter too many confirms nothing.
    dealer.tap("Confirm: B wins", "Draw by lot")

    expect(dealer.drawer.locator("[aria-pressed=true]")).to_have_text("Betting Rock-Paper-Scissors")
    dealer.drawer.get_by_label("rewards, joined by +").fill("2+3")
    dealer.tap("Start the duel")
    expect(stage.locator(".games span")).to_have_text(
        [
            "Game 1 A beats B (Black and White, 5 : 0)",
            "Game 2 B beats A (Black and White II, 5 : 0)",
            "Game 3 Betting Rock-Paper-Scissors",
        ]
    )
    dealer.page.keyboard.type("aw")  # The round's sign is missing, and A's must not become it.
    expect(dealer.refusals.first).to_have_text("The sign of this round has not been entered.")
    dealer.page.wait_for_timeout(PAUSE)
    dealer.page.keyboard.type("s13")
    dealer.keys("Escape", "a", "w")  # A plays paper against rock.
    expect(dealer.button("on a loss")).to_be_visible()
    revision = lan.live().revision
    for screen in dealer.page, phone:  # Enter after the stake chooses no side.
        screen.locator("input.amount").press("Enter")
    dealer.saved()
    assert lan.live().revision == revision
    phone.get_by_role("button", name="on a win").click()
    expect(said(dealer)).to_have_text("B bets 1 chip on a win.")
    expect(stage.locator(".sign-card.up")).to_have_text(["rock"])
    dealer.keys("o")
    expect(stage.locator(".sign-card.up")).to_have_text(["paper", "rock"])
    dealer.page.keyboard.type("\naw3d\n")  # B plays paper against scissors, and A bets on a loss.
    dealer.tap("Confirm: A wins")
    expect(stage.locator(".champion-scene .headline")).to_have_text("A")
    assert [duel["scores"] for duel in results(lan.live().show)["duels"]] == [
        {"A": 5, "B": 0},
        {"A": 0, "B": 5},
        {"A": 6, "B": 2},
    ]


def test_a_black_mission_and_an_onlookers_sign(lan, deal, visit):
    dealer = deal(lan, play(paired(), RuleGarnets("D", 0, 3, reason="saved up")))
    stage, phone = visit(f"{lan.url}/stage", TV), visit(lan.phone_url("D"), PHONE)
    dealer.tap("Black Mission: D")
    dealer.pick("B")
    expect(stage.locator(".versus .who")).to_have_text(["B", "C"])
    dealer.keys("5", "Enter")
    phone.get_by_role("button", name="scissors").click()
    expect(phone.locator(".stored")).to_have_text("Your sign is stored: scissors.")
    expect(stage.locator(".sign-slot.down")).to_have_count(1)
    assert "scissors" not in stage.locator(".content").inner_html()


def test_another_duel_counts_every_tap_and_each_amount_once(server, deal):
    start = StartOtherDuel("C", "D", "Poker", "chips", 20, role="death_match")
    dealer = deal(server, play(paired(), start))
    dealer.page.keyboard.type("qqq12d")
    expect(dealer.panel.locator(".count b")).to_have_text("35 : 8")
    dealer.page.keyboard.type("3ws")
    expect(dealer.panel.locator(".count b")).to_have_text("32 : 7")
    dealer.page.keyboard.type("9s")
    expect(dealer.refusals.last).to_have_text("D holds only 7.")
    dealer.panel.get_by_label("amount").fill("8")
    dealer.button("Add").first.dblclick(delay=60)
    dealer.saved()
    expect(dealer.panel.locator(".count b")).to_have_text("40 : 7")
    dealer.keys("n", "1")
    assert server.live().show.out == {"D"}


def test_a_duel_on_its_own(server, deal, visit):
    dealer = deal(server, cast())
    dealer.tap("A duel…")
    dealer.pick("C")
    dealer.pick("A")
    dealer.tap("Start the duel")
    expect(dealer.button("Start the duel")).to_have_count(0)
    assert server.live().applied[-1].entry == StartTiles("C", "A", role="alone")
    dealer.keys("n", "2")
    expect(visit(f"{server.url}/stage", TV).locator(".caption")).to_have_text(
        "A beats C (Black and White, by forfeit)"
    )
    expect(dealer.button("Start the match")).to_be_visible()


def test_an_imported_duel_is_replayed_with_its_secrets_and_counts_in_careers(server, visit):
    page = visit(f"{server.url}/review?shelf=import")
    page.locator("input[type=file]").set_input_files(FOLDER / "black-and-white-2-episode-1.csv")
    expect_rows(page.locator(".figures"), "G|5|Winner", "K|2|")
    page.get_by_role("button", name="Import", exact=True).click()
    page.get_by_role("link", name="Open").click()
    expect(page.locator(".headlines > div").first).to_contain_text("Black and White II · G 5 : 2 K")
    assert plotted(page, 0)["G"] == [0, 0, 1, 1, 2, 3, 4, 5]
    page.get_by_role("link", name="Replay: Black and White II").click()
    select(page, "Dig or round", "3. Round 3")
    expect_rows(page.locator(".figures").first, "1|K|21|+1|2", "2|G|20|0|1")
    view(page, "Charts", "Bids, round by round")
    assert [k for _, k in plotted(page, 1).values()] == ["10", "0", "21", "19", "21", "18", "1"]
    view(page, "Turning points", "A duel has Replay and Charts.")
    view(page, "Export", "G beats K (Black and White II, 5 : 2)")
    with page.expect_download() as download:
        page.get_by_role("link", name="Scoresheet").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[-1] == "7,G,2,1"
    page.goto(f"{server.url}/review?shelf=careers")
    expect(main(page)).to_contain_text("Black and White II")
    settle_down(page)
