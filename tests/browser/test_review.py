"""One session's views, against games worked out here."""

import sys

import psutil
import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from engine.analysis.results import results
from engine.base.voice import Voice
from engine.games.miner.entries import Bid, Draw
from engine.show.entries import Gift, Rename
from tests.browser.looks import THIRTEEN
from tests.browser.others import eventually
from tests.browser.reviewing import cells, main, plotted, select, settle_down, view
from tests.table import (
    MINER_RESULT,
    kjg,
    kjg_round,
    miner,
    play,
    read,
    sample,
    settled,
    small_episode,
)

ENDLESS_EXPORTS = """
from garnet_desk.__main__ import main
from pages.worker import jobs
from tests.pages.test_worker import for_ever
jobs.exported = for_ever
main()
"""


def review(server, visit, session, place="", **options):
    server.put_live(session)
    return visit(f"{server.url}/review?id={session.info.id}&{place}", **options)


def instead(page, was, now):
    """The field of the last choice lingers for a moment, so this one is known by its value."""
    page.locator(f"input[aria-label=Instead][value='{was}']").fill(now)
    page.keyboard.press("Enter")


def download(page, label, folder):
    with page.expect_download() as started:
        page.get_by_role("link", name=label, exact=True).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_every_view_of_a_miner_game(server, visit):
    """A and B mine 4 each while C loses 9 to D. Then 20 covers bids of 6 and 10, with 4 left."""
    page = review(server, visit, small_episode(), "view=replay")
    expect(cells(page, 0, 4)).to_have_text(["+9", "+4", "+4", "−9"])
    page.get_by_role("button", name="Next").click()
    expect(cells(page, 0, 2)).to_have_text(list("BDAC"))
    expect(cells(page, 0, 5)).to_have_text(["14", "11", "10", "−7"])
    expect(main(page)).to_contain_text("D gives A 2 garnets")

    view(page, "Charts", "Rank over time")
    assert plotted(page, 3) == {
        "Round 1, team 2": ["20", "16", "+4"],
        "Round 1, team 1": ["8", "11", "−3"],
    }
    assert plotted(page, 0) == {"A": [0, 4, 10], "B": [0, 4, 14], "C": [0, -9, -7], "D": [0, 9, 11]}
    assert plotted(page, 1) == {"A": [2, 3], "B": [2, 1], "C": [4, 4], "D": [1, 2]}
    assert plotted(page, 2)["C"] == ["0", "+2", "−9", "0"]

    # With 8 from B, the miners share 6, and D draws level on 12.
    view(page, "Turning points", "had B said 8 instead of 10. Winners: B and D. Candidate: C.")
    page.get_by_role("link", name="Open in What if").click()
    endings = ["Winner: B. Candidate: C", "Winners: B and D. Candidate: C"]
    expect(page.locator(".ending")).to_have_text(endings)
    expect(cells(page, 1, 3)).to_have_text(["12", "12", "10", "−6"])

    view(page, "Export", "Points: B 14, D 11, A 10, C −7.")
    expect(page.locator("code").first).to_contain_text("Garnets: B 4, D 2, C 1.")


def test_every_view_of_kjg(server, visit):
    """A's King beats the dealer's Knight for the whole reserve, and B's Slave loses 2 to it."""
    session = kjg("AB", reserve=3, hand="king+slave")
    kjg_round(session, None, dealer="knight", A="king 3", B="slave 2")
    page = review(server, visit, session, "view=charts")
    assert plotted(page, 0) == {"A": [3, 0], "B": [3, 5]}
    claim = "Unfinished after Round 1. Winners so far: nobody"
    view(page, "Turning points", f"had A said 2 instead of 3. {claim}")
    page.get_by_role("link", name="Open in What if").click()
    expect(page.locator(".ending").last).to_have_text(claim)
    expect(cells(page, 1, 3)).to_have_text(["1", "5"])
    select(page, "What", "Card of A")
    select(page, "Instead", "Knight")
    expect(page.locator(".refusal")).to_have_text("A holds no Knight.")
    expect(page.locator(".figures")).to_have_count(0)


@pytest.mark.parametrize("episode", [1, 2, 3])
def test_every_view_of_the_season_sample_has_its_episodes_winners(server, visit, episode):
    show = sample("season").show
    names = [show.names[player] for player in show.episodes[episode - 1].winners]
    winners = Voice()(tuple(names))
    page = visit(f"{server.url}/review?id=sample-season&view=turns&episode={episode}")
    expect(main(page)).to_contain_text(f"{'Winners' if names[1:] else 'Winner'}: {winners}.")
    view(page, "Export", f"Won by {winners}.")
    view(page, "What if", "That is what happened")
    expect(cells(page, 0, 2).first).to_have_text(names[0])


def test_the_view_the_episode_and_the_step_are_in_the_address(server, visit):
    page = visit(f"{server.url}/review?id=sample-season")
    step = page.locator(".st-key-view-replay h2.said").first
    view(page, "Replay", "Secret at the time")
    select(page, "Match", "Episode 3 · KJG")
    for number in (2, 3):
        page.get_by_role("button", name="Next").click()
        expect(step).to_have_text(f"Round {number}")
    assert page.url.endswith("?id=sample-season&view=replay&episode=3&step=3")
    page.go_back()
    expect(step).to_have_text("Round 2")
    page.reload()
    expect(step).to_have_text("Round 2")
    for heading in ("Round 1", "Round 1, team 1"):
        page.go_back()
        expect(step).to_have_text(heading)
    expect(page.get_by_role("combobox", name="Match")).to_have_value("Episode 1 · Miner Game")
    page.go_back()
    expect(page.get_by_role("radio", name="Overview")).to_be_checked()
    page.goto(f"{server.url}/review?id=sample-season&view=replay&episode=99&step=x")
    expect(step).to_have_text("Round 1, team 1")
    page.goto(f"{server.url}/review?id=sample-season&view=player&of=p2")
    expect(page.locator(".portrait")).to_have_text("Theo")


def test_what_if_leaves_the_live_session_alone(server, deal, visit):
    dealer = deal(server, play(miner(), Bid("D", 7), Draw("gold")))
    before = server.live()
    page = visit(f"{server.url}/review?id=sample-episode-5&view=what-if")
    select(page, "When", "Round 1, team 3")
    select(page, "What", "Bid by B")
    instead(page, "8", "10")
    expect(main(page)).to_contain_text("B 43 → 45")
    select(page, "When", "House rules")
    instead(page, "3", "2")
    endings = ["Winner: D. Candidate: C", "Winner: D. Candidate: E"]
    expect(page.locator(".ending")).to_have_text(endings)
    settle_down(page)
    assert (server.live().info, server.live().records) == (before.info, before.records)
    dealer.keys("s")
    expect(dealer.page.locator("#haul")).to_have_text("5")


def test_an_export_is_made_at_the_click(server, visit, tmp_path):
    page = review(server, visit, session := miner(), "view=export")
    expect(main(page)).to_contain_text("The scoresheet leaves out")
    # The gift redraws the page, and a piece does not.
    for entry in (Draw("gold"), Gift("A", "B", 1), Draw("silver")):
        with server.store() as store:
            store.record(session.info.id, entry)
        saved = read(download(page, "Session file", tmp_path).read_bytes()).session
        assert saved.records == server.live().records


def test_a_download_that_fails_says_why(server, visit):
    page = review(server, visit, miner(), "view=export")
    expect(page.locator("code")).to_have_count(2)
    page.wait_for_load_state("networkidle")
    page.route("**/export?*", lambda it: it.fulfill(status=400, body="The disk is full."))
    page.get_by_role("link", name="Recap", exact=True).click()
    expect(page.locator(".download").first).to_contain_text("The disk is full.")


def test_the_text_for_the_chat_is_copied(server, visit):
    page = review(server, visit, small_episode(), "view=export", permissions=["clipboard-read"])
    expect(page.locator("code")).to_have_count(2)
    page.wait_for_load_state("networkidle")
    for at in range(2):
        page.get_by_role("button", name="Copy", exact=True).nth(at).click()
        expect(page.get_by_text("Copied.")).to_have_count(at + 1)
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.strip() == page.locator("code").nth(at).inner_text().strip()


def test_an_export_is_given_up_when_its_page_is_closed(server, visit):
    server.kill()
    server.start([sys.executable, "-c", ENDLESS_EXPORTS, f"--port={server.port}", "--no-browser"])
    page, process = (
        review(server, visit, miner(), "view=export"),
        psutil.Process(server.process.pid),
    )
    page.get_by_role("link", name="Recap", exact=True).click()
    assert eventually(process.children)
    page.context.close()
    assert eventually(lambda: not process.children())


def test_after_a_restart_the_desk_the_review_and_every_export_agree(server, deal, visit, tmp_path):
    session = sample("episode-5", until=lambda show: show.episode and show.episode.winners)
    play(session, *(Rename(f"p{n + 1}", name) for n, name in enumerate(THIRTEEN[:9])))
    scores = dict(zip(THIRTEEN, MINER_RESULT["scores"].values(), strict=False))
    server.put_live(session)
    server.kill()
    assert deal(server.start()).scores() == scores

    page = visit(f"{server.url}/review?id={session.info.id}&view=what-if")
    expect(cells(page, 0, 2).first).to_have_text("**Z**")
    expect(cells(page, 0, 3).first).to_have_text("91")
    view(page, "Charts", "<b>Bo</b>")
    view(page, "Export", "Scoresheet")
    labels = "Recap", "Session file", "Workbook", "Scoresheet"
    files = {label: download(page, label, tmp_path) for label in labels}
    recap = visit(files.pop("Recap").as_uri(), {"width": 390, "height": 780}, offline=True)
    for file in files.values():
        assert settled(file.read_bytes()) == results(session.show)["matches"][0]
    expect(recap.locator(".holdings tbody tr").first).to_have_text("1 **Z** Winner 91 10 1")
    box = recap.locator(".holdings").bounding_box()
    assert box["y"] + box["height"] < 780
    expect(recap.locator(".fold .js-plotly-plot")).to_have_count(0)
    recap.get_by_text("Episode 5 · Miner Game", exact=True).click()
    expect(recap.locator(".fold .js-plotly-plot")).to_have_count(2)
    expect(recap.locator(".chart-key").first.get_by_text("<b>Bo</b>")).to_be_visible()
    assert recap.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_timer_that_fires_just_after_a_click_does_not_take_it_back(server, visit):
    timers = []

    def relay(socket):
        upstream = socket.connect_to_server()

        def send(sent):
            upstream.send(sent)
            rerun = (message := BackMsg.FromString(sent)).rerun_script
            if rerun.is_auto_rerun:
                timers.append(rerun.fragment_id)
            elif timers and b"Replay" in sent and "view=" not in rerun.query_string:
                rerun.fragment_id, rerun.is_auto_rerun = timers[-1], True
                upstream.send(message.SerializeToString())

        socket.on_message(send)

    page = visit(
        f"{server.url}/review?id=sample-season",
        before=lambda page: page.route_web_socket("**/_stcore/stream", relay),
    )
    expect(page.get_by_text("Show the ledger")).to_be_visible()
    while not timers:
        page.wait_for_timeout(100)
    view(page, "Replay", "Secret at the time")
    select(page, "Match", "Episode 3 · KJG")
    expect(page).to_have_url(f"{server.url}/review?id=sample-season&view=replay&episode=3")


def test_the_next_run_mends_an_address_that_the_browser_was_not_told(server, visit):
    sent, lost = [], []

    def relay(socket):
        upstream = socket.connect_to_server()

        def hear(message):
            if lost or not ForwardMsg.FromString(message).HasField("page_info_changed"):
                socket.send(message)
            else:
                lost.append(message)
                upstream.send(sent[-1])

        def send(message):
            if not BackMsg.FromString(message).rerun_script.is_auto_rerun:
                sent.append(message)
            upstream.send(message)

        socket.on_message(send)
        upstream.on_message(hear)

    address = f"{server.url}/review?id=sample-season&view="
    page = visit(
        f"{address}charts", before=lambda it: it.route_web_socket("**/_stcore/stream", relay)
    )
    view(page, "Replay", "Secret at the time")
    expect(page).to_have_url(f"{address}replay")
    assert lost
