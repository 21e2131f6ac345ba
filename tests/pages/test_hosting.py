"""The dealer's directions to the room: the briefing, the ending, announcements and the timer."""

import time

import pytest

from engine import Desk
from engine.audience.cues import Cues, Recall, Timer
from engine.games import GAMES
from engine.games.black_and_white.entries import StartTiles
from engine.games.contest.rounds import Settle
from engine.games.gamefile.entries import StartFile
from engine.games.kjg.entries import StartKjg
from engine.games.miner.entries import Bid, Draw, Haul, StartMiner
from engine.games.other.entries import Declare, Finish, Score, StartOther
from engine.log.records import Change, Correction, Redo, Undo, Void
from engine.log.typed import as_typed
from engine.show.entries import CloseEpisode, DeathMatch, Gift, GiveToken, Join
from engine.show.purses import Exchange, Prizes
from engine.show.rulings import (
    Arrive,
    EndMatch,
    RuleDuel,
    RuleGarnets,
    RuleResult,
    RuleScore,
    Withdraw,
)
from pages.desk.actions.stage import (
    AddTime,
    Announce,
    Brief,
    EndNight,
    FollowSetup,
    HoldStage,
    ShowBeat,
    ShowBriefing,
    ShowSlide,
    ShowStep,
    Switch,
)
from pages.desk.actions.view import Close, Open
from pages.desk.state import DuelDrawer
from tests.screens import desk, phone, put_live, stage
from tests.table import cast, dig, kjg, miner, paired, play, small_episode

TEAMS = StartMiner((("A", "B"), ("C", "D")))


def seat(store, session):
    put_live(store, session)
    return desk(store)


def refused(tab, act):
    return tab.send(tab.tap(act=act))[0]


def ended(store):
    """B wins on 14, and C is last on −7."""
    session = miner("AB CD", rounds=1)
    dig(session, 8, 9, 2)
    tab = seat(store, play(session, Haul(20), Bid("A", 6), Bid("B", 10)))
    tab.do(Settle())
    return tab


def test_a_briefing_before_the_start_is_not_shown_again(store):
    tab = seat(store, cast())
    tab.do(act=Brief({**as_typed(TEAMS), "rules": {"max_bid": "20"}}))
    assert "bid 1 to 20 in secret" in tab.text and "How to play" not in phone(store, "A").text
    tab.do(**tab.control(act="ShowSlide"))
    assert "Miner Game · briefing 1/6" in stage(store).text
    assert "bid 1 to 20 in secret" in phone(store, "A").text
    assert store.live().show.episode is None
    tab.do(TEAMS)
    assert "team 1 digs" in stage(store).text
    assert "bid 1 to 50 in secret" in phone(store, "A").text


def test_a_set_up_that_could_not_start_is_not_briefed(store):
    tab = seat(store, cast())
    typed = {**as_typed(TEAMS), "rules": {"max_bid": "many"}}
    assert "highest bid “many” is not a whole number" in refused(tab, Brief(typed))
    assert not tab.has_drawer


def test_a_set_up_that_was_only_read_at_the_desk_starts_with_its_first_slide(store):
    tab = seat(store, cast())
    tab.do(act=Brief(as_typed(TEAMS)))
    tab.do(TEAMS)
    assert "briefing 1/6" in stage(store).text


def test_a_new_tab_has_the_set_up_that_the_kit_was_printed_for(store):
    start = as_typed(StartMiner((("D", "A"), ("C", "B"))))
    seat(store, cast()).do(act=Brief({**start, "rules": {"max_bid": "23"}}))
    tab = desk(store)
    assert tab.control(entry="miner.start")["entry"]["teams"] == start["teams"]
    assert 'value="23"' in tab.html


def test_the_briefing_of_a_changed_set_up_takes_the_old_one_off_the_stage(store):
    tab = seat(store, cast())
    for act in Brief(as_typed(TEAMS)), ShowSlide(2), Close(), Brief(as_typed(TEAMS)):
        tab.do(act=act)
    assert "briefing 3/6" in stage(store).text
    tab.do(act=Brief(as_typed(StartKjg(tuple("ABCD")))))
    assert "briefing" not in stage(store).text and "How to play" not in phone(store, "A").text


def test_the_briefing_of_one_game_file_does_not_run_on_into_another(store):
    thief, menu = (
        as_typed(StartFile(GAMES[key].source, tuple("ABCD")))
        for key in ("garnet-thief", "todays-menu")
    )
    tab = seat(store, cast())
    for act in Brief(thief), ShowSlide(2), Close(), FollowSetup({"entry": menu}):
        tab.do(act=act)
    assert ("briefing" in stage(store).text, store.cues(store.live_id()).slide) == (False, 0)


def test_a_candidate_who_is_not_in_the_death_match_is_told_that_they_are_safe(store):
    session = play(kjg("ABC"), EndMatch(reason="time"), RuleDuel("A", "B", reason="worst two"))
    seat(store, session)
    assert "You are safe in this episode." in phone(store, "C").text


def test_the_briefing_follows_the_set_up(store):
    def setup(start, **rules):
        return {**as_typed(start), "rules": rules}

    tab = seat(store, cast())
    tab.do(act=ShowBriefing(setup(TEAMS, max_bid="20")))
    assert "briefing 1/6" in stage(store).text and "data-previews=FollowSetup" in tab.html
    for typed in "30", "3o":
        tab.do(act=FollowSetup({"entry": setup(TEAMS, max_bid=typed)}))
        assert "briefing 1/6" in stage(store).text
        assert "bid 1 to 30 in secret" in phone(store, "A").text
    tab.do(act=FollowSetup({"entry": {"type": "other.start", "name": ""}}))
    assert "briefing" not in stage(store).text and "How to play" not in phone(store, "A").text


def test_a_duels_briefing_closes_to_its_set_up(store):
    tab = seat(store, cast())
    tab.do(act=Open(DuelDrawer(pair=("A", "B"))))
    set_up = tab.text
    tab.do(act=Brief(as_typed(StartTiles("A", "B", role="alone"))))
    assert "Print the kit" in tab.text
    tab.do(act=Close())
    assert tab.text == set_up


def test_a_briefing_goes_with_its_players(store):
    tab = seat(store, cast())
    tab.do(act=Brief(as_typed(StartKjg(tuple("ABCD")))))
    tab.do(act=ShowSlide(1))
    assert "briefing 2/" in stage(store).text
    tab.do(Withdraw("D", reason="Gone home"))
    assert "briefing" not in stage(store).text


def test_play_lets_a_briefing_go_but_a_phones_bid_does_not(store):
    tab = seat(store, miner())
    tab.do(act=ShowSlide(2))
    phone(store, "D").do(Bid("D", 5))
    assert "briefing 3/6" in stage(store).text
    tab.do(Draw("gold"))
    assert "Haul 3" in stage(store).text


def test_the_ending_beat_by_beat(store):
    tab, shown = ended(store), []
    for beat in "prizes", "winner", None:
        shown.append(stage(store).text.partition("Reconnecting… ")[2])
        assert 'data-key="Space"' in tab.html
        assert {"do": "ShowBeat", "beat": beat} in [it.get("act") for it in tab.controls()]
        tab.do(act=ShowBeat(beat))
    assert shown[0].startswith("Team 2 C +2 D +2 Haul 20 Sum of bids 16")
    assert shown[1:] == [
        "Prizes B +3 Top of team 1 D +3 Top of team 2",
        "Winner B Miner Game 14 Points",
    ]
    assert "Winner B Candidate C" in stage(store).text
    assert "B has a spare token of life to give." in stage(store).text
    assert 'data-key="Space"' not in tab.html


def test_the_places_and_the_prizes_do_not_point_to_the_winner_of_a_large_table(store):
    session = miner("ABC DEF GHI", rounds=1)
    dig(session, 30, *range(1, 7))
    dig(session, 21, *range(1, 7))
    dig(session, 22, *range(1, 7))
    store.cue(put_live(store, session).info.id, Cues(ending="places"))
    result, shown = session.show.result, set(stage(store).text.split()) & set("ABCDEFGHI")
    assert shown and not shown & {*(it.player for it in result.awards), *list(result.ranks)[-2:]}
    assert not shown & set(list(result.ranks)[:2])


def test_the_places_keep_the_winner_and_the_candidate_among_others(store):
    session = play(cast("ABCDE"), StartOther("Quiz", tuple("ABCDE")))
    tab = seat(store, play(session, *(Score(p, 9 - at) for at, p in enumerate("ABCDE"))))
    tab.do(Finish())
    tab.do(act=ShowBeat("places"))
    assert stage(store).text.endswith("The places 1 ? 2 ? 3 C 7 4 ? 5 ?")


def test_a_prize_that_tells_the_winner_comes_after_the_winner(store):
    tab = ended(store)
    tab.do(act=ShowBeat("prizes"))
    tab.do(Prizes((("B", 5),)))
    tab.do(Exchange(2))
    shown = []
    for _ in range(2):
        shown.append(("Prizes" in stage(store).text, phone(store, "B").text.split()[1]))
        tab.do(**[it for it in tab.controls() if it.get("act", {}).get("do") == "ShowBeat"][-1])
    assert shown == [(False, "1"), (False, "3")]
    assert "Prizes B +8" in stage(store).text and phone(store, "B").text.split()[1] == "11"


def test_the_close_and_the_end_of_the_night_offer_to_reveal_private_gifts(store):
    tab = seat(store, play(paired(), Gift("A", "B", 2, private=True, note="hush"), DeathMatch("C")))
    assert "Reveal 1 private gift Which? A gives B 2 garnets" in tab.text
    tab.do(CloseEpisode())
    tab.do(act=EndNight())
    assert "Garnets: A 3, B 3, C 3." in tab.text
    tab.do(**tab.control("reveal_gifts"))
    assert "Garnets: B 5, C 3, A 1." in tab.text and "Reveal 1" not in tab.text
    assert stage(store).text.endswith("Private gifts revealed: A gives B 2 garnets")


def test_the_end_of_the_night_shows_no_garnets_under_hidden_standings(store):
    tab = seat(store, play(small_episode(), RuleGarnets("B", 770, reason="saved")))
    for act in Switch("standings", False), EndNight():
        tab.do(act=act)
    assert stage(store).text.endswith("Test B C D That is all for tonight.")
    assert "774" not in tab.text.partition("For the group chat")[2].partition("Standings")[0]


def test_a_command_exports_what_the_room_has_seen(store, tmp_path):
    ended(store)
    with Desk() as shows:
        id, recap = store.live_id(), tmp_path / "recap.html"
        assert "The ending is left out" in shows.export(id, recap)[0]
        assert "Won by" not in recap.read_text("utf-8")
        assert shows.export(id, recap, private=True) == []
        assert "Won by B." in recap.read_text("utf-8")


def test_no_key_answers_for_a_player_until_the_ending_is_shown(store):
    tab = ended(store)
    assert 'data-key="1"' not in tab.html and 'data-key="n"' not in tab.html
    tab.do(act=ShowBeat(None))
    assert 'data-key="1"' in tab.html and 'data-key="n"' in tab.html


def test_an_announcement_waits_for_the_ending_however_it_is_shown(store):
    tab = ended(store)
    tab.do(RuleGarnets("A", 2, reason="a good joke"))
    tab.do(**tab.control(act="Announce"))
    assert "Your announcement follows the ending." in tab.text
    assert "joke" not in stage(store).text
    tab.do(GiveToken("D"))
    assert "Ruling: A's garnets +2 (a good joke)" in stage(store).text


def test_the_desk_says_that_the_standings_are_hidden(store):
    tab = seat(store, play(miner(), Draw("gold")))
    tab.do(act=Switch("standings", False))
    assert "Standings hidden: show" in tab.text
    tab.do(**tab.control(act="Switch"))
    assert "Standings" in stage(store).text


def test_a_beat_with_nothing_in_it_is_left_out(store):
    tab = seat(store, play(cast(), StartOther("Quiz", tuple("ABCD"))))
    tab.do(Declare(("A",), ("D",)))
    assert stage(store).text.endswith("Quiz The match is over.")
    assert "Show: the winner" in tab.text


def test_putting_an_ending_right_does_not_give_it_away(store):
    tab = ended(store)
    tab.do(act=ShowBeat("prizes"))
    tab.do(RuleResult(("A", "B"), ("C",), reason="A miscount"))
    tab.do(act=Announce(store.live().records[-1].id))
    tab.do(Gift("A", "B", 1))
    assert "Prizes" in stage(store).text and "Winner" not in stage(store).text
    assert "give the ending away" in refused(tab, HoldStage("scores"))
    for _ in range(3):
        tab.do(Undo())
    assert store.cues(store.live_id()).ending is None
    tab.do(Redo())
    assert store.cues(store.live_id()).ending == "reveal"


def test_going_on_with_the_episode_shows_it_all(store):
    ended(store).do(GiveToken("D"))
    assert "Candidate C Token of life: D" in stage(store).text
    assert "C picks an opponent." in stage(store).text and "Winner: B" in phone(store, "A").text


def test_the_stage_names_the_dig_that_it_shows_and_who_is_next(store):
    session = miner()
    dig(session, 30, *range(1, 7))
    put_live(store, play(session, Bid("A", 3), Bid("G", 3)))
    text = stage(store).text
    assert text.startswith("Episode 1 · Miner Game · Round 1, team 1")
    assert "Next: team 2 D E F Yet to bid: B C H I" in text


@pytest.mark.parametrize(
    ("entries", "words"),
    [
        ([DeathMatch("C")], "Eliminated D 4 Place 3 Garnets at the end C beats D"),
        ([CloseEpisode(("B", "D"))], "After episode 1 Reconnecting… Eliminated B D"),
    ],
)
def test_an_elimination_is_a_scene(store, entries, words):
    put_live(store, play(paired(), *entries))
    assert words in stage(store).text


def test_a_correction_is_announced_by_what_it_moved(store):
    session = miner("AB CD")
    dig(session, 20, 4, 6)
    line = next(line for line in session.applied if isinstance(line.entry, Bid))
    edit = Change.of(line.id, line.entry, Bid("C", 8, line.entry.team))
    tab = seat(store, play(session, Correction((edit,), "an 8, not a 4")))
    tab.do(**tab.control(act="Announce"))
    told = "Correction: A −2, B −2 and C +4 (an 8, not a 4)"
    assert told in stage(store).text and told in phone(store, "D").text
    tab.do(act=Switch("standings", False))
    assert "Correction (an 8, not a 4)" in stage(store).text
    tab.do(Undo())
    assert "Correction" not in stage(store).text


def test_a_correction_announces_who_is_out_even_under_hidden_standings(store):
    session = play(paired(), DeathMatch("C"), CloseEpisode())
    won, closed = session.applied[-2:]
    edits = Change.of(won.id, won.entry, DeathMatch("D")), Void(closed.id)
    tab = seat(store, play(session, Correction(edits)))
    tab.do(act=Switch("standings", False))
    tab.do(**tab.control(act="Announce"))
    assert "Correction: C is out and D is still in" in stage(store).text


def test_a_private_gift_is_never_announced(store):
    tab = seat(store, play(miner(), Gift("A", "B", 1, note="thanks")))
    line = store.live().applied[-1]
    tab.do(act=Announce(line.id))
    assert "A gives B 1 garnet (thanks)" in stage(store).text
    edit = Change.of(line.id, line.entry, Gift("A", "B", 1, private=True))
    store.record(store.live_id(), Correction((edit,)))
    assert "gives" not in stage(store).text and "gift" not in stage(store).text
    assert refused(tab, Announce(line.id)) == "That entry cannot be announced."


def test_an_announcement_lasts_until_the_next_dig(store):
    tab = seat(store, play(miner("AB CD"), Haul(20), Bid("C", 1), Bid("D", 2)))
    tab.do(RuleScore("A", 5, reason="a good joke"))
    tab.do(**tab.control(act="Announce"))
    assert "Ruling: A, score +5 (a good joke)" in stage(store).text
    tab.do(Settle())
    assert "Ruling" not in stage(store).text


def test_a_late_arrivals_score_is_hidden_with_the_standings(store):
    tab = seat(store, play(cast("ABCDE"), TEAMS, Arrive("E", 1, 77, reason="Late")))
    tab.do(act=Switch("standings", False))
    tab.do(**tab.control(act="Announce"))
    assert "E joins the match" in stage(store).text and "77" not in stage(store).text
    assert "Yours alone: Points 77" in phone(store, "E").text


def test_a_step_that_is_undone_leaves_the_stage(store):
    dig(session := miner("AB CD"), 20, 4, 6)
    tab = seat(store, session)
    tab.do(act=ShowStep(Recall()))
    assert stage(store).text.startswith("Looking back: Episode 1 · Miner Game · Round 1, team 1")
    tab.do(Undo())
    assert "Looking back" not in stage(store).text
    assert "no longer settled" in refused(tab, ShowStep(Recall()))


def test_the_timer_fills_the_stage_and_leaves_it_after_running_out(store):
    tab = seat(store, cast())
    assert refused(tab, HoldStage("timer")) == "Start the timer first."
    tab.do(act=AddTime(60))
    tab.do(act=HoldStage("timer"))
    assert "countdown" in stage(store).html
    cues = store.cues(store.live_id())
    assert (cues.at(cues.timer.ends + 4), cues.at(cues.timer.ends + 6)) == (cues, Cues())
    store.cue(store.live_id(), Cues("timer", timer=Timer(time.time() - 60)))
    assert 'role="timer"' not in stage(store).html + phone(store, "A").html + desk(store).html


def test_the_night_can_be_ended_between_episodes_only(store):
    assert refused(seat(store, miner()), EndNight()) == "Play is still going on."
    tab = seat(store, small_episode())
    tab.do(**tab.control(act="EndNight"))
    assert "Episode 1 · Miner Game — Won by B." in tab.text and "/export?" in tab.html
    assert stage(store).text.startswith("After episode 1")
    assert "That is all for tonight." in stage(store).text


def test_the_stage_shows_a_winner_by_ruling_who_has_not_played(store):
    tab = ended(store)
    tab.do(Join("Z", "Zed"))
    tab.do(RuleResult(("Z",), ("C",), reason="A wild card"))
    tab.do(act=ShowBeat("winner"))
    assert "Zed" in stage(store).text
