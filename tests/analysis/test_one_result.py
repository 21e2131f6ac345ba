"""Cases in which a chart, a table or a command could disagree with the desk."""

from engine.analysis.results import results
from engine.analysis.summary import summarise
from engine.analysis.turning_points import describe_turns
from engine.analysis.what_if_search import smallest_changes
from engine.base.voice import Voice
from engine.charts.contest import contest_charts
from engine.cli.printing import print_show
from engine.files.exports import export
from engine.games.other.entries import Declare, StartOther
from engine.log.contest_refs import ContestRef
from engine.show.entries import CloseEpisode, DeathMatch, GiveToken, PickOpponent
from engine.show.fates import FATES
from engine.show.progress import progress
from engine.show.rulings import CallOff, EndMatch, Reinstate, RuleResult, RuleScore, Withdraw
from tests.table import bars, decided, dig, match_timeline, miner, play, sample, spoken


def after_one_dig(rounds=2):
    """A 4, B 4, C −9, D 9."""
    session = miner("AB CD", rounds=rounds)
    dig(session, 8, 9, 2)
    return session


def charts_of(session):
    return contest_charts(session, ContestRef(0))


def leads(session):
    return spoken(session, describe_turns(match_timeline(session, 0))[0])


def season(session):
    runs = {run.player: run.fates for run in progress(session.show).runs}
    return {p: [Voice()(FATES.get(fate, "")) for fate in runs[p]] for p in session.show.names}


def test_the_rank_chart_has_kjgs_tie_break_by_cards():
    assert sorted(charts_of(sample("kjg-four-players"))[1].points[1].values.values()) == [
        1,
        2,
        3,
        4,
    ]


def test_a_withdrawn_leader_leaves_the_ranks_and_the_lead():
    session = play(after_one_dig(), Withdraw("D", reason="ill"))
    assert charts_of(session)[1].points[-1].values == {"A": 1, "B": 1, "C": 3}
    assert leads(session).endswith("After a ruling: the lead goes to A and B.")


def test_a_score_ruling_before_the_end_is_in_the_replay_and_the_charts():
    session = play(after_one_dig(), RuleScore("D", -30, reason="peeked"), EndMatch(reason="late"))
    last = match_timeline(session, 0)[-1]
    assert ([type(entry) for entry in last.entries], last.result.candidates) == (
        [RuleScore, EndMatch],
        ("D",),
    )
    scores, places, sources, _ = charts_of(session)
    assert (scores.line("D"), places.line("D")) == ([0, 9, -21], [1, 4])
    assert [bars(session, sources)[row][0] for row in (None, "D")] == ["Rulings", -30]


def test_an_overruled_result_is_the_result_everywhere():
    session = after_one_dig(rounds=1)
    dig(session, 20, 6, 10)
    play(session, RuleResult(("A",), ("B",), reason="collusion"))
    match, last = results(session.show)["matches"][0], match_timeline(session, 0)[-1].result
    assert (match["winners"], match["candidates"]) == (["A"], ["B"])
    assert (summarise(session.show).winners, last.winners) == (("A",), ("A",))
    assert last.ranks == {"A": 1, "D": 2, "C": 3, "B": 4}
    assert leads(session).endswith("After a ruling: the lead goes to A.")
    assert smallest_changes(session, 0) == ([], None)


def test_the_season_table_after_an_episode_is_called_off():
    assert season(play(after_one_dig(), CallOff(reason="fire")))["A"] == ["Called off"]
    paired = play(decided(), GiveToken(None), PickOpponent("C"), CallOff(reason="fire"))
    assert list(season(paired).values()) == [["Winner"], *[["Called off"]] * 3]


def test_the_season_table_through_a_death_match_and_a_return():
    session = play(decided(), GiveToken(None), PickOpponent("C"))
    assert (season(session)["C"], season(session)["B"]) == (["Picked as opponent"], ["Safe"])
    play(session, DeathMatch("D"), Reinstate("C", reason="misdeal"))
    assert (season(session)["C"], season(session)["D"]) == (["Brought back"], ["Death match won"])


def test_the_season_table_marks_a_withdrawal_between_episodes():
    session = play(decided(), CloseEpisode(), Withdraw("B", reason="moved away"))
    assert season(session)["B"] == ["Safe", "Withdrew"]
    play(session, StartOther("Quiz", ("A", "C")), Declare(("A",), ()), CloseEpisode())
    play(session, Reinstate("B", reason="home"), StartOther("Quiz", ("A", "B")), Declare((), ()))
    assert season(session)["B"] == ["Safe", "Withdrew", "Brought back"]


def test_the_printed_table_and_the_recap_explain_rulings(capsys):
    session = play(after_one_dig(), RuleScore("D", -30, reason="peeked"), EndMatch(reason="late"))
    play(session, RuleResult(("C",), ("A",), reason="collusion"), CallOff(reason="fire"))
    print_show("x", session.show, with_balances=False)
    printed, recap = " ".join(capsys.readouterr().out.split()), export(session, ".html").data
    assert ("Rulings −30" in printed, "The dealer ruled this result." in printed) == (True, True)
    assert all(words in recap for words in (b"(peeked)", b"(collusion)", b">Called off.</span>"))
