"""The habits that a game file suggests for its stand-ins."""

from random import Random

import pytest

from engine.games import GAMES
from engine.games.gamefile import checked_game
from engine.practice.trials import Trial, play_out
from tests.gamefile.playing import faults, game

ASKS = """ask.bid = { from = 0, to = 100, step = 10 }
ask.side = { one_of = ["red", "blue", "green"] }
ask.claim = { one_of = ["red", "blue", "green"], open = true }
ask.tip = { from = 1, to = 3, optional = true }"""
MEETING = """[actions.meet]
players = 2
[[meet]]
ask.gift = { from = 0, to = 5 }
set.points = "points + 1"
"""


def with_habits(habits, steps=ASKS, more="", **parts):
    return game(steps, end=f'{more}\n[stand_ins]\nhabits = "Some."\n{habits}', **parts)


def played(source, players=6):
    found = GAMES.get(source) or checked_game(source)
    opening = Trial.of(found, players, {}).opening()
    match, flaw = play_out(
        opening, dict.fromkeys(opening.players, 1), found.styles["sensible"], Random(0)
    )
    assert flaw is None
    return match


def given(match, name):
    return [it for step in match.steps for it in step.run.answers.get((name,), {}).values()]


@pytest.mark.parametrize(
    ("habit", "name", "values"),
    [
        ("answer.bid = { from = 15, to = 40 }", "bid", {20, 30, 40}),
        ("answer.bid = { from = 90 }", "bid", {90, 100}),
        ("answer.bid = 34", "bid", {30}),
        ("answer.bid = 36", "bid", {40}),
        ("answer.bid = 500", "bid", {100}),
        ("answer.bid = { to = -5 }", "bid", {0}),
        ("answer.bid = { from = 500 }", "bid", {100}),
        ('answer.bid = { from = 80, to = "10 + 10" }', "bid", {20}),
        ('answer.side = ["red", "green"]', "side", {"red", "green"}),
        ("answer.tip = { chance = 0 }", "tip", set()),
    ],
)
def test_they_keep_to_a_habit_as_far_as_the_offer_allows(habit, name, values):
    assert set(given(played(with_habits(habit, when="round == 9")), name)) == values


def test_a_habit_reads_the_players_own_answer_in_the_same_step():
    match = played(with_habits('answer.claim = "side"\nanswer.tip = 2'))
    assert given(match, "claim") == given(match, "side")
    assert given(match, "tip") == [2] * 12


def test_a_habit_sees_no_other_players_secret_until_it_is_revealed():
    steps = """ask.secret = { from = 1, to = 9 }
[[round]]
ask.guess = { from = 0, to = 99 }
[[round]]
reveal = ["secret"]
[[round]]
ask.later = { from = 0, to = 99 }"""
    prying = 'answer.guess = "sum(secret)"\nanswer.later = "sum(secret)"'
    match = played(with_habits(prying, steps, when="round == 1"))
    assert given(match, "guess") == given(match, "secret")
    assert given(match, "later") == [sum(given(match, "secret"))] * 6


def test_an_action_is_taken_for_as_long_as_all_in_it_want_to():
    habits = 'act.meet = "points < 3"\nanswer.gift = "points"'
    match = played(with_habits(habits, more=MEETING, when="round == 1"), 2)
    assert [deed.entry.answers["gift"] for deed in match.steps[0].run.deeds] == [0, 1, 2]


def test_the_shelfs_habits_are_what_they_say():
    assert max(played("fruit-stand", 13).steps[0].run.answers["price", "apple"].values()) <= 3000
    assert given(thieves := played("garnet-thief"), "claim") == given(thieves, "role")
    assert {it.entry.action for it in played("one-two-three").steps[0].run.deeds} == {"play"}
    assert not any(it.private for it in played("abundance-and-famine").payments)
    touches = played("zombie-game", 7).steps[0].run
    assert (len(touches.deeds), len(touches.cells["touched",])) == (4, 7)


def test_habits_change_nothing_in_play():
    plain, nosy = (
        checked_game(game(ASKS)),
        checked_game(with_habits('answer.bid = "team + garnets"')),
    )
    assert (nosy.needs_teams, nosy.follows_purses) == (plain.needs_teams, plain.follows_purses)
    assert (list(plain.styles), list(nosy.styles)) == (["random"], ["sensible", "random"])


@pytest.mark.parametrize(
    ("habit", "fault"),
    [
        ("answer.bids = 3", "“bids” is unknown. Is it “bid”?"),
        ("answer.side = \"'rde'\"", "“rde” is unknown. Is it “red”?"),
        ("answer.side = 3", "“3” is a number, where a word is needed."),
        ("answer.side = { from = 1 }", "“from” is unknown."),
        ("answer.bid = { chance = 50 }", "“bid” is not optional"),
        ('answer.bid = "hidden"', "Only the dealer sees “hidden”"),
        ("answer.bid = { from = 3, to = 1 }", "“from” is above “to”."),
        ("act.meet = true", "“meet” is unknown."),
        ("bid = 3", "“bid” is unknown."),
    ],
)
def test_a_fault_in_a_habit_has_its_line(habit, fault):
    source = with_habits(habit, columns="hidden = { start = 1 }")
    (found,) = faults(source)
    assert found.startswith(f"line {source.splitlines().index(habit) + 1}: {fault}")
