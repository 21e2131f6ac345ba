"""What must hold with no care from the host, where only a browser shows it."""

from playwright.sync_api import expect

from engine.games.miner.entries import Bid, StartMiner
from engine.games.other.entries import StartOther
from engine.show.entries import Join
from tests.table import cast, miner, play
from tools.driving import PHONE, TV


def paste(dealer, field, text):
    dealer.page.evaluate("text => navigator.clipboard.writeText(text)", text)
    field.click()
    dealer.keys("ControlOrMeta+v")


def test_pasted_cells_fill_the_fields_or_are_refused(server, deal):
    session = play(cast(), StartOther("Quiz", tuple("ABCD")))
    dealer = deal(server, session, permissions=["clipboard-read", "clipboard-write"])
    paste(dealer, dealer.field("Score", "A"), "90\t120")
    assert server.live().show.contest.entered == {"A": 90, "B": 120}
    paste(dealer, dealer.field("Score", "B"), "7\r\n\r\n4000+5000\r\n")
    assert server.live().show.contest.entered == {"A": 90, "B": 7, "D": 9000}
    for cells in "1\n2\n3", "A\t1\nB\t2":
        paste(dealer, dealer.field("Score", "C"), cells)
        expect(dealer.refusals).to_contain_text("is several cells")
    assert server.live().show.contest.entered == {"A": 90, "B": 7, "D": 9000}

    dealer.keys("j")
    paste(dealer, dealer.field("or new total", "B"), "5\n6\n")
    expect(dealer.drawer.locator(".outcome b")).to_have_text(["5", "+4", "6", "+5"])


def test_bids_sent_while_the_server_was_down_do_not_overtake_the_bust(lan, deal, visit):
    dealer = deal(lan, play(miner("AB CD"), Bid("C", 5)))
    phones = [visit(lan.phone_url(player), PHONE) for player in "CD"]
    for phone in phones:
        phone.locator("input").wait_for()
    dealer.keys("e")
    lan.kill()
    # The desk is the last to find the server again. Its taps are older than the records' seconds.
    dealer.page.route("**/live/desk", lambda knock: knock.abort())
    dealer.page.evaluate("const now = Date.now; Date.now = () => now() - 1000")
    dealer.page.locator("#lock").click()
    dealer.button("Bust").click()
    for phone in phones:
        phone.locator("input").fill("50")
        phone.keyboard.press("Enter")
    lan.start()
    for phone in phones:
        expect(phone.locator(".stored")).to_contain_text("Your bid is stored: 50")
    dealer.page.unroute("**/live/desk")
    dealer.saved()
    expect(dealer.page.locator(".notices")).to_contain_text("came after your tap")
    expect(phones[0].locator("main")).to_contain_text("Your bid is locked: 5")
    match = lan.live().show.contest
    assert (match.bids, match.dig.bust) == ({"C": 5}, True)


def test_the_stages_briefing_follows_the_set_up(server, deal, visit):
    dealer, stage = deal(server, cast()), visit(f"{server.url}/stage", TV)
    dealer.keys("/", "Space", "Space", "Escape")
    expect(stage.locator(".slide")).to_contain_text("Bombs that bust a dig: 3.")
    dealer.page.get_by_text("House rules").click()
    dealer.page.get_by_label("bombs to bust").fill("2")
    expect(stage.locator(".slide")).to_contain_text("Bombs that bust a dig: 2.")
    dealer.keys("Escape", "2")
    expect(stage.locator(".players")).to_be_visible()
    dealer.keys("v", "4")
    expect(stage.locator("h1")).to_contain_text("KJG · briefing 1/")


def test_a_name_in_arabic_leaves_its_bid_on_its_right(server, deal):
    session = play(cast("ABC"), Join("D", "سارة"), StartMiner((("A", "B"), ("C", "D"))))
    dealer = deal(server, play(session, Bid("D", 3)))
    dealer.keys("p")
    line = dealer.page.locator(".latest li", has_text="Bid by").first
    name_ends, bid_begins = line.locator("b").evaluate(
        """bid => {
            const words = new Range();
            words.selectNode(bid.previousSibling);
            return [words.getBoundingClientRect().right, bid.getBoundingClientRect().left];
        }"""
    )
    assert name_ends <= bid_begins + 1
