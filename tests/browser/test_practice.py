"""A rehearsal beside a real show, and the forecast's page."""

import pytest
from playwright.sync_api import expect

from engine.store.games import SavedGames
from tests.browser.looks import axe_findings
from tests.browser.reviewing import page_findings
from tests.gamefile.playing import game
from tests.table import cast
from tools.driving import PHONE, TV

#: A fold's height and its content's, one frame after a click.
TOGGLE = """async (fold) => {
    fold.querySelector("summary").click();
    await new Promise(requestAnimationFrame);
    return [fold.offsetHeight, fold.scrollHeight];
}"""


def test_a_rehearsal_from_the_set_up_with_a_stage_and_a_phone(lan, deal, visit):
    dealer = deal(lan, session := cast("ABCDE"))
    page, real = dealer.page, visit(f"{lan.url}/stage", TV)
    dealer.keys("2")
    page.get_by_text("House rules", exact=True).click()
    page.get_by_label("Highest stake").fill("2")
    dealer.tap("Cap it at 3 each")
    expect(page.get_by_label("Most garnets for an empty hand")).to_have_value("3")
    page.locator("#rehearse").click()
    expect(page.frame_locator(".monitor iframe").locator("header")).to_contain_text("Rehearsal")
    assert axe_findings(page, "html") == axe_findings(page.frames[-1], "html") == []

    phone = visit(f"{lan.url}/rehearsal/phone", PHONE)
    phone.get_by_role("button", name="C").last.click()
    page.locator("#asking").click()
    dealer.drawer.wait_for()
    dealer.keys("3", "Escape")
    expect(phone.locator("h1")).to_have_text("C")
    dealer.keys("]")
    expect(phone.locator("main")).to_contain_text("round 2")
    assert axe_findings(phone, ".live") == []
    dealer.keys("\\")
    expect(page.locator(".awards")).to_contain_text("3 garnets")
    assert axe_findings(page, ".live") == []
    expect(real.locator("header h1")).to_have_text("Before episode 1")

    page.locator("#end-rehearsal").click()
    page.locator("#to-the-desk").wait_for()
    assert axe_findings(page, "html") == []
    for key in "Enter", "z", "Escape":
        page.keyboard.press(key)
    expect(page.get_by_label("Highest stake")).to_have_value("2")
    expect(phone.locator("main")).to_contain_text("No rehearsal is running.")
    assert axe_findings(phone, ".live") == []
    assert phone.evaluate("localStorage.getItem('garnet-desk:admitted')") is None
    assert lan.live().records == session.records


def test_a_forecast_from_the_set_up_compares_two_sets_of_rules(server, deal):
    dealer = deal(server, cast("ABCDE", garnets=2))
    page = dealer.page
    page.keyboard.press("=")
    rounds = page.locator(".figures tr", has_text="Rounds").first
    expect(rounds).to_contain_text("always 3")
    page.get_by_role("button", name="Compare two sets").click()
    page.get_by_label("rounds, Rules B").fill("1")
    page.keyboard.press("Enter")
    expect(rounds.locator("td")).to_have_text(["Rounds", "always 3", "always 1"])
    page.locator(".js-plotly-plot").first.wait_for(state="attached")
    expect(page.locator(".figures").first).to_contain_text("a player in a team of 2")
    assert page_findings(page) == []
    page.get_by_label("Players", exact=True).fill("40")
    page.keyboard.press("Enter")
    expect(page.locator(".refusal")).to_contain_text("40 is above the limit of 13")
    page.get_by_text("Back to the set-up").click()
    dealer.button("Start the match").wait_for()


def test_the_editor_forecasts_its_text_and_shows_a_match_that_does_not_end(server, visit):
    rule = '[house_rules]\ngoal = 0\n[words]\ngoal = "![x](/x.png) **goal**"'
    with server.store() as store:
        endless = game("ask.a = { from = 0, to = 1 }", top=rule, when="min(points) < goal")
        SavedGames(store.db).keep_draft("+1", endless)
    page = visit(f"{server.url}/games?edit=%2B1")
    page.get_by_role("button", name="Forecast").click()
    expect(page.locator(".refusal")).to_contain_text(
        "A test, in 10 of 10 matches: The game does not"
    )
    expect(page.locator(".rule")).to_have_text("![x](/x.png) **goal**")
    fold = page.locator("details", has_text="That match, as a scoresheet")
    shut = fold.bounding_box()["height"]
    height, needed = fold.evaluate(TOGGLE)
    assert height >= needed > shut
    assert page_findings(page) == []
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[-1].startswith("100,G,")
    assert fold.evaluate(TOGGLE)[0] == pytest.approx(shut, abs=1)
