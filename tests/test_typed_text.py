"""Numbers and names as people type and paste them."""

import pytest

from engine.base.voice import Voice
from engine.base.words import Refusal, Who, everyone, say
from engine.charts.garnets import balances
from engine.files.drawing import line_figure
from engine.games.miner.entries import Bid
from engine.games.other.entries import StartOther
from engine.log.history import search
from engine.log.typed import read_entry
from engine.show.entries import Rename
from tests.table import cast, chat, miner, play, small_game, voice

SARA, DAVID = "سارة", "דוד"


def score(typed):
    show = play(cast(), StartOther("Quiz", tuple("ABCD"))).show
    return read_entry({"type": "other.score", "player": "A", "amount": typed}, show).amount


@pytest.mark.parametrize(
    ("typed", "number"),
    [("4000+5000", 9000), ("= 4,000 + 5 000 − 1", 8999), ("-3-4", -7), ("90 120", 90120)],
)
def test_a_score_may_be_a_sum(typed, number):
    assert score(typed) == number


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("90\t120", "is several cells"),
        ("90\r\n120", "is several cells"),
        ("90; 120", "is several cells"),
        ("ninety\tor so", "is not a whole number"),
        ("1.000+1", "could be 1 or 1000"),
        ("1.5+1", "not a whole number"),
        ("4000+", "not a whole number"),
        ("999999+999999", "above the limit"),
    ],
)
def test_what_is_not_one_score_is_refused(typed, words):
    with pytest.raises(Refusal, match=words):
        score(typed)


def test_a_bid_is_no_sum():
    with pytest.raises(Refusal, match="not a whole number"):
        read_entry({"type": "miner.bid", "player": "D", "amount": "1-2"}, miner().show)


def isolate(name):
    return f"\u2068{name}\u2069"


def test_a_name_from_right_to_left_cannot_reorder_its_sentence():
    speak = Voice(names={"a": SARA, "b": DAVID, "c": "Cy"})
    assert speak(Bid("a", 3).describe()) == f"Bid by {isolate(SARA)}"
    assert speak(everyone("abc")) == f"{isolate(SARA)}, {isolate(DAVID)} and Cy"
    assert speak(say("{name} joins with {amount}", name=DAVID, amount=3)).startswith(isolate(DAVID))
    assert speak(Who("a")) == SARA


def test_such_a_name_is_isolated_in_charts_and_the_chat_text_and_is_still_found():
    session = play(cast(), Rename("A", SARA))
    figure = line_figure(balances(small_game()), voice(session))
    assert figure["data"][0]["name"] == isolate(SARA)
    assert f"Garnets: {isolate(SARA)} 1, B 1" in chat(session)
    assert [type(it.entry) for it in search(session, SARA, voice(session))] == [Rename]
