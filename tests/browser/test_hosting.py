"""A night as the room has it: the briefing, the ending, each scene, sound and time."""

import re
import time

import pytest
from playwright.sync_api import expect

from engine.audience.cues import Cues, Timer
from engine.games.miner.entries import Bid, Draw, Haul
from engine.log.session import SessionInfo
from tests.browser import nights
from tests.browser.looks import axe_findings, clipped, listening, resize, scripts, scrolling
from tests.table import cast, dig, miner, play, small_episode
from tools.driving import PHONE, TV

#: Notes what is played and asked for, in place of a loudspeaker and a screen.
SPIES = """
window.notes = [];
const start = AudioScheduledSourceNode.prototype.start;
OscillatorNode.prototype.start = function (at) { notes.push(this.type); start.call(this, at); };
WakeLock.prototype.request = async (kind) => { window.awake = kind; return {}; };
// A browser under test lets any page sound, and a host's does not.
const Context = AudioContext;
window.AudioContext = class extends Context {
  woken = false;
  get state() { return this.woken ? "running" : "suspended"; }
  resume() { this.woken = true; this.dispatchEvent(new Event("statechange")); }
};
"""


def spying(page):
    page.add_init_script(SPIES)


def test_a_briefing_under_changed_house_rules(lan, deal, visit):
    dealer = deal(lan, cast("ABCDEF"))
    stage, phone = visit(f"{lan.url}/stage", TV), visit(lan.phone_url("A"), PHONE)
    dealer.page.get_by_text("House rules").click()
    for rule, value in {"bombs to bust": 2, "highest bid": 5, "top of a team": 7}.items():
        dealer.page.get_by_label(rule).fill(str(value))
    dealer.tap("Briefing and kit")
    expect(stage.locator(".players")).to_be_visible()
    for words in [
        "Team 1: A, B and C",
        "Bombs that bust a dig: 2.",
        "all the others bid 1 to 5 in secret",
        "The best of each team gets 7 garnets.",
        "Whoever comes first wins a token of life.",
        "The bids add up to 11, and the haul of 16 covers them with 5 left.",
    ]:
        dealer.keys("Space")
        expect(stage.locator(".slide")).to_contain_text(words)
    dealer.keys("Space", "Backspace")
    expect(stage.locator("h1")).to_contain_text("briefing 5/6")
    phone.get_by_text("How to play: Miner Game").click()
    expect(phone.get_by_text("Bombs that bust a dig: 2.")).to_be_visible()
    assert lan.live().show.episode is None

    dealer.keys("Escape", "Enter")
    expect(stage.locator(".dig")).to_contain_text("Bombs 0/2")
    assert lan.live().show.contest.rules.max_bid == 5


def test_a_paced_ending_reaches_no_screen_early(lan, deal, visit):
    session = miner("ABE CDF", rounds=1, max_bid=999, team_garnets=555)
    dig(session, "bust", 101, 202, 150)
    bids = Bid("A", 303), Bid("B", 404), Bid("E", 350)
    dealer = deal(lan, play(session, Haul(bust=True), *bids))
    heard = []
    stage = visit(f"{lan.url}/stage", TV, listening(heard))
    phone = visit(lan.phone_url("B"), PHONE, listening(heard))
    expect(phone.locator("main")).to_contain_text("404")
    expect(stage.locator(".sealed")).to_have_count(3)
    heard.clear()

    def shows(words, *secrets):
        expect(stage.locator(".scene")).to_contain_text(words)
        phone.reload()
        expect(phone.locator("#standing")).to_be_visible()
        # The briefing names the prizes and the parts, whoever gets them.
        sent = re.sub("<details.*?</details>", "", "".join(heard))
        assert sent and [secret for secret in secrets if secret in sent] == []

    candidate = "Candidate", "Standings", "picks", "spare token"
    winner = "Winner", "You have won", "shape-black", "shape-crown", "shape-token"
    dealer.keys("Enter", "Enter", "Enter")
    shows("Every bidder gets their bid", "The places", "555", "556", *winner, *candidate)
    expect(stage.locator(".turned")).to_have_text(["303", "404", "350"])
    dealer.keys("Space")
    shows("The places", "555", "556", *winner, *candidate)

    lan.kill()
    lan.start()
    stage.reload()
    dealer.page.reload()
    shows("The places", "555", "556", *winner, *candidate)
    dealer.button("Show: the prizes").click()
    shows("Top of team 1", *winner, *candidate)
    expect(phone.locator("header")).to_contain_text("556")
    dealer.keys("Space")
    shows("Winner", *candidate)
    expect(phone.locator("#standing")).to_have_text("You have won.")
    dealer.keys("Space")
    expect(stage.locator(".danger")).to_have_text(re.compile(r"Candidate\s*C"))
    expect(stage.locator(".call")).to_have_text("B has a spare token of life to give.")


@pytest.mark.parametrize("language", ["en", "ko"])
def test_every_scene_can_be_read_across_a_room(server, visit, language):
    address, faults = f"{server.url}/stage?lang={language}", {}
    stage = visit(address, TV, scripts("clipped", "small"))
    for name, session, every_cue in nights.scenes():
        session.info = SessionInfo.new(session.info.title)
        server.put_live(session)
        for at, cues in enumerate(every_cue):
            with server.store() as store:
                store.cue(session.info.id, cues)
            is_chart = cues.scene in ("scores", "garnets")
            for width, height, least in (1920, 1080, 27), (1280, 720, 18):
                resize(stage, width, height)
                if width == 1920 or is_chart:
                    stage.reload()
                stage.locator(
                    ".plot .trace, .of-sentence" if is_chart else ".scene"
                ).first.wait_for(state="attached")
                expect(stage.locator(".timer:empty")).to_have_count(0)
                found = clipped(stage) + stage.evaluate("smallText", least)
                if found := found + scrolling(stage, ".scene, .rank, .rank .who, .players p"):
                    faults[name, at, width] = found[:3]
            if language == "en" and (found := axe_findings(stage, ".live")):
                faults[name, at] = found[:3]
    assert not faults, "\n".join(map(str, faults.items()))


def test_a_timer_that_gains_a_digit_still_fits_the_stage(server, visit):
    server.put_live(miner())
    stage = visit(f"{server.url}/stage", {"width": 1280, "height": 720})
    for left, digits in (599, "9:59"), (600, "10:00"), (6000, "100:00"):
        with server.store() as store:
            store.cue(store.live_id(), Cues("timer", timer=Timer(paused_at=left)))
        expect(stage.locator(".countdown .timer")).to_have_text(digits)
        assert scrolling(stage, ".scene") == []


def test_sounds_wait_for_the_host_and_for_a_click(server, deal, visit):
    dealer = deal(server, play(miner(bombs_to_bust=2), Draw("gold")), before=spying)
    stage = visit(f"{server.url}/stage", TV, spying)
    asks = stage.get_by_text("Click once to turn the sound on")

    def heard(key, drawn):
        stage.evaluate("notes = []")
        dealer.keys(key)
        expect(stage.locator(".pieces > span")).to_have_count(drawn)
        return stage.evaluate("notes")

    expect(stage.locator(".pieces > span")).to_have_count(1)
    assert (heard("g", 2), asks.count()) == ([], 0)
    dealer.keys("v", "n", "Escape")
    expect(asks).to_be_visible()
    assert heard("g", 3) == []
    stage.mouse.click(9, 9)
    expect(asks).to_be_hidden()
    assert [heard("s", 4), heard("x", 5), heard("x", 6)] == [["triangle"], ["sine"], ["sawtooth"]]
    assert (stage.evaluate("awake"), dealer.page.evaluate("awake")) == ("screen", "screen")

    stage.evaluate("notes = []")
    with server.store() as store:
        store.cue(store.live_id(), Cues("timer", timer=Timer(time.time() + 6), sound=True))
    expect(stage.locator(".countdown")).to_have_text("0:00")
    expect(stage.locator(".dig")).to_be_visible()
    expect(stage.locator(".timer")).to_have_count(0)
    assert stage.evaluate("notes").count("square") > 3


def test_the_phones_drawer_shows_who_is_connected(lan, deal, visit):
    dealer = deal(lan, miner("AB CD"))
    dealer.keys(".")
    phones = [visit(lan.phone_url(player), PHONE) for player in "AC"]
    presence, not_yet = dealer.drawer.locator(".presence"), "not yet connected"
    expect(presence).to_have_text(["connected", not_yet, "connected", not_yet])
    phones[0].close()
    expect(presence).to_have_text(["away", not_yet, "connected", not_yet])


def test_a_doubled_key_sweeps_nothing_off_the_stage(server, deal, visit):
    session = miner("AB CD", rounds=1)
    dig(session, 8, 9, 2)
    dealer = deal(server, play(session, Haul(20), Bid("A", 6), Bid("B", 10)))
    stage = visit(f"{server.url}/stage", TV)

    dealer.keys("Enter", "Enter", "1")
    dealer.page.locator(".place").click()  # The stray digit has deafened the keys.
    dealer.doubled(" ")
    expect(stage.locator(".scene")).to_contain_text("Top of team 1")
    expect(dealer.button("Show: the winner")).to_be_visible()
    dealer.keys("l", "n", "1", "1", "Enter")
    dealer.doubled("Enter")
    expect(dealer.button("End the night")).to_be_visible()
    assert server.live().show.episode is None


def test_the_end_of_the_night(server, deal, visit):
    dealer = deal(server, small_episode(), permissions=["clipboard-read"])
    stage = visit(f"{server.url}/stage", TV)
    dealer.keys("n", "c")
    expect(stage.locator(".places li")).to_have_count(3)
    assert "Won by B." in dealer.page.evaluate("navigator.clipboard.readText()")
    with dealer.page.expect_download() as saved:
        dealer.page.get_by_role("link", name="Save the recap").click()
    assert saved.value.suggested_filename == "Test.html"
    assert "C beats A" in saved.value.path().read_text("utf-8")
