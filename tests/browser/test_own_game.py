"""An invented team game of the host's own, from the pasted cast to the close."""

from playwright.sync_api import expect

from engine.analysis.results import results
from engine.games.kjg.entries import PlayCard
from engine.games.other.entries import StartOther
from engine.show.entries import Terms
from tests.browser.looks import axe_findings
from tests.table import cast, kjg, play
from tools.driving import PHONE, TV, Dealer

SIGN_UP = "Name\tEmail\tCoins\n" + "".join(
    f"{name}\t{name}@example.org\t{held}\n"
    for name, held in {"Ann": 7, "Bo": 0, "Cy": 12, "Di": 3}.items()
)


def write(dealer, *texts):
    for text in texts:
        dealer.page.keyboard.type(text)
        dealer.keys("Enter")


def test_a_team_game_with_a_vote_a_late_arrival_a_guest_and_prizes(lan, visit):
    dealer = Dealer(page := visit(lan.dealer_url()))
    page.get_by_role("button", name="New show").click()
    page.locator("textarea").fill(SIGN_UP)
    page.get_by_label("Coins").select_option("garnets")
    expect(page.locator("#people .purse")).to_have_text(["7", "0", "12", "3"])
    dealer.tap("Seat the players", "Cast", "Add a guest")
    write(dealer, "Gus")

    dealer.keys("3")
    page.keyboard.type("The Mole")
    page.get_by_label("rules, if wanted").fill("Find the <b>mole</b>.")
    dealer.tap("2", "Start the match")
    stage, phone = visit(f"{lan.url}/stage", TV), visit(lan.phone_url("p2"), PHONE)
    onlooker = visit(lan.phone_url("p1"), PHONE)
    expect(stage.locator(".brief")).to_contain_text("Find the <b>mole</b>.")
    write(dealer, "2", "1 000", "")
    assert dealer.scores() == {"Ann": 2, "Bo": 2, "Cy": 2, "Di": 1000, "Gus": 1000}

    dealer.tap("Cast", "Add a player")
    write(dealer, "Ed")
    page.get_by_label("Team 1: Ann, Bo and Cy").check()
    page.get_by_label("opening score").fill("5")
    dealer.tap("Join the match")

    dealer.keys("q", "3")
    dealer.tap("Team 2")
    expect(dealer.drawer.locator(".chip:has(:checked)")).to_have_text(["Di", "Gus"])
    dealer.tap("Everybody")
    write(dealer, "Who is the mole?")
    phone.get_by_role("button", name="Di").click()
    expect(phone.locator(".stored")).to_contain_text("Your answer is stored: Di.")
    expect(page.locator("#seat-p2")).to_contain_text("✓")
    dealer.keys(*"45415")  # Ann, Cy, Di, Gus and Ed.
    expect(stage.locator(".sealed")).to_have_count(6)
    assert axe_findings(phone, ".live") == []
    dealer.keys("t")
    expect(stage.locator(".bars")).to_have_text("Di×3Gus×2Ann×1")
    expect(onlooker.locator(".poll-result")).to_contain_text("Most chosen: Di, with 3.")
    assert (stage.locator(".turned").count(), "→" in onlooker.inner_text("main")) == (0, False)
    dealer.tap("Make candidate: Di")
    dealer.field("Score", "Bo").fill("1")
    dealer.tap("The rest score 0", "End by the scores")
    expect(stage.locator("#slip-p2 .turned")).to_have_text("+1")
    dealer.keys("l")
    expect(stage.locator(".fates p").first).to_have_text("Gus")

    dealer.tap("Prizes…")
    write(dealer, "1", "2")
    dealer.field("or new total", "Gus").fill("4")
    expect(page.locator("#purse-p5 .outcome")).to_have_text("4 +3")
    dealer.tap("Confirm")
    for name in ("Ann", "Ed", "Di"):  # The spare token, the opponent, the winner.
        dealer.pick(name)
    dealer.keys("Enter", "Enter")

    printed = results((session := lan.live()).show)
    assert printed["matches"][0]["garnets"] == {
        "Ann": 1,
        "Bo": 2,
        "Cy": 0,
        "Di": 0,
        "Ed": 0,
        "Gus": 3,
    }
    assert [name for name, it in printed["players"].items() if it["out"]] == ["Ed"]
    assert (session.show.episode, session.show.active) == (None, ("p1", "p2", "p3", "p4"))
    page.goto(f"{lan.url}/review?id={session.info.id}&view=replay&step=3")
    expect(page.locator(".figures td:nth-child(2)")).to_have_text(
        ["Gus", "Ed", "Bo", "Ann", "Cy", "Di"]
    )
    expect(page.locator(".figures td:nth-child(3)")).to_have_text(
        ["Ann", "Gus", "Di", "Di", "Gus", "Di"]
    )


def test_the_manuals_example_typed_without_a_pause(server, deal):
    dealer = deal(server, play(cast("ABC"), StartOther("Odd One Out", tuple("ABC"))))
    dealer.page.keyboard.type("q2Red, Blue\n121")
    expect(dealer.panel).to_contain_text("Everything is in.")
    dealer.button("Turn one over").dblclick(delay=80)
    dealer.saved()
    assert server.live().show.contest.turned == 1
    dealer.keys("a")
    expect(dealer.panel).to_contain_text("Least chosen: Blue, with 1.")
    dealer.field("Score", "B").click()
    dealer.page.keyboard.type("1x\ng")
    expect(dealer.panel).to_contain_text("Question 2: One of: Red, Blue")
    assert dealer.scores() == {"B": 1, "A": 0, "C": 0}


def test_a_new_show_from_an_earlier_one(server, visit):
    server.put_live(earlier := play(cast(["Ann", "Bo_7"]), Terms(garnet_value=5)))
    page = visit(f"{server.url}/review?id={earlier.info.id}")
    page.goto(server.url + page.get_by_role("link", name="New show with").get_attribute("href"))
    expect(page.locator("#people tr")).to_have_text(["Ann 1", "Bo_7 1"])
    Dealer(page).tap("Seat the players")
    new = server.live()
    assert (new.info.id != earlier.info.id, new.show.terms.garnet_value) == (True, 5)


def test_a_pasted_table_is_changed_column_by_column_and_row_by_row(server, visit):
    page = visit(server.url)
    page.get_by_role("button", name="New show").click()
    rows = "Name,Coins,Attending|Ann,7,Yes|Bo,3,X|Cy,2,Yes|Di,1,Yes"
    page.locator("textarea").fill(rows.replace(",", "\t").replace("|", "\n"))
    page.get_by_label("Coins").select_option("garnets")
    expect(page.locator("#seated")).to_have_text("To be seated: 0")
    page.get_by_label("“Yes”").check()
    expect(page.locator("#seated")).to_have_text("To be seated: 3")
    page.get_by_label("Cy", exact=True).uncheck()
    page.reload()
    expect(page.locator("#seated")).to_have_text("To be seated: 2")
    assert axe_findings(page, ".live") == []
    Dealer(page).tap("Seat the players")
    show = server.live().show
    assert {name: show.ledger.held(p) for p, name in show.names.items()} == {"Ann": 7, "Di": 1}


def test_kjg_follows_new_seats_and_takes_no_late_arrival(server, deal):
    dealer = deal(server, kjg())
    dealer.keys(",", "5", "4", "2", "Enter")
    expect(dealer.panel.locator(".answerer .who")).to_have_text(list("DBAC"))
    dealer.keys("k", "s")
    assert [line.entry for line in server.live().applied[-2:]] == [
        PlayCard("D", "king"),
        PlayCard("B", "slave"),
    ]
    dealer.keys(",", "2")
    write(dealer, "Ed")
    expect(dealer.drawer).to_contain_text("Nobody can join KJG once it has begun.")
