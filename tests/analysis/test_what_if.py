from random import Random

import pytest
from msgspec.structs import replace

from engine.analysis.turning_points import largest_swings
from engine.analysis.what_if import changeable_entries, ending, match_entries, replayed, suppose
from engine.analysis.what_if_search import SearchProgress, smallest_changes
from engine.base.words import Refusal
from engine.games import GAMES
from engine.games.contest.ranking import flat
from engine.games.kjg.entries import PlayCard, Stake
from engine.games.miner.entries import Bid
from engine.log.timeline import lead_changes
from tests.contract.player import Player
from tests.table import (
    kjg,
    kjg_round,
    match_timeline,
    sample,
    small_game,
    spoken,
    to_the_death_match,
)
from tools import invent


def instead(session, old, new):
    return suppose(session, 0, next(line for line in session.applied if line.entry == old), new)


def under(session, **rules):
    start = match_entries(session, 0)[0].entry
    return instead(session, start, replace(start, rules=replace(start.rules, **rules)))


def test_turning_points():
    session = small_game()
    match = session.show.episodes[0].match
    assert [leaders for _, leaders in lead_changes(match_timeline(session, 0))] == [("D",), ("B",)]
    assert [swing[1:] for swing in largest_swings(match)] == [("B", 10), ("C", -9), ("D", 9)]
    # With 8 from B, the miners share 6, and D draws level on 12.
    (change,), tried = smallest_changes(session, 0)
    assert (spoken(session, [change.describe()]), tried) == (
        "Round 1, team 2: had B said 8 instead of 10. Winners: B and D. Candidate: C.",
        None,
    )


def test_a_stake_that_would_have_kept_a_kjg_winner_playing():
    session = kjg("AB", reserve=3)
    kjg_round(session, None, dealer="knight", A="king 3", B="knight 5")
    (change,), _ = smallest_changes(session, 0)
    assert spoken(session, [change.describe()]).endswith(
        "had A said 2 instead of 3. Unfinished after Round 1. Winners so far: nobody."
    )


@pytest.mark.parametrize("seed", [0, 1, 2, 5, 6, 7])
@pytest.mark.parametrize("game", ["miner", "kjg"])
def test_every_turning_point_opens_in_what_if_with_the_result_that_it_claims(game, seed):
    session, lot = invent.seated(list("ABCD"), garnets=3), Random(seed)
    invent.play_episode(session, game, lot)
    questions, (found, _) = (
        changeable_entries(match_entries(session, 0)),
        smallest_changes(session, 0),
    )
    assert found
    for change in found:
        (line,) = (line for line in questions[str(change.step)][1] if line.id == change.id)
        supposed = suppose(session, 0, line, replace(change.wager, amount=change.amount))
        assert change.ending == ending(supposed.supposed) != ending(supposed.real)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("key", ["miner", "kjg"])
def test_a_games_short_cut_agrees_with_a_replay_whatever_was_ruled(key, seed):
    game, lot = GAMES[key], Random(seed)
    player = Player(game, lot)
    for _ in player.walk(2_000, meddling=0.05):
        if any(episode.match.finished and episode.match.steps for episode in player.show.episodes):
            break
    match = player.show.episodes[-1].match
    lines, compared = match_entries(player.session, len(player.show.episodes) - 1), 0
    for step, (_, asked) in enumerate(list(changeable_entries(lines).values())[:-1]):
        for line in (line for line in asked if isinstance(line.entry, Bid | Stake)):
            wager = replace(line.entry, amount=lot.randint(1, 5))
            if line.entry.amount is not None and (
                outcome := game.outcome_if(match, step, wager.player, wager.amount)
            ):
                supposed = replayed(lines[lines.index(line) :], wager).supposed
                assert (flat(outcome.winners), set(flat(outcome.candidates))) == (
                    supposed.winners,
                    set(supposed.candidates),
                )
                compared += 1
    assert compared


def test_a_search_that_is_stopped_says_how_far_it_got():
    assert smallest_changes(small_game(), 0, lambda progress: progress < (2, 1)) == (
        [],
        SearchProgress(2, 1, 4),
    )


def test_what_if_stores_nothing():
    session = small_game()
    supposed = instead(session, Bid("C", 9, 1), Bid("C", 1, 1))
    assert (supposed.supposed.scores["C"], supposed.caveats) == (3, [])
    assert supposed.real.scores["C"] == session.show.episodes[0].match.scores["C"] == -7


def test_a_shorter_match_is_compared_with_the_real_ending():
    session = sample("episode-5")
    supposed = under(session, rounds=2)
    effects = spoken(session, supposed.effects)
    assert ("D 91 → 68." in effects, "Candidates: C → E." in effects) == (True, True)
    assert (supposed.real.winners, "Winners" in effects) == (("p4",), False)
    assert "would have ended sooner" in spoken(session, supposed.caveats)


def test_a_longer_match_takes_nobodys_win_away():
    session = sample("episode-5")
    supposed = under(session, rounds=4)
    assert (supposed.effects, supposed.supposed.finished) == ([], False)
    assert "would have gone on" in spoken(session, supposed.caveats)


def test_a_changed_prize_is_named_with_its_amounts():
    session = small_game()
    assert "B, Top of team 1: 3 → 10." in spoken(session, under(session, team_garnets=10).effects)


def test_a_card_that_is_not_held_is_refused():
    session = kjg("AB", hand="king+slave")
    kjg_round(session, "A", A="king 1", B="slave 1")
    with pytest.raises(Refusal, match="A holds no Knight"):
        instead(session, PlayCard("A", "king"), PlayCard("A", "knight"))


def test_where_the_rest_does_not_fit_both_sides_stop():
    session = sample("kjg-four-players")
    supposed = instead(session, PlayCard("p1", "knight"), PlayCard("p1", "king"))
    assert "round 3 of 12, at “Card of A”. A holds no King." in spoken(session, supposed.caveats)
    assert len(supposed.real.contest.steps) == len(supposed.supposed.contest.steps) == 2


def test_play_goes_on_without_a_player_who_would_have_won_sooner():
    session = kjg("ABC", reserve=3)
    kjg_round(session, None, dealer="knight", A="king 2", B="knight 0", C="knight 0")
    kjg_round(session, None, dealer="knight", A="slave 1", B="king 3", C="knight 0")
    supposed = instead(session, Stake("A", 2), Stake("A", 3))
    assert (supposed.real.winners, supposed.supposed.winners) == (("B",), ("A", "B"))
    assert spoken(session, supposed.caveats).startswith("2 entries no longer fit")


def test_a_death_match_is_not_handed_to_another_candidate():
    session = to_the_death_match()
    supposed = instead(session, Bid("C", 1, 1), Bid("C", 3, 1))
    assert (supposed.real.candidates, supposed.supposed.candidates) == (("C",), ("D",))
    assert "only the match is compared" in spoken(session, supposed.caveats)
    assert "Death match" not in spoken(session, supposed.effects)
