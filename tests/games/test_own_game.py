"""The host's own game: its scores and teams, and its sealed questions."""

import pytest

from engine.analysis import tables
from engine.analysis.replay import round_table, stops
from engine.audience import player_view, public_view
from engine.audience.cues import Cues
from engine.base.words import Refusal
from engine.files.exports import export
from engine.games.contest.rounds import Settle, TurnOver
from engine.games.other.asking import (
    AnswerNumber,
    AnswerOption,
    AnswerPlayer,
    AskQuestion,
    CarryNumbers,
    CarryVote,
    CloseQuestion,
)
from engine.games.other.entries import Declare, Finish, Score, ScoreTeam, StartOther, ZeroRest
from engine.log.contest_refs import ContestRef
from engine.log.corrections import preview
from engine.log.history import is_seen
from engine.log.records import Change
from engine.log.typed import read_entry
from engine.show.confirmations import confirmation
from engine.show.entries import Join
from engine.show.rulings import Arrive, EndMatch, Withdraw
from engine.show.standings import standings
from tests.table import cast, decided, miner, play, refusal, spoken, voice

ALL = tuple("ABCD")


def own(*entries, **start):
    return play(cast(), StartOther("Quiz", ALL, **start), *entries)


def numbers(*answers):
    return AskQuestion(high=100, players=ALL), *map(AnswerNumber, ALL, answers)


def options(*answers):
    ask = AskQuestion(kind="option", options=("Red", "Blue", "Gold"), players=ALL)
    return ask, *map(AnswerOption, ALL, answers)


def votes(answers):
    return AskQuestion("Who?", "player", players=ALL), *map(AnswerPlayer, ALL, answers)


def told(session, private=False):
    match = session.show.episodes[-1].match
    return spoken(session, match.accounts(private)[-1].sentences)


def test_a_team_is_scored_at_once_and_the_rest_get_0():
    teams = (("A", "B"), ("C",), ("D",))
    session = own(ScoreTeam(1, 5), Score("B", 7), ScoreTeam(2, 1), ScoreTeam(2, None), teams=teams)
    assert "scores from C and D" in refusal(session, Settle())
    assert play(session, ZeroRest(), Settle()).show.contest.scores == {
        "A": 5,
        "B": 7,
        "C": 0,
        "D": 0,
    }
    assert "no team 4" in refusal(session, ScoreTeam(4, 1))


def test_the_result_is_named_over_scores_that_are_half_entered():
    result = own(Score("C", 4), Declare(("A",), ("B",))).show.result
    assert (result.scores, result.winners) == ({"A": 0, "B": 0, "C": 4, "D": 0}, ("A",))


def test_a_game_with_no_scores_has_no_column_of_them():
    session = decided()
    table = standings(session.show)
    assert (table.score_name, {row.score for row in table.rows}) == (None, {None})
    assert "Points" not in tables.match_standings(session.show, 0, voice(session))
    assert "Points" not in round_table(stops(session, ContestRef(0))[0], voice(session))
    scored = own(ZeroRest(), Finish())
    assert "Points" in tables.match_standings(scored.show, 0, voice(scored))


def score(text):
    return read_entry({"type": "other.score", "player": "A", "amount": text}, own().show).amount


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("1,000", 1000), ("-1,000", -1000), ("1 000", 1000), ("−1\u202f000", -1000)],
        *[("+12,500.00", 12500), ("1.000.000", 1_000_000), ("1.0", 1), ("0.000", 0)],
    ],
)
def test_a_typed_score(text, number):
    assert score(text) == number


def test_a_point_before_three_zeros_is_refused_only_where_both_readings_fit():
    with pytest.raises(Refusal, match=r"“1\.000” could be 1 or 1000"):
        score("1.000")
    with pytest.raises(Refusal, match="could be -25 or -25000"):
        score("-25.000")
    bid = read_entry({"type": "miner.bid", "player": "D", "amount": "5.000"}, miner().show)
    assert bid.amount == 5


def test_the_findings_of_numbers_with_ties():
    assert told(own(*numbers(3, 9, 3, 5), CloseQuestion("all"))) == (
        "Answers revealed. Answers: A: 3, B: 9, C: 3 and D: 5. Tally: 3 ×2, 5 ×1 and 9 ×1. "
        "Sum: 20. Lowest: 3 (A and C). Highest: 9 (B)."
    )
    assert told(own(*numbers(3, 9, 3), CloseQuestion("tally"))) == (
        "Tally revealed, with no names. No answer from D. Tally: 3 ×2 and 9 ×1. "
        "Sum: 15. Lowest: 3 (2 players). Highest: 9 (1 player)."
    )


def test_the_findings_of_options_counts_those_that_nobody_chose():
    assert told(own(*options("red", "Blue", "Blue", "Red"), CloseQuestion("tally"))).endswith(
        "Tally: Red ×2, Blue ×2 and Gold ×0. "
        "Most chosen: Red and Blue (a tie), with 2. Least chosen: Gold, with 0."
    )


@pytest.mark.parametrize(
    ("one", "other", "closing"),
    [
        (numbers(1, 2, 3, 4), numbers(1, 50, 60, 4), [TurnOver(), CloseQuestion("secret")]),
        (numbers(1, 2, 3, 4), numbers(1, 3, 2, 4), [TurnOver(), CloseQuestion("tally")]),
        (options("Red", "Red", "Blue"), options("Red", "Blue", "Red"), [CloseQuestion("tally")]),
        (votes("BCDA"), votes("BDCA"), [CloseQuestion("tally"), CarryVote()]),
        (votes("BCDA"), votes("BAAA"), [EndMatch(reason="time")]),
    ],
)
def test_the_room_and_the_recap_get_only_what_was_revealed(one, other, closing):
    def seen(entries):
        session = own(*entries, *closing)
        phones = [player_view(session, Cues(), player) for player in "AD"]
        recap = export(session, ".html", private=True).data.decode()
        return public_view(session, Cues()), phones, recap

    assert seen(one) == seen(other)
    assert told(own(*one, *closing), private=True) != told(own(*other, *closing), private=True)


def test_the_history_masks_an_answer_until_the_room_has_seen_it():
    session = own(
        *numbers(1, 2), TurnOver(), CloseQuestion("tally"), *numbers(3), CloseQuestion("all")
    )
    answers = [line for line in session.applied if isinstance(line.entry, AnswerNumber)]
    assert [is_seen(it.entry, it.before, session.show) for it in answers] == [True, False, True]


def test_what_a_question_refuses():
    session = own(AskQuestion(low=-2, high=2, players=("A", "B")))
    assert "above the limit of 2" in refusal(session, AnswerNumber("A", 3))
    assert "C was not asked" in refusal(session, AnswerNumber("C", 1))
    assert "A number from −2 to 2" in refusal(session, AnswerPlayer("A", "B"))
    for entry in (Settle(), Declare(("A",), ()), AskQuestion(players=ALL), Arrive("A", reason="x")):
        assert "A question is open" in refusal(session, entry)
    assert "No answer from A and B" in spoken(
        session, [confirmation(session.show, CloseQuestion("all"))]
    )
    assert "is no option" in refusal(own(*options()), AnswerOption("A", "Green"))
    assert "above the highest" in refusal(own(), AskQuestion(low=5, high=4, players=ALL))
    assert "two options" in refusal(own(), AskQuestion(kind="option", options=("O",), players=ALL))


def test_options_are_typed_with_commas():
    def typed(text):
        return read_entry({"type": "other.ask", "options": text}, own().show).options

    assert typed(" Red,Blue , 1,000, 2,000,") == ("Red", "Blue", "1,000", "2,000")
    assert typed("0,100,200, 500") == ("0", "100", "200", "500")
    assert typed("1,2,100,200") == ("1", "2", "100", "200")
    assert typed("500, 1,500, 12,500, 20,000") == ("500", "1,500", "12,500", "20,000")
    assert typed("1,000,2,000") == ("1,000", "2,000")
    with pytest.raises(Refusal, match="“100,200” could be one number or several"):
        typed("100,200, 500")
    with pytest.raises(Refusal, match="“red” is there twice"):
        typed("Red, red")


def test_revealed_numbers_become_scores_and_follow_a_correction():
    assert "No numbers" in refusal(own(*numbers(1), CloseQuestion("tally")), CarryNumbers())
    session = own(Score("A", 8), *numbers(3, 9, 3), CloseQuestion("all"))
    assert "typed for A" in spoken(session, [confirmation(session.show, CarryNumbers())])
    assert play(session, CarryNumbers(), ZeroRest(), Settle()).show.contest.scores["B"] == 9
    slip = next(line for line in session.applied if line.entry == AnswerNumber("B", 9))
    corrected = preview(session, [Change(slip.id, AnswerNumber("B", 6))]).applied[-1].after
    assert corrected.contest.scores["B"] == 6


def test_a_vote_names_the_candidates_whatever_they_score():
    scores = map(Score, ALL, (9, 5, 1, 0))
    result = own(*votes("BAAB"), CloseQuestion("tally"), CarryVote(), *scores, Finish()).show.result
    assert (result.winners, result.candidates) == (("C",), ("A", "B"))


def test_a_vote_passes_over_a_guest_and_keeps_the_votes_for_a_leaver():
    session = play(cast("ABC"), Join("D", "D", guest=True), StartOther("Quiz", ALL), *votes("DDBD"))
    assert play(session, CloseQuestion("all"), CarryVote()).show.contest.voted == ("B",)
    session = own(*votes("DDBA"), Withdraw("D", reason="ill"), CloseQuestion("tally"), CarryVote())
    assert ("D ×2 and B ×1" in told(session), session.show.contest.voted) == (True, ("B",))


def test_ending_a_match_in_which_all_are_level_is_asked_about():
    assert "All are level" in spoken(own(), [confirmation(own().show, EndMatch(reason="time"))])
    assert (
        confirmation(own(Score("A", 1), ZeroRest(), Settle()).show, EndMatch(reason="time")) is None
    )


def test_a_correction_says_what_the_room_would_have_been_told():
    session = own(*votes("BAAA"), CloseQuestion("tally"))
    effects = preview(session, [Change(session.applied[-2].id, AnswerPlayer("D", "B"))]).effects
    assert spoken(session, effects[:1]) == "Question 1: Who? · Tally: A ×2 and B ×2."


def test_a_question_to_all_is_asked_again_of_a_late_arrival_too():
    late = Join("E", "E"), Arrive("E", reason="late")
    assert own(*numbers(), CloseQuestion("secret"), *late).show.contest.again.players == (*ALL, "E")
    some = AskQuestion(players=("B",))
    assert own(some, CloseQuestion("secret"), *late).show.contest.again == some
