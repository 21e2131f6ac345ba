from fractions import Fraction

from engine.analysis import charts, tables
from engine.analysis.careers import Careers, Habit
from engine.analysis.turning_points import largest_swings, lead_changes, pivots
from engine.analysis.what_if import open_questions, suppose
from engine.contest.rounds import Settle
from engine.games.kjg.entries import PlayCard
from engine.games.miner.entries import Bid, Counts
from engine.games.miner.luck import luck
from engine.log.timeline import match_timeline
from engine.show.entries import CloseEpisode, DeathMatch, Gift, GiveToken, PickOpponent, Rename
from engine.voice import Voice
from tests.table import dig, kjg, kjg_round, miner, play, sample, spoken


def small_game():
    """A and B mine 4 each while C loses 9 to D; then all is covered: A 10, B 14, C −7, D 11."""
    session = miner("AB CD", rounds=1)
    dig(session, 8, 9, 2)
    dig(session, 20, 6, 10)
    return session


def small_episode():
    session = play(small_game(), GiveToken(None), Gift("D", "A", 2), PickOpponent("A"))
    return play(session, DeathMatch("C"), CloseEpisode())


def voice(session):
    return Voice(names=session.show.names)


def test_scores_ranks_and_sources():
    session = small_game()
    points = match_timeline(session, 0)
    assert tables.scores(points, voice(session))["D"].tolist() == [0, 9, 11]
    assert tables.places(points, voice(session)).to_numpy().tolist() == [[2, 2, 4, 1], [3, 1, 4, 2]]
    assert tables.sources(points[-1].result.contest, voice(session)).to_dict("list") == {
        "Mining": [4, 4, 2, 2],
        "Highest-bid losses": [0, 0, -9, 0],
        "Lowest-bid gains": [0, 0, 0, 9],
        "Bids paid": [6, 10, 0, 0],
    }
    assert charts.contest_charts(points, voice(session))[-1].table.to_numpy().tolist() == [
        [8, 11],
        [20, 16],
    ]


def test_kjg_charts_count_cards_and_keep_a_winner_ahead():
    session = kjg("ABC", hand="king")
    kjg_round(session, "A", A="king 0", B="king 0", C="king 0")
    kjg_round(session, "B", B="king 1", C="king 0")
    reserves, places, _, cards = charts.contest_charts(match_timeline(session, 0), voice(session))
    assert "lower is better" in reserves.title
    assert places.table.iloc[-1].tolist() == [1, 2, 3]
    assert cards.table["King"].tolist() == [1, 2, 2]


def test_turning_points():
    session = small_game()
    match = session.show.episodes[0].match
    assert [leaders for _, leaders in lead_changes(match_timeline(session, 0))] == [("D",), ("B",)]
    assert [swing[1:] for swing in largest_swings(match)] == [("B", 10), ("C", -9), ("D", 9)]
    # With 8 from B, the miners share 6, and D draws level on 12.
    found, tried = pivots(session.episode_lines(0))
    assert ([(p.line.entry.player, p.amount) for p in found], tried) == ([("B", 8)], None)


def test_a_stake_that_would_have_kept_a_kjg_winner_playing():
    session = kjg("AB", reserve=3)
    kjg_round(session, None, dealer="knight", A="king 3", B="knight 5")
    (pivot,), _ = pivots(session.episode_lines(0))
    assert "had A said 2 instead of 3, the winners after round 1 would be nobody" in spoken(
        session, [pivot.describe()]
    )


def test_luck():
    session = play(miner("AB CD"), Counts(8, 0, 0, 0, 2), Bid("C", 1), Bid("D", 1), Settle())
    play(session, Counts(14, 0, 0, 0, 2), Bid("A", 1), Bid("B", 1), Settle())
    early, right = luck(session.show.contest)
    assert (early.pieces, early.average) == (10, Fraction(83210595, 3579191))
    assert spoken(session, [early.verdict]).startswith("Early")
    assert spoken(session, [right.verdict]).startswith("Right")


def test_season_tables():
    session = small_episode()
    speak, booked = voice(session), tables.bookings(session)
    outcomes = tables.season(session.show, speak).iloc[:, 1].tolist()
    assert outcomes == ["Out", "Winner", "Death match won", "Safe"]
    assert tables.statement(booked, "D", speak)["Balance"].tolist() == [1, 4, 2]
    assert tables.payments(booked, speak).to_dict() == {"A": {"D": 2}}
    assert tables.balances(session, speak, "garnet")["B"].tolist() == [1, 4]
    assert [t.amount for _, t in tables.narrowed(booked, "D", 1, 1)] == [3]
    assert tables.narrowed(booked, None, 2, None) == []


def test_careers_and_merged_names():
    shows = [small_episode().show, play(small_game(), Rename("C", "Cee")).show]
    assert Careers({}).adding(shows)["C"].matches == 1
    career = Careers({"Cee": "C"}).adding(shows)["c"]
    assert (career.sessions, career.matches, career.wins, career.candidacies) == (2, 2, 0, 2)
    assert (career.death_matches, career.knocked_out["A"], career.met["B"]) == (1, 1, 2)
    assert career.habits == {"miner": Habit(matches=2, wagers=2, total=18, gained=0, lost=2)}
    winner = Careers({}).adding(shows)["B"]
    assert (winner.wins, winner.garnets, winner.ahead["D"]) == (2, 6, 2)


def test_what_if_stores_nothing():
    session = small_game()
    line = next(iter(open_questions(session.episode_lines(0)).values()))[0]
    outcome = suppose(session, line, Bid("C", 1, 1))
    assert (outcome.show.episodes[0].match.scores["C"], outcome.misfit) == (3, None)
    assert session.show.episodes[0].match.scores["C"] == -7


def test_what_if_says_from_where_the_rest_does_not_fit():
    session = sample("kjg-four-players")
    line = next(line for line in session.lines if line.entry == PlayCard("p1", "knight"))
    misfit = spoken(session, [suppose(session, line, PlayCard("p1", "king")).misfit])
    assert "round 3 of 12, at “Card of A”. A holds no King." in misfit


def test_names_are_text_in_charts():
    session = play(small_game(), Rename("A", "<b>$x$"))
    figure = charts.score_chart(match_timeline(session, 0), voice(session)).figure
    assert figure.data[0].name == "&lt;b&gt;&#36;x&#36;"
    assert "&lt;b&gt;&#36;x&#36;" in [label.text for label in figure.layout.annotations]
