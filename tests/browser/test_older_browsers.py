"""The stage and a phone where the browser lacks something. Chromium stands in, with it removed."""

import pytest
from playwright.sync_api import expect

from engine.audience.cues import Cues
from engine.games.contest.rounds import Settle
from engine.games.miner.entries import Bid, Draw, Stop
from tests.table import miner
from tools.driving import PHONE, TV

STORAGES = {
    "absent": "{value: null}",
    "forbidden": "{get() { throw new DOMException('', 'SecurityError'); }}",
    "full": "{value: {getItem: () => null, removeItem() {}, setItem() { throw new Error(); }}}",
}
#: What has come since the oldest browsers supported, or a TV may leave out.
NEWER = """
delete window.structuredClone; delete window.AudioContext; delete Object.hasOwn;
delete Array.prototype.at; delete String.prototype.at; delete Navigator.prototype.languages;
"""


def without_selector(name):
    return f"""
    for (const owner of [Element.prototype, Document.prototype]) {{
      for (const method of ["matches", "closest", "querySelector", "querySelectorAll"]) {{
        const real = owner[method];
        if (real) owner[method] = function (selector) {{
          if (selector.includes("{name}")) throw new DOMException("", "SyntaxError");
          return real.call(this, selector);
        }};
      }}
    }}"""


def running(script):
    return lambda page: page.add_init_script(script)


def bid(phone, amount):
    phone.locator("input").fill(str(amount))
    phone.locator("form .primary").click()
    expect(phone.locator(".stored")).to_contain_text(str(amount))


def test_a_phone_without_storage(lan, visit):
    lan.put_live(miner())
    for amount, storage in enumerate(STORAGES.values(), 11):
        script = "".join(
            f"Object.defineProperty(window, '{kind}Storage', {storage});"
            for kind in ("local", "session")
        )
        phone = visit(lan.phone_url("D"), PHONE, running(script))
        bid(phone, amount)
        phone.get_by_role("button", name="한국어").click()
        expect(phone.locator(".handset")).to_have_attribute("lang", "ko")
        phone.reload()
        expect(phone.locator(".handset")).to_have_attribute("lang", "ko")


def test_the_oldest_browsers_bid_and_draw_a_chart(lan, visit):
    session = miner("AB CD")
    lan.put_live(session)
    older = running(NEWER + without_selector(":has("))
    bid(visit(lan.phone_url("D"), PHONE, older), 7)
    with lan.store() as store:
        for entry in (Bid("C", 1), Draw("gold"), Stop(), Settle()):
            store.record(session.info.id, entry)
        store.cue(session.info.id, Cues(scene="scores", sound=True))
    stage = visit(f"{lan.url}/Stage/?lang=ko", TV, older)
    expect(stage.locator(".set")).to_have_attribute("lang", "ko")
    expect(stage.locator(".chart .scatterlayer")).to_be_attached()


@pytest.mark.parametrize("lack", ["scripts", "syntax", "styles"])
def test_a_browser_that_cannot_start_the_page_says_so_in_both_languages(lan, browser, lack):
    with browser.new_context(java_script_enabled=lack != "scripts") as context:
        page = context.new_page()
        if lack == "syntax":
            page.route(
                "**/line.js", lambda it: it.fulfill(body="?", content_type="text/javascript")
            )
        if lack == "styles":
            page.add_init_script(without_selector(":where("))
        for path in ("/stage", "/phone"):
            page.goto(lan.url + path)
            for language, words in {"en": "too old", "ko": "오래된"}.items():
                expect(page.locator(f"p[lang={language}]")).to_be_visible()
                expect(page.locator(f"p[lang={language}]")).to_contain_text(words)


def test_no_socket_is_tried_until_the_server_answers_over_http(lan, visit):
    sockets = []

    def cut_off(page):
        page.on("websocket", lambda socket: sockets.append(socket))
        page.route("**/live/stage", lambda it: it.abort())

    stage = visit(f"{lan.url}/stage", TV, cut_off)
    for _ in range(2):
        stage.wait_for_event("requestfailed")
    expect(stage.get_by_text("No connection to the desk yet")).to_be_visible()
    assert sockets == []
    stage.unroute("**/live/stage")
    expect(stage.locator(".headline")).to_have_text("The show begins soon.")
    assert len(sockets) == 1
