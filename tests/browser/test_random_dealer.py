"""A dealer who types, mistypes, erases, double-taps and presses any key, with late replies."""

from random import Random

import pytest

from engine.games.kjg.entries import SeatBid, Stake
from engine.games.kjg.match import KjgMatch
from engine.games.miner.entries import Bid
from engine.games.miner.match import MinerMatch
from engine.games.other.asking import AnswerNumber
from engine.games.other.entries import Score, StartOther
from tests.browser.looks import scripts
from tests.table import cast, kjg, miner, play

STEPS = 70
ANY_KEY = [*"abcdefghijklmnopqrstuvwxyz0123456789,.-/", "Enter", "Escape", "Tab", "Backspace"]
#: Runs of keys that keep play going, so that the mistakes fall all through a match.
FLUENT = {
    "miner": ["gsb", "t", "i3\n14\n5\n", "e19\n", "exi7\n", "w1\n2\n3i", "\n\n", "\n\ni1\n2\n3\n"],
    "kjg": ["c", "knsk", "1203", "ai1\n2\n\n\n\n", "\n\n", "cnnnn1111\n\n", "b1k"],
    "other": ["i5\n-2\n30\n4\n", "i1\n", "\n", "\ni7\n8\n"],
}
SESSIONS = {
    "miner": lambda: miner("ABC DEF", garnets=9, rounds=20),
    "kjg": lambda: kjg(garnets=9, reserve=200, centre_turns=50, rounds_per_player=20),
    "other": lambda: play(cast(garnets=9), StartOther("Quiz", tuple("ABCD"))),
}
#: Each field that holds a player's number, unless it is marked as unsent or refused.
FIELDS = """() => [...document.querySelectorAll("input[data-live][name='entry.amount']")]
    .filter(field => !field.matches(".unsent"))
    .map(field => [JSON.parse(field.dataset.tap).entry, field.value])"""
CARDS = """() => [...document.querySelectorAll(".answerer .given.in[title=card]")]
    .map(card => [card.closest(".answerer").id.replace("seat-", ""), card.innerText])"""
BUTTONS = ".live button:visible:not([lang], .brand, :disabled, [inert] *)"


def press(page, keys):
    for key in keys:
        page.keyboard.press({"\n": "Enter"}.get(key, key))


def act(dealer, game, lot):
    page, roll = dealer.page, lot.random()
    fields, buttons = page.locator(".work input[type=text]:visible"), page.locator(BUTTONS)
    if roll < 0.45:
        press(page, ["Escape"] * dealer.drawer.count() + list(lot.choice(FLUENT[game])))
    elif roll < 0.62 and (count := fields.count()):
        fields.nth(lot.randrange(count)).click(click_count=lot.choice([1, 1, 2]))
        press(page, lot.choice(["7", "99", "1o", "12\n", ["3", "Backspace"], ["Backspace", "Tab"]]))
    elif roll < 0.8:
        buttons.nth(lot.randrange(buttons.count())).click(click_count=lot.choice([1, 2]), delay=20)
    else:
        press(page, lot.choices(ANY_KEY, k=lot.randint(1, 4)))


def stored_numbers(contest):
    if isinstance(contest, MinerMatch):
        return {Bid: contest.bids}
    if isinstance(contest, KjgMatch):
        return {SeatBid: contest.table.seat_bids, Stake: contest.table.stakes}
    answers = contest.poll.numbers if contest.poll else {}
    return {Score: contest.entered, AnswerNumber: answers}


def compare_with_peek(dealer, store):
    page, compared = dealer.page, 0
    peek = page.locator(".panel:not([inert]) [data-key=p][aria-pressed=false]")
    if peek.count():
        peek.evaluate("button => button.click()")
        dealer.saved()
    contest = store.live().show.contest
    stored = {kind.__struct_config__.tag: slips for kind, slips in stored_numbers(contest).items()}
    for entry, shown in page.evaluate(FIELDS):
        assert shown == str(stored[entry["type"]].get(entry["player"], ""))
        compared += bool(shown)
    if page.locator(".panel [data-key=p][aria-pressed=true]").count() and isinstance(
        contest, KjgMatch
    ):
        cards = {seat: card.lower() for seat, card in page.evaluate(CARDS)}
        assert cards == {str(seat): card for seat, card in contest.table.cards.items()}
        compared += len(cards)
    return compared


@pytest.mark.parametrize(("game", "seed"), [("miner", 1), ("kjg", 3), ("kjg", 14), ("other", 4)])
def test_what_is_stored_is_what_peek_shows(server, deal, game, seed):
    lot, compared = Random(seed), 0
    dealer = deal(server, SESSIONS[game](), before=scripts("late", "witness"))
    with server.store() as store:
        for _ in range(STEPS):
            dealer.page.evaluate(f"lateBy = {lot.choice([0, 0, 30, 150])}")
            act(dealer, game, lot)
            dealer.saved()
            dealer.page.evaluate("lateBy = 0")
            if store.live().show.contest is None:
                dealer.keys("Escape", "Escape")
                dealer.page.locator("#redo:visible, #undo").first.click()
                dealer.saved()
                continue
            compared += compare_with_peek(dealer, store)
            assert dealer.page.evaluate("unseen") == []
    assert compared > STEPS / 4


def test_the_witness_sees_a_hidden_control_act(server, deal):
    dealer = deal(server, miner(), before=scripts("witness"))
    dealer.page.locator("#stop").evaluate("stop => { stop.hidden = true; }")
    dealer.keys("t")
    assert (dealer.page.evaluate("unseen"), server.live().show.contest.dig.stopped) == ([], False)
    dealer.page.locator("#stop").evaluate("stop => stop.click()")
    assert "miner.stop" in dealer.page.evaluate("unseen[0]")
