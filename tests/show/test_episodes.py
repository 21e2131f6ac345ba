import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis.results import results
from engine.games.contest.rounds import Settle
from engine.games.other.entries import Finish, Score, StartOther
from engine.show.entries import (
    ChooseCandidate,
    CloseEpisode,
    Count,
    DeathMatch,
    FinalGame,
    Gift,
    GiveToken,
    Join,
    PickOpponent,
    Rename,
    StartFinal,
    Terms,
)
from engine.show.rulings import Reinstate, RuleDuel, RuleGarnets, RuleResult, RuleToken, Withdraw
from tests.table import MINER_RESULT, cast, decided, invented, miner, play, refusal, sample


def purses(session, currency="garnet"):
    return [session.show.ledger.held(player, currency) for player in session.show.names]


def test_episode_5_closes_on_the_broadcasts_balances():
    session = sample("episode-5")
    assert results(session.show)["matches"] == [MINER_RESULT]
    assert purses(session) == [9, 4, 6, 10, 2, 3, 8, 10, 0]
    assert purses(session, "black") == [0, 0, 1, 1, 1, 1, 1, 0, 0]
    assert session.show.out == {"p9"}


@pytest.mark.parametrize(("heir", "garnets"), [("bank", [3, 3, 0, 3]), ("winner", [3, 3, 0, 6])])
def test_a_death_match(heir, garnets):
    session = play(decided(), Terms(loser_garnets=heir))
    assert "is the candidate" in refusal(session, GiveToken("D"))
    assert "B holds a token" in refusal(play(session, GiveToken("B")), PickOpponent("B"))
    play(session, PickOpponent("C"), DeathMatch("D", "Poker"), CloseEpisode())
    assert (purses(session), purses(session, "black")) == (garnets, [1, 0, 0, 1])
    assert refusal(session, Gift("A", "C", 1)) == "C is out of the show."


def test_joint_winners_get_tokens_and_no_black_garnet():
    session = decided(winners="AB")
    assert (session.show.episode.tokens, session.show.episode.phase) == ({"A", "B"}, "opponent")
    assert purses(session, "black") == [0] * 4


def test_when_all_are_level_the_dealer_rules():
    scores = [Score(player, 1) for player in "ABC"]
    session = play(cast("ABC"), StartOther("Quiz", tuple("ABC")), *scores, Finish())
    assert session.show.episode.winners == session.show.episode.tied == tuple("ABC")
    assert play(session, ChooseCandidate("B")).show.episode.opponents == ("A", "C")


@pytest.mark.parametrize("out", ["", "CD"])
def test_an_episode_closes_with_nobody_or_several_out(out):
    assert play(decided(), CloseEpisode(tuple(out))).show.out == set(out)


@pytest.mark.parametrize(("best", "winner", "candidate"), [("high", "B", "A"), ("low", "A", "B")])
def test_another_game_by_its_scores(best, winner, candidate):
    session = play(cast("AB"), StartOther("Quiz", ("A", "B"), best))
    play(session, Score("A", 4), Score("B", 1), Settle(), Score("A", -5), Score("B", 2), Finish())
    episode = session.show.episode
    assert episode.match.scores == {"A": -1, "B": 3}
    assert (episode.winners, episode.candidate) == ((winner,), candidate)


def test_the_final_is_best_of_three():
    assert "last 2, not 3" in refusal(cast("ABC"), StartFinal())
    session = play(cast("AB", garnets=7), StartFinal(), FinalGame("A"), FinalGame("B"))
    assert session.show.champion is None
    show = play(session, FinalGame("B")).show
    assert (show.champion, show.prize) == ("B", "₩7,000,000")


def test_gifts_counts_and_rulings_go_through_the_ledger():
    session = cast("AB", garnets=3)
    assert refusal(session, Gift("A", "B", 4)) == "A cannot pay 4 garnets, holding only 3."
    assert "reason is empty" in refusal(session, RuleGarnets("A", 1, reason=" "))
    play(session, Gift("A", "B", 2), Count("B", 4), RuleGarnets("A", -1, 3, reason="mission"))
    moves = [(t.source, t.target, t.amount) for _, t in session.transfers()][2:]
    assert moves == [("A", "B", 2), ("B", None, 1), ("A", None, 1), (None, "A", 3)]


def test_rulings_change_tokens_duellists_and_the_result():
    session = play(decided(), RuleResult(("B",), ("C",), reason="recount"))
    assert purses(session, "black") == [0, 1, 0, 0]
    play(session, RuleToken("D", reason="item"), RuleDuel("C", "A", reason="swap"), DeathMatch("A"))
    assert (session.show.out, session.show.episode.tokens) == ({"C"}, {"B", "D"})
    assert play(session, Reinstate("C", reason="wild card")).show.out == set()


@pytest.mark.parametrize(
    ("winners", "candidates", "tokens", "phase"),
    [
        ("A", "B", "A", "token"),
        ("C", "D", "C", "token"),
        ("B", "D", "B", "token"),
        ("AC", "D", "AC", "opponent"),
        ("A", "C", "AB", "opponent"),
        ("A", "D", "AB", "death_match"),
    ],
)
def test_overruling_leaves_one_spare_token_and_keeps_what_still_fits(
    winners, candidates, tokens, phase
):
    session = play(decided(), GiveToken("B"), PickOpponent("C"))
    episode = play(session, RuleResult(tuple(winners), tuple(candidates), reason="x")).show.episode
    assert (episode.tokens, episode.phase) == (set(tokens), phase)
    assert purses(session, "black") == [int(player == winners) for player in "ABCD"]


def test_a_lone_survivor_is_the_winner_and_no_candidate():
    session = play(cast("AB"), StartOther("Quiz", ("A", "B")), Withdraw("B", reason="ill"))
    assert (session.show.episode.winners, session.show.episode.nominated) == (("A",), ())


def test_nobody_joins_or_comes_back_after_the_final():
    session = play(cast("AB"), StartFinal(), FinalGame("A"), FinalGame("A"))
    for late in (Join("C", "C"), Reinstate("B", reason="x")):
        assert refusal(session, late) == "Nobody can join after the final."
    assert "after the final" in refusal(play(session, Withdraw("A", reason="x")), late)


def test_a_duellist_who_withdraws_takes_the_pairing_along():
    session = play(decided(), GiveToken(None), PickOpponent("B"), Withdraw("B", reason="ill"))
    assert (session.show.episode.phase, session.show.episode.opponents) == ("opponent", ("C",))


def test_names():
    session = cast(["Ann", "Bo"])
    assert "Two players are called “ann”" in refusal(session, Join("", "ann"))
    assert "stands for the dealer" in refusal(session, Rename("Bo", "딜러"))
    assert "limit of 60" in refusal(session, Rename("Bo", "x" * 61))


@given(st.integers())
def test_players_and_bank_balance_and_nobody_out_acts_or_receives(seed):
    session = invented(seed)
    bank = {"garnet": 0, "black": 0}
    for line in session.applied:
        for transfer in line.after.ledger.moved:
            bank[transfer.currency] += transfer.amount * (not transfer.target) - transfer.amount * (
                not transfer.source
            )
            assert not {transfer.source, transfer.target} & line.before.out
        for currency, amount in bank.items():
            held = [line.after.ledger.held(player, currency) for player in line.after.names]
            assert min(held) >= 0
            assert sum(held) == -amount
    for player in session.show.out:
        assert "out of the show" in refusal(session, RuleGarnets(player, 1, reason="x"))


def test_episodes_are_not_renumbered_by_new_terms():
    assert "correct the first entry" in refusal(miner(), Terms(first_episode=2))
    assert play(miner(), Terms(garnet_value=5)).show.worth(2) == "₩10"


def test_the_rest_of_a_tie_stays_safe_when_the_chosen_candidate_loses():
    session = play(decided(candidates="CD"), ChooseCandidate("D"), GiveToken(None))
    assert play(session, PickOpponent("B"), DeathMatch("B")).show.episode.nominated == ("D",)
