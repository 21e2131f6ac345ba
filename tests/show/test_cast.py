"""Guests, late arrivals and the seating order."""

import pytest

from engine.analysis.headlines import whole_cast
from engine.analysis.results import results
from engine.files.exports import export
from engine.games.kjg.entries import StartKjg
from engine.games.miner.entries import Bid, Draw, StartMiner
from engine.games.other.entries import Declare, Finish, Score, StartOther
from engine.log.history import is_seen
from engine.show.entries import (
    CloseEpisode,
    FinalGame,
    GiveToken,
    Join,
    PickOpponent,
    Reseat,
    StartFinal,
)
from engine.show.offers import offers
from engine.show.progress import progress
from engine.show.rulings import Arrive, EndMatch, Reinstate, RuleDuel, RuleResult
from tests.table import cast, chat, dig, kjg, miner, play, refusal, settled


def with_guest(*scores):
    session = play(cast("ABC"), Join("G", "G", 5, guest=True), StartOther("Quiz", tuple("ABCG")))
    return play(session, *map(Score, "ABCG", scores), Finish())


def test_a_guest_is_passed_over_as_candidate_and_opponent():
    session = play(with_guest(3, 2, 1, 0), GiveToken(None))
    assert (session.show.result.candidates, session.show.episode.opponents) == (("C",), ("B",))
    for entry in (
        PickOpponent("G"),
        RuleDuel("C", "G", reason="x"),
        RuleResult(("A",), ("G",), reason="x"),
    ):
        assert refusal(session, entry) == "A guest cannot be candidate or opponent: G."


def test_a_guest_is_passed_over_in_every_game():
    def seated(start):
        return play(cast("ABC"), Join("G", "G", guest=True), start)

    assert "A guest cannot" in refusal(seated(StartOther("Q", tuple("ABG"))), Declare((), ("G",)))
    cards = play(seated(StartKjg(tuple("ABG"))), EndMatch(reason="time"))
    assert cards.show.episode.due_out == ("A", "B")
    digging = seated(StartMiner((("A", "B"), ("C", "G"))))
    dig(digging, 8, 2, 9)
    assert play(digging, EndMatch(reason="time")).show.result.candidates == ("A", "B")


def test_a_winning_guest_leaves_as_a_guest():
    session = play(with_guest(1, 2, 3, 4), GiveToken("C"), CloseEpisode(("A",)))
    show = session.show
    assert results(show)["players"]["G"] == {
        "garnets": 0,
        "black_garnets": 0,
        "out": False,
        "guest": True,
    }
    assert [(row.player, row.out) for row in whole_cast(show).rows][2:] == [
        ("A", True),
        ("G", False),
    ]
    assert [tuple(run) for run in progress(show).runs][2:] == [
        ("A", 3, ["out"]),
        ("G", None, ["winner"]),
    ]
    assert "Won by G. Candidate: A. Out: A. Guest: G." in chat(session)
    assert play(session, Reinstate("G", reason="again")).show.contenders == ("B", "C")


def test_a_guest_who_has_not_played_stays_until_the_final():
    session = play(with_guest(1, 2, 3, 4), Join("H", "H", guest=True), CloseEpisode(("A",)))
    assert (session.show.active, offers(session.show).find(StartFinal).due) == (tuple("BCH"), False)
    assert play(session, StartFinal(), FinalGame("C"), FinalGame("C")).show.champion == "C"


def test_one_player_and_a_guest_make_no_champion():
    start = Join("G", "G", guest=True), StartOther("Quiz", ("A", "G"))
    session = play(cast("A"), *start, Score("A", 2), Score("G", 1), Finish())
    assert session.show.result.candidates == ()
    assert play(session, CloseEpisode()).show.champion is None


@pytest.mark.parametrize(("team", "gain"), [(1, 1), (2, 4)])
def test_a_late_arrival_joins_a_miner_team_between_digs(team, gain):
    session = miner("AB CD")
    dig(session, 10, 1, 1)
    play(session, Join("E", "E"), Bid("A", 1), Arrive("E", team, 7, reason="train"))
    dig(session, 14, *[1] * len(session.show.contest.bidders))
    assert session.show.contest.scores["E"] == 7 + gain
    first_bid = next(line for line in session.applied if isinstance(line.entry, Bid))
    assert is_seen(first_bid.entry, first_bid.before, session.show)
    assert len(settled(export(session, ".csv").data)["steps"]) == 1
    assert b"E joins team" in export(session, ".html").data


def test_where_a_late_arrival_cannot_join():
    def why(session, team=None):
        return refusal(play(session, Join("Z", "Z")), Arrive("Z", team, reason="late"))

    assert why(kjg()) == "Nobody can join KJG once it has begun."
    assert "A dig is under way" in why(play(miner(), Draw("gold")), 1)
    assert why(miner(), 4) == "Choose one of the teams: 1, 2 and 3."
    assert "4 to 13 players, not 14" in why(miner("ABCDEF GHIJKLM"), 1)


def test_the_fields_follow_the_seats_and_the_colours_stay():
    session = play(miner("AB CDE"), Reseat((("C", 3), ("E", 1), ("A", 2))), Join("F", "F"))
    assert [offer.player for offer in offers(session.show).of(Bid)] == ["E", "C", "D"]
    assert (session.show.active, tuple(session.show.names)) == (tuple("EACBDF"), tuple("ABCDEF"))
    assert "Two players have seat 1" in refusal(session, Reseat((("A", 1), ("B", 1))))


def test_the_finalists_can_change_seats():
    assert play(cast("AB"), StartFinal(), Reseat((("B", 1),))).show.in_final
