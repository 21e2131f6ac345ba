"""Input goes only where the dealer is looking, however fast it comes and however late the reply."""

import pytest
from playwright.sync_api import expect

from engine.games.contest.rounds import TurnOver
from engine.games.kjg.entries import SeatBid
from engine.games.miner.entries import Bid, Draw, Stop
from engine.show.entries import Gift, GiveToken, StartFinal
from tests.browser.looks import scripts
from tests.table import cast, decided, kjg, kjg_round, miner, play
from tools.driving import PHONE

ALL_BIDS = [Bid(player, 2) for player in "DEFGHI"]


def match(server):
    return server.live().show.contest


def typing(dealer, text):
    dealer.page.keyboard.type(text)
    dealer.saved()


def send(phone, amount):
    phone.locator("input").fill(str(amount))
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator(".stored")).to_contain_text(f"stored: {amount}")


@pytest.mark.parametrize("typed", ["3\b", "85"])
def test_a_bust_stands_over_whatever_was_typed_in_the_haul(server, deal, typed):
    dealer = deal(server, play(miner(), *ALL_BIDS))
    dealer.keys("e", *(key.replace("\b", "Backspace") for key in typed))
    dealer.tap("Bust")
    dealer.settle()
    assert match(server).steps[-1].dig.bust


@pytest.mark.parametrize(
    ("keys", "haul"), [("exi", 0), ("e12\t", 12), ("w1\t2\t\t\t\t", 7), ("w1\n2i", 7)]
)
def test_bids_follow_a_typed_dig_and_land_on_their_players(server, deal, keys, haul):
    dealer = deal(server, miner())
    for key in keys + "1\n2\n3\n4\n5\n6\n":
        dealer.page.keyboard.press({"\t": "Tab", "\n": "Enter"}.get(key, key))
    expect(dealer.page.locator(".waiting")).to_have_text("Everything is in.")
    assert (match(server).dig.haul, match(server).dig.bust) == (haul, not haul)
    assert match(server).bids == dict(zip("DEFGHI", range(1, 7), strict=True))


def test_bids_typed_behind_a_late_reveal_do_not_run_together(server, deal):
    dealer = deal(server, play(miner(), *ALL_BIDS, Stop()), before=scripts("late"))
    dealer.page.evaluate("lateBy = 500")
    dealer.type("\n\ni1\n2\n3\n4\n5\n")
    dealer.page.keyboard.press("9")
    dealer.page.keyboard.press("Backspace")
    dealer.page.keyboard.type("6\n")
    expect(dealer.page.locator(".waiting")).to_have_text("Waiting for the dig.")
    assert match(server).bids == dict(zip("ABCGHI", range(1, 7), strict=True))


def test_bids_goes_to_a_refused_bid_rather_than_a_good_one(server, deal):
    dealer = deal(server, miner("AB CD"))
    typing(dealer, "i12\n55\n")
    typing(dealer, "i5\n")
    assert match(server).bids == {"C": 12, "D": 5}


def test_a_refused_auction_bid_outlives_its_drawer_and_holds_the_close_back(server, deal):
    dealer = deal(server, play(kjg(), SeatBid("A", 2), SeatBid("B", 3)))
    dealer.keys("a")
    dealer.field("Auction bid", "A").fill("7")
    dealer.keys("Escape", "Escape", "c")
    assert not match(server).table.seated
    dealer.keys(*"f312", "Enter", "a", "i", "Enter", "Escape", "Escape", "c")
    assert (match(server).table.centre, match(server).table.price) == ("A", 7)


def test_letters_typed_in_history_or_a_draft_undo_nothing(server, deal):
    dealer = deal(server, play(cast(), Gift("A", "B", 1, note="pizza")))
    typing(dealer, "hpizza\n")
    dealer.tap("Void")
    typing(dealer, "lazy\n")
    assert server.live().records[-1].entry.reason == "lazy"


def test_a_tap_meant_for_a_drawer_does_not_fall_on_the_panel(server, deal):
    dealer = deal(server, miner(), has_touch=True)
    dealer.keys(*"f12")
    dealer.page.evaluate(
        """addEventListener("click", (click) => Object.defineProperty(
            click, "timeStamp", {value: window.clock = (window.clock ?? 0) + 450}), true)"""
    )
    dealer.button("1").tap()
    dealer.page.locator("#draw-silver").tap()
    dealer.saved()
    assert server.live().records[-1].entry == Gift("A", "B", 1)


def test_a_stop_is_taken_back_and_a_typed_dig_can_be_stopped(server, deal):
    dealer = deal(server, play(miner(), Draw("gold"), Stop(), *ALL_BIDS))
    dealer.keys("c", "s", "w")
    dealer.tap("STOP")
    dealer.settle()
    assert (match(server).steps[-1].dig.haul, len(match(server).steps[-1].bids)) == (5, 6)


def test_a_gift_of_twelve_is_twelve_and_a_double_click_is_one_answer(server, deal):
    dealer = deal(server, decided(garnets=20), before=scripts("late"))
    dealer.page.evaluate("lateBy = 100")
    dealer.page.keyboard.type("f121p2\n")
    expect(dealer.page.locator(".latest li").first).to_have_text("Private gift: ••")
    dealer.page.evaluate("lateBy = 0")
    dealer.keys("f", "2")
    box = dealer.drawer.locator(".picker button").first.bounding_box()
    dealer.page.mouse.move(box["x"] + 30, box["y"] + 20)
    for count in (1, 2):
        dealer.page.mouse.down(click_count=count)
        dealer.page.mouse.up(click_count=count)
        dealer.saved()
    expect(dealer.button("Private")).to_have_attribute("aria-pressed", "false")
    show = server.live().show
    assert (show.ledger.held("B"), show.episode.phase) == (32, "token")


def test_a_double_tap_on_a_touch_screen_does_not_reveal(server, deal):
    dealer = deal(server, play(miner(), *ALL_BIDS, Stop()), has_touch=True)
    dealer.page.evaluate(
        """async () => {
            const { x, y } = document.getElementById("settle").getBoundingClientRect();
            const at = { bubbles: true, cancelable: true, clientX: x + 90, clientY: y + 20 };
            const tap = (timeStamp) => {
                const target = document.elementFromPoint(at.clientX, at.clientY);
                const down = new PointerEvent("pointerdown", { ...at, pointerType: "touch" });
                const click = new MouseEvent("click", { ...at, detail: 1 });
                Object.defineProperty(click, "timeStamp", { value: timeStamp });
                for (const event of [down, click]) target.dispatchEvent(event);
            };
            tap(1000);
            while (!document.getElementById("reveal")) await new Promise(requestAnimationFrame);
            tap(1200);
        }"""
    )
    dealer.saved()
    assert match(server).steps == ()


def test_a_second_c_seats_nobody_else(server, deal):
    dealer = deal(server, play(kjg(), SeatBid("C", 2), SeatBid("B", 1)))
    typing(dealer, "cc")
    dealer.keys("c")
    assert (match(server).table.centre, server.live().show.ledger.held("C")) == ("C", 3)


def test_a_stake_of_two_digits_is_one_stake(server, deal):
    dealer = deal(server, kjg("AB", max_stake=20))
    typing(dealer, "c12k\n7\nn")
    assert match(server).table.stakes == {"A": 12, "B": 7}
    assert match(server).table.cards == {"A": "king", "B": "knight"}


def test_cards_typed_behind_a_refused_one_do_not_land_one_player_off(server, deal):
    session = kjg()
    kjg_round(session, "A", **dict.fromkeys("ABCD", "king 0"))
    dealer = deal(server, session, before=scripts("late"))
    dealer.page.evaluate("lateBy = 400")
    typing(dealer, "knss")
    expect(dealer.refusals).to_contain_text(["A holds no King.", "keys or taps were not taken"])
    assert match(server).table.cards == {}


def test_the_row_of_digits_is_digits_on_azerty(server, deal):
    dealer = deal(server, kjg("AB", max_stake=6))
    dealer.keys("m")
    dealer.page.evaluate(
        """document.body.dispatchEvent(
            new KeyboardEvent("keydown", {key: "-", code: "Digit6", bubbles: true}))"""
    )
    dealer.saved()
    expect(dealer.page.locator("#pause")).to_have_text("Pause")
    assert match(server).table.stakes == {"A": 6}


def test_confirm_tapped_twice_while_offline_is_one_game(server, deal):
    dealer = deal(server, play(cast("AB"), StartFinal()))
    dealer.keys("1")
    server.kill()
    for _ in range(2):
        dealer.button("Confirm: A wins").click()
    dealer.page.keyboard.press("2")
    expect(dealer.refusals).to_contain_text("keys or taps were not taken")
    server.start()
    dealer.saved()
    assert server.live().show.final.score == (1, 0)


def test_bids_can_be_typed_offline_behind_a_drawer_that_cannot_open(server, deal):
    dealer = deal(server, miner("AB CD"))
    server.kill()
    dealer.page.keyboard.type("f231")
    dealer.field("Bid", "C").click()
    dealer.page.keyboard.type("1\n2\n")
    server.start()
    dealer.saved()
    assert (match(server).bids, match(server).dig.holder) == ({"C": 1, "D": 2}, "A")


@pytest.mark.parametrize("width", [768, 1024, 1366])
def test_a_second_tap_on_timer_adds_time(server, deal, width):
    dealer = deal(server, cast(), size={"width": width, "height": 768})
    box = dealer.button("Timer").bounding_box()
    dealer.tap("Timer")
    assert dealer.button("+30 s").bounding_box() == box


def test_typing_in_a_form_never_reaches_the_desks_keys(server, deal):
    dealer = deal(server, play(decided(), GiveToken("B")))
    dealer.keys("u", "8")
    dealer.drawer.get_by_label("C", exact=True).check()
    typing(dealer, "fuzzy head\n")
    assert server.live().records[-1].entry.reason == "fuzzy head"


def test_keys_typed_ahead_do_not_answer_a_question(server, deal):
    dealer = deal(server, play(kjg(), SeatBid("B", 1)), before=scripts("late"))
    dealer.keys("e")
    dealer.page.evaluate("lateBy = 400")
    typing(dealer, "1y")
    expect(dealer.drawer).to_contain_text("Seat A without the auction?")
    assert not match(server).table.seated
    dealer.tap("Yes, record it")
    assert match(server).table.centre == "A"


def test_typed_rules_outlive_a_preset_another_game_and_an_undone_start(server, deal):
    dealer = deal(server, cast())
    dealer.tap("KJG")
    dealer.page.get_by_text("House rules", exact=True).click()
    dealer.page.get_by_label("highest stake").fill("4")
    dealer.tap("As in the example", "Miner Game", "KJG", "Start the match")
    started = server.live().records[-1].entry
    assert (started.rules.max_stake, started.rules.reserve) == (4, 10)
    dealer.keys("z")
    expect(dealer.page.get_by_label("highest stake")).to_have_value("4")
    dealer.keys("Enter")
    assert server.live().records[-1].entry == started


def test_slips_from_phones_are_marked_skipped_and_never_hidden(lan, deal, visit):
    dealer, phone = deal(lan, miner()), visit(lan.phone_url("E"), PHONE)
    dealer.field("Bid", "E").fill("99")
    dealer.keys("Escape")
    expect(dealer.field("Bid", "E")).to_have_attribute("aria-invalid", "true")
    send(phone, 7)
    expect(dealer.field("Bid", "E")).to_have_value("7")
    expect(dealer.page.locator("#slip-E").get_by_label("Sent by phone")).to_be_visible()
    typing(dealer, "i1\n3\n4\n5\n6\n")
    assert match(lan).bids == {"D": 1, "E": 7, "F": 3, "G": 4, "H": 5, "I": 6}
    expect(dealer.button("Lock phones, then dig")).to_be_visible()
    dealer.keys("e", "1")
    expect(phone.locator("main")).to_contain_text("Your bid is locked: 7.")
    assert not match(lan).dig.begun


def test_enter_waits_to_see_what_the_next_step_is(lan, deal, visit):
    dealer = deal(lan, play(miner(), *ALL_BIDS), before=scripts("late"))
    visit(lan.phone_url("E"), PHONE)
    dealer.button("Lock phones, then dig").wait_for()
    dealer.page.evaluate("lateBy = 300")
    dealer.type("gt\n\n")
    expect(dealer.page.locator(".place")).to_contain_text("team 2")
    assert match(lan).steps[-1].dig.haul == 3


def test_a_phone_says_what_is_not_sent_and_when_it_is_out_of_date(lan, visit):
    lan.put_live(miner("AB CD"))
    phone = visit(lan.phone_url("D"), PHONE, scripts("late"))
    state = phone.locator(".state")
    send(phone, 5)
    phone.locator("input").fill("51")
    expect(state).to_have_text("Typed, but not sent", use_inner_text=True)
    phone.get_by_role("button", name="Send").click()
    expect(phone.locator(".refusal")).to_be_visible()
    expect(state).to_have_text("Typed, but not sent", use_inner_text=True)
    phone.locator("input").fill("5")
    assert phone.locator(".refusal").count() == 0
    expect(state).to_have_text("connected", use_inner_text=True)
    with phone.expect_websocket():
        woken = phone.evaluate(
            """() => {
                document.dispatchEvent(new Event("visibilitychange"));
                return document.querySelector(".state").innerText;
            }"""
        )
    assert woken == "Out of date: reconnecting"
    expect(state).to_have_text("connected", use_inner_text=True)


def test_keys_meant_for_a_field_that_another_tab_took_away_are_dropped(server, deal):
    dealer = deal(server, play(miner(), *ALL_BIDS, Stop(), TurnOver()))
    dealer.field("Bid", "D").click()
    dealer.page.evaluate(
        """() => new MutationObserver((_, watcher) => {
            if (document.activeElement !== document.body) return;
            watcher.disconnect();
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "2", bubbles: true}));
        }).observe(document.body, {subtree: true, childList: true})"""
    )
    deal(server).settle()
    expect(dealer.refusals).to_contain_text("keys or taps were not taken")
    assert match(server).dig.holder == "D"


def test_a_doubled_enter_does_not_lock_the_next_digs_phones(lan, deal, visit):
    dealer = deal(lan, play(miner(), *ALL_BIDS, Draw("gold"), Stop()))
    visit(lan.phone_url("A"), PHONE).get_by_text("connected").wait_for()
    dealer.keys("Enter")
    dealer.doubled("Enter")
    expect(dealer.button("Lock phones, then dig")).to_be_visible()
    with lan.store() as store:
        assert (len(match(lan).steps), store.cues(store.live_id()).locks) == (1, frozenset())


def test_a_doubled_key_gives_the_token_and_picks_no_opponent(server, deal):
    dealer = deal(server, decided())
    dealer.doubled("1")
    expect(dealer.panel).to_contain_text("picks an opponent")
    assert server.live().show.episode.opponent is None


def test_a_moved_player_keeps_the_focus_until_escape(server, deal):
    dealer = deal(server, cast("ABCD"))
    (move := dealer.button("A → Team 2")).focus()
    dealer.keys("Enter")
    expect(move).to_have_attribute("aria-pressed", "true")
    expect(move).to_be_focused()
    dealer.keys("Escape")
    expect(move).not_to_be_focused()
