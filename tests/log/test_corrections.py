"""A correction does what its preview says."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.analysis.results import results
from engine.files.exports import export
from engine.games import GAMES
from engine.games.contest.lineup import suggest_teams
from engine.games.contest.rounds import Settle
from engine.games.kjg.entries import CloseAuction, SeatBid, Stake
from engine.games.miner.entries import Bid, Draw, StartMiner, Stop
from engine.games.miner.rules import MinerRules
from engine.games.other.entries import Declare, StartOther
from engine.log.corrections import find, misfits, preview, substitutes
from engine.log.differences import differences
from engine.log.records import Change, Correction, Insert, Undo, Void
from engine.show.entries import (
    ChooseCandidate,
    CloseEpisode,
    DeathMatch,
    FinalGame,
    Gift,
    GiveToken,
    PickOpponent,
    Rename,
    StartFinal,
    Terms,
)
from engine.show.fates import fate
from engine.show.purses import CountPurses, Exchange, Prizes
from engine.show.rulings import RuleGarnets
from engine.show.standings import standings
from tests.contract.player import Player
from tests.table import (
    cast,
    decided,
    dig,
    kjg,
    kjg_round,
    miner,
    paired,
    play,
    read,
    refusal,
    sample,
    small_game,
    spoken,
    to_the_death_match,
    voiding,
)


def changing(session, old, new):
    return Change(next(line.id for line in session.applied if line.entry == old), new)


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
    tables = [{row.player: row for row in standings(it).rows} for it in (show, show.as_seen)]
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
    picked = preview(session, edits).conflict
    fought = preview(session, [*edits, Change(picked.id, picked.entry)]).conflict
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
    closed = preview(session, [changing(session, Stake("C", 1), Stake("C", 2))]).conflict
    assert (closed.entry, closed.shifted) == (CloseEpisode(("B", "C")), True)


def test_an_auction_does_not_seat_another_centre_unasked():
    session = play(kjg(), SeatBid("A", 3), SeatBid("B", 2), CloseAuction())
    dearer, beaten = (changing(session, SeatBid("A", 3), SeatBid("A", bid)) for bid in (4, 1))
    assert preview(session, [dearer]).conflict is None
    assert preview(session, [beaten]).conflict.entry == CloseAuction()


def test_who_went_out_is_corrected_behind_a_later_miner_game():
    session = play(decided("A", "F", names="ABCDEF"), CloseEpisode(("F",)))
    play(session, start := StartMiner(suggest_teams("ABCDE")))
    out = changing(session, CloseEpisode(("F",)), CloseEpisode(("E",)))
    assert preview(session, [out]).conflict.entry == start
    teams = changing(session, start, replace(start, teams=suggest_teams("ABCDF")))
    assert play(session, Correction((out, teams))).show.contest.players == tuple("ABCDF")


def test_a_voided_entry_that_changed_nothing_says_nothing():
    session = play(kjg(), SeatBid("A", 1))
    assert preview(session, [Void(session.applied[-1].id)]).effects == []


def test_an_insertion_that_does_not_fit_is_the_only_conflict():
    session = to_the_death_match()
    drafted = preview(session, [Insert(session.applied[2].id, DeathMatch("A"))])
    assert (misfits(drafted), drafted.effects) == (["draft+1"], [])


def held(session, currency="garnet"):
    return {p: session.show.ledger.held(p, currency) for p in session.show.active}


def counted(session):
    return play(session, CountPurses(tuple(held(session).items())))


def keeping(conflict):
    return Change(conflict.id, conflict.entry)


def test_a_count_check_does_not_cancel_a_correction_unseen():
    session = counted(small_game())
    edits = [changing(session, Bid("A", 6, 2), Bid("A", 11, 2))]
    edits += [changing(session, Bid("B", 10, 2), Bid("B", 5, 2))]
    drafted = preview(session, edits)
    assert "the garnets go to A, not B" in spoken(session, drafted.effects)
    assert (type(drafted.conflict.entry), drafted.conflict.shifted) == (CountPurses, True)
    moved = "would now move 3 garnets from A to the bank and 3 garnets from the bank to B."
    assert moved in refusal(session, Correction(tuple(edits)))

    kept = [*edits, keeping(drafted.conflict)]
    assert f"Count check: It moved nothing, and {moved}" in spoken(
        session, preview(session, kept).effects
    )
    assert held(play(session.copy(), Correction(tuple(kept)))) == held(session)
    assert held(play(session, Correction(tuple(voiding(session, *edits)))))["A"] == 4


def test_voiding_a_gift_before_a_count_is_asked_about_and_told():
    session = counted(play(cast(), Gift("A", "B", 1)))
    void = Void(session.applied[-2].id)
    conflict = preview(session, [void]).conflict
    assert "would now move 1 garnet from A to the bank" in spoken(session, conflict.reasons)
    assert "Count check" in spoken(session, preview(session, [void, keeping(conflict)]).effects)


def test_what_the_rules_pay_follows_a_correction_unasked_and_is_told():
    session = play(decided(), Gift("A", "D", 1), GiveToken(None), PickOpponent("C"))
    play(session, DeathMatch("C"), Exchange())
    drafted = preview(session, [changing(session, Gift("A", "D", 1), Gift("A", "D", 3))])
    assert drafted.conflict is None
    assert "4 garnets from D to the bank, and would now move 6" in spoken(session, drafted.effects)


def test_only_what_needs_a_decision_is_asked_each_on_its_own_state():
    session = play(to_the_death_match(), CloseEpisode(), StartOther("Quiz", tuple("ABD")))
    play(session, Prizes((("A", 9),)), gift := Gift("A", "B", 9), Declare(("A",), ("B",)))
    edits = [changing(session, Bid("C", 1, 1), Bid("C", 3, 1))]
    for kind in PickOpponent, DeathMatch, StartOther:
        conflict = preview(session, edits).conflict
        assert type(conflict.entry) is kind
        assert find(session, edits, conflict.id)[1].place == conflict.before.place
        edits += substitutes(session, conflict) or [keeping(conflict)]
    assert gift in [line.entry for line in play(session, Correction(tuple(edits))).applied]


def test_the_winner_of_a_death_match_takes_the_losers_place_from_there_on():
    def season(winner):
        session = play(decided("A", "E", names="ABCDE"), GiveToken(None), PickOpponent("D"))
        play(session, DeathMatch(winner), CloseEpisode(), Rename("D", "Di"))
        play(session, StartMiner((("A", winner), ("B", "C")), MinerRules(rounds=1)))
        play(session, Draw("gold", winner), Stop(), Bid("B", 1), Bid("C", 2), Settle())
        dig(session, "bust", 9, 8)
        play(session, Gift(winner, "B", 1), GiveToken(None), PickOpponent(winner))
        play(session, DeathMatch(winner), CloseEpisode(("C",)))
        return play(counted(session), StartFinal(), FinalGame(winner), FinalGame(winner))

    session = season("D")
    before, change = session.show, changing(session, DeathMatch("D"), DeathMatch("E"))
    (substitute,) = substitutes(session, preview(session, [change]).conflict)
    assert spoken(session, [substitute.describe()]) == "E in Di's place from here on"
    play(session, Correction((change, substitute)))
    assert session.show == season("E").show
    assert read(export(session, ".json").data).session.show == session.show
    assert play(session, Undo()).show == before


def test_a_pair_is_not_offered_to_be_swapped_back():
    session = play(paired(), RuleGarnets("D", 9, reason="luck"), DeathMatch("D"), CloseEpisode())
    play(session, Gift("D", "A", 9))
    edits = [changing(session, DeathMatch("D"), DeathMatch("C"))]
    edits += substitutes(session, preview(session, edits).conflict, edits)
    conflict = preview(session, edits).conflict
    assert spoken(session, conflict.reasons) == "C cannot pay 9 garnets, holding only 3."
    assert substitutes(session, conflict, edits) == []


def test_a_count_with_a_true_gap_is_asked_about_and_previewed_alike():
    session = play(cast(garnets=3), Gift("A", "B", 2), CountPurses((("B", 5), ("D", 2))))
    edits = [Void(session.applied[-2].id)]
    conflict, words = preview(session, edits).conflict, "also move 2 garnets from the bank to B."
    assert words in spoken(session, conflict.reasons)
    assert words in spoken(session, preview(session, [*edits, keeping(conflict)]).effects)


def test_a_run_that_no_longer_fits_is_voided_without_the_gifts_in_it():
    session = miner("AB CD", rounds=2)
    for _ in range(3):
        dig(session, 20, 1, 2, team=session.show.contest.offered[0])
    play(session, Gift("A", "B", 1))
    dig(session, 20, 1, 2)
    start = session.applied[4]
    shorter = Change(start.id, replace(start.entry, rules=MinerRules(rounds=1)))
    run = misfits(preview(session, [shorter]))
    assert len(run) == 8
    play(session, Correction((shorter, *map(Void, run))))
    assert (session.show.result.finished, session.applied[-1].entry) == (True, Gift("A", "B", 1))
