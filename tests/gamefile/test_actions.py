"""Secret deals and actions, in the two shelf games that have them and in files of a host's own."""

import re
from collections import Counter

import pytest

from engine.analysis.replay import stops
from engine.audience import player_view, public_view
from engine.audience.cues import Cues
from engine.base.words import Who
from engine.files.exports import export
from engine.games.contest.rounds import Settle
from engine.games.gamefile.entries import DealerCell, DrawLots, GoOn, TakeAction
from engine.games.gamefile.teaching import kit
from engine.games.house_rules import Overrides
from engine.log.contest_refs import ContestRef
from engine.log.corrections import preview
from engine.log.records import Change, Correction, Insert, Undo
from engine.log.session import Session
from engine.show.prospects import prospects
from engine.show.rulings import EndMatch, RuleScore, Withdraw
from tests.gamefile.playing import (
    act,
    begun,
    cell,
    close,
    faults,
    fill,
    game,
    match_of,
    told,
    touch,
    zombies,
)
from tests.table import play, problems, recap, refusal, settled, spoken
from tools.driving import ROOT


def turned(session):
    return "".join(p for p, it in match_of(session).run.cells["is_zombie",].items() if it)


def ending(session):
    result = session.show.result
    at_risk = "".join(sorted(sum(result.outcome.candidates, ())))
    return "".join(result.winners), at_risk, {p: n for p, n in result.garnets.items() if n}


def secrets(session, player):
    lines = (line for it in player_view(session, Cues(), player).secrets for line in it.lines)
    return spoken(session, lines)


# The Zombie Game


@pytest.mark.parametrize(("players", "dealt"), [(5, 1), (7, 1), (8, 2), (13, 2)])
def test_a_lot_deals_the_right_number_of_zombies_and_is_stored(players, dealt):
    session = play(begun("zombie-game", "ABCDEFGHIJKLM"[:players]), DrawLots(), GoOn())
    assert len(turned(session)) == dealt
    assert turned(Session(session.info, session.records)) == turned(session)


def test_every_seat_is_as_likely_to_be_the_zombie():
    start = begun("zombie-game")
    drawn = Counter(turned(play(start.copy(), DrawLots(shuffle=n), GoOn())) for n in range(500))
    assert sorted(drawn) == list("ABCDE") and min(drawn.values()) > 70


def test_a_lot_fills_in_what_the_dealer_has_not_tapped():
    session = play(fill(begun("zombie-game"), "role", C="zombie"), DrawLots(), GoOn())
    assert turned(session) == "C"


def test_a_player_is_told_the_role_dealt_and_never_that_they_have_turned():
    session = close(touch(zombies("AB"), "AC DE DF"))
    assert turned(session) == "ABC"
    assert [secrets(session, p) for p in "ACD"] == ["role dealt: zombie."] + [
        "role dealt: human."
    ] * 2
    bitten, whole = (player_view(session, Cues(standings=False), p) for p in "CD")
    assert (bitten.situation, bitten.own, bitten.score) == (whole.situation, whole.own, None)


def test_touches_score_and_infect_in_their_order():
    session = touch(zombies(), "BC AB BD CE")
    assert (turned(session), list(match_of(session).scores.values())) == ("ABD", [0, 1, 2, 0, 1, 0])
    assert told(close(session)) == "New zombies: 3. Humans 2, zombies 4."
    assert turned(session) == "ABDF"
    assert list(match_of(session).steps[0].changes.values()) == [0, 1, 2, 0, 1, 0]


def test_a_pair_touches_once_a_round():
    session = touch(zombies(), "BC DE EF")
    assert (
        refusal(session, TakeAction("C", "touch", "B")) == "Touch: only once a round, for C and B."
    )
    assert "two different players" in refusal(session, TakeAction("C", "touch", "C"))
    assert match_of(touch(close(session), "CB")).scores["B"] == 2


@pytest.mark.parametrize(
    ("player", "timing", "left"),
    [
        ("B", "in_time", "AC"),
        ("B", "too_late", "ABC"),
        ("A", "in_time", "ABC"),
        ("D", "in_time", "ABC"),
    ],
)
def test_a_cure_undoes_an_infection_by_touch_and_nothing_else(player, timing, left):
    session = act(touch(zombies(), "AB BC"), "cure", player, timing=timing)
    assert turned(session) == left
    again = TakeAction(player, "cure", answers={"timing": timing})
    assert refusal(session, again) == f"{player} has no cure left. Another costs 5 garnets."


def test_a_cure_comes_too_late_in_the_next_round():
    session = close(touch(zombies(), "AB CD DE"))
    for player in "BF":
        act(session, "cure", player, timing="in_time")
    assert turned(session) == "ABF"


def test_a_cure_is_bought_in_private():
    session = act(zombies(garnets=6), "buy_cure", "B")
    assert (session.show.ledger.held("B"), session.show.ledger.seen("B")) == (1, 6)
    assert public_view(session, Cues(taught=True)) == public_view(
        zombies(garnets=6), Cues(taught=True)
    )
    assert "cannot pay 5" in refusal(session, TakeAction("B", "buy_cure"))


@pytest.mark.parametrize(
    ("touches", "expected"),
    [
        ("AB BC CD DE EF", ("A", "BCDEF", {"A": 3})),
        ("BC BD BE CD AF", ("B", "E", {"B": 3})),
        ("BC DE AF", ("BCDE", "AF", dict.fromkeys("BCDE", 1))),
        ("BC BD BE AB CD", ("CD", "E", {"C": 2, "D": 2})),
        ("BC AB", ("C", "ABDEF", {"C": 1})),
    ],
)
def test_who_wins_the_zombie_game(touches, expected):
    assert ending(close(touch(zombies(rounds=1), touches))) == expected


def test_the_match_ends_when_no_human_is_left():
    assert ending(close(zombies("AB"))) == ("AB", "CDEF", {"A": 3, "B": 3})


def test_the_replay_tells_who_infected_whom():
    session = close(act(touch(zombies(), "BA BC DE"), "cure", "B", timing="in_time"))
    said = spoken(session, stops(session, ContestRef(0))[0].point.step.secrets())
    assert re.findall(
        r"Dealt the zombie: \w|\w infects \w|\w is cured|\w touched nobody", said
    ) == [*("Dealt the zombie: A", "A infects B", "B infects C", "B is cured", "F touched nobody")]


def test_a_corrected_touch_changes_all_that_followed():
    session = close(touch(zombies(), "AB BC DE EF"))
    first = next(it for it in session.applied if isinstance(it.entry, TakeAction))
    play(session, Correction((Change(first.id, TakeAction("A", "touch", "F")),)))
    assert (turned(session), match_of(session).scores["B"]) == ("AEF", 1)


def test_a_role_that_went_to_the_wrong_player_is_moved_by_a_correction():
    session = touch(zombies(), "AB")
    go_on = next(it.id for it in session.applied if isinstance(it.entry, GoOn))
    edits = [Insert(go_on, DealerCell("A", "role", given="human"))]
    assert spoken(session, preview(session, edits).conflict.reasons) == (
        "The deal has to have zombie ×1, so another player's has to change too."
    )
    play(session, Correction((*edits, Insert(go_on, DealerCell("C", "role", given="zombie")))))
    assert turned(session) == "C"


# The 1.2.3 Game


def hand(session, player):
    return [match_of(session).run.cells["hand", it][player] for it in ("one", "two", "three")]


def test_the_higher_card_scores_at_once_and_both_are_gone():
    session = act(begun("one-two-three", "ABC"), "play", "A", "B", card=("two", "three"))
    act(session, "play", "A", "C", card=("one", "one"))
    assert [hand(session, p) for p in "ABC"] == [[2, 2, 3], [3, 3, 2], [2, 3, 3]]
    public = public_view(session, Cues())
    assert [row.score for row in public.standings.rows] == [1, 0, 0]
    assert (
        spoken(session, (it.text for it in public.contest.board.lately))
        == "A and C draw. B beats A."
    )
    assert match_of(play(session, Undo(), Undo())).scores["B"] == 0


def test_cards_are_given_and_swapped_unseen():
    session = act(begun("one-two-three", "ABC", copies=1), "give", "A", "B", card="three")
    act(session, "swap", "B", "C", card=("one", "two"))
    assert [hand(session, p) for p in "ABC"] == [[1, 1, 0], [0, 2, 2], [2, 0, 1]]
    assert public_view(session, Cues()).contest.board.lately == []
    wrong = TakeAction("A", "play", "B", {"card": "three"}, {"card": "two"})
    assert refusal(session, wrong) == "A: card 3 is not open to them now."


def played_out():
    """A is out of cards on 2. B has 1, and a card."""
    session = begun("one-two-three", "ABC", copies=1)
    for other, cards in ("B", ("three", "two")), ("C", ("two", "one")), ("B", ("one", "three")):
        act(session, "play", "A", other, card=cards)
    return session


@pytest.mark.parametrize("end", [Settle(), EndMatch(reason="Time")])
def test_whoever_still_holds_a_card_scores_0_however_the_dealer_ends_it(end):
    session = played_out()
    assert (
        refusal(session, TakeAction("B", "give", "A", {"card": "two"}))
        == "B: card 2 is not open to them now."
    )
    assert refusal(session, TakeAction("B", "swap", "A")) == "A has no card left."
    play(session, end)
    assert (match_of(session).scores, ending(session)) == (
        {"A": 2, "B": 0, "C": 0},
        ("A", "BC", {"A": 1}),
    )
    assert match_of(session).steps[0].changes == {"A": 2, "B": 0, "C": 0}


def test_a_ruling_and_a_withdrawal_between_meetings():
    session = play(played_out(), RuleScore("A", 5, reason="Style"), Withdraw("C", reason="Ill"))
    assert "C" in refusal(session, TakeAction("B", "give", "C", {"card": "one"}))
    match = match_of(close(session))
    assert (match.scores["A"], match.steps[0].changes) == (7, {"A": 2, "B": 0})


# The language

WOLVES = """[[start]]
deal.role = {{ from = ["wolf", "seer", "sheep"], how_many.wolf = 2, how_many.seer = 1 }}
{more}
"""


def wolves(more, round="set.points = 1", columns=""):
    session = begun(game(round, columns + "\n" + WOLVES.format(more=more), when="round == 9"))
    return close(fill(session, "role", "wolf", "wolf", "seer", "sheep", "sheep"))


def test_wolves_learn_each_other_for_the_whole_match():
    session = wolves(
        """show.role = "who(role == 'wolf' and my.role == 'wolf')"\nwhisper = "Hush." """
    )
    for _ in range(3):
        assert [secrets(session, p) for p in "AC"] == [
            "role: wolf. B: role wolf. Hush.",
            "role: seer. Hush.",
        ]
        close(session)


def test_everybody_but_its_holder_can_learn_a_card():
    session = wolves(
        'show.role = "who(player != my.player)"', columns='role = { seen_by = "dealer" }'
    )
    assert secrets(session, "C") == "A: role wolf. B: role wolf. D: role sheep. E: role sheep."


def test_a_seer_learns_one_role_a_round():
    seeing = """[[round]]\nwhen = "role == 'seer'"\nshow.role = "suspect" """
    session = wolves("", 'ask.suspect = { one_of = "players" }\n' + seeing)
    for suspect in "AD":
        close(fill(session, "suspect", *[Who(suspect)] * 5))
    assert [secrets(session, p) for p in "CE"] == [
        "role: seer. A: role wolf. D: role sheep.",
        "role: sheep.",
    ]


@pytest.mark.parametrize(("wolf", "sheep"), [(4, 4), (1, 1), (0, 9)])
def test_counts_that_do_not_match_the_table_still_deal_everybody_one(wolf, sheep):
    counts = f"how_many.wolf = {wolf}, how_many.sheep = {sheep}"
    deal = f'[[start]]\ndeal.role = {{ from = ["wolf", "sheep"], {counts} }}'
    for shuffle in range(10):
        session = play(begun(game("set.points = 1", deal)), DrawLots(shuffle=shuffle), GoOn())
        roles = Counter(match_of(session).run.cells["role",].values())
        assert roles.total() == 5 and roles["wolf"] <= wolf
    cards = Counter({it.face.shape: it.count for it in kit(match_of(session)).cutouts})
    assert roles <= cards


TRADE = game(
    'ask.bid = { to = "coins" }\n[[round]]\nask.again = { to = 1 }\nset.points = "points + bid"',
    """coins = { start = 9, seen_by = "owner" }
[actions]
pass_on = 2
[[pass_on]]
ask.sum = { from = 1, to = "coins", when = "is_first" }
ask.witness = { one_of = "players", except = "[player, other]", optional = true }
set.coins = "coins - sum + other.sum"
""",
    when="round == 1",
)


def test_an_action_changes_what_may_be_answered_and_cannot_spoil_an_answer():
    session = act(fill(begun(TRADE, "ABC"), "bid", A=5), "pass_on", "A", "B", sum=4)
    assert "That would spoil an answer of A" in refusal(
        session, TakeAction("A", "pass_on", "B", {"sum": 1})
    )
    assert "above the limit of 13" in refusal(session, cell(session, "bid", "B", 14))
    assert "B is not asked" in refusal(
        session, TakeAction("C", "pass_on", "B", {"sum": 1}, {"sum": 1})
    )


def test_a_sheet_keeps_each_action_at_its_question():
    session = act(begun(TRADE, "ABC"), "pass_on", "A", "B", sum=4, witness=Who("C"))
    act(close(fill(session, "bid", 5, 13, 0)), "pass_on", "B", "C", sum=13)
    close(fill(session, "again", 0, 0, 0))
    assert settled(export(session, ".csv").data, overrides=Overrides(game=TRADE))["scores"] == {
        "A": 5,
        "B": 13,
        "C": 0,
    }


def test_a_formula_that_fails_in_an_action_refuses_it_and_nothing_else():
    source = game(
        "set.points = 1",
        '[actions]\ngrow = 1\n[[grow]]\nask.by = { to = 9999 }\nset.points = "by * by * by"',
    )
    assert "A formula has failed, in line 10" in refusal(
        begun(source), TakeAction("A", "grow", None, {"by": 9999})
    )


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("[actions]\nhug = 3", "line 7: An action is for 1 player or for 2."),
        ("[actions]\npoints = 1", "line 7: The name “points” has a meaning already"),
        ("[actions]\nend = 1", "line 7: The name “end” has a meaning already"),
        ("[actions]\nhug = 2\n[[hugs]]\nset.points = 1", "line 8: “hugs” is unknown. Is it “hug”?"),
        (
            '[actions]\nhug = 1\n[[hug]]\nset.points = "other.points"',
            "line 7: Its formulas speak of a meeting",
        ),
        (
            "[actions]\nhug = 1\n[[hug]]\nset.points = 1\n[[hug]]\nask.x = { to = 3 }",
            "line 11: An action asks all",
        ),
        (
            "[actions]\nhug = 1\n[[hug]]\nask.x = { to = 3, open = true }",
            "line 9: An action cannot have “open”",
        ),
        (
            "[actions]\nhug = 1\n[[hug]]\nask.points = { to = 3 }",
            "line 9: The name “points” has a meaning",
        ),
        (
            '[[start]]\ndeal.role = { from = ["wolf"], how_many.wolves = 2 }',
            "line 7: “wolves” is unknown",
        ),
        (
            '[[start]]\nshow.points = "points > 1"',
            "line 7: “points > 1” is a yes or no, where a list of players",
        ),
        ("[[actions.hug]]\nset.points = 1", "line 6: Write [actions.hug], in single brackets."),
        ("[actions]\nhug = 1\n[[hug]]\nask.step = { to = 3 }", "line 9: The name “step” has"),
        ('[[start]]\nshow.points = "who(points > 1)"', "line 7: This shows the same players to"),
        ('[[start]]\nset.x = "which(points)"', "line 7: “points” has no cell for each thing."),
    ],
)
def test_a_fault_in_a_deal_or_an_action_is_told_with_its_line(text, fault):
    assert [it[: len(fault)] for it in faults(game("set.points = 1", text))] == [fault]


def test_a_round_cannot_read_an_actions_answer():
    source = game('set.points = "tip"', "[actions]\nhug = 1\n[[hug]]\nask.tip = { to = 3 }")
    assert faults(source) == [
        "line 11: “tip” lasts only for its action. Copy it into a column there."
    ]


def test_the_stage_does_not_show_whose_role_the_dealer_has_tapped_in():
    twins = [fill(begun("zombie-game"), "role", **{player: "zombie"}) for player in "AD"]
    assert public_view(twins[0], Cues(taught=True)) == public_view(twins[1], Cues(taught=True))


def test_every_cover_turns_new_when_the_seer_learns_something():
    seeing = """[[round]]\nwhen = "role == 'seer'"\nshow.role = "suspect" """
    session = wolves("", 'ask.suspect = { one_of = "players" }\n' + seeing)

    def versions():
        return [player_view(session, Cues(), player).secrets[0].version for player in "ABCDE"]

    before = versions()
    close(fill(session, "suspect", *[Who("A")] * 5))
    assert not set(before) & set(versions())


def test_nothing_says_who_would_win_where_a_secret_decides():
    source = game('set.points = "seat"', WOLVES.format(more=""), end="winners = \"role == 'wolf'\"")
    roles = ["wolf", "wolf", "seer", "sheep", "sheep"]
    twins = [close(close(fill(begun(source), "role", *it))) for it in (roles, roles[::-1])]
    assert recap(twins[0]) == recap(twins[1]) and not prospects(twins[0].show).winners


def test_a_phone_has_its_hand_in_one_line_and_its_last_action():
    session = act(begun("one-two-three", "ABC"), "give", "A", "B", card="two")
    own = player_view(session, Cues(), "B").own
    assert spoken(session, [*own.holdings.values(), *own.news]) == (
        "1 ×3 · 2 ×4 · 3 ×3 Give a card: A and B"
    )


# Scoresheets

SHEET = """game,Zombie Game
rules,rounds=2
round,player,role,action,with,timing
1,Ann,zombie
1,Bo,human
1,Cy,human
1,Dee,human
1,Eun,human
"""
ROUND_1 = "1,Ann,,touch,Bo\n,Bo,,Take a cure,,In time\n,cy,,터치,bo\n,Dee,,touch,Eun\n"


def test_a_sheet_of_the_zombie_game():
    assert settled(SHEET)["steps"] == []
    match = settled(SHEET + ROUND_1 + "2,Bo,,touch,Cy\n2,Bo,,touch,Dee\n3\n3\n")
    assert match["steps"][0] == {"Ann": 0, "Bo": 1, "Cy": 1, "Dee": 1, "Eun": 1}
    assert (match["winners"], match["candidates"], match["garnets"]["Bo"]) == (
        ["Bo"],
        ["Cy", "Dee"],
        3,
    )
    assert settled(SHEET + ROUND_1 + "2,Ann,,none\n")["winners"] == ["Ann"]


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("1,Ann,,tuch,Bo", "row 9, column action: “tuch” is unknown. Is it “touch”?"),
        ("1,Ann,,touch,Bob", "row 9, column with: “Bob” is not among the players of round 1"),
        ("1,Ann,,touch", "row 9: Touch: that takes two different players."),
        ("1,Ann,,,Bo", "row 9, column action: it is empty; expected the name of an action"),
        ("1,Ann,,cure", "row 9: Ann: cure taken is empty."),
        (
            "1,Flo,zombie",
            "row 9, column role: one too many; the house rules give zombie ×1",
        ),
    ],
)
def test_a_slip_on_a_sheet_of_actions_is_named(rows, problem):
    assert [it.removeprefix("x: ") for it in problems(SHEET + rows)] == [problem]


def test_the_manuals_sheet_of_the_one_two_three_game():
    page = (ROOT / "docs/reference/scoresheets.md").read_text("utf-8")
    sheet = re.search(r"```csv\n(game,1.2.3.*?)```", page, re.S)[1]
    assert settled(sheet)["scores"] == {"Ann": 2, "Bo": 1, "Cy": 0}


def test_the_kit_has_the_role_cards_and_the_hands():
    def cards(session):
        return {it.face.shape: it.count for it in kit(match_of(session)).cutouts}

    assert cards(begun("zombie-game", "ABCDEFGHIJ")) == {"cures": 10, "zombie": 2, "human": 8}
    assert cards(played_out()) == {"one": 3, "two": 3, "three": 3}
