import json
import sys
from http.client import HTTPConnection

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from engine.base import limits
from engine.store.keys import dealer_key
from tests.table import miner
from tools.driving import Server

DEALERS = ["/", "/review", "/season", "/review?id=sample-season", "/media/x.csv"]
DEALERS += [
    "/live/sample-season/chart",
    "/live/sample-season/kit?duel=black-and-white&sheet=csv",
    "/live/sample-season/kit?duel=black-and-white",
    "/live/sample-season/export?as=.json",
    "/live/desk",
    "/rehearsal",
    "/rehearsal/live/desk",
    "/_stcore/host-config",
]


def get(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    connection.close()
    return response


def socket(server, path, **headers):
    return connect(server.url.replace("http", "ws") + path, additional_headers=headers, proxy=None)


def cookie(server, key):
    return {"Cookie": f"garnet-desk-{server.port}={key}"}


def players_key(server, player="D"):
    return server.phone_url(player).partition("key=")[2]


def exchange(line, *entries, moment="0-match-0"):
    taps = [{"id": f"t.{n}", "entry": entry, "moment": moment} for n, entry in enumerate(entries)]
    line.send(json.dumps({"taps": taps}))
    while not (reply := json.loads(line.recv(30))).get("answers"):
        pass
    return list(reply["done"].values())


@pytest.mark.parametrize("first", ["/", "/review", "/season", "/live/sample-season/chart"])
def test_the_very_first_request_needs_the_key(lan, first):
    assert get(lan, first).status == 403


def test_every_route_with_no_key_a_wrong_one_and_a_players(lan, visit):
    lan.put_live(miner())
    for warm in (False, True):
        if warm:
            expect(visit(lan.dealer_url("/review")).locator(".listing").first).to_be_visible()
        for key in ("", "wrong", "%C3%A9", players_key(lan)):
            for path in DEALERS:
                keyed = f"{path}{'&' if '?' in path else '?'}key={key}"
                statuses = get(lan, path, **cookie(lan, key)).status, get(lan, keyed).status
                assert statuses == (403, 403), path
            for path in ("/live/desk", "/rehearsal/live/desk", "/_stcore/stream"):
                with pytest.raises(InvalidStatus):
                    socket(lan, f"{path}?key={key}", **cookie(lan, key))
            assert [get(lan, f"{path}?key={key}").status for path in ("/stage", "/phone")] == [
                200
            ] * 2
    assert get(lan, "/season", **cookie(lan, dealer_key(lan.data))).status == 200


def test_an_address_as_a_tv_types_it(lan):
    for typed, meant in {
        "/stage/": "/stage",
        "/Stage": "/stage",
        "//STAGE//?lang=ko": "/stage?lang=ko",
        "/Phone/?key=aB-_%26&lang=ko": "/phone?key=aB-_%26&lang=ko",
        "/Review/": "/review",
    }.items():
        assert get(lan, typed).getheader("Location") == meant
    assert [get(lan, path).status for path in ("/Live/Desk", "/stage/../review")] == [403] * 2


def test_asking_at_a_sockets_address_tells_only_who_may_come_in(lan):
    dealers = cookie(lan, dealer_key(lan.data))
    assert get(lan, "/live/desk", **dealers).status == 204
    assert get(lan, "/live/desk", **dealers, Origin="http://elsewhere.invalid").status == 403
    assert [get(lan, f"/live/{it}?key=wrong").status for it in ("stage", "phone")] == [204] * 2


def test_a_desk_whose_key_has_changed_says_so_and_loses_nothing(lan, deal):
    dealer = deal(lan, miner())
    state, remedy = dealer.page.locator(".state"), dealer.page.locator(".remedy")
    lan.kill()
    dealer.page.keyboard.press("g")
    expect(state).to_contain_text("Not saved: no connection", use_inner_text=True)
    (lan.data / "dealer.key").unlink()
    lan.start()
    expect(remedy).to_be_visible()
    assert state.inner_text().startswith("Not saved: the desk's key has changed")

    other = dealer.page.context.new_page()
    other.goto(lan.url)
    expect(other.locator("main")).to_contain_text("The desk's key has changed")
    other.goto(lan.dealer_url())
    expect(dealer.page.locator("#haul")).to_have_text("3")
    expect(remedy).to_be_hidden()


def test_the_launchers_link_opens_the_desk_and_leaves_the_address_bar(lan, visit):
    expect(visit(lan.url).locator("h1")).to_have_text("This page needs the dealer's key.")
    page = visit(lan.printed.split()[-1])
    expect(page.locator("h1")).to_have_text("Welcome, dealer.")
    assert page.url == f"{lan.url}/"


def test_without_lan_no_key_is_asked_but_other_sites_are_kept_out(server):
    assert get(server, "/review").status == 200
    assert get(server, "/review", Host="rebound.invalid").status == 403
    with pytest.raises(InvalidStatus):
        socket(server, "/live/desk", Origin="http://elsewhere.invalid")


def test_a_link_acts_for_its_player_alone(lan):
    lan.put_live(miner())
    bid = {"type": "miner.bid", "player": "E", "amount": 5}
    for path, words in [
        (f"/live/phone?key={players_key(lan)}", "Only the dealer"),
        (f"/live/phone?key={dealer_key(lan.data)}", "not valid"),
        ("/live/phone", "not valid"),
        ("/live/stage", "Only the dealer"),
    ]:
        with socket(lan, path) as line:
            assert all(words in said for (said,) in exchange(line, bid, {"type": "undo"}))
            line.send("not json")
            with pytest.raises(ConnectionClosed):
                exchange(line)
    assert lan.live().revision == 10


def test_a_phones_rate_is_limited(lan):
    lan.put_live(miner())
    bids = [{"type": "miner.bid", "player": "D", "amount": 5}] * (limits.PHONE_ENTRIES + 1)
    with socket(lan, f"/live/phone?key={players_key(lan)}") as line:
        *stored, (refused,) = exchange(line, *bids)
    assert (any(stored), "limit" in refused) == (False, True)


def test_streamlit_run_works_in_the_checkout(visit, tmp_path):
    server = Server(tmp_path / "data")
    options = ["--server.port", str(server.port), "--server.headless", "true"]
    server.start([sys.executable, "-m", "streamlit", "run", "app.py", *options])
    try:
        page = visit(server.url)
        page.get_by_role("button", name="Deal a sample").click()
        expect(page.locator("#haul")).to_have_text("80")
    finally:
        server.kill()


def test_whoever_comes_through_a_proxy_needs_the_key_even_without_lan(server):
    assert get(server, "/").status == 200
    names = ["Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via", "CF-Ray"]
    for name in [*names, "True-Client-IP", "Tailscale-User-Login"]:
        proxied = {name: "127.0.0.1"}
        assert {get(server, path, **proxied).status for path in DEALERS} == {403}, name
        with pytest.raises(InvalidStatus):
            socket(server, "/live/desk", **proxied)
    assert get(server, "/stage", **proxied).status == 200
    assert get(server, "/", **proxied, **cookie(server, dealer_key(server.data))).status == 200
