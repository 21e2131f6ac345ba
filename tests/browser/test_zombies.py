"""A Zombie Game of six, joined from the stage, with one player on paper."""

import re

import numpy as np
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.looks import THIRTEEN, axe_findings, clipped, scripts
from tests.browser.reviewing import main
from tests.gamefile.playing import begun, game, match_of
from tests.table import cast
from tools import invent
from tools.driving import PHONE, TV


def held(page, press, release):
    """What a cover shows while it is held."""
    secret = page.locator(".secret").first
    expect(secret.locator(".uncovered")).to_be_hidden()
    press()
    expect(secret).not_to_have_class(re.compile("unread"))
    text = secret.locator(".uncovered").inner_text()
    expect(secret.locator(".uncovered")).to_be_visible()
    assert axe_findings(page, ".secret") == []
    release()
    expect(secret.locator(".uncovered")).to_be_hidden()
    return text


def read_on(phone):
    phone.locator(".cover").first.hover()
    return held(phone, phone.mouse.down, phone.mouse.up)


def test_a_zombie_game_of_six(lan, deal, visit, tmp_path):
    dealer = deal(lan, cast("ABCDEF", garnets=5))
    stage = visit(f"{lan.url}/stage", TV)
    poster = visit(f"{lan.url}/stage", TV, painted=True)
    dealer.tap("Phones", "Join from the stage")
    poster.locator(".invitation svg").first.screenshot(path=tmp_path / "code.png")
    poster.close()
    (code,) = zxingcpp.read_barcodes(np.asarray(Image.open(tmp_path / "code.png").convert("L")))
    phones = {name: visit(code.text, PHONE) for name in "ABCDE"}
    expect(phones["A"].locator("#names")).to_be_visible()
    assert axe_findings(phones["A"], ".live") == []
    for name, phone in phones.items():
        phone.get_by_role("button", name=name, exact=True).click()
        word = dealer.page.get_by_role("group", name=name, exact=True).get_by_role("button")
        expect(word).to_have_text(phone.inner_text("#word"))
        if name == "A":
            assert axe_findings(phone, ".live") == axe_findings(dealer.page, ".live") == []
        word.click()
        expect(phone.locator("#standing")).to_have_text("You hold 5 garnets.")
    expect(stage.locator(".joined")).to_have_count(5)
    assert axe_findings(stage, ".live") == []
    phones["B"].goto(code.text)  # A second scan needs no admitting.
    expect(phones["B"].locator("h1")).to_have_text("B")

    dealer.tap("Code on the stage", "Close", "More games", "Zombie Game", "Start the match")
    dealer.tap("Draw by lot", "Go on")
    roles = {name: read_on(phone) for name, phone in phones.items()}
    dealer.keys("=")
    expect(dealer.drawer).to_contain_text("Looked: 5 of 6")
    assert axe_findings(dealer.page, ".live") == []
    dealer.keys("6")
    keys = dealer.page.keyboard
    roles["F"] = held(dealer.page, lambda: keys.down("Space"), lambda: keys.up("Space"))
    assert not re.search(r"\b[A-E]\b|Standings", dealer.page.inner_text(".live"))
    assert axe_findings(dealer.page, ".live") == []
    dealer.keys("Escape")
    expect(dealer.drawer).to_contain_text("Looked: 6 of 6")
    dealer.keys("Escape")
    (zombie,) = (name for name, role in roles.items() if "zombie" in role)
    a, b, c, d, e = (name for name in roles if name != zombie)

    def meet(*meetings):
        """Typed without waiting for the desk."""
        digits = ("".join(str("ABCDEF".index(name) + 1) for name in it) for it in meetings)
        dealer.type("".join(f"{it}a" for it in digits))
        dealer.saved()

    meet(zombie + a, zombie + b, c + d, c + e)
    expect(stage.locator(".lately li").first).to_have_text(f"Touch: {c} and {e}")
    assert axe_findings(stage, ".live") == axe_findings(dealer.page, ".live") == []
    dealer.pick(a)
    dealer.tap("Take a cure")
    expect(dealer.drawer.locator(".lately p")).to_have_text(
        [re.compile(rf"0:\d\dTouch: {zombie} and {a}")]
    )
    assert axe_findings(dealer.page, ".live") == []
    dealer.tap("in time")
    assert axe_findings(dealer.page, ".live") == []

    dealer.keys(";", "1")
    dealer.type("2 are lying. Trust nobody")
    expect(dealer.drawer.get_by_label("Private line")).to_have_value("2 are lying. Trust nobody")
    assert axe_findings(dealer.page, ".live") == []
    dealer.keys("Enter")
    expect(dealer.drawer).to_contain_text("Looked: 0 of 1")
    expect(phones["A"].locator(".secret")).to_have_count(2)
    expect(phones["A"].locator(".secret", has_text="Trust").locator(".sentence")).to_have_count(0)
    assert axe_findings(phones["A"], ".live") == []
    dealer.keys("]")
    dealer.type("One minute left")
    dealer.keys("Enter")
    expect(stage.locator(".announced")).to_have_text("One minute left")
    dealer.keys(";", "]")
    expect(dealer.button("Take it down")).to_be_visible()
    assert axe_findings(dealer.page, ".live") == []
    dealer.tap("Close")
    assert "Trust" not in stage.content() + phones["B"].content() + dealer.page.inner_text(".live")

    dealer.keys("n", "Enter")
    expect(stage.locator(".scene")).to_contain_text("Humans 4, zombies 2.")
    for _ in range(2):
        meet(a + c, c + d, d + e)
        dealer.keys("n", "Enter")
    assert dealer.scores() == {zombie: 0, a: 2, b: 0, c: 6, d: 5, e: 3}
    result = lan.live().show.result
    assert (result.winners, result.outcome.candidates, result.garnets[c]) == ((c,), ((a,),), 6)
    dealer.keys("l")
    expect(stage.locator(".podium-scene")).to_be_visible()

    replay = visit(lan.dealer_url("/season?view=replay&step=1"))
    expect(main(replay)).to_contain_text(f"{zombie} infects {b}.")
    expect(main(replay)).to_contain_text("To A alone: 2 are lying. Trust nobody")


def test_both_cards_of_a_meeting_can_be_the_same_key(server, deal):
    dealer = deal(server, begun("one-two-three", "ABC"))
    dealer.page.keyboard.type("12a2231a31")
    expect(dealer.page.locator(".panel .lately .timer")).to_have_count(2)
    cards = [(it.entry.answers, it.entry.other_answers) for it in match_of(server.live()).run.deeds]
    assert cards == [({"card": "two"}, {"card": "two"}), ({"card": "three"}, {"card": "one"})]


def test_typed_numbers_of_a_meeting_are_asked_one_at_a_time(server, deal):
    steps = '[actions]\nbet = 2\n[[bet]]\nask.sum = { to = 99 }\nset.points = "sum - other.sum"'
    dealer = deal(server, begun(game("set.done = true", steps), "ABC"))
    dealer.keys(*"12a", *"17", "Enter", "9", "Enter")
    assert dealer.scores() == {"A": 8, "B": -8, "C": 0}


def test_thirteen_fit_the_desk_and_the_stage(lan, deal, visit):
    session = invent.seated(THIRTEEN, garnets=3)
    dealer = deal(lan, session, before=scripts("clipped"))
    stage = visit(f"{lan.url}/stage", TV, before=scripts("clipped"))
    dealer.keys(".", "j")
    stage.locator(".invitation").wait_for()
    assert clipped(stage) == clipped(dealer.page) == []
    dealer.keys("Escape", "4", "0", "Enter", "Enter", "n", *"12a34a56a78a90aqwae1a")
    expect(stage.locator(".lately li")).to_have_count(4)
    assert clipped(stage) == clipped(dealer.page) == []
    dealer.keys("p")
    assert clipped(dealer.page) == []
