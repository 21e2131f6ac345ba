"""The replay's tables, a player's page and the accounts, against games worked out here."""

from engine.analysis import accounts
from engine.analysis.careers import Habit, habits_in
from engine.analysis.player import episodes_of, player_headlines
from engine.analysis.replay import round_table, stops
from engine.base.words import say
from engine.games.contest.rounds import Settle
from engine.games.other.asking import AnswerNumber, AnswerPlayer, AskQuestion, CloseQuestion
from engine.games.other.entries import Declare, Finish, Score, StartOther, ZeroRest
from engine.log.contest_refs import ContestRef
from engine.show.purses import Prizes
from tests.screens import desk, put_live
from tests.table import cast, play, small_episode, small_game, small_season, spoken, voice

ABC = tuple("ABC")


def rows(table):
    cells = table.astype(object).where(table.notna(), "")
    return ["|".join(map(str, row)) for row in (table.columns, *cells.to_numpy())]


def tables(session):
    return [rows(round_table(stop, voice(session))) for stop in stops(session, ContestRef(0))]


def quiz():
    """One round, with a secret vote and a bid that C does not answer."""
    session = play(
        cast("ABC"), StartOther("Quiz", ABC), AskQuestion("Mole?", "player", players=ABC)
    )
    play(session, AnswerPlayer("A", "B"), AnswerPlayer("B", "A"), AnswerPlayer("C", "B"))
    play(session, CloseQuestion("secret"), AskQuestion("Bid", players=ABC))
    play(session, AnswerNumber("A", 3), AnswerNumber("B", 7), CloseQuestion("all"))
    return play(session, Score("B", 7), Score("C", -1), ZeroRest(), Settle())


def test_a_dig_is_a_table_of_players_against_what_they_played_and_scored():
    assert tables(small_game())[0] == [
        "Rank|Player|Played|Scored|Points|Garnets",
        "1|D|bid 2|9|9|1",
        "2|A|mined|4|4|1",
        "2|B|mined|4|4|1",
        "4|C|bid 9|-9|-9|1",
    ]


def test_each_question_is_a_column_and_a_scene_that_keeps_its_secrets():
    session = quiz()
    assert tables(session) == [
        [
            "Rank|Player|Question 1: Mole?|Question 2: Bid|Scored|Points|Garnets",
            "1|B|A|7|7|7|1",
            "2|A|B|3|0|0|1",
            "3|C|B||-1|-1|1",
        ]
    ]
    vote, bid = (it.board.poll for it in stops(session, ContestRef(0))[0].accounts)
    assert [slip.answer for slip in (*vote.slips, *bid.slips)] == [None, None, None, 3, 7, None]


def test_a_question_of_a_round_with_no_scores_stays_apart_from_the_round_before():
    session = play(quiz(), AskQuestion("Last", players=ABC), AnswerNumber("C", 2))
    assert tables(session)[1][::3] == ["Rank|Player|Question 3: Last|Points|Garnets", "3|C|2|-1|1"]
    play(session, CloseQuestion("all"), Declare(("C",), ("A",)))
    assert [len(stop.accounts) for stop in stops(session, ContestRef(0))] == [2, 1]


def test_a_players_season():
    session = small_season()
    told = [spoken(session, headline).strip() for headline in player_headlines(session, "C")]
    assert told == [
        "Place 3 of 4 Left in episode 2",
        "Garnets at the end 1 1 black garnet",
        "Main matches won 0",
        "Death matches won 1",
    ]
    assert rows(episodes_of(session.show, "C", voice(session)))[1:] == [
        "Episode 1 · Miner Game|4|-7|0|Death match won",
        "Episode 2 · Quiz|3||0|Out",
    ]
    assert habits_in(session.show, "C") == {
        say("Miner Game"): Habit(matches=1, wagers=1, total=9, lost=1)
    }


def test_a_statement_is_of_one_currency():
    session = small_episode()
    booked = accounts.bookings(session)

    def balances(player, currency):
        return accounts.statement(booked, player, currency, voice(session))["Balance"].tolist()

    assert (balances("B", "garnet"), balances("B", "black")) == ([1, 4], [1])
    assert balances("D", "garnet") == [1, 4, 2]
    assert [it.transfer.amount for it in accounts.narrowed(booked, "D", 1, 1)] == [3]
    assert accounts.narrowed(booked, None, 2, None) == []


def test_nothing_is_dated_to_a_round_that_was_never_played(store):
    session = play(quiz(), Prizes((("B", 2), ("C", -1))))
    assert accounts.bookings(session)[-1].round == 2
    booked = accounts.bookings(play(session, Finish()))[3:]
    assert rows(accounts.ledger(booked, voice(session)))[1:] == [
        "Episode 1 · Quiz · after: Round 1|the bank|B|2|garnets|Prize",
        "Episode 1 · Quiz · after: Round 1|C|the bank|1|garnets|Fine",
        "Episode 1 · Quiz · after: Round 1|the bank|B|1|black garnets|Main match won",
    ]
    assert {it.round for it in booked} == {0}
    put_live(store, session)
    tab = desk(store)
    assert "C −1 garnet Fine" in tab.text
    tab.do(act={"do": "Open", "drawer": {"name": "history"}})
    assert "Prizes and fines: B +2 and C −1" in tab.text and "round 2" not in tab.text
