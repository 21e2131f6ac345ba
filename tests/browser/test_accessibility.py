"""axe-core on our own markup."""

from random import Random

from engine.games.miner.entries import Bid, Draw, Stop
from engine.show.entries import Join
from engine.show.rulings import RuleGarnets
from tests.browser.looks import axe_findings
from tests.table import cast, decided, kjg, miner, paired, play, sample, small_episode
from tools import invent
from tools.driving import PHONE, TV, Dealer


def test_every_panel_and_drawer(lan, visit):
    dealer = Dealer(page := visit(lan.dealer_url()))
    page.locator(".offer").first.wait_for()
    stage = visit(f"{lan.url}/stage", TV, reduced_motion="reduce")
    findings = axe_findings(page, ".live")
    dealer.keys("Enter")
    findings += axe_findings(page, ".live")
    other = cast()
    other.record(invent.start(other.show, "other", Random(0)))
    digging = play(miner("AB CD"), Bid("C", 1), Bid("D", 2), Draw("gold"), Stop())
    for session, keys in [
        (cast(), ["/", "Space", "Escape", "2", "3"]),
        (small_episode(), ["n", "v", "8"]),
        (digging, ["w", "Enter", "Enter", "f", "1", "2", "Escape", *"juh", "Escape", *",v.", "1"]),
        (kjg(), ["c", "a", "Escape", "b", "1"]),
        (other, ["n", "Escape", "q", "3", "Enter", *"1122", "o", "t", "q", "1", "Enter", "p"]),
        (decided(), ["a", "c", "Escape", ",", "5", "1", "Escape", "1", "1"]),
        (play(miner(), Join("Z", "Z", guest=True)), [",", "7"]),
        (play(paired(), RuleGarnets("C", 0, 3, reason="saved up")), ["b", "Escape", "6"]),
        (paired(), ["3", "Enter", "4", "7", "Enter", "p", "n"]),
        (paired(), ["4", "Enter", "4", "Enter"]),
        (paired(), ["5", "Enter", "s", *"123123123123", "Escape", "a", "q"]),
        (sample("season"), []),
    ]:
        lan.put_live(session)
        page.goto(f"{lan.url}/?session={session.cover.id}")
        dealer.panel.wait_for(state="attached")
        findings += axe_findings(page, ".live") + axe_findings(stage, ".live")
        for key in keys:
            dealer.keys(key)
            page.wait_for_function("!document.getAnimations().length")
            findings += axe_findings(page, ".live")
    lan.put_live(miner())
    phone = visit(lan.phone_url("D"), PHONE)
    phone.locator("input").wait_for()
    assert sorted({*findings, *axe_findings(phone, ".live")}) == []
