"""The overview, the first screen and the desk's standings, against games worked out here."""

from random import Random

import pytest
from playwright.sync_api import expect

from engine.games.miner.entries import Bid, Haul
from engine.show.entries import Gift
from engine.show.rulings import CallOff
from tests.browser.looks import THIRTEEN, axe_findings, scrolling
from tests.browser.reviewing import cells, expect_rows, main, plotted, select, settle_down
from tests.table import cast, decided, dig, miner, play, small_season
from tools import invent
from tools.driving import LAPTOP, PHONE, Dealer


def one_dig():
    """A and B share a haul of 8, and C's bid of 9 goes to D: A 4, B 4, C −9, D 9."""
    session = miner("AB CD", rounds=1)
    dig(session, 8, 9, 2)
    return session


def test_a_finished_season(server, visit):
    server.put_live(session := small_season())
    page = visit(f"{server.url}/review?id={session.info.id}")
    expect(page.locator(".answer")).to_have_text(["D", "B", "1 of 4", "₩2,000,000"])
    assert plotted(page, 0)["D"] == [1, 4, 2, 2, 2, 2]
    expect_rows(
        page.locator(".progress"),
        "1|D|Safe|Winner|Champion",
        "2|B|Winner|Death match won|Finalist",
        "3|C|Death match won|Out|",
        "4|A|Out||",
    )
    expect(page.locator(".chapters p").first).to_have_text(
        "Won by B. Death match: C beats A. Out: A."
    )
    assert plotted(page, 2)["Episode 1"] == ["+6", "−3", "7"]
    page.get_by_text("Show the ledger").click()
    select(page, "Player", "A")
    expect(cells(page, 0, 4)).to_have_text(["1", "2", "3"])
    page.get_by_text("Table", exact=True).click()
    final = page.locator(".graphic .figures tbody tr").last
    expect(final).to_be_visible()
    expect(final.locator("th, td")).to_have_text(["The final", "", "4", "", "2"])
    ours = [".headlines", ".holdings", ".graphic", ".chapters", ".masthead"]
    assert axe_findings(page, {"include": ours}) == []
    page.get_by_role("link", name="Episode 2 · Quiz").click()
    expect(main(page)).to_contain_text("Winner: D. Candidate: C")


def test_the_ledger_names_the_final_and_offers_only_rounds_that_have_rows(server, visit):
    page = visit(f"{server.url}/review?id=sample-season&in=7")
    expect(page.get_by_role("combobox", name="Episode")).to_have_value("The final")
    page.goto(f"{server.url}/review?id=sample-season&in=3")
    select(page, "Player", "지훈")
    page.get_by_role("combobox", name="Round").click()
    expect(page.get_by_role("option")).to_have_text(["11", "15"])


def test_it_keeps_up_with_the_live_show(server, visit):
    page = visit(f"{server.url}/season")
    expect(main(page)).to_contain_text("No show is open")
    server.put_live(session := one_dig())
    answers = page.locator(".answer")
    expect(answers).to_have_text(["D", "C", "4 of 4", "₩1,000,000"])
    table = page.locator(".holdings")
    expect_rows(table, "1|D In the lead|9|1", "2|A|4|1", "2|B|4|1", "4|C In danger|−9|1")
    assert plotted(page, 0) == {"A": [0, 4], "B": [0, 4], "C": [0, -9], "D": [0, 9]}
    with server.store() as store:
        store.record(session.info.id, Gift("A", "B", 1))
    expect(answers.last).to_have_text("₩2,000,000")
    server.put_live(decided())
    expect(answers).to_have_text(["A", "D", "4 of 4", "₩3,000,000"])


@pytest.mark.parametrize(
    ("session", "overview", "replay"),
    [
        (cast(), "Nothing has been played yet", "no match yet"),
        (miner(), "Being played: round 1 of 3", "Nothing is settled yet"),
        (decided(), "Won by A. Candidate: D.", "Winner: A. Candidate: D"),
        (play(miner(), CallOff(reason="fire")), "Episode 1 was called off", "Called off."),
    ],
    ids=["empty", "begun", "named", "called off"],
)
def test_every_view_of_a_session_without_scores(server, visit, session, overview, replay):
    server.put_live(session)
    page = visit(f"{server.url}/season")
    expect(main(page)).to_contain_text(overview)
    expect(page.locator(".of-sentence h2").first).to_contain_text("Everybody holds")
    for name in ("Players", "Replay", "Charts", "Turning points", "What if", "Export"):
        page.get_by_role("radio", name=name, exact=True).click()
        shown = page.locator("[class*=st-key-view-]:not(.st-key-view-overview) .said")
        expect(shown.first).to_be_visible()
        if name == "Replay":
            expect(main(page)).to_contain_text(replay)
        settle_down(page)


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_first_screenful_and_twelve_episodes_fit(server, visit, language):
    season, lot = invent.seated([*THIRTEEN, "Ravi"], garnets=3), Random(1)
    season.record(invent.StartOther("Food Chain", season.show.active[:13]))
    while season.show.episode:
        season.record(invent.next_entry(season.show, lot))
    invent.play_season(season, ["other"], lot)
    match = invent.seated(THIRTEEN)
    match.record(invent.start(match.show, "miner", lot))
    dig(match, 40, *range(1, 10))
    match.record(Gift("p1", "p2", 1))
    page = visit("about:blank")
    for session, charts in ((match, 2), (season, 1)):
        server.put_live(session)
        page.goto(f"{server.url}/season?lang={language}")
        plotted(page, charts - 1)
        for part in (page.locator(".holdings"), page.locator(".js-plotly-plot").nth(charts - 1)):
            box = part.bounding_box()
            assert box["y"] + box["height"] <= LAPTOP["height"]
    expect(page.locator(".progress thead th")).to_have_count(2 + 12 + 1)
    assert (
        scrolling(page, ".across:has(.progress), .progress th, .progress td, .headlines > div")
        == []
    )
    page.set_viewport_size(PHONE)
    page.wait_for_function("document.querySelector('.holdings').offsetWidth < 390")
    assert scrolling(page, ".progress th, .progress td, .headlines > div, .masthead") == []


def marked(page, mark):
    return page.locator(f'.standings tr:has([aria-label="{mark}"]) .who')


def test_the_desk_marks_the_prospects_and_previews_their_change(server, deal):
    dealer = deal(server, play(one_dig(), Haul(20), Bid("A", 6), Bid("B", 10)))
    page = dealer.page
    for mark, players in [
        ("Winner", "D"),
        ("Candidate", "C"),
        ("Team's garnets", "D"),
        ("Level, so unpaid", "AB"),
    ]:
        expect(marked(page, mark)).to_have_text(list(players))
    expect(page.locator(".totals")).to_have_text("Team 1: 8 Team 2: 0")
    dealer.keys("Enter")
    expect(page.locator(".shifts")).to_have_text(
        "Winner: D → B. Team 1's garnets: nobody (A and B are level) → B."
    )
    dealer.keys("Enter")
    expect(marked(page, "Team's garnets")).to_have_text(["B", "D"])
    expect(page.locator(".totals")).to_have_text("Team 1: 24 Team 2: 4")


def test_a_newcomer_sees_standings_deals_and_gets_about(server, visit):
    dealer = Dealer(page := visit(server.url))
    expect(page.locator(".featured h2").first).to_have_text("The last dig Sample")
    expect(marked(page, "Winner")).to_have_text(["Lena"])
    assert plotted(page, 0)["Lena"][-1] == 96
    dealer.keys("1", "t", "Enter", "Enter")
    # The haul of 80 covers the bids, and Oscar's 27 takes him from 84 past Lena.
    expect(page.locator(".awards .won")).to_contain_text("Oscar")
    page.get_by_role("link", name="Overview").click()
    for screen, sign in [("Library", ".listing"), ("Overview", ".headlines"), ("Desk", ".awards")]:
        expect(page.locator("nav a")).to_have_text(["Desk", "Overview", "Library", "Games"])
        page.locator("nav").get_by_role("link", name=screen).click()
        page.locator(sign).first.wait_for()
        if screen != "Desk":
            expect(page.locator("nav [aria-current]")).to_have_text(screen)


def test_the_first_screen_shows_the_latest_show_and_leads_to_all(server, visit):
    with server.store() as store:
        for session in (*(cast() for _ in range(6)), one_dig()):
            store.add(session)
    dealer = Dealer(page := visit(server.url))
    page.locator(".featured").wait_for()
    assert dealer.scores() == {"D": 9, "A": 4, "B": 4, "C": -9}
    page.get_by_role("link", name="All shows").click()
    expect(page.locator(".listing:not(:has(.tag))")).to_have_count(7)


def test_the_ledger_is_drawn_when_asked_for(server, visit):
    server.put_live(play(cast("AB", garnets=4), Gift("A", "B", 3)))
    page = visit(f"{server.url}/season")
    ledger = page.get_by_text("Show the ledger")
    ledger.wait_for()
    settle_down(page)
    grids = page.get_by_test_id("stDataFrame")
    expect(grids).to_have_count(0)
    ledger.click()
    expect(grids).to_contain_text(["Gift"])
