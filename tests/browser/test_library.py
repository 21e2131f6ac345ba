from playwright.sync_api import expect

from engine.files.exports import export
from engine.show.entries import Rename
from engine.store.library import Library, relabelled
from tests.browser.looks import axe_findings
from tests.browser.reviewing import cells, main, page_findings, plotted, select, settle_down, view
from tests.store.harm import spoil
from tests.table import (
    KJG_CSV,
    MINER_CSV,
    cast,
    decided,
    dig,
    miner,
    play,
    small_episode,
    small_game,
)


def shelve(server, **sessions):
    with server.store() as store:
        for number, (title, session) in enumerate(sessions.items(), 1):
            session.info = relabelled(session.info, title, f"2030-{number}-9")
            store.add(session)


def own_titles(page):
    return page.locator(".listing h2:not(:has(.tag))")


def test_an_empty_library(server, visit):
    page = visit(f"{server.url}/review")
    expect(main(page)).to_contain_text("No sessions yet")
    expect(page.locator(".listing .tag")).to_have_text(["Sample"] * 5)
    assert axe_findings(page, {"include": [".listing", ".masthead", ".said"]}) == []
    view(page, "Careers", "No careers yet")
    view(page, "Bin", "The bin is empty")
    page.goto(f"{server.url}/review?id=gone")
    expect(main(page)).to_contain_text("There is no session with the id “gone”")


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
    page.get_by_role("button", name="Title and date").click()
    page.get_by_label("Title", exact=True).fill("**광부** <i>밤</i>")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("h1.said")).to_have_text("**광부** <i>밤</i>")

    desk = visit(server.url + page.get_by_role("link", name="Resume").get_attribute("href"))
    expect(desk.locator(".place")).to_contain_text("round 2 of 3 · team 1 digs")

    page.get_by_role("link", name="Library").click()
    expect(page.locator(".listing h2").first).to_have_text("**광부** <i>밤</i> Live")
    page.get_by_role("button", name="Delete").click()
    page.get_by_role("button", name="Yes: Delete").click()
    expect(page.get_by_test_id("stToast")).to_contain_text("Moved to the bin.")
    expect(main(page)).to_contain_text("No sessions yet")
    view(page, "Bin", "<i>밤</i>")
    page.get_by_role("button", name="Restore").click()
    expect(main(page)).to_contain_text("The bin is empty")
    view(page, "Sessions", "<i>밤</i>")
    expect(own_titles(page)).to_have_count(1)
    page.get_by_role("button", name="Delete").click()
    expect(main(page)).to_contain_text("No sessions yet")
    view(page, "Bin", "Empty the bin")
    page.get_by_role("button", name="Empty the bin").click()
    page.get_by_role("button", name="Delete 1 for good").click()
    expect(main(page)).to_contain_text("The bin is empty")


def test_a_preview_names_guessed_teams_an_open_dig_and_a_match_that_is_there(server, visit):
    shelve(server, Friday=(original := small_episode()))
    page = visit(f"{server.url}/review?shelf=import")

    def paste(sheet, words):
        page.get_by_label("Or paste").fill(sheet)
        page.get_by_role("button", name="Preview").click()
        expect(main(page)).to_contain_text(words)

    paste("round,haul,A,B,C,D,E,F\n1,,1,mine,2,mine,3,4", "team 2 (A and C) and team 3 (E and F)")
    expect(main(page)).to_contain_text("it is still to be dug")
    expect(cells(page, 1, 2)).to_have_text(["B and D", "A and C", "E and F"])
    paste(export(original, ".csv").data.decode("utf-8-sig"), "already in “Friday”, of 2030-01-09")
    expect(page.get_by_role("button", name="Import anyway")).to_be_visible()


def test_search_is_in_the_address_and_finds_a_date_that_was_set(server, visit):
    shelve(server, Friday=small_game(), Sunday=(quiz := decided()))
    page = visit(f"{server.url}/review?id={quiz.info.id}")
    page.get_by_role("button", name="Title and date").click()
    page.get_by_label("Played on").fill("2027. 3. 5.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".st-key-heading")).to_contain_text("2027-03-05 ·")
    page.goto(f"{server.url}/review")
    expect(own_titles(page)).to_have_text(["Friday", "Sunday"])
    page.get_by_label("Search").fill("quiz march 2027")
    page.keyboard.press("Enter")
    expect(own_titles(page)).to_have_text(["Sunday"])
    page.reload()
    expect(own_titles(page)).to_have_text(["Sunday"])
    page.go_back()
    expect(own_titles(page)).to_have_text(["Friday", "Sunday"])
    expect(page.get_by_label("Search")).to_have_value("")


def test_a_double_click_deletes_one_session(server, visit):
    shelve(server, One=cast(), Two=cast(), Three=cast())
    page = visit(f"{server.url}/review")
    expect(own_titles(page)).to_have_count(3)
    page.get_by_role("button", name="Delete").first.dblclick(delay=150)
    view(page, "Bin", "Three")
    expect(own_titles(page)).to_have_text(["Three"])


def test_careers_with_a_merge_and_a_damaged_session(server, visit):
    """B wins both, once as Bee. C is last in both."""
    again = play(miner("AB CD", rounds=1), Rename("B", "Bee"))
    dig(again, 8, 9, 2)
    dig(again, 20, 5, 10)
    shelve(server, One=small_episode(), Two=again, Broken=(broken := decided()))
    with server.store() as store:
        spoil(store, broken.info.id)
    page = visit(f"{server.url}/review?shelf=careers")
    expect(main(page)).to_contain_text("“Broken” is damaged, and is left out.")
    expect(cells(page, 0, 1)).to_have_text(["B", "Bee", "A", "C", "D"])
    assert plotted(page, 0) == {
        "B": ["1", "0", "1"],
        "Bee": ["1", "0", "1"],
        "A": ["0", "0", "2"],
        "C": ["0", "2", "2"],
        "D": ["0", "0", "2"],
    }
    select(page, "Player", "C")
    select(page, "Count this name", "Bee")
    select(page, "as this one", "A")
    page.get_by_role("button", name="Merge", exact=True).click()
    expect(page.locator(".refusal")).to_contain_text("Bee and A sat in one match, in “Two”")
    select(page, "as this one", "B")
    page.get_by_role("button", name="Merge", exact=True).dblclick(delay=150)
    expect(cells(page, 0, 4)).to_have_text(["2", "0", "0", "0"])
    settle_down(page)
    expect(page.get_by_role("combobox", name="Player", exact=True)).to_have_value("C")
    assert plotted(page, 2) == {name: ["0", "2", "2"] for name in "BDA"}
    assert page_findings(page) == []
    with server.store() as store:
        assert Library(store).aliases() == {"Bee": "B"}
    page.get_by_role("button", name="Unmerge").click()
    expect(cells(page, 0, 4)).to_have_text(["1", "1", "0", "0", "0"])
