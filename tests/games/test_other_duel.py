from engine.analysis.results import results
from engine.games.other_duel import Shift, StartOtherDuel
from engine.show.entries import DeathMatch
from engine.show.rulings import RuleScore
from tests.screens import desk, put_live, stage
from tests.table import paired, play, refusal, spoken


def poker(**more):
    return play(paired(), StartOtherDuel("C", "D", "Poker", role="death_match", **more))


def test_each_change_is_a_step_and_the_dealer_names_the_winner():
    session = poker(unit="chips", opening=20)
    play(session, Shift("C", "passes", 5), Shift("D", "gains", 2), Shift("D", "loses"))
    assert results(session.show)["duels"][0]["winner"] is None
    play(session, DeathMatch("C"))
    assert results(session.show)["duels"] == [
        {
            "game": "other",
            "finished": True,
            "winner": "C",
            "steps": [{"C": -5, "D": 5}, {"C": 0, "D": 2}, {"C": 0, "D": -1}],
            "scores": {"C": 15, "D": 26},
        }
    ]
    (verdict,) = session.show.episode.verdicts
    assert spoken(session, [verdict.describe()]) == "C beats D (Poker)"


def test_points_may_fall_below_0_and_chips_may_not():
    assert play(poker(), Shift("C", "loses", 2)).show.contest.scores == {"C": -2, "D": 0}
    for entry in Shift("C", "passes", 4), RuleScore("C", -4, reason="late"):
        assert refusal(poker(unit="chips", opening=3), entry) == "C holds only 3."


def test_taps_made_before_the_screen_has_caught_up_all_count(store):
    put_live(store, poker())
    tab = desk(store)
    assert tab.send(*(tab.tap(Shift("D", "gains")) for _ in range(3))) == ["", "", ""]
    assert store.live().show.contest.scores["D"] == 3


def test_its_rules_are_shown_as_text(store):
    put_live(store, poker(text="<b>Ante</b> {one}\n\nHigh card wins"))
    assert "&lt;b&gt;Ante&lt;/b&gt; {one}" in stage(store).html
    assert "High card wins" in stage(store).text


def test_a_winner_who_was_only_named_is_no_duel_at_the_desk():
    assert "duels" not in results(play(paired(), DeathMatch("C", "Poker")).show)
