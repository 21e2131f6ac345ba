"""Games from files: dealt at the desk, and written on the Games page."""

from playwright.sync_api import expect

from engine.store.games import SavedGames
from tests.browser.looks import THIRTEEN, axe_findings, clipped, scripts
from tests.browser.reviewing import cells, main, page_findings, select, settle_down
from tests.gamefile.playing import STARTER, begun, close, fill, game, match_of
from tests.table import cast
from tools import invent
from tools.driving import PHONE, TV


def send(phone, title, option):
    form = phone.get_by_role("form", name=title)
    form.get_by_role("button", name=option, exact=True).click()
    expect(form.get_by_role("button", name=option, exact=True)).to_have_attribute(
        "aria-pressed", "true"
    )


def test_fruit_stand_with_phones_and_slips_through_to_its_prizes(lan, deal, visit):
    dealer = deal(lan, cast("ABC"))
    dealer.tap("More games", "Fruit Stand")
    dealer.panel.get_by_text("House rules").click()
    dealer.panel.get_by_label("rounds").fill("3")
    dealer.tap("Start the match")
    stage = visit(f"{lan.url}/stage", TV)
    a, b, c = (visit(lan.phone_url(player), PHONE) for player in "ABC")

    # A draws apple and grape, B grape and strawberry, and C strawberry and apple. All is on slips.
    dealer.keys(*"123", *"weq", "n", "n", *"455555")
    expect(stage.locator(".sealed")).to_have_count(3)
    assert "4000" not in dealer.panel.locator(".grid").inner_text() + stage.inner_text(".scene")
    assert axe_findings(dealer.page, ".live") == axe_findings(stage, ".live") == []
    dealer.keys("Enter")
    expect(dealer.page.locator(".workings")).to_contain_text("4000 × 2 ÷ 1 → 8000")
    assert axe_findings(dealer.page, ".live") == []
    dealer.keys("Enter")
    expect(stage.locator(".the-line")).to_have_text("The best share shown is 8000.")
    assert dealer.scores() == {"A": 13_000, "B": 10_000, "C": 5000}

    # With phones alone, the round takes three taps.
    revision = lan.live().revision
    send(c, "fruit to change, if you wish", "apple")
    send(c, "new fruit", "grape")
    dealer.tap("Go on")
    expect(stage.locator(".call")).to_have_text("C changes from apple to grape.")
    prices = [(a, "apple", 5000), (a, "grape", 4000), (b, "grape", 5000), (c, "grape", 5000)]
    for phone, fruit, price in [*prices, (b, "strawberry", 3000), (c, "strawberry", 5000)]:
        send(phone, f"price ({fruit})", str(price))
    send(b, "fruit to hide, if you wish", "strawberry")
    assert axe_findings(b, ".live") == []
    dealer.tap("Settle…", "Reveal and settle")
    assert sum(record.by is None for record in lan.live().records[revision:]) == 2
    expect(stage.locator(".covered")).to_contain_text("strawberry")
    expect(a.locator("main")).to_contain_text("Somebody has hidden the strawberry.")
    assert "3000" not in stage.inner_text(".set") + a.inner_text("main").partition("How to")[0]
    assert axe_findings(stage, ".live") == []

    dealer.keys("n", *"545555", "Enter", "Enter")
    expect(dealer.page.locator(".awards")).to_contain_text("A")
    assert dealer.scores() == {"A": 47_000, "B": 21_000, "C": 10_000}
    assert [lan.live().show.ledger.held(player) for player in "ABC"] == [2, 1, 1]


def test_slips_of_two_numbers_are_typed_along_each_row(server, deal):
    dealer = deal(server, begun("investment-and-donation", "ABC"))
    for sum in 8000, 0, 1500:
        dealer.type(str(sum))
        dealer.keys("Enter")
    expect(dealer.refusals).to_contain_text("not in steps of 1000")
    assert match_of(server.live()).form.cells == {("invest",): {"A": 8000}, ("donate",): {"A": 0}}


def test_a_failed_formula_is_settled_by_hand(server, deal):
    source = game('ask.bid = { to = 9999 }\nset.points = "bid * bid * bid"')
    dealer = deal(server, fill(begun(source, "AB"), "bid", 9999, 1))
    expect(dealer.panel).to_contain_text("A formula has failed, in line 9")
    assert axe_findings(dealer.page, ".live") == []
    dealer.tap("Settle by hand")
    dealer.drawer.locator("input").first.fill("7")
    dealer.keys("Enter")
    assert dealer.scores() == {"A": 7, "B": 0}


def test_the_stage_of_thirteen_fits_each_game(server, visit):
    stage = visit(f"{server.url}/stage", {"width": 1280, "height": 720}, before=scripts("clipped"))
    for key in "todays-menu", "garnet-thief", "investment-and-donation", "fruit-stand":
        whole = invent.played_from_a_file(key, THIRTEEN)
        settled = next(
            at for at, it in enumerate(whole.applied) if it.after.contest and it.after.contest.steps
        )
        for end, scene in (settled, ".asking"), (settled + 1, ".settled"):
            server.put_live(type(whole)(type(whole.info).new(key), whole.records[:end]))
            stage.reload()
            stage.locator(scene).wait_for()
            assert clipped(stage) == [], (key, scene)
            assert axe_findings(stage, ".live") == [], (key, scene)


def test_what_if_and_the_replay_of_a_game_file(server, visit):
    session = close(fill(begun(STARTER, "ABC", rounds=1), "colour", "Red", "Blue", "Blue"))
    server.put_live(session)
    page = visit(f"{server.url}/season?view=what-if", plots=False)
    expect(main(page)).to_contain_text("That is what happened")
    select(page, "Instead", "Blue")
    expect(page.locator(".ending").last).to_contain_text("Winners: A, B and C")
    page.goto(f"{server.url}/season?view=replay")
    expect(main(page)).to_contain_text("A: 0 + (1 if 1 × 2 < 3 else 0) → 1")
    assert page_findings(page) == []


def test_a_game_is_written_tried_saved_and_passed_on(server, visit, tmp_path):
    page = visit(f"{server.url}/games")
    page.get_by_role("button", name="Write a new game").click()
    text, mine = page.get_by_label("The game file"), STARTER.replace("Odd One Out", "<b>Mine</b>")
    text.fill(mine.replace("side * 2", "sid * 2"))
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".refusal")).to_have_text("line 20: “sid” is unknown. Is it “side”?")
    assert page_findings(page) == []
    settle_down(page)
    page.reload()
    expect(text).to_have_value(mine.replace("side * 2", "sid * 2"))

    text.fill(mine)
    text.blur()
    expect(main(page)).to_contain_text("The room is told: 1 chose red, and 4 blue.")
    expect(cells(page, 1, 5)).to_have_text(["4", "4", "1", "4", "4"])
    settle_down(page)
    page.get_by_role("button", name="Save").click()
    expect(main(page)).to_contain_text("Saved.")
    assert page_findings(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    download.value.save_as(file := tmp_path / "mine.toml")
    assert file.read_text("utf-8") == mine

    page.get_by_role("button", name="All games").click()
    expect(page.locator(".listing").first).to_contain_text("<b>Mine</b>")
    file.write_text(mine.replace("(1 if", "(2 if"), "utf-16")
    page.locator("input[type=file]").set_input_files(file)
    expect(text).to_have_value(mine.replace("(1 if", "(2 if"))
    settle_down(page)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".refusal")).to_contain_text("Give this one another name")
    page.get_by_role("button", name="All games").click()
    expect(main(page)).to_contain_text("<b>Mine</b> Not saved yet.")
    assert page_findings(page) == []
    with server.store() as store:
        assert list(SavedGames(store.db).sources().values()) == [mine]
