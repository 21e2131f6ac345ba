"""A game with no screens of its own is played on the desk, the stage and a phone."""

import pytest
from playwright.sync_api import expect

from tests import toy
from tests.browser.looks import axe_findings
from tests.table import cast
from tools.driving import PHONE, TV


@pytest.fixture(autouse=True)
def with_the_toy():
    with toy.registered():
        yield


def test_from_its_set_up_to_its_prizes(lan, deal, visit):
    dealer = deal(lan, cast("ABC"))
    dealer.tap("Odd One Out")
    dealer.panel.get_by_text("House rules").click()
    dealer.panel.get_by_label("rounds").fill("2")
    dealer.tap("Start the match")
    stage, phone = visit(f"{lan.url}/stage", TV), visit(lan.phone_url("C"), PHONE)

    phone.get_by_role("button", name="Blue").click()
    expect(phone.locator(".stored")).to_have_text("Your colour is stored: Blue.")
    expect(dealer.page.locator("#seat-C")).to_contain_text("✓")
    dealer.keys("1", "1")
    dealer.tap("Double")
    dealer.pick("C")
    expect(stage.locator(".sealed")).to_have_count(3)
    assert "Blue" not in stage.inner_text(".scene")
    assert axe_findings(dealer.page, ".live") == axe_findings(phone, ".live") == []

    dealer.tap("Lock phones", "Settle…", "Turn one over 0/3")
    expect(phone.locator("main")).to_contain_text("Your colour is locked: Blue.")
    expect(stage.locator(".turned")).to_have_text(["Red"])
    dealer.tap("Reveal and settle")
    expect(stage.locator(".turned")).to_have_text(["Red", "Red", "Blue"])
    expect(stage.locator(".call")).to_have_text("The smaller side: C.")
    assert axe_findings(stage, ".live") == []

    dealer.tap("Blue", "Red", "Red")
    dealer.settle()
    assert dealer.scores() == {"C": 2, "A": 1, "B": 0}
    assert [lan.live().show.ledger.held(player) for player in "ABC"] == [2, 1, 3]
