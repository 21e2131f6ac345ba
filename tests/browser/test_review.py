import pytest
from playwright.sync_api import expect

from engine.analysis.results import results
from engine.games.miner.entries import Bid, Draw
from engine.show.entries import Rename
from engine.store.library import Library
from tests.browser.looks import THIRTEEN, axe_findings
from tests.table import KJG_CSV, MINER_CSV, MINER_RESULT, cast, miner, play, sample, settled

VIEWS = {
    "Replay": "Secret at the time",
    "Charts": "Rank over time",
    "Turning points": "instead of",
    "Luck": "It ignores the bids",
    "What if": "As it happened",
    "Season": "Statement",
    "Export": "The scoresheet leaves out",
}


def main(page):
    return page.get_by_test_id("stMain")


def settle_down(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stException")).to_have_count(0)


def view(page, name, words):
    page.get_by_role("radio", name=name, exact=True).click()
    expect(main(page)).to_contain_text(words)
    settle_down(page)


def select(page, label, option):
    settle_down(page)
    page.get_by_role("combobox", name=label).scroll_into_view_if_needed()
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option, exact=True).click()
    settle_down(page)


def instead(page, was, now):
    """The field of the last choice lingers for a moment, so this one is known by its value."""
    page.locator(f"input[aria-label=Instead][value='{was}']").fill(now)
    page.keyboard.press("Enter")


def test_an_empty_library(server, visit):
    page = visit(f"{server.url}/review")
    expect(main(page)).to_contain_text("No sessions yet")
    expect(page.locator(".listing .tag")).to_have_text(["Sample"] * 3)
    assert axe_findings(page, {"include": [".listing", ".masthead", ".said"]}) == []
    view(page, "Careers", "No careers yet")
    view(page, "Bin", "The bin is empty")
    page.goto(f"{server.url}/season")
    expect(main(page)).to_contain_text("No show is open")
    page.goto(f"{server.url}/review?id=gone")
    expect(main(page)).to_contain_text("There is no session with the id “gone”")


@pytest.mark.parametrize("name", ["episode-5", "kjg-four-players", "season"])
def test_every_view_of_a_sample(server, visit, name):
    page = visit(f"{server.url}/review?id=sample-{name}")
    kjg = {"Luck": "not worked out for KJG"} if "kjg" in name else {}
    for title, words in (VIEWS | kjg).items():
        view(page, title, words)
    if name == "season":
        select(page, "Match", "Episode 2 · Open Auction")
        expect(main(page)).to_contain_text("Open Auction has no scoresheet")
        for title, words in [
            ("Replay", "As entered"),
            ("Charts", "Rank over"),
            ("What if", "Instead"),
        ]:
            view(page, title, words)


@pytest.mark.parametrize(
    ("session", "words"),
    [(cast(), "no match yet"), (play(miner(), Draw("gold")), "Nothing is settled yet")],
)
def test_every_view_of_an_unfinished_session(server, visit, session, words):
    server.put_live(session)
    for name in ("replay", "charts", "turns", "luck", "what-if", "season", "export"):
        page = visit(f"{server.url}/review?id={session.cover.id}&view={name}")
        expect(main(page)).to_contain_text(words if name in ("replay", "charts") else "Test")
        settle_down(page)
        page.close()


def test_stepping_and_what_if_leave_the_live_session_alone(server, deal, visit):
    dealer = deal(server, play(miner(), Bid("D", 7), Draw("gold")))
    before = server.live()
    page = visit(f"{server.url}/review?id=sample-episode-5")
    page.get_by_role("button", name="Next").click()
    expect(page.locator("h2.said").first).to_have_text("Round 1, team 2")
    view(page, "What if", "As it happened")
    select(page, "When", "Round 1, team 3")
    select(page, "What", "Bid by B")
    instead(page, "8", "10")
    expect(main(page)).to_contain_text("B 43 → 45")
    select(page, "When", "House rules")
    instead(page, "3", "2")
    expect(main(page)).to_contain_text("From here on the entries no longer fit")
    assert (server.live().cover, server.live().records) == (before.cover, before.records)
    dealer.keys("s")
    expect(dealer.page.locator("#haul")).to_have_text("5")


def test_import_rename_resume_and_bin(server, visit):
    page = visit(f"{server.url}/review?shelf=import")
    page.get_by_label("Or paste").fill(KJG_CSV.replace("2,C,king,0", "2,C,king,9"))
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".refusal")).to_contain_text("row 8, column stake: stake 9 is above")
    half = "\n".join(MINER_CSV.splitlines()[:5]).encode("utf-16")
    page.locator("[type=file]").set_input_files(
        {"name": "Half.csv", "mimeType": "text/csv", "buffer": half}
    )
    expect(main(page)).to_contain_text("round 2 of 3")
    with server.store() as store:
        assert Library(store).count() == 0
    for words in ("Imported.", "It is already there, as Half."):
        page.get_by_role("button", name="Import", exact=True).click()
        expect(main(page)).to_contain_text(words)
    page.get_by_role("link", name="Open").click()
    page.get_by_role("button", name="Rename").click()
    page.get_by_label("Title").fill("**광부** <i>밤</i>")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h1.said")).to_have_text("**광부** <i>밤</i>")

    desk = visit(server.url + page.get_by_role("link", name="Resume").get_attribute("href"))
    expect(desk.locator(".place")).to_contain_text("round 2 of 3 · team 1 digs")

    page.get_by_role("link", name="Library").click()
    page.get_by_role("button", name="Delete").click()
    expect(main(page)).to_contain_text("No sessions yet")
    view(page, "Bin", "<i>밤</i>")
    page.get_by_role("button", name="Restore").click()
    expect(main(page)).to_contain_text("The bin is empty")
    view(page, "Library", "<i>밤</i>")
    page.get_by_role("button", name="Delete").click()
    expect(main(page)).to_contain_text("No sessions yet")
    view(page, "Bin", "Empty the bin")
    page.get_by_role("button", name="Empty the bin").click()
    page.get_by_role("button", name="Delete 1 for good").click()
    expect(main(page)).to_contain_text("The bin is empty")


def test_careers_merge_and_unmerge(server, visit):
    server.put_live(sample("episode-5"))
    server.put_live(play(sample("episode-5"), Rename("p4", "Dee")))
    page = visit(f"{server.url}/review?shelf=careers")
    first = page.get_by_test_id("stDataFrame").first.locator("tbody tr").first.locator("td")
    expect(first).to_contain_text(["D", "1", "1", "1"])
    select(page, "Count this name", "Dee")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(first).to_contain_text(["D", "2", "2", "2"])
    page.get_by_role("button", name="Unmerge").click()
    expect(first).to_contain_text(["D", "1", "1", "1"])


def test_after_a_restart_the_desk_the_review_and_every_export_agree(server, deal, visit, tmp_path):
    session = sample("episode-5", until=lambda show: show.episode and show.episode.winners)
    play(session, *(Rename(f"p{n + 1}", name) for n, name in enumerate(THIRTEEN[:9])))
    scores = dict(zip(THIRTEEN, MINER_RESULT["scores"].values(), strict=False))
    server.put_live(session)
    server.kill()
    assert deal(server.start()).scores() == scores

    page = visit(f"{server.url}/review?id={session.cover.id}&view=what-if")
    cells = page.get_by_test_id("stDataFrame").first.locator("tbody tr").first.locator("td")
    expect(cells).to_contain_text(["1", "**Z**", "91"])
    view(page, "Charts", "<b>Bo</b>")
    view(page, "Export", "Scoresheet")
    files = {}
    for label in ("Recap", "Session file", "Workbook", "Scoresheet"):
        with page.expect_download() as download:
            page.get_by_role("button", name=label, exact=True).click()
        files[label] = tmp_path / download.value.suggested_filename
        download.value.save_as(files[label])
    recap = visit(files.pop("Recap").as_uri(), {"width": 390, "height": 780}, offline=True)
    for file in files.values():
        assert settled(file.read_bytes()) == results(session.show)["matches"][0]
    expect(recap.locator("table").nth(1).locator("tbody tr").first).to_contain_text("**Z** 91")
    expect(
        recap.locator(".chart").first.locator(".annotation-text", has_text="<b>Bo</b>")
    ).to_be_visible()
    assert recap.evaluate("document.documentElement.scrollWidth") <= 390
