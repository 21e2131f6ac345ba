"""A random dealer who doubles every key and click and reloads at any point, in every game."""

import time
from collections import Counter
from random import Random

import pytest

from engine.games import GAMES
from engine.show.offers import seating
from tests import toy
from tests.browser.looks import scripts
from tests.table import cast, play
from tools import autoplay

STEPS = 45
SHARED_DRAWERS = {"gift", "sheet", "ruling", "history", "cast", "briefing", "stage", "phones"}
#: Each control that can be pressed, with a name that is the same for all of its kind.
CONTROLS = """() => [...document.querySelectorAll(".live :is(button, kbd)")].flatMap(control => {
    const { entry, act, page = {} } = JSON.parse(control.dataset.tap ?? control.form?.dataset.tap);
    const { x, y, width, height } = control.getBoundingClientRect();
    const [left, top] = [x + width / 2, y + height / 2];
    const isOnTop = control.contains(document.elementFromPoint(left, top));
    // After these, a second press would reach another page, or not, as the first one is quick.
    const leaves = ["Leave", "Rehearse", "OpenForecast"].includes(act?.do);
    if (!isOnTop || control.disabled || page.language || leaves) return [];
    const kind = [entry?.type, act?.do, act?.drawer?.name, act?.drawer?.key, page.focus].join(" ");
    const within = control.closest(".panel, .drawer")?.classList[0] ?? "frame";
    const [key, isButton] = [control.dataset.key ?? null, control.matches("button")];
    return [{ kind, within, key, left, top, repeats: page.repeats ?? null, isButton }];
})"""
#: All that a key or a click can change: the taps sent, what is typed, and where the cursor is.
TRACE = """() => [sent, document.activeElement.name ?? "",
    [...document.querySelectorAll(".live input")].map(field => [field.value, field.checked])]"""
SCREEN = """() => [document.querySelector("[role=dialog]")?.id, document.querySelector(".panel").id,
    [...document.querySelectorAll(".live input")].map(field => [field.value, field.checked])]"""


@pytest.fixture(autouse=True)
def with_the_toy():
    with toy.registered():
        yield


class Doubler:
    """Its events carry their own times, so that a slow machine does not make two presses of one."""

    def __init__(self, dealer, lot):
        self.dealer, self.page, self.lot = dealer, dealer.page, lot
        self.cdp = self.page.context.new_cdp_session(self.page)
        self.now, self.pressed, self.drawers = time.time(), Counter(), set()

    def step(self):
        self.page.mouse.click(300, 4)  # On nothing: it leaves a field, and ends any deafness.
        self.dealer.saved()
        self.now += 5
        fields = self.page.locator(".work input.amount:visible")
        if fields.count() and self.lot.random() < 0.25:
            self.type_a_number(fields.nth(self.lot.randrange(fields.count())))
        else:
            self.double(self.choose())
        if self.lot.random() < 0.05:
            self.reload()
        drawer = self.page.evaluate(SCREEN)[0]
        self.drawers |= {drawer.split("-")[1]} if drawer else set()

    def choose(self):
        """Seldom what it has pressed before; but a drawer is not left open for long."""
        controls = self.page.evaluate(CONTROLS)
        weights = [(1 + self.pressed[it["within"], it["kind"]]) ** -4 for it in controls]
        kinds = Counter(it["kind"] for it in controls)
        weights = [weight / kinds[it["kind"]] for weight, it in zip(weights, controls, strict=True)]
        (control,) = self.lot.choices(controls, weights)
        self.pressed[control["within"], control["kind"]] += 1
        return control

    def double(self, control):
        keys = [it["key"] for it in self.page.evaluate(CONTROLS)]
        is_the_only = control["key"] and keys.count(control["key"]) == 1
        # A drawer's own field takes a letter before the desk behind it does.
        is_typed = (
            control["within"] == "frame" and self.page.locator(".drawer [data-takes]").count()
        )
        by_key = (
            is_the_only and not is_typed and (self.lot.random() < 0.5 or not control["isButton"])
        )
        press = self.strike if by_key else self.click
        press(control, 1)
        self.dealer.saved()
        once = self.page.evaluate(TRACE)
        press(control, 2)
        self.dealer.saved()
        if control["repeats"] not in ("always", "keys" if by_key else "always"):
            assert self.page.evaluate(TRACE) == once, (control, by_key)

    def strike(self, control, count):
        key = {"Space": " "}.get(control["key"], control["key"])
        text = {"text": key} if len(key) == 1 else {}
        event = {"type": "keyDown", "key": key, "timestamp": self.now + count / 10, **text}
        self.cdp.send("Input.dispatchKeyEvent", event)

    def click(self, control, count):
        at = {"x": control["left"], "y": control["top"], "timestamp": self.now + count / 10}
        for half in "mousePressed", "mouseReleased":
            event = {"type": half, "button": "left", "clickCount": count, **at}
            self.cdp.send("Input.dispatchMouseEvent", event)

    def type_a_number(self, field):
        field.click()
        self.page.keyboard.type("1")
        self.dealer.saved()
        if self.lot.random() < 0.4:
            self.reload()
        self.page.keyboard.type("2")
        assert self.page.evaluate("document.activeElement.value") == "12"
        self.page.keyboard.press("Backspace")

    def reload(self):
        before = self.page.evaluate(SCREEN)
        self.page.reload()
        self.dealer.panel.wait_for(state="attached")
        self.dealer.saved()
        assert self.page.evaluate(SCREEN) == before


def under_way(key, lot):
    session, game = cast("ABCD", garnets=9), GAMES[key]
    players = tuple("AB") if game.is_duel else tuple("ABCD")
    play(session, game.start_offer(seating(session.show, players, game.roles[-1])).entry)
    for _ in range(2):
        play(session, autoplay.next_entry(session.show, lot))
    return session


#: Game files share their screens: one with pads, and one with fields, stand for the shelf.
KEYS = [key for key, game in GAMES.items() if not game.source]
KEYS += ["fruit-stand", "investment-and-donation", toy.GAME.key]


@pytest.mark.parametrize("key", KEYS)
def test_the_second_press_does_nothing_and_a_reload_loses_nothing(server, deal, key):
    lot = Random(key)
    dealer = deal(server, under_way(key, lot), before=scripts("witness"))
    doubler = Doubler(dealer, lot)
    for step in range(4 * STEPS):
        doubler.step()
        assert dealer.page.evaluate("unseen") == []
        if step + 1 >= STEPS and sum(within == "panel" for within, _ in doubler.pressed) >= 2:
            return
    pytest.fail("The walk kept to the drawers.")


def test_and_so_in_every_drawer(server, deal):
    lot = Random(0)
    doubler = Doubler(deal(server, under_way("kjg", lot), before=scripts("witness")), lot)
    for key in "fj;uh,/v.abe":
        for _ in range(2):
            doubler.dealer.keys("Escape", "Escape", key)
            doubler.drawers.add(str(doubler.page.evaluate(SCREEN)[0]).removeprefix("drawer-"))
            for _ in range(2):
                doubler.step()
    assert {name.partition("-")[0] for name in doubler.drawers} >= SHARED_DRAWERS
