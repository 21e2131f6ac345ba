"""What formulas and steps mean, and the faults that are found before a match."""

import re

import pytest

from engine.audience import player_view, public_view
from engine.audience.briefing import Briefing
from engine.audience.cues import Cues
from engine.base import limits
from engine.base.voice import Voice
from engine.base.words import Refusal, Who
from engine.files.exports import export
from engine.files.reading import game_text
from engine.games.gamefile import SHELF, checked_game, game_from
from engine.games.gamefile.entries import ByHand, StartFile
from engine.games.gamefile.reading import read_script
from engine.log.records import Change, Correction, Substitute, Undo
from engine.show.entries import Join
from engine.show.offers import offers
from engine.show.rulings import EndMatch, Withdraw
from tests.gamefile.playing import (
    STARTER,
    begun,
    cell,
    changes,
    close,
    faults,
    fill,
    game,
    match_of,
    told,
)
from tests.table import cast, play, read
from tools.driving import ROOT

BID = "ask.bid = { to = 99, optional = true }\n"
VOTE = 'ask.vote = { one_of = "players", except = "player" }\n'


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("bid * 2 - 1", [9, 3, 9, -1]),
        ("= bid × 2 ÷ 4", [2, 1, 2, 0]),
        ("-bid / 2", [-3, -1, -3, 0]),
        ("10 / bid + 10 % bid", [2, 5, 2, 10]),
        ("nearest(bid, 2)", [3, 1, 3, 0]),
        ("abs(bid - 4) + min(bid, 3, 4) + max(bid, 3)", [9, 7, 9, 7]),
        ("1 < bid <= 4 or blank(bid)", [0, 1, 0, 1]),
        ("count(bid == my.bid)", [2, 1, 2, 1]),
        ("min(bid) * 100 + sum(bid)", [212] * 4),
        ("min(bid + 0)", [0] * 4),
        ("max(bid, where = bid < my.bid)", [2, 0, 2, 0]),
        ("max(bid, where = count(bid == my.bid) == 1)", [2] * 4),
        ("count(bid == max(bid)) * seat", [2, 4, 6, 8]),
        ("player in who(bid > 2)", [1, 0, 1, 0]),
        ("leader.bid + players + round + garnets", [11] * 4),
        ("7 if true and not false else 0", [7] * 4),
    ],
)
def test_a_formula_is_filled_down(formula, values):
    session = begun(game(f'{BID}set.points = "{formula}"'), "ABCD")
    assert changes(close(fill(session, "bid", 5, 2, 5))) == values


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ('set.points = "pionts + 1"', "“pionts” is unknown. Is it “points”?"),
        ('set.points = "SUM(points)"', "“SUM” is unknown. Is it “sum”?"),
        ('tel = "Hello"', "“tel” is unknown. Is it “tell”?"),
        ('reveal = ["point"]', "Is it “points”?"),
        ("ask.bid = { to = 9, opn = true }", "Is it “open”?"),
        ("ask.bid = { from = 1 }", "“to” is missing."),
        ("ask.bid = { one_of = [1, 2] }", "For numbers, give “from” and “to”."),
        ('ask.side = { one_of = ["a", "A"] }', "is there twice"),
        ('ask.pass = { one_of = ["a"] }', "“pass” has a meaning already"),
        ('set.round = "1"', "“round” has a meaning already"),
        ('set.points = "later"\nset.later = "1"', "“later” is used before it is filled"),
        ("set.points = \"'red'\"", "is a word, where a number is needed"),
        ('set.points = "player + 1"', "“player” is a player, where a number is needed."),
        ('set.points = "1 if points = 2 else 0"', "Write == to ask"),
        ('set.points = "1 if points > 2"', "needs an “else”"),
        ('set.points = "IF(points > 2, 1, 0)"', "Write a choice as"),
        ('set.points = "min(points,1,000)"', "without commas"),
        ('set.points = "points * 0.5"', "whole numbers"),
        ('set.points = "min()"', "min is written like this"),
        ('set.points = "(1"', "cannot be read"),
        ('set.points = "9999999999"', "above the limit of 1,000,000,000"),
        ("set.points = points", "cannot be read at column"),
        ("tell = “Hello”", "Curly quotes"),
        ('tell = "{points"', "has no partner"),
        ('tell.fr = "Bonjour"', "Here it can be: en, ko"),
        ('top = "max(points)"\nset.points = "top"', "write set.top"),
        ("set.points = TRUE", "write true and false"),
        ('set.points = "yes"', "write true and false"),
        ('set.points = "round(points / 2)"', "nearest(a, b)"),
        ('set.points = "AND(points, seat)"', "in small letters"),
        ('set.points = "sum(points where seat)"', "sum(points, where = team == 1)"),
        ('ask.vote = { one_of = "points > 0" }', "write who(points > 0)"),
        ('set.points = "count(seat == seat)"', "write my.seat"),
        ('set.points = "points + 5 if seat else 0"', "Bracket the choice"),
        ('set.points = "max(points, seat > 1)"', "max(points, where = …)"),
        ('set.points = "seat * (3 / 2)"', "“3 / 2” is rounded down to 1"),
        ('set.Points = "seat"', "“Points” is filled and never used. Is it “points”?"),
        ('budget = "5"', "belongs in a step that asks something"),
        ('for_each = "fruit"', "“fruit” is unknown."),
        (f'tell = "Go"\n{BID}', "stands above a question"),
    ],
)
def test_a_fault_has_its_line_and_a_plain_sentence(step, fault):
    (found,) = faults(game(step))
    assert found.startswith("line 8: ") and fault in found


def test_all_faults_are_told_at_once_and_none_causes_another():
    source = STARTER.replace("my.colour", "my.color").replace("'Blue'", "'blue'")
    assert faults(source.replace("rank_by", "rank").replace('"room"', '"all"')) == [
        "line 12: “all” is unknown. Here it can be: room, owner, dealer",
        "line 19: “color” is unknown. Is it “colour”?",
        "line 21: “blue” is unknown. Is it “Blue”?",
        "line 25: “rank” is unknown. Is it “rank_by”?",
    ]
    assert faults(STARTER.replace("'Blue'", "Blue")) == [
        "line 21: Put the word Blue in 'single quotes'."
    ]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("name =", "version = 2\nnew_thing = 1\nname =", "line 1: This file is in version 2"),
        ("[3, 13]", "[3, 14]", "line 2: Give the fewest and the most players"),
        ("{rounds} times", "{points} times", "line 4: “points” is unknown"),
        ("rounds = 5", "rounds = { default = 5, to = 4 }", "line 9: rounds 5 is above the limit"),
        ("round == rounds", "points > 3", "line 24: “points > 3” differs by player"),
        ('rank_by = "points"', 'rank_by = "side"', "line 25: To rank by “side”"),
        ("round == rounds", "rounds", "line 24: Write a test that play comes to meet"),
        ("round == rounds", "round == 5", "line 24: Nothing uses the house rule “rounds”"),
        ("[3, 13]", "3-13", "line 2: Give the fewest and the most players"),
        ("[[round]]\nreveal", "[round]\nreveal", "line 17: Begin each step with [[round]]"),
        ("prize", "when", "line 26: This is given twice"),
        ("[end]", '[words]\ncolor = "x"\n[end]', "line 24: “color” is unknown. Is it “colour”?"),
    ],
)
def test_a_fault_outside_the_steps(old, new, fault):
    (found,) = faults(STARTER.replace(old, new, 1))
    assert found.startswith(fault)


@pytest.mark.parametrize(
    "formula",
    [
        "__import__('os')",
        "player.__class__",
        "points.real",
        "(lambda: 1)()",
        "[x for x in [1]]",
        "9 ** 9 ** 9",
        "1 << 99",
        "'a' * 9999",
        "f'{points}'",
        "(x := 1)",
        "min(*[1, 2])",
        "open('file')",
        "{1: 2}",
        "None",
        "-" * 40 + "1",
        "1 + " * 100 + "1",
        "sum(sum(sum(sum(sum(points)))))",
    ],
)
def test_a_formula_reaches_nothing_but_its_table_and_cannot_run_long(formula):
    assert len(faults(game(f'set.anything = "{formula}"'))) == 1


@pytest.mark.parametrize(
    "source",
    [
        "#\n" * limits.GAME_LENGTH,
        "a" + ".a" * limits.GAME_LINE + " = 1",
        "a = " + "[\n" * 5000 + "]\n" * 4000,
        game("\n".join(f'set.c{at} = "1"' for at in range(limits.GAME_NAMES))),
        game("\n".join(f"ask.c{at} = {{ to = 1 }}" for at in range(limits.ASKED_CELLS + 1))),
    ],
    ids=["length", "line", "nesting", "names", "cells"],
)
def test_a_file_past_a_limit_is_refused(source):
    assert "limit of" in " ".join(faults(source))


def test_a_session_file_cannot_make_the_desk_work_without_end(monkeypatch):
    session = begun(game('set.points = "sum(sum(points + my.seat) * 0)"', when="round == 0"))
    for _ in range(limits.GAME_ROUNDS):
        close(session)
    assert match_of(session).finished
    data = export(session, ".json").data
    assert read(data).session.show == session.show
    monkeypatch.setattr(limits, "FILE_WORK", 100_000)
    with pytest.raises(Refusal, match="The work of its game files is above the limit"):
        read(data)
    with pytest.raises(Refusal, match="“pionts” is unknown"):
        read(data.replace(b"sum(points", b"sum(pionts"))


def test_a_sentence_is_text_whatever_it_holds():
    source = game("tell = \"<b>{'{0.__class__}'}\"")
    assert "no partner" in faults(source)[0]
    words = '[words]\nSettled = "{0.__class__} %s"'
    source = game('ask.it = { one_of = ["Settled"] }\ntell = "Round {it}"', end=words)
    session = close(fill(begun(source, "AB"), "it", "Settled", "Settled"))
    assert told(session, "ko") == "Round {0.__class__} %s"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_file_is_read_as_windows_saves_it(encoding):
    source = game(
        'ask.색 = { one_of = ["빨강", "파랑"] }\ntell = "빨강을 고른 사람: {who(색 == \'빨강\')}"'
    )
    assert game_text(source.replace("\n", "\r\n").encode(encoding)) == source


def test_the_examples_of_the_manual_have_no_faults():
    tutorial, reference = (
        re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / name).read_text("utf-8"), re.S)
        for name in ("writing-a-game.md", "reference/game-files.md")
    )
    assert game_from(tutorial[0]).key == "lowest-unique"
    assert changes(close(fill(begun(tutorial[-1]), "number", 1, 1, 3, 4, 7))) == [0, 0, 3, 0, 0]
    fixed, columns, *rest = reference[:4]
    source = f'name = "x"\nplayers = 3\n{fixed}{columns}money = 50\n{"".join(rest)}'
    assert game_from(f'{source}[end]\nwhen = "round == rounds"\nrank_by = "points"').key == "x"


def test_a_likely_slip_stops_a_new_file_and_never_a_stored_match():
    source = game(VOTE + 'set.points = "count(vote == player)"')
    assert faults(source) == ["line 9: Here “player” is the row being looked at. Write my.player."]
    assert match_of(begun(source)).round == 1
    assert [checked_game(it.source) for it in SHELF] == list(SHELF)


# Steps


def test_the_stage_leaves_out_only_a_sentence_that_its_cards_say():
    step = 'for_each = "lot"\nset.top = "max(seat)"\nreveal = ["top"]\ntell = "{lot}: %s"'

    def on_the_stage(said):
        session = close(begun(game(step % said, top='[things]\nlot = ["clock"]'), "AB"))
        return [not it.is_aside for it in match_of(session).public().told]

    assert (on_the_stage("{top}"), on_the_stage("{who(seat == top)}")) == ([False], [True])


def test_winners_can_be_given_as_players():
    session = close(begun(game(BID, end='winners = "who(seat > 1)"', when="true"), "ABC"))
    assert (session.show.result.winners, session.show.result.candidates) == (("B", "C"), ("A",))


def test_a_step_is_carried_out_in_the_order_written():
    source = game(
        'set.a = "1"\ntell = "{a} {points}"\nset.points = "5"\nheadline = "{sum(points)}"'
    )
    assert told(close(begun(source, "AB"))) == "1 0 10"


def test_only_a_column_with_a_start_outlasts_its_round():
    step = (
        'when = "round == 1"\nset.lost = "7"\nset.kept = "7"\n[[round]]\nset.points = "lost + kept"'
    )
    session = close(begun(game(step, "kept = 0"), "AB"))
    assert (changes(session), changes(close(session))) == ([14, 14], [-7, -7])


def test_a_player_in_a_cell_follows_a_substitution_and_outlasts_a_withdrawal():
    session = begun(game(VOTE + 'set.points = "count(vote == my.player) + vote.points"'), "ABCD")
    with pytest.raises(Refusal, match="vote cannot be A"):
        fill(session, "vote", Who("A"))
    fill(session, "vote", *map(Who, "BCBA"))
    assert Substitute("", "B", "D").made_in(session.records[-2].entry).value == Who("D")
    assert changes(close(play(session, Withdraw("A", reason="Ill")))) == [1, 1, 0]


def test_the_dealer_can_be_asked_once_and_no_phone_can_answer():
    step = 'ask.die = { from = 1, to = 6, by = "dealer" }\nset.points = "die * seat"'
    session = begun(game(step, "die = { once = true }"), "AB")
    assert player_view(session, Cues(), "A").offers == ()
    assert changes(close(play(session, cell(session, "die", None, 4)))) == [4, 8]


def test_a_whisper_and_an_owners_column_reach_their_player_alone():
    step = BID + 'set.own = "bid * 1111"\n[[round]]\nwhen = "bid"\nwhisper = "Psst {own}"'
    session = close(fill(begun(game(step, 'own = { seen_by = "owner" }'), "AB"), "bid", 7))
    assert repr(player_view(session, Cues(), "A").own).count("7777") == 2
    assert "7777" not in repr((player_view(session, Cues(), "B"), public_view(session, Cues())))


@pytest.mark.parametrize("limit", ['when = "bid > 5"', 'budget = "bid"'])
def test_the_stage_does_not_show_who_is_asked_if_that_is_a_secret(limit):
    source = game(f"{BID}[[round]]\n{limit}\nask.more = {{ from = 5, to = 9 }}")
    twins = [close(fill(begun(source, "ABC"), "bid", *bids)) for bids in ((9, 1), (1, 9))]
    one, other = (match_of(twin).public() for twin in twins)
    assert one == other


def test_teams_and_guests_are_as_in_other_matches():
    end = 'winners = "sum(points, where = team == my.team) > 5"\nprize = "2 * is_winner"'
    source = game(BID + 'set.points = "bid"', end=end, when="true")
    assert game_from(source).needs_teams
    with pytest.raises(Refusal, match="in one team"):
        begun(source, "ABCD")
    session = play(cast("ABC", 0), Join("D", "D", 0, guest=True))
    play(session, StartFile(source, tuple("ABCD"), teams=(("A", "B"), ("C", "D"))))
    result = close(fill(session, "bid", 0, 9, 3, 1)).show.result
    assert (result.winners, result.candidates, result.garnets["A"]) == (("A", "B"), ("C",), 2)


def test_a_match_keeps_the_file_that_it_began_with():
    session = close(fill(begun(STARTER, "ABC"), "colour", "Red", "Blue", "Blue"))
    read_script.cache_clear()
    assert read(export(session, ".json").data).session.show.result.scores["A"] == 1


def test_the_briefing_adds_the_house_rules_that_the_file_leaves_out():
    show = begun(game(BID + 'set.points = "bid"', top="[house_rules]\nbig_pot = 8"), big_pot=9).show
    rules, *_, example = Briefing.of(show).slides
    assert [Voice()(line) for line in rules.lines] == ["big pot: 9."]
    assert len(example.lines) == 4


def test_the_example_goes_by_house_rules_that_follow_the_number_of_players():
    source = game(BID + 'set.points = "pot"', top='[house_rules]\npot = "10 * players"')
    example = Briefing.of(begun(source, "ABCDEFG").show).slides[-1]
    assert [Voice()(line)[-3:] for line in example.lines] == ["+70"] * 4


# A formula that fails in play

HUGE = BID + 'set.points = "points + bid * bid * bid * bid * bid"'


def test_a_failed_round_keeps_its_answers_and_is_settled_by_hand():
    session = fill(begun(game(HUGE), "AB"), "bid", 99, 1)
    with pytest.raises(Refusal, match=r"line 9: A number in .* Settle this round by hand"):
        close(session)
    assert offers(session.show).due(ByHand)
    play(session, ByHand((("A", 3),)))
    assert (changes(session), told(session)) == ([3, 0], "The dealer settled this round by hand.")
    assert match_of(session).steps[0].run.answers["bid",] == {"A": 99, "B": 1}
    assert close(fill(session, "bid", 1, 2)).show.result.scores == {"A": 4, "B": 32}
    assert "stops before it" in Voice()(export(session, ".csv").notices[0])


def test_mending_the_answer_mends_the_failure():
    session = fill(begun(game(HUGE), "AB"), "bid", 99)
    first = session.applied[-1]
    play(session, Correction((Change(first.id, cell(session, "bid", "A", 2)),)))
    assert changes(close(session)) == [32, 0]
    assert offers(play(session, Undo(), Undo()).show).due(ByHand)


def test_a_failure_before_the_questions_or_in_the_prizes_stops_nothing():
    source = game(f'set.big = "999999 * 999999"\n[[round]]\n{BID}', end='prize = "points * 999999"')
    session = play(begun(source, "AB"), ByHand((("B", 5),)), EndMatch(reason="Enough"))
    result = session.show.result
    assert (result.winners, result.garnets) == (("B",), {"A": 0, "B": 0})
    assert "no prize is paid" in Voice()(result.outcome.remarks[0])
