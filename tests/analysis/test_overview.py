import html
import re

import pytest

from engine.analysis import accounts
from engine.analysis.headlines import headlines, marks_of
from engine.analysis.story import contest_text, status
from engine.analysis.summary import summarise
from engine.audience.cues import Cues
from engine.audience.disclosure import disclosed
from engine.files.exports import export
from engine.games.black_and_white.entries import StartTiles
from engine.games.contest.rounds import Settle
from engine.games.miner.entries import Bid, Draw, Haul
from engine.games.other.entries import Declare, StartOther
from engine.log.contest_refs import ContestRef
from engine.log.timeline import asides
from engine.show.entries import (
    CloseEpisode,
    Count,
    DeathMatch,
    FinalGame,
    Gift,
    GiveToken,
    PickOpponent,
    StartFinal,
    Terms,
)
from engine.show.progress import progress
from engine.show.prospects import prospects, shifts
from engine.show.referee import apply
from engine.show.rulings import CallOff, EndMatch, RuleToken, Withdraw
from tests.table import (
    bouts,
    cast,
    chat,
    decided,
    dig,
    kjg,
    kjg_round,
    match_timeline,
    miner,
    paired,
    play,
    recap,
    small_episode,
    small_season,
    spoken,
    voice,
)


def answers(session):
    speak = voice(session)
    return {speak(h.label): speak(h.answer) for h in headlines(session.show)}


def words_of(page):
    body = page.partition("<main>")[2].partition("</main>")[0]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def one_dig(**rules):
    """A 4, B 4, C −9, D 9."""
    session = miner("AB CD", **rules)
    dig(session, 8, 9, 2)
    return session


@pytest.mark.parametrize(
    ("session", "words", "first", "second"),
    [
        (cast(""), "Nothing has been played yet", "Most garnets: nobody", "Last to leave: nobody"),
        (cast(), "Nothing has been played yet", "Most garnets: All level", "Last to leave: nobody"),
        (one_dig(), "round 1 of 3", "In the lead: D", "In danger: C"),
        (decided("AB", "D"), "after the match", "Winners: A and B", "In danger: D"),
        (
            play(decided(), GiveToken(None), PickOpponent("B")),
            "Quiz",
            "Winner: A",
            "Death match: D against B",
        ),
        (
            play(one_dig(), CallOff(reason="fire")),
            "Episode 1 was called off",
            "Most garnets: All level",
            "Last to leave: nobody",
        ),
        (small_episode(), "After episode 1", "Most garnets: B", "Last to leave: A"),
        (
            play(cast("AB"), StartFinal(), FinalGame("B")),
            "The final",
            "The final: A 0 : 1 B",
            "Last to leave: nobody",
        ),
        (small_season(), "Finished", "Champion: D", "Runner-up: B"),
    ],
)
def test_something_true_is_said_of_every_session(session, words, first, second):
    assert words in spoken(session, [status(session.show)])
    assert [": ".join(pair) for pair in answers(session).items()][:2] == [first, second]
    assert b"headlines" in export(session, ".html").data


def test_the_overview_says_when_each_player_left_and_with_what():
    session = play(small_season())
    assert (
        "1 D Champion 2 1 2 B left in the final with 4 3 C left in episode 2 with 1 "
        "4 A left in episode 1 with 3"
    ) in words_of(recap(session))


def danger(session):
    return spoken(session, headlines(session.show)[1]).strip()


def test_after_a_kjg_the_overview_says_who_the_close_will_eliminate():
    session = kjg("AB", reserve=3)
    kjg_round(session, None, dealer="knight", A="king 3", B="slave 2")
    assert danger(session) == "In danger B Out at the close"
    session = kjg("ABC", reserve=3)
    kjg_round(session, None, dealer="knight", A="king 3", B="slave 2", C="slave 1")
    play(session, EndMatch(reason="late"))
    assert danger(session) == "In danger B and C Out at the close, or one by a death match"
    assert danger(decided()) == "In danger D For the death match"


def test_a_token_holder_is_not_in_danger():
    session = play(one_dig(), RuleToken("C", reason="earned"))
    assert "In danger" not in answers(session) and marks_of(session.show)["C"].fate == "token"
    session = kjg("AB", reserve=3)
    kjg_round(session, None, dealer="knight", A="king 3", B="slave 2")
    play(session, RuleToken("B", reason="earned"))
    assert "In danger" not in answers(session) and marks_of(session.show)["B"].fate == "token"


def test_in_a_death_match_the_headline_and_the_table_name_one_winner():
    session = play(paired(), StartTiles("C", "D", role="death_match"))
    assert marks_of(session.show) == {}
    bouts(session, *((n + 4, n) for n in range(5)))
    assert (answers(session)["Winner"], list(marks_of(session.show))) == ("C", ["C"])


def test_the_library_calls_nobody_the_winner_of_a_season_that_goes_on():
    def card(session):
        return spoken(session, [summarise(session.show).state])

    session = play(decided(), CloseEpisode(("D",)))
    assert (card(cast()), card(session)) == ("", "Winner: A")
    play(session, StartOther("Quiz", tuple("ABC")), Declare(("B",), ()), CloseEpisode(("B",)))
    assert card(session) == "Won episode 2: B"
    assert card(play(session, StartFinal())) == "The final: A against C"
    assert card(play(session, FinalGame("C"), FinalGame("C"))) == "Champion: C"


def test_the_prize_follows_the_terms():
    session = play(small_episode(), Terms(garnet_value=5, prize_unit="EUR"))
    assert answers(session)["Prize, if the richest wins"] == "20 EUR"
    assert answers(session)["Players left"] == "3 of 4"


def test_the_progress_chart_goes_by_finishing_place():
    assert [tuple(run) for run in progress(small_season().show).runs] == [
        ("D", 1, ["safe", "winner", "champion"]),
        ("B", 2, ["winner", "survived", "finalist"]),
        ("C", 3, ["survived", "out", None]),
        ("A", 4, ["out", None, None]),
    ]


def test_those_who_leave_together_share_a_place_below_the_finalists():
    session = play(decided(names="ABCDE"), CloseEpisode(("D", "E")), Withdraw("C", reason="ill"))
    assert [run.place for run in progress(session.show).runs] == [None, None, 3, 4, 4]
    play(session, StartFinal(), FinalGame("B"), FinalGame("B"))
    assert [run[:2] for run in progress(session.show).runs][:3] == [("B", 1), ("A", 2), ("C", 3)]


def test_nobody_is_safe_until_the_opponent_is_picked():
    session = decided()
    assert progress(session.show).runs[1].fates == ["exposed"]
    play(session, GiveToken(None), PickOpponent("C"))
    assert progress(session.show).runs[1].fates == ["safe"]


def test_a_withdrawal_in_the_match_comes_before_the_death_match():
    session = play(cast(), StartOther("Quiz", tuple("ABCD")), Withdraw("C", reason="ill"))
    play(session, Declare(("A",), ("D",)), GiveToken(None), PickOpponent("B"), DeathMatch("B"))
    assert answers(session)["Last to leave"] == "D"


def test_a_kjg_winner_is_told_of_though_the_match_is_called_off():
    session = kjg("ABC", reserve=3)
    kjg_round(session, None, dealer="knight", A="king 3", B="knight 0", C="knight 0")
    assert answers(session)["Won so far"] == "A"
    play(session, CallOff(reason="pizza came"))
    assert "Won by A. Called off." in chat(session)
    assert b"pizza came" in export(session, ".html").data


def test_a_replay_has_the_gifts_between_its_steps():
    session = play(one_dig(rounds=1), secret := Gift("A", "B", 1, private=True))
    dig(session, 20, 6, 10)
    play(session, off := CallOff(reason="fire"))
    entries = ContestRef(0).applied(session)
    assert asides(entries, match_timeline(session, 0)) == [[], [], [secret], [off]]


def test_text_for_the_group_chat():
    session = small_season()
    assert contest_text(disclosed(session, Cues()), ContestRef(0), voice(session)).splitlines() == [
        "Test · Episode 1 · Miner Game",
        "Won by B.",
        "Death match: C beats A.",
        "Out: A.",
        "Points: B 14, D 11, A 10, C −7.",
        "Garnets: B 4, D 2, C 1.",
    ]
    assert chat(session).splitlines()[2:] == [
        "Episode 2 · Quiz — Won by D. Death match: B beats C. Out: C.",
        "The final — B against D. Game 1: D beats B. Game 2: D beats B. "
        "D is the champion, with a prize of ₩2,000,000.",
    ]


def with_a_private_gift(amount):
    """D opens with 3, is counted, and leaves with more."""
    session = play(cast(garnets=3), StartOther("Quiz", tuple("ABCD")))
    play(session, Gift("A", "D", amount, private=True), Gift("B", "C", 1), Count("D", 9))
    return play(
        session, Declare(("A",), ("D",)), GiveToken(None), PickOpponent("B"), DeathMatch("B")
    )


@pytest.mark.parametrize("heir", ["bank", "winner"])
def test_what_the_players_get_is_the_same_whatever_was_given_privately(heir):
    def sent(amount):
        session = play(cast(garnets=3), Terms(loser_garnets=heir))
        play(session, StartOther("Quiz", tuple("ABCD")), Gift("A", "D", amount, private=True))
        play(session, Declare(("A",), ("D",)), GiveToken(None), PickOpponent("B"), DeathMatch("B"))
        play(session, CloseEpisode())
        ledger = accounts.ledger(
            accounts.bookings(disclosed(session, Cues()).session), voice(session)
        )
        return (
            export(session, ".html").data,
            contest_text(disclosed(session, Cues()), ContestRef(0), voice(session)),
            ledger.to_csv(),
        )

    assert sent(1) == sent(2)


def test_a_recap_gives_prizes_public_gifts_and_closing_balances_and_no_ledger():
    session = play(with_a_private_gift(2), CloseEpisode())
    text = words_of(recap(session))
    assert "1 B C 1 garnet Gift" in text
    assert "the bank A 1 black garnet Main match won" in text
    assert "A B C D Start 3 3 3 3 Episode 1, awards 3 2 4 3 Episode 1 3 2 4 3" in text
    assert [
        words for words in ("Ledger", "match lost", "Count check", "private") if words in text
    ] == []
    assert b"Death match lost" in export(session, ".html", private=True).data


def test_nobody_is_marked_before_anything_is_scored():
    ahead = prospects(play(miner("AB CD"), Draw("gold")).show)
    assert (ahead.winners, ahead.candidates) == ((), ())
    assert [(team.members, team.paid) for team in ahead.teams] == [
        (("A", "B"), ()),
        (("C", "D"), ()),
    ]


@pytest.mark.parametrize(("tie", "paid"), [("nobody", ()), ("each", ("A", "B"))])
def test_the_prospects_are_the_result_if_the_match_ended_now(tie, paid):
    ahead = prospects(one_dig(team_tie=tie).show)
    assert (ahead.winners, ahead.candidates) == (("D",), ("C",))
    assert [(t.total, t.top, t.paid) for t in ahead.teams] == [
        (8, ("A", "B"), paid),
        (0, ("D",), ("D",)),
    ]


def test_in_kjg_only_the_worst_are_marked_and_the_closest_has_not_won():
    session = kjg("ABCD")
    kjg_round(session, None, dealer="knight", A="king 5", B="slave 2", C="slave 2", D="slave 1")
    assert (prospects(session.show).winners, prospects(session.show).candidates) == ((), ("B", "C"))


def test_a_preview_says_how_the_prospects_would_change():
    def previewed(*entries):
        session = play(one_dig(), *entries)
        after = apply(session.show, Settle())
        return spoken(session, shifts(prospects(session.show), prospects(after)))

    assert previewed(Haul(20), Bid("A", 6), Bid("B", 10)) == (
        "Winner: D → B. Team 1's garnets: nobody (A and B are level) → B."
    )
    assert previewed(Haul(2), Bid("A", 1), Bid("B", 1)).endswith("stay as they are.")
