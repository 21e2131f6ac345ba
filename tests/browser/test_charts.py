"""The charts and the replay as they are used: by tap, live, and at every size."""

from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect

from engine.files.exports import export
from engine.games.contest.rounds import Settle
from engine.games.miner.entries import Bid, Haul
from tests.browser.looks import THIRTEEN, axe_findings, scrolling
from tests.browser.reviewing import expect_rows, main, page_findings, plotted, settle_down, view
from tests.table import dig, kjg, kjg_round, miner, sample, small_episode
from tools import invent
from tools.driving import LAPTOP, PHONE


def test_a_tap_picks_a_player_out_in_every_chart_and_a_point_leads_to_its_replay(server, visit):
    server.put_live(small_episode())
    page = visit(f"{server.url}/season?view=charts")
    plotted(page, 1)

    def expect_only(*players):
        for player in "ABCD":
            for part in (".trace", ".line-end", "td"):
                last = page.locator(f".graphic {part}[data-player={player}]").last
                expect(last).to_have_css("opacity", "1" if player in players else "0.2")

    page.locator(".bar-table").get_by_role("button", name="D").click()
    expect_only("D")
    page.locator("h1").click()
    expect_only(*"ABCD")
    lost_bid = page.locator(".trace[data-player=C] .point").nth(1).bounding_box()
    page.mouse.move(x := lost_bid["x"] + lost_bid["width"] / 2, y := lost_bid["y"] + 5)
    expect(page.locator(".hovertext")).to_contain_text("Round 1, team 1 · Lost bid")
    page.mouse.click(x, y)
    expect_only("C")
    page.get_by_role("link", name="Replay from here: Round 1, team 1").click()
    expect(page.frame_locator("iframe").locator(".turned")).to_have_text(["9", "2"])
    assert "/season?view=replay&episode=1&step=1" in page.url


def test_the_replay_plays_through_and_stops(server, visit):
    server.put_live(small_episode())
    page = visit(f"{server.url}/season?view=replay&step=2")
    page.get_by_role("button", name="Play through").click()
    for haul in ("8", "20"):
        expect(page.frame_locator("iframe").locator(".numeral").first).to_have_text(haul)
    expect(page.get_by_role("button", name="Play through")).to_be_visible()
    assert page.url.endswith("view=replay&step=2")


def test_a_round_with_questions_is_a_table_beside_each_of_its_scenes(server, visit):
    page = visit(f"{server.url}/review?id=sample-season&view=replay&episode=2")
    headers = page.locator(".figures th")
    expect(headers).to_contain_text(["Question 1: Who will bid lowest?", "Question 2: Your bid"])
    stage = page.frame_locator("iframe")
    expect(stage.locator(".bars")).to_be_visible()
    view(page, "Question 2", "took 10 min")
    expect(stage.locator(".turned")).to_have_count(7)
    assert scrolling(page.frames[-1], ".scene") == []
    assert axe_findings(page.frames[-1], "html") == []


def test_every_view_of_the_live_show_follows_play(server, visit):
    server.put_live(session := miner("AB CD"))
    page = visit(f"{server.url}/season")
    views = [
        ("Charts", ".line-end[data-player=A]", "A 4"),
        ("Replay", "h2.said >> nth=0", "Round 1, team 2"),
        ("Players", ".figures td >> nth=2", "7"),
        ("Turning points", ".st-key-view-turns", "Round 2, team 2"),
    ]
    for (name, part, text), haul in zip(views, (10, 10, 6, 90), strict=True):
        view(page, name, "Live")
        with server.store() as store:
            team = store.load(session.info.id).show.contest.offered[0]
            bids = (Bid(player, 1) for player in ("CD", "AB")[team - 1])
            for entry in (Haul(haul, team=team), *bids, Settle()):
                store.record(session.info.id, entry)
        expect(page.locator(part)).to_contain_text(text)


def test_the_live_replay_stays_on_the_last_round_when_the_match_is_over(server, visit):
    server.put_live(small_episode())
    page = visit(f"{server.url}/season?view=replay")
    expect(page.locator("h2.said").first).to_have_text("Round 1, team 2")


def test_a_players_page(server, visit):
    server.put_live(small_episode())
    page = visit(f"{server.url}/season")
    page.locator(".holdings").get_by_role("link", name="A", exact=True).click()
    expect(page.locator(".answer")).to_have_text(["4 of 4", "3", "0", "0"])
    expect(main(page)).to_contain_text("Ahead of 1 of 3 rivals")
    settle_down(page)
    statement = page.locator(".figures", has_text="Balance")
    expect_rows(
        statement,
        "Before episode 1|Opening balance|the bank|+1|1",
        "Episode 1 · Miner Game · after the match|Gift|D|+2|3",
        "Episode 1 · Miner Game · after the match|Death match lost by A|the bank|−3|0",
    )
    assert page_findings(page) == []


def test_with_the_server_away_the_overview_says_so_and_then_carries_on(server, visit):
    server.put_live(miner())
    page = visit(f"{server.url}/season?lang=ko")
    settle_down(page)
    away = page.get_by_text("데스크에 연결할 수 없습니다")
    expect(away).to_be_hidden()
    server.kill()
    expect(away).to_be_visible()
    expect(page.get_by_test_id("stDialog")).to_be_hidden()
    server.start().put_live(small_episode())
    expect(page.locator(".holdings tbody tr")).to_have_count(4, timeout=60_000)
    expect(away).to_be_hidden()


def test_the_desks_chart_has_labels_along_its_bottom(server, deal):
    session = miner("AB CD")
    for haul in (8, 30):
        dig(session, haul, 9, 2)
    page = deal(server, session, plots=True).page
    expect(page.locator("#chart .xtick")).to_have_text(["Start", "Round 1"])


def two_for_one_round():
    session = kjg("AB", reserve=3)
    kjg_round(session, None, dealer="knight", A="king 3", B="slave 2")
    return session


def thirteen_for_thirty_rounds():
    session, lot = invent.seated(THIRTEEN, garnets=3), Random(2)
    start = invent.start(session.show, "miner", lot)
    session.record(replace(start, rules=replace(start.rules, rounds=30)))
    while match := session.show.contest:
        team = match.offered[0]
        bids = (lot.randint(1, 9) for _ in range(13 - len(match.members(team))))
        dig(session, lot.choice(["bust", 20, 50, 90]), *bids, team=team)
    while session.show.episode:
        session.record(invent.next_entry(session.show, lot))
    invent.play_season(session, ["other"], lot)
    return session


@pytest.mark.parametrize(
    "made", [two_for_one_round, thirteen_for_thirty_rounds, lambda: sample("season")]
)
def test_every_chart_of_a_recap_holds_on_a_laptop_and_a_phone(made, visit, tmp_path):
    (file := tmp_path / "recap.html").write_bytes(export(made(), ".html").data)
    for size in (LAPTOP, PHONE):
        page = visit(file.as_uri(), size)
        page.locator(".fold > summary").first.click()
        expect(page.locator(".plot:visible:not(.placed)")).to_have_count(0)
        plots = page.locator(".plot:visible").all()
        assert plots
        for plot in plots:
            box, area = plot.bounding_box(), plot.locator(".nsewdrag").bounding_box()
            assert area["width"] > 0.6 * box["width"]
            for part in (".line-end", ".xtick text"):
                boxes = [it.bounding_box() for it in plot.locator(part).all()]
                assert boxes and all(is_within(it, box) for it in boxes)
                assert not any(overlap(*pair) for pair in combinations(boxes, 2))
        assert scrolling(page, ".bar-table :is(td, th), .across:has(.progress)") == []
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]


def is_within(inner, outer):
    return all(
        outer[at] - 2 <= inner[at] and inner[at] + inner[size] <= outer[at] + outer[size] + 2
        for at, size in (("x", "width"), ("y", "height"))
    )


def overlap(one, other):
    return all(
        min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > 1
        for at, size in (("x", "width"), ("y", "height"))
    )
