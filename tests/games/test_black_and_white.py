"""Worked cases of both Black and White games."""

import pytest

from engine.analysis.results import results
from engine.files.exports import export
from engine.games.black_and_white.entries import LayTile, StartTiles
from engine.games.black_and_white_2 import BidPoints, StartLamps
from engine.games.contest.rounds import Settle
from engine.log.corrections import preview
from engine.log.records import Change, Correction, Undo
from engine.log.typed import NEXT
from engine.show.entries import CloseEpisode, DeathMatch, Gift
from engine.show.rulings import EndMatch, RuleScore
from engine.store.samples import FOLDER
from tests.screens import desk, phone, put_live, stage
from tests.table import bouts, cast, chat, paired, play, read, refusal, spoken

LEVEL_TILES = [(0, 1), (1, 0), *((tile, tile) for tile in range(2, 9))]
LEVEL_BIDS = [(9, 0)] * 4 + [(0, 9)] * 4 + [(5, 5)]


def tiles(*rounds):
    return bouts(play(cast("AB"), StartTiles("A", "B", role="alone")), *rounds)


def lamps(*rounds):
    return bouts(play(cast("AB"), StartLamps("A", "B", role="alone")), *rounds)


def duel_of(session):
    return session.show.duels[-1].contest


def call(session):
    return spoken(session, duel_of(session).call())


# Black and White


def test_the_higher_tile_scores_and_leads_and_equal_tiles_leave_the_lead():
    assert call(session := tiles((4, 7))) == "B wins round 1. A 0, B 1. B to lay a tile."
    assert call(bouts(session, (3, 3))) == "Round 2 is a draw. A 0, B 1. B to lay a tile."
    assert call(play(session, LayTile("B", 5))) == "White. A to lay a tile."
    left = {"A": {"black": 4, "white": 3}, "B": {"black": 5, "white": 1}}
    assert duel_of(session).public().left == left


def test_a_lead_that_cannot_be_caught_decides_it_and_the_rest_may_be_played():
    session = tiles((1, 0), (2, 1), (3, 2), (4, 3))
    assert duel_of(session).winner is None
    bouts(session, (5, 5))
    assert duel_of(session).winner is None  # 4 : 0, with four to play.
    bouts(session, (6, 6))
    assert call(session).endswith("A cannot be caught, and has won.")
    assert results(session.show)["duels"][0]["finished"] is True
    bouts(session, (0, 4), (7, 8), (8, 7))
    assert (duel_of(session).scores, duel_of(session).winner) == ({"A": 5, "B": 2}, "A")
    assert refusal(session, LayTile("A", 0)) == "The duel is over."


def test_level_after_nine_both_take_fresh_tiles_and_all_else_carries_on():
    session = tiles(*LEVEL_TILES[1:], LEVEL_TILES[0])
    duel = duel_of(session)
    assert (duel.round, duel.leader, duel.scores) == (10, "B", {"A": 1, "B": 1})
    assert duel.hand("A") == duel.hand("B") == tuple(range(9))
    assert "both take nine fresh tiles" in call(session)
    bouts(session, *LEVEL_TILES)
    assert (duel_of(session).round, duel_of(session).winner) == (19, None)
    bouts(session, (1, 0), (2, 1), (3, 2), (4, 3))
    assert duel_of(session).winner is None
    assert duel_of(bouts(session, (5, 4))).winner == "A"


def test_slips_get_a_sentence_that_names_no_number(store):
    put_live(store, tiles((4, 7)))
    tab = desk(store)
    slips = [LayTile("B", 7), LayTile("A", 1), Settle(), LayTile(NEXT, 2), LayTile("B", 3)]
    assert tab.send(*map(tab.tap, [*slips, LayTile(NEXT, 0), LayTile(NEXT, 1)])) == [
        "B has played that tile already.",
        "It is B's turn.",
        "Waiting for B.",
        "",
        "B has moved in this round. To change it, undo it.",
        "",
        "Both have moved. Give the verdict, or undo a move.",
    ]
    assert store.live().show.contest.laid == {"B": 2, "A": 0}


def test_a_tile_that_is_undone_can_be_sent_again_at_once(store):
    put_live(store, tiles())
    for tile in LayTile("A", 4), LayTile("B", 7):
        phone(store, tile.player).do(tile)
    desk(store).do(Undo())
    phone(store, "B").do(LayTile("B", 6))
    assert store.live().show.contest.laid == {"A": 4, "B": 6}


# Black and White II


def test_the_broadcast_match():
    session = read((FOLDER / "black-and-white-2-episode-1.csv").read_bytes()).session
    duel, (g, k) = duel_of(session), session.show.names
    winners = [k, g, k, g, g, g, g]
    assert ([bout.winner for bout in duel.steps], duel.finished) == (winners, True)
    assert (duel.remaining(g), duel.remaining(k)) == (0, 9)
    settled = [x.after.duel.contest for x in session.applied if isinstance(x.entry, Settle)]
    assert [tuple(map(duel.lamps, duel.players)) for duel in settled[4:6]] == [(2, 2), (1, 1)]
    assert results(session.show, with_balances=False) == {
        "matches": [],
        "duels": [
            {
                "game": "black-and-white-2",
                "finished": True,
                "winner": "G",
                "steps": [{"G": int(p == g), "K": int(p == k)} for p in winners],
                "scores": {"G": 5, "K": 2},
            }
        ],
    }


@pytest.mark.parametrize(
    ("bid", "told"),
    [
        (0, "Black. A has five lamps."),
        (9, "Black. A has five lamps."),
        (10, "White. A has five lamps."),
        (19, "White. A has five lamps."),
        (20, "White. A has four lamps."),
        (79, "White. A has two lamps."),
        (80, "White. A has one lamp."),
        (99, "White. A has one lamp."),
    ],
)
def test_a_bid_shows_its_colour_and_the_lamps_at_once(bid, told):
    assert call(play(lamps(), BidPoints("A", bid))) == f"{told} B to bid."


def test_a_round_is_explained_as_the_room_saw_it_with_its_secrets_apart():
    (bout,) = duel_of(session := lamps((25, 9))).steps
    assert spoken(session, bout.explain()) == (
        "A: white and four lamps. B: black and five lamps. A has the higher number, and scores 1."
    )
    assert spoken(session, bout.secrets()) == "Left to A: 74. Left to B: 90."


def test_a_bid_is_spent_even_in_a_draw_and_none_is_above_what_is_left():
    session = lamps((60, 60))
    assert refusal(session, BidPoints("A", 40)) == "A has fewer points left than that."
    assert duel_of(play(session, BidPoints("A", 39))).remaining("A") == 0


def test_without_a_fifth_win_the_higher_score_after_nine_wins():
    session = lamps((1, 0), *[(0, 0)] * 7)
    assert duel_of(session).winner is None
    duel = duel_of(bouts(session, (0, 0)))
    assert (duel.winner, duel.finished) == ("A", True)


def test_a_decided_duel_goes_on_until_a_fifth_win():
    duel = duel_of(session := lamps(*[(1, 0)] * 4, (0, 0), (0, 0)))
    assert (duel.winner, duel.finished) == ("A", False)
    assert duel_of(bouts(session, (1, 0))).finished


def test_level_after_nine_each_has_33_points_and_a_fifth_win_ends_nothing():
    session = lamps(*LEVEL_BIDS)
    duel = duel_of(session)
    assert (duel.remaining("A"), duel.lamps("B"), duel.leader, duel.round) == (33, 2, "B", 10)
    assert refusal(session, BidPoints("B", 34)) == "B has fewer points left than that."
    duel = duel_of(bouts(session, (33, 1)))
    assert (duel.scores, duel.winner) == ({"A": 5, "B": 4}, None)
    duel = duel_of(bouts(session, (0, 1), (0, 0)))
    assert (duel.scores, duel.remaining("A"), duel.remaining("B")) == ({"A": 5, "B": 5}, 33, 33)
    duel = duel_of(bouts(session, (2, 1), (2, 1)))
    assert (duel.winner, duel.finished) == ("A", False)
    assert duel_of(bouts(session, (0, 9))).finished


# Rulings and corrections


def test_rulings_and_gifts_work_in_a_duel():
    session = play(tiles((1, 0)), LayTile("A", 2), Gift("A", "B", 1))
    play(session, RuleScore("B", 2, reason="A showed a tile"), EndMatch(reason="Out of time"))
    assert (session.show.duel.earned, session.show.ledger.held("B")) == ("B", 2)
    assert call(play(tiles(), EndMatch(reason="Out of time"))) == "It ends level."


def line_of(session, entry):
    return next(line.id for line in session.applied if line.entry == entry)


def death_match(*rounds):
    session = bouts(play(paired(), StartLamps("C", "D", role="death_match")), *rounds)
    return play(session, DeathMatch("C"), CloseEpisode())


def test_a_correction_that_moves_the_lead_and_the_score_but_not_the_winner_stands():
    session = death_match((2, 1), (3, 0), (3, 0), *[(0, 0)] * 6)
    play(session, Correction((Change(line_of(session, BidPoints("D", 1)), BidPoints("D", 7)),)))
    assert spoken(session, [session.show.past[0].verdicts[0].describe()]) == (
        "C beats D (Black and White II, 2 : 1)"
    )


@pytest.mark.parametrize(
    ("bid", "reason"),
    [
        (7, "D has won this duel."),
        (2, "would now mean “C beats D (Black and White II, by forfeit)"),
    ],
)
def test_a_correction_that_changes_who_won_is_a_conflict_for_what_followed(bid, reason):
    session = death_match((2, 1), *[(0, 0)] * 8)
    change = Change(line_of(session, BidPoints("D", 1)), BidPoints("D", bid))
    conflict = preview(session, [change]).conflict
    assert conflict.entry == DeathMatch("C")
    assert reason in spoken(session, conflict.reasons)
    assert reason in refusal(session, Correction((change,)))


# Secrecy


@pytest.mark.parametrize(
    ("start", "one", "other"),
    [
        (
            StartTiles,
            [(2, 1), (4, 3), (5, 5), (6, 0), (1, 8), (8, 7), (7, 2)],
            [(6, 3), (2, 1), (7, 7), (4, 2), (3, 4), (8, 5), (1, 0)],
        ),
        (
            StartLamps,
            [(11, 3), (12, 14), (7, 7), (25, 10), (2, 1), (13, 11), (10, 4)],
            [(15, 1), (10, 17), (4, 4), (26, 12), (3, 2), (12, 10), (14, 9)],
        ),
    ],
)
def test_no_number_reaches_the_stage_another_phone_or_the_recap(start, one, other, store):
    """Two duels that the room cannot tell apart are the same, to the byte, at every entry."""

    def seen(rounds):
        session, pages = paired(), []
        put_live(store, session)
        whole = bouts(play(session.copy(), start("C", "D", role="death_match")), *rounds)
        play(whole, DeathMatch("C"), CloseEpisode())
        for record in whole.records[session.revision :]:
            store.record(session.info.id, record.entry)
            pages += [stage(store).html, phone(store, "A").html, desk(store).text]
        recaps = [export(whole, ".html", private=private).data for private in (False, True)]
        return pages, recaps, chat(whole)

    assert seen(one) == seen(other)


@pytest.mark.parametrize(("begin", "move"), [(tiles, LayTile), (lamps, BidPoints)])
def test_a_duellists_phone_does_not_differ_with_the_others_numbers(begin, move, store):
    pages = set()
    for first, second in [(4, 0), (6, 2)]:
        put_live(store, play(begin((first, 1)), move("A", second)))
        pages.add(phone(store, "B").html)
    assert len(pages) == 1
