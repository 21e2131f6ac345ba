import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.games.contest.lineup import suggest_teams
from engine.games.contest.rounds import Settle, TurnOver
from engine.games.miner.bag import POSSIBLE_HAULS
from engine.games.miner.entries import (
    Bid,
    Counts,
    DigOn,
    Draw,
    Haul,
    PassBag,
    PickTeam,
    StartMiner,
    Stop,
)
from engine.show.rulings import Withdraw
from tests.table import cast, dig, miner, play, refusal, spoken

HAULS = st.sampled_from([*sorted(POSSIBLE_HAULS), "bust"])
BIDS = st.lists(st.integers(1, 50) | st.integers(1, 3), min_size=6, max_size=6)


@pytest.mark.parametrize(
    ("haul", "bids", "each_miner", "bidders"),
    [
        (76, [1, 7, 10, 8, 13, 11], 8, [1, 7, 10, 8, 13, 11]),
        (76, [1, 8, 10, 25, 50, 15], 25, [50, 0, 0, 0, -50, 0]),
        ("bust", [1, 48, 10, 25, 1, 50], 0, [1, 48, 10, 25, 1, 50]),
        (50, [1, 7, 10, 8, 13, 11], 0, [1, 7, 10, 8, 13, 11]),
        (40, [25, 25, 2, 2, 2, 9], 13, [-25, -25, 16, 16, 16, 0]),
        (40, [10] * 6, 13, [0] * 6),
    ],
)
def test_the_settlement_table(haul, bids, each_miner, bidders):
    assert list(dig(miner(), haul, *bids).changes.values()) == [each_miner] * 3 + bidders


def test_a_settlement_gives_its_arithmetic():
    session = miner()
    assert spoken(session, dig(session, 76, 1, 8, 10, 25, 50, 15).explain()) == (
        "The bids add up to 109, more than the haul of 76. "
        "The miners get 25 each (76 ÷ 3, 1 thrown away). "
        "H bid highest and loses 50. D bid lowest and gains 50."
    )


@given(HAULS, BIDS)
def test_no_settlement_pays_more_than_its_case_allows(haul, bids):
    changes = list(dig(miner(), haul, *bids).changes.values())
    mined, gained = sum(changes[:3]), sum(changes[3:])
    if haul == "bust":
        assert (mined, gained) == (0, sum(bids))
    elif haul >= sum(bids):
        assert haul - 3 < mined + gained <= haul
    else:
        assert haul - 3 < mined <= haul
        assert -bids.count(min(bids)) < gained <= 0


@given(HAULS, BIDS, st.permutations("DEFGHI"))
def test_seating_order_changes_nothing(haul, bids, seats):
    slips = dict(zip("DEFGHI", bids, strict=True))
    reseated = miner(f"CAB {''.join(seats[:3])} {''.join(seats[3:])}")
    assert dig(reseated, haul, *map(slips.get, seats)).changes == dig(miner(), haul, *bids).changes


def test_the_whole_bag_hauls_336():
    assert play(miner(), Counts(14, 14, 14, 2, 2)).show.contest.dig.haul == 336


def test_a_handful_counts_whole_but_the_bag_has_five_bombs():
    session = play(miner(), *[Draw("bomb")] * 5)
    assert session.show.contest.dig.bust
    assert refusal(session, Draw("bomb")) == "A cannot draw bomb number 6: the bag holds only 5."
    assert "bust" in refusal(session, PassBag())
    assert "bust" in refusal(session, Draw("gold", "B"))


def test_stop_before_any_draw_is_no_bust():
    dug = play(miner(), Stop()).show.contest.dig
    assert (dug.haul, dug.bust, dug.ended) == (0, False, True)


def test_no_miner_goes_twice_running_and_the_desk_learns_their_order():
    session = play(miner(), Draw("gold"))
    assert "A has just drawn" in refusal(session, PassBag("A"))
    play(session, PassBag("C"), Draw("gold"), PassBag(), Draw("gold"), PassBag(), Draw("gold"))
    assert [who for who, _ in session.show.contest.dig.draws] == ["A", "C", "B", "A"]
    assert session.show.contest.dig.next_miner == "C"


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (Bid("D", 0), "D: bid 0 is below the limit of 1."),
        (Bid("D", 51), "D: bid 51 is above the limit of 50."),
        (Bid("A", 5), "A is mining"),
        (Draw("gold", "D"), "D is not in team 1"),
        (Counts(bomb=6), "bomb 6 is above the limit of 5"),
        (Haul(85), "No pieces make a haul of 85"),
        (Settle(), "Waiting for bids from D, E, F, G, H and I."),
    ],
)
def test_refusals(entry, words):
    assert words in refusal(miner(), entry)


def test_later_rounds_offer_the_lowest_team_and_ask_about_a_tie():
    session = miner("AB CD EF")
    dig(session, "bust", 1, 1, 9, 9)
    dig(session, "bust", 1, 1, 9, 9)
    dig(session, "bust", 1, 1, 1, 1)
    assert spoken(session, [session.show.contest.waiting]).startswith("Teams 1 and 2 are level")
    play(session, PickTeam(3))
    dig(session, "bust", 9, 9, 1, 1)
    assert session.show.contest.offered == (1, 2)
    assert "no dig left" in refusal(session, PickTeam(3))


def _two_rounds(**rules):
    session = miner("AB CD", rounds=2, **rules)
    for team, bids in [(1, (5, 5)), (2, (9, 1)), (1, (5, 5)), (2, (1, 20))]:
        dig(session, "bust", *bids, team=team)
    return session.show


@pytest.mark.parametrize(
    ("rules", "garnets"),
    [
        ({}, [0, 3, 0, 0]),
        ({"team_tie": "each"}, [0, 3, 3, 3]),
        ({"team_award": "round", "team_garnets": 2}, [2, 2, 0, 0]),
    ],
)
def test_team_awards(rules, garnets):
    show = _two_rounds(**rules)
    assert list(show.episodes[0].result.garnets.values()) == garnets
    assert [show.ledger.held(player) - 1 for player in "ABCD"] == garnets


def test_a_tie_for_last_is_put_to_the_winner():
    episode = _two_rounds().episode
    assert (episode.winners, episode.tied, episode.candidate) == (("B",), ("A", "C", "D"), None)


def test_bombs_to_bust_and_max_bid():
    session = play(miner(bombs_to_bust=1, max_bid=99), Draw("bomb"), Bid("D", 99))
    assert session.show.contest.dig.bust


def test_suggested_teams():
    sizes = ["".join(str(len(team)) for team in suggest_teams(range(n))) for n in range(4, 14)]
    assert sizes == ["22", "32", "33", "322", "332", "333", "433", "443", "3333", "4333"]
    assert "2 players or more" in refusal(cast("ABCD"), StartMiner((("A",), ("B", "C", "D"))))


def test_a_match_carries_on_without_a_withdrawn_bidder():
    session = play(miner(), Bid("D", 1), Bid("E", 2), Bid("F", 3), Withdraw("E", reason="ill"))
    play(session, Bid("G", 4), Bid("H", 5), Bid("I", 6), Haul(22), Settle())
    assert session.show.contest.steps[0].changes == dict(
        zip("ABCDFGHI", [1, 1, 1, 1, 3, 4, 5, 6], strict=True)
    )


@pytest.mark.parametrize(("ending", "haul"), [(Stop(), 5), (Haul(bust=True), 2), (Counts(9), 2)])
def test_a_dig_goes_on_after_a_mistaken_end_and_keeps_its_bids(ending, haul):
    session = play(miner("AB CD"), Draw("gold"), ending, Bid("C", 1), Bid("D", 2))
    match = play(session, DigOn(), Draw("silver")).show.contest
    assert (match.dig.haul, match.dig.ended, match.bids) == (haul, False, {"C": 1, "D": 2})
    assert refusal(session, DigOn()) == "The dig has not stopped."
    assert "turned over" in refusal(play(session, Stop(), TurnOver()), DigOn())
