"""A correction does what its preview says."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.analysis.results import results
from engine.contest.lineup import suggest_teams
from engine.games import GAMES
from engine.games.kjg.entries import CloseAuction, SeatBid, Stake
from engine.games.miner.entries import Bid, StartMiner
from engine.log.corrections import preview
from engine.log.differences import differences
from engine.log.records import Change, Correction, Insert, Void
from engine.show.entries import (
    ChooseCandidate,
    CloseEpisode,
    DeathMatch,
    FinalGame,
    StartFinal,
    Terms,
)
from engine.show.fates import fate
from engine.show.standings import standings
from tests.contract.player import Player
from tests.table import (
    cast,
    decided,
    kjg,
    kjg_round,
    play,
    refusal,
    sample,
    spoken,
    to_the_death_match,
)


def changing(session, old, new):
    return Change(next(line.id for line in session.lines if line.entry == old), new)


def final():
    games = FinalGame("A"), FinalGame("B"), FinalGame("A")
    return play(cast("AB", garnets=2), Terms(), StartFinal(), *games)


@pytest.mark.parametrize(
    ("session", "old", "new", "said"),
    [
        (
            final(),
            Terms(),
            Terms(garnet_value=5),
            "prize for each garnet: 1000000 → 5. Prize: ₩2,000,000 → ₩10.",
        ),
        (
            play(cast("AB"), StartFinal(), FinalGame("A")),
            FinalGame("A"),
            FinalGame("B"),
            "The final, game 1: A beats B → B beats A.",
        ),
        (
            play(decided("A", "CD"), ChooseCandidate("C")),
            ChooseCandidate("C"),
            ChooseCandidate("D"),
            "Candidate chosen: C → D.",
        ),
        (sample("episode-5"), Terms(5), Terms(4), "first episode: 5 → 4."),
    ],
)
def test_the_preview_says_what_changes_and_no_more(session, old, new, said):
    assert spoken(session, preview(session, [changing(session, old, new)]).effects) == said


def everything_shown(show):
    fates = [fate(show, at, player) for at in range(len(show.episodes)) for player in show.names]
    tables = [
        {row.player: row for row in standings(show, purse).rows}
        for purse in (show.ledger.held, show.ledger.seen)
    ]
    return results(show), fates, tables, show.prize, show.final, show.terms


@pytest.mark.parametrize("key", GAMES)
def test_no_correction_changes_what_is_shown_without_a_word(key):
    silent = 0
    for seed in range(6):
        player = Player(GAMES[key], Random(seed))
        for _ in player.walk(120):
            before = player.show
            if player.meddle(Correction) and not list(differences(before, player.show)):
                assert everything_shown(before) == everything_shown(player.show)
                silent += 1
    assert silent


def test_a_death_match_is_not_handed_to_somebody_who_never_played():
    session = to_the_death_match()
    edits = [
        changing(session, Bid("C", 1, 1), Bid("C", 2, 1)),
        changing(session, Bid("D", 2, 1), Bid("D", 1, 1)),
    ]
    picked, fought = preview(session, edits).conflicts
    assert spoken(session, picked.reasons) == (
        "It meant “C against A”, and would now mean “D against A”."
    )
    assert fought.entry == DeathMatch("A")
    assert "would now mean" in refusal(session, Correction(tuple(edits)))


def test_a_kjg_winner_is_not_left_eliminated():
    session = kjg("ABC", reserve=2, rounds_per_player=1)
    for _ in range(2):
        kjg_round(session, None, "king", A="king 0", B="king 0", C="king 0")
    kjg_round(session, None, "knight", A="king 2", B="knight 0", C="king 1")
    play(session, CloseEpisode(("B", "C")))
    (closed,) = preview(session, [changing(session, Stake("C", 1), Stake("C", 2))]).conflicts
    assert (closed.entry, closed.shifted) == (CloseEpisode(("B", "C")), True)


def test_an_auction_does_not_seat_another_centre_unasked():
    session = play(kjg(), SeatBid("A", 3), SeatBid("B", 2), CloseAuction())
    dearer, beaten = (changing(session, SeatBid("A", 3), SeatBid("A", bid)) for bid in (4, 1))
    assert preview(session, [dearer]).conflicts == []
    assert [conflict.entry for conflict in preview(session, [beaten]).conflicts] == [CloseAuction()]


def test_who_went_out_is_corrected_behind_a_later_miner_game():
    session = play(decided("A", "F", names="ABCDEF"), CloseEpisode(("F",)))
    play(session, start := StartMiner(suggest_teams("ABCDE")))
    out = changing(session, CloseEpisode(("F",)), CloseEpisode(("E",)))
    assert [conflict.entry for conflict in preview(session, [out]).conflicts] == [start]
    teams = changing(session, start, replace(start, teams=suggest_teams("ABCDF")))
    assert play(session, Correction((out, teams))).show.contest.players == tuple("ABCDF")


def test_a_voided_entry_that_changed_nothing_says_nothing():
    session = play(kjg(), SeatBid("A", 1))
    assert preview(session, [Void(session.lines[-1].id)]).effects == []


def test_an_insertion_that_does_not_fit_is_the_only_conflict():
    session = to_the_death_match()
    drafted = preview(session, [Insert(session.lines[2].id, DeathMatch("A"))])
    assert ([conflict.id for conflict in drafted.conflicts], drafted.effects) == (["draft+1"], [])
