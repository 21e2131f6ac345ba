import re
from random import Random

import pytest
from playwright.sync_api import expect

from engine.games.kjg.entries import Buy
from engine.games.miner.entries import Bid, Draw
from engine.log.session import Session
from engine.show.entries import Gift
from tests.browser.looks import THIRTEEN, axe_findings, listening, scrolling
from tests.table import kjg, miner, play
from tools import invent
from tools.driving import PHONE, TV


def send(phone, amount):
    phone.locator("input").fill(str(amount))
    phone.get_by_role("button", name="Send").click()


def test_six_phones_bid_at_once_and_no_bid_gets_out(lan, deal, visit):
    dealer = deal(lan, play(miner(garnets=900, max_bid=9999), Gift("D", "E", 777, private=True)))
    heard = {name: [] for name in ("stage", *"DEFGHI")}
    stage = visit(f"{lan.url}/stage", TV, listening(heard["stage"]), reduced_motion="no-preference")
    phones = {p: visit(lan.phone_url(p), PHONE, listening(heard[p])) for p in "DEFGHI"}
    bids = {player: 7001 + at for at, player in enumerate(phones)}
    for player, phone in phones.items():
        phone.locator("input").fill(str(bids[player]))
    at = stage.evaluate("Date.now() + 1500")
    for phone in phones.values():
        button = phone.locator(".primary")
        button.evaluate("(send, at) => setTimeout(() => send.click(), at - Date.now())", at)
    for player, phone in phones.items():
        expect(phone.locator(".stored")).to_contain_text(f"Your bid is stored: {bids[player]}")
    assert lan.live().show.contest.bids == bids

    dealer.keys("g", "t", "Enter")
    expect(stage.locator(".sealed")).to_have_count(6)
    expect(phones["D"].locator("main")).to_contain_text("Your bid is locked: 7001.")
    for name, frames in heard.items():
        secrets = [str(bid) for player, bid in bids.items() if player != name]
        secrets += (
            ["key"]
            + ["777"] * (name not in ("D", "E"))
            + ["1677"] * (name != "E")
            + ["123"] * (name != "D")
        )
        assert frames
        assert [
            secret for secret in secrets if secret in "".join(frames).replace("data-key", "")
        ] == []

    dealer.keys("o", "o")
    expect(stage.locator(".turned")).to_have_text(["7001", "7002"])
    assert "7003" not in "".join(heard["stage"])
    dealer.keys("Enter")
    expect(stage.locator(".explanation")).to_contain_text("I bid highest and loses 7006")


def test_a_phone_is_told_why_and_the_dealer_can_overrule_it(lan, deal, visit):
    dealer = deal(lan, miner())
    dealer.tap("Phones")
    dealer.pick("D")
    expect(dealer.drawer.locator(".code svg")).to_be_visible()
    phone = visit(dealer.drawer.locator("#link").inner_text(), PHONE)
    send(phone, 51)
    expect(phone.locator(".refusal")).to_have_text("D: bid 51 is above the limit of 50.")
    send(phone, 5)
    expect(phone.locator(".stored")).to_contain_text("stored: 5")
    dealer.tap("Replace this link", "Close")
    expect(dealer.page.locator(".latest")).to_contain_text("Bid by D")
    expect(phone.locator("main")).to_contain_text("link is not valid")
    dealer.bid(D=6)
    expect(visit(lan.phone_url("D"), PHONE).locator(".stored")).to_contain_text("stored: 6")


def test_kjg_on_phones(lan, deal, visit):
    dealer, heard = deal(lan, play(kjg("AB"), Buy("A", "slave"))), []
    stage = visit(f"{lan.url}/stage", TV, listening(heard))
    phones = [visit(lan.phone_url(player), PHONE) for player in "AB"]
    expect(phones[0].locator(".held b").first).to_have_text("King, Knight, Slave and Slave")
    for phone, bid, card in zip(phones, (2, 1), ("Slave", "King"), strict=True):
        send(phone, bid)
        phone.get_by_role("button", name=card).click()
        expect(phone.locator(".stored")).to_have_count(2)
    expect(stage.locator(".sealed")).to_have_count(2)
    dealer.tap("Close the auction", "Lock phones")
    expect(phones[1].locator("main")).to_contain_text("Your card is locked: King.")
    dealer.keys("3", "4", "Enter")
    expect(stage.locator(".stake")).to_have_text(["Stake 3", "Stake 4"])
    assert not any(word in "".join(heard) for word in ("shape-slave", "shape-king"))
    dealer.keys("Enter")
    expect(stage.locator(".turned")).to_have_text(["Slave", "King"])
    assert axe_findings(phones[0], ".live") == []


def test_the_stage_is_right_after_a_reload_and_a_restart_and_keeps_drafts_off(lan, deal, visit):
    dealer = deal(lan, play(miner(), Bid("D", 7), Draw("gold"), Draw("bomb")))
    dealer.tap("Stage", "10:00", "Show the odds", "History")
    stage, heard = visit(f"{lan.url}/stage", TV), []
    expect(stage.locator(".timer")).to_have_text(re.compile(r"^9:\d\d|10:00"))
    dealer.tap("Change", within=dealer.drawer.locator(".item", has_text="gold"))
    dealer.drawer.get_by_label("diamond").check()
    dealer.tap("See what it does", "Pause", "+30 s")
    expect(dealer.drawer).to_contain_text("gold by A → diamond by A")
    revision, left = lan.live().revision, dealer.page.locator(".timer").get_attribute("data-own")

    lan.kill()
    lan.start()
    listening(heard)(stage)
    stage.reload()
    expect(stage.locator(".timer")).to_have_attribute("data-own", left)
    expect(stage.locator(".gauges .numeral, .odds")).to_contain_text(["3", "Next piece: bust 0.0%"])
    assert "diamond" not in "".join(heard)
    assert (lan.live().revision, stage.locator("button, a, input").count()) == (revision, 0)

    dealer.tap("Discard", "Stage", "Hide the standings")
    expect(stage.locator(".standings")).to_have_count(0)
    dealer.tap("Title card")
    expect(stage.locator(".title-scene")).to_contain_text("Test")


@pytest.mark.parametrize("size", [TV, {"width": 1920, "height": 1080}])
def test_every_scene_fits_thirteen_awkward_names(lan, visit, size):
    played = invent.seated(THIRTEEN, garnets=3)
    invent.play_season(played, ["miner", "other", "kjg"], Random(2))
    lan.put_live(Session(played.info, played.records[:13]))
    stage = visit(f"{lan.url}/stage", size)
    expect(stage.locator(".players .who")).to_have_text(THIRTEEN)
    seen = set()
    with lan.store() as store:
        for record, line in zip(played.records[13:], played.applied[13:], strict=True):
            store.record(played.info.id, record.entry)
            match = line.after.episode and line.after.episode.match
            sight = (
                type(match),
                type(record.entry).__name__,
                bool(match and match.finished),
                bool(line.after.champion),
            )
            if sight in seen or sight[1] in (
                "Gift",
                "Draw",
                "PassBag",
                "Bid",
                "Score",
                "SeatBid",
                "Buy",
                "PlayCard",
            ):
                continue
            seen.add(sight)
            stage.reload()
            stage.locator(".scene").wait_for()
            assert scrolling(stage, ".set, .scene, .rank, .ranks, .slip") == [], sight
            smallest = stage.eval_on_selector_all(
                ".who",
                "all => Math.min(99, ...all.map(n => parseFloat(getComputedStyle(n).fontSize)))",
            )
            assert smallest >= size["height"] / 60, sight
    expect(stage.locator(".champion-scene")).to_contain_text(played.show.prize)
    assert stage.locator("img, .who *").count() == 0
