"""One sheet for everybody's garnets, and a show without black ones."""

import pytest
from msgspec.structs import replace

from engine.analysis.careers import Careers
from engine.analysis.results import results
from engine.base.words import Refusal
from engine.charts.garnets import balances
from engine.files.exports import export
from engine.files.new_show import Opening
from engine.games.other.entries import Declare, StartOther
from engine.log.records import Undo
from engine.log.typed import read_entry
from engine.show.entries import DeathMatch, Gift, GiveToken, Note, PickOpponent, Terms
from engine.show.purses import CountPurses, Exchange, Prizes, RevealGifts, RulePurses
from engine.show.rulings import RuleGarnets, RuleResult
from tests.table import cast, decided, play, refusal, small_game

QUIZ = StartOther("Quiz", tuple("ABCD")), Declare(("A",), ("D",))
DEATH_MATCH = GiveToken(None), PickOpponent("C"), DeathMatch("C")


def held(session, currency="garnet"):
    return [session.show.ledger.held(player, currency) for player in "ABCD"]


def test_prizes_count_as_the_matchs_and_are_undone_at_once():
    session = play(decided(), Prizes((("A", 5), ("B", -1))), RulePurses((("C", 9),), reason="bet"))
    play(session, Prizes((("A", 1),), "speed"), RuleResult(("B",), ("D",), reason="recount"))
    assert results(session.show)["matches"][0]["garnets"] == {"A": 6, "B": -1, "C": 0, "D": 0}
    assert (Careers({}, [session])["A"].garnets, held(session)) == (6, [9, 2, 12, 3])
    assert held(play(session, *[Undo()] * 4)) == [3, 3, 3, 3]


def test_prizes_add_to_a_games_own_and_a_scoresheet_says_that_it_lacks_them():
    session = play(small_game(), Prizes((("B", 2),)))
    assert session.show.result.garnets["B"] == 5
    (notice,) = export(session, ".csv").notices
    assert Prizes.title in dict(notice.values)["kinds"]


def test_the_balances_at_the_awards_hold_the_prizes():
    session = play(decided(), Prizes((("A", 5),)), Gift("A", "B", 1))
    assert balances(session).line("A") == [3, 8, 7]


def test_a_sheet_is_refused_whole():
    assert "B cannot pay 4" in refusal(decided(), Prizes((("A", 5), ("B", -4))))
    assert "Enter an amount" in refusal(decided(), Prizes(()))
    assert "No episode is open" in refusal(cast(), Prizes((("A", 1),)))


def test_a_row_gives_the_change_or_the_new_total():
    def typed(changes, totals):
        return read_entry({"type": "prizes", "changes": changes, "totals": totals}, decided().show)

    assert typed(
        {"A": "+2", "B": "", "C": "1"}, {"A": "", "B": "1", "C": "4", "D": "3"}
    ).changes == (
        ("A", 2),
        ("C", 1),
        ("B", -2),
    )
    with pytest.raises(Refusal, match=r"A holds 3, so \+2 does not make 9"):
        typed({"A": "2"}, {"A": "9"})
    with pytest.raises(Refusal, match=r"(?s)A: amount “x”.*B: new total -1"):
        typed({"A": "x"}, {"B": "-1"})


def test_a_count_books_every_gap_and_leaves_the_uncounted():
    assert held(play(cast(garnets=5), CountPurses((("A", 3), ("B", 5), ("D", 6))))) == [3, 5, 5, 6]


def test_after_the_exchange_no_black_garnet_is_awarded():
    session = play(cast(), RuleGarnets("B", 0, 3, reason="saved"), Exchange(), *QUIZ)
    assert (held(play(session, *DEATH_MATCH)), held(session, "black")) == ([1, 7, 1, 0], [0] * 4)
    assert "no black garnets" in refusal(session, Exchange())


def test_the_terms_say_so_after_the_exchange_and_can_award_them_again():
    session = play(cast(), Exchange())
    assert (
        session.show.terms.black_garnets,
        Opening.like(session).terms["black_garnets"],
    ) == (False, True)
    assert held(play(session.copy(), Terms(), *QUIZ), "black") == [1, 0, 0, 0]
    assert held(play(session, Terms(edition=2), *QUIZ), "black") == [0] * 4


B_WINS = RuleResult(("B",), ("D",), reason="recount")


def test_an_overruled_winner_must_have_the_black_garnet_to_hand_back():
    session = play(decided(), Gift("A", "C", 1, "black"))
    assert "A must hand back the winner's 1 black garnet, and holds 0" in refusal(session, B_WINS)
    assert held(play(session, Gift("C", "A", 1, "black"), B_WINS), "black") == [0, 1, 0, 0]


@pytest.mark.parametrize("winners", ["A", "AC"])
def test_what_the_black_garnet_was_turned_into_follows_an_overruling(winners):
    session = play(decided(winners), Exchange(2), B_WINS)
    assert (held(session), held(session, "black")) == ([3, 5, 3, 3], [0] * 4)
    play(session, Gift("B", "C", 4))
    assert "2 garnets, and holds 1" in refusal(session, replace(B_WINS, winners=("A",)))


def test_an_overruling_from_an_older_format_pays_as_it_did():
    old = replace(B_WINS, edition=2)
    assert held(play(decided(), Gift("A", "C", 1, "black"), old), "black") == [0, 1, 1, 0]
    assert held(play(decided(), Exchange(2), old)) == [5, 3, 3, 3]


def test_a_show_can_do_without_black_garnets():
    session = play(cast(), Terms(black_garnets=False), *QUIZ, *DEATH_MATCH)
    assert (held(session, "black"), session.show.has_black_garnets) == ([0] * 4, False)


def test_the_exchange_does_not_give_a_private_gift_away():
    session = play(decided(), Gift("A", "B", 1, "black", private=True), Exchange(2))
    assert [session.show.ledger.seen(player) for player in "AB"] == [5, 3]
    assert [play(session, RevealGifts()).show.ledger.seen("B"), *held(session)[:2]] == [5, 3, 5]


def test_a_note_changes_nothing_and_stays_out_of_the_recap():
    session = play(decided(), GiveToken(None))
    before = session.show
    assert play(session, Note("Bo saw the cards")).show == before
    assert b"Bo saw" not in export(session, ".html", private=True).data
