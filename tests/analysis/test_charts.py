"""What each chart finds and draws, against games worked out here."""

import html
import json
import re
from fractions import Fraction
from itertools import pairwise, permutations

import plotly.graph_objects as go
import pytest

from engine.audience import player_view, public_view
from engine.audience.cues import Cues
from engine.base.charts import BarColumn, BarRow, Bars
from engine.base.voice import Voice
from engine.base.words import say
from engine.charts import SHOW_CHARTS, show_charts
from engine.charts.contest import contest_charts
from engine.charts.garnets import balances, flow
from engine.charts.ties import KINDS, CastWeb, Tie, cast_web
from engine.files import drawing
from engine.files.charts import drawn
from engine.files.medallions import PALETTE, initials
from engine.games.contest.rounds import Settle
from engine.games.kjg.entries import Buy
from engine.games.miner.entries import Bid, Counts
from engine.games.miner.review import luck
from engine.games.other.entries import Declare, StartOther
from engine.log.contest_refs import ContestRef, contest_refs
from engine.show.entries import CloseEpisode, DeathMatch, Gift, Join, Rename
from engine.show.purses import Prizes
from engine.show.rulings import Reinstate, RuleGarnets, RuleResult, RuleScore, Withdraw
from tests.table import (
    AWKWARD_NAMES,
    bars,
    cast,
    decided,
    dig,
    invented,
    kjg,
    kjg_round,
    lines,
    miner,
    paired,
    play,
    recap,
    sample,
    small_episode,
    small_game,
    small_season,
    spoken,
    voice,
)

TENTHS = [n / 10 for n in range(11)]


def charts_of(session):
    return contest_charts(session, ContestRef(0))


def findings(session, charts):
    return [voice(session)(chart.finding) for chart in charts]


# A match


def test_the_charts_of_a_miner_game():
    scores, ranks, sources, bids = charts = charts_of(session := small_game())
    assert findings(session, charts) == [
        "B won by 3",
        "The lead changed hands once",
        "What moved the scores most: Bids paid",
        "The haul covered the bids in 1 of 2 digs",
    ]
    assert lines(scores) == {"A": [0, 4, 10], "B": [0, 4, 14], "C": [0, -9, -7], "D": [0, 9, 11]}
    assert lines(ranks) == {"A": [2, 3], "B": [2, 1], "C": [4, 4], "D": [1, 2]}
    assert list(bars(session, sources).items()) == [
        (None, ["Bids paid", "Mining", "Highest-bid losses", "Lowest-bid gains"]),
        ("B", [10, 4, 0, 0]),
        ("D", [0, 2, 0, 9]),
        ("A", [6, 4, 0, 0]),
        ("C", [0, 2, -9, 0]),
    ]
    assert list(bars(session, bids).values())[1:] == [[20, 16, 4], [8, 11, -3]]
    assert [point.replay["step"] for point in scores.points] == [1, 1, 2]


def test_the_title_of_the_scores_follows_the_result():
    def title():
        return findings(session, charts_of(session))[0]

    session = miner("AB CD", rounds=1)
    dig(session, 8, 9, 2)
    assert title() == "D ahead by 5"
    play(session, RuleScore("A", 5, reason="miscount"))
    assert title() == "A and D level at the top"
    dig(session, 20, 6, 10)
    assert title() == "A won by 1"
    play(session, RuleResult(("D",), ("C",), reason="collusion"))
    assert title() == "Won by: D"


def test_the_scores_mark_a_bust_a_lost_bid_and_a_ruling():
    session = miner("AB CD")
    dig(session, 8, 9, 2)
    play(session, RuleScore("D", -3, reason="peeked"))
    dig(session, "bust", 1, 1)
    marks = [
        {player: voice(session)(mark.word) for player, mark in point.marks.items()}
        for point in charts_of(session)[0].points
    ]
    assert marks == [{}, {"C": "Lost bid"}, {"D": "Ruling"}, {"C": "Bust", "D": "Bust"}]


def test_kjg_charts_count_cards_and_keep_a_winner_ahead():
    session = kjg("ABC", hand="king")
    kjg_round(session, "A", A="king 0", B="king 0", C="king 0")
    kjg_round(session, "B", B="king 1", C="king 0")
    reserves, ranks, cards = charts_of(session)
    assert "lower is better" in spoken(session, [reserves.subject])
    assert reserves.points[1].marks["A"].sign == "★"
    assert ranks.points[-1].values == {"A": 1, "B": 2, "C": 3}
    assert [(name, row[0]) for name, row in bars(session, cards).items()] == [
        (None, "King"),
        *zip("BCA", (2, 2, 1), strict=True),
    ]


def test_luck_is_among_the_charts_only_where_pieces_were_counted():
    session = play(miner("AB CD"), Counts(8, 0, 0, 0, 2), Bid("C", 1), Bid("D", 1), Settle())
    play(session, Counts(14, 0, 0, 0, 2), Bid("A", 1), Bid("B", 1), Settle())
    early, right = luck(session.show.contest)
    assert early.average == Fraction(83210595, 3579191)
    assert spoken(session, [early.verdict]).startswith("Stopped early")
    assert spoken(session, [right.verdict]).startswith("Right")
    dig(session, 20, 1, 2)
    chart = charts_of(session)[-1]
    assert bars(session, chart)["Round 1, team 1"] == [24, 23.2, 0.8]
    assert spoken(session, chart.notes[1:]).endswith("only their haul was entered: 1.")
    assert "Luck" not in spoken(session, [it.subject for it in charts_of(small_game())])


# A season


def test_a_leavers_line_ends_at_what_they_held():
    """A leaves with their 1 and D's gift of 2, C with 1, and B loses the final with 4."""
    chart = balances(session := small_season())
    assert spoken(session, [point.label for point in chart.points]).startswith("Start Episode 1,")
    assert lines(chart) == {
        "A": [1, 1, 3, None, None, None],
        "B": [1, 4, 4, 4, 4, 4],
        "C": [1, 1, 1, 1, 1, None],
        "D": [1, 4, 2, 2, 2, 2],
    }
    assert findings(session, [chart]) == ["D took the season with 2 garnets"]


def test_a_line_has_a_gap_while_its_player_is_away_and_a_late_one_begins_late():
    session = play(decided(), CloseEpisode(("D",)), Join("E", "E", 7))
    play(session, StartOther("Quiz", tuple("ABCE")), Declare((), ()), CloseEpisode())
    play(session, Withdraw("E", reason="moved"), Reinstate("D", reason="wild card"))
    drawn_lines = lines(balances(session))
    assert drawn_lines["D"][:5] == [3, 3, 3, None, None]
    assert drawn_lines["D"][5] == session.show.ledger.held("D")
    assert drawn_lines["E"] == [None, None, None, 7, 7, 7]


def test_where_the_garnets_came_from():
    """A buys a card for 1 and is fined 2. B gets a prize of 45, wins 1, and is charged 4."""
    session = play(kjg("AB", reserve=3, card_price=1), Buy("A", "slave"))
    play(session, Prizes((("B", 45), ("A", -2))))
    kjg_round(session, None, dealer="knight", A="slave 2", B="king 3")
    play(session, RuleGarnets("B", -4, reason="late"))
    chart = flow(play(session, CloseEpisode(("A",))))
    assert bars(session, chart) == {
        None: ["Paid", "Cost", "Taken out by leavers", "Rulings and the rest", "In play"],
        "Start": [0, 0, 0, 0, 10],
        "Episode 1": [46, -3, -2, -4, 47],
    }
    assert findings(session, [chart]) == [
        "Episode 1 · KJG paid 46 garnets into a season that held 10"
    ]


def test_a_fine_that_is_paid_out_of_a_private_gift_leaves_no_gap_in_the_rooms_flow():
    session = play(decided(), Gift("A", "D", 3, private=True), Prizes((("D", -5),)))
    chart = public_view(session, Cues("flow")).chart
    assert chart == flow(session) and bars(session, chart)["Episode 1"] == [-5, 7]


def test_garnets_that_pass_to_the_winner_of_a_death_match_stay_in_play_and_are_no_gift():
    session = play(paired(loser_garnets="winner"), Prizes((("A", 1),)), DeathMatch("C"))
    assert bars(session, flow(session))["Episode 1"] == [1, 13]
    assert findings(session, [cast_web(session)]) == ["Episode 1: D picked C for the death match."]


@pytest.mark.parametrize("seed", range(3))
def test_every_row_of_the_flow_adds_up_with_nothing_unexplained(seed):
    chart = flow(session := invented(seed))
    assert "Rulings and the rest" not in bars(session, chart)[None]
    for before, row in pairwise(chart.rows):
        assert before.values[-1] + sum(row.values[:-1]) == row.values[-1]
    assert chart.rows[-1].values[-1] == session.show.ledger.held(session.show.champion)


def test_who_protected_picked_and_paid_whom():
    session = sample("episode-5")
    assert spoken(session, [tie.describe() for tie in cast_web(session).ties]) == (
        "D gave H a token of life. E gave C 1 garnet. I gave D 5 garnets. "
        "C picked I for the death match. D gave H 5 garnets."
    )


def test_gifts_are_added_up_with_when_they_were_made_and_which_were_private():
    session = play(cast(garnets=3), Gift("A", "B", 1), StartOther("Quiz", tuple("ABCD")))
    chart = cast_web(play(session, Gift("A", "B", 2, private=True)))
    assert findings(session, [chart]) == [
        "Before episode 1 and Episode 1 (private): A gave B 3 garnets."
    ]


@pytest.mark.parametrize("count", [3, 8, 13])
def test_no_arrow_passes_behind_a_third_players_medallion(count):
    voice = Voice(names={str(n): str(n) for n in range(count)})
    ties = [Tie(kind, *pair, 1) for kind in KINDS for pair in permutations(voice.names, 2)]
    chart = CastWeb(subject=say(""), finding=say(""), players=tuple(voice.names), ties=ties)
    web = drawing.web(chart, voice)
    for arrow in web.arrows:
        numbers = list(map(float, re.findall(r"-?[\d.]+", arrow.shaft)))
        start, bend, end = map(complex, numbers[::2], numbers[1::2])
        curve = [(1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end for t in TENTHS]
        others = (it for it in web.seats if it.player not in (arrow.tie.source, arrow.tie.target))
        assert all(abs(at - seat.at) > web.radius for seat in others for at in curve)


def test_too_little_to_draw_is_said_in_a_sentence():
    assert cast_web(cast()) is None
    session = play(cast(garnets=3), Gift("A", "B", 2))
    page = drawn(cast_web(session), voice(session))
    assert "A gave B 2 garnets." in page and "<svg" not in page
    assert {key: chart.kind for key, chart in show_charts(decided()).items()} == {
        "garnets": "sentence",
        "progress": "progress",
        "flow": "sentence",
    }
    assert findings(session, [balances(decided())]) == ["Everybody holds 3 garnets"]


def test_the_overview_the_recap_and_the_stage_have_the_same_charts():
    session = sample("season")
    charts, page = show_charts(session), html.unescape(recap(session))
    assert set(charts) == set(SHOW_CHARTS) - {"scores"}
    for key, chart in charts.items():
        assert public_view(session, Cues(key)).chart == chart
        assert voice(session)(chart.finding) in page


def test_no_chart_is_made_for_a_phone():
    assert player_view(small_episode(), Cues("garnets"), "B").public.chart is None


def test_the_room_sees_no_private_gift_in_a_chart():
    def seen(*gifts):
        session = play(small_episode(), *gifts)
        return [public_view(session, Cues(key)).chart for key in SHOW_CHARTS]

    assert seen(Gift("B", "C", 2, private=True)) == seen() != seen(Gift("B", "C", 2))


# Their drawing


def test_every_line_chart_is_a_valid_figure_in_its_players_colours():
    session = sample("season")
    own = dict(zip(session.show.names.values(), PALETTE, strict=False))
    charts = [it for ref in contest_refs(session.show) for it in contest_charts(session, ref)]
    for chart in (balances(session), *(it for it in charts[:14] if it.kind == "lines")):
        figure = go.Figure(drawing.line_figure(chart, voice(session)))
        assert {line.name: line.line.color for line in figure.data}.items() <= own.items()


def test_gains_are_green_and_losses_red_whichever_way_the_score_runs():
    def tones(low_wins):
        rows = [BarRow("x", [4]), BarRow("y", [-1]), BarRow("z", [0])]
        title, columns = say("None."), [BarColumn("", "change")]
        chart = Bars(subject=title, finding=title, columns=columns, rows=rows, low_wins=low_wins)
        return [cells[0][:4] for _, cells in drawing.bar_table(chart, Voice()).rows]

    assert tones(False) == [
        ("+4", 0.2, 0.8, "good"),
        ("−1", 0, 0.2, "bad"),
        ("0", 0.2, 0, "nothing"),
    ]
    assert [tone for *_, tone in tones(True)] == ["bad", "good", "nothing"]


def test_of_thirty_rounds_both_ends_are_drawn_and_the_rest_unfolds():
    session = miner("AB CD", rounds=30)
    for haul in range(60):
        dig(session, haul, 1, 2, team=(session.show.contest.offered)[0])
    chart = charts_of(session)[-1]
    shown = drawing.bar_table(chart, voice(session), 14)
    assert [row.values[0] for row, _ in shown.rows] == [*range(59, 52, -1), *range(6, -1, -1)]
    assert drawn(chart, voice(session)).count('<th scope="row">') == 14 + 60


def test_names_are_text_in_every_chart():
    session = sample("season")
    play(session, *map(Rename, session.show.active, ["<b>$x$'\""]))
    pages = "".join(drawn(chart, voice(session)) for chart in show_charts(session).values())
    assert "<b>$x" not in pages
    figure = json.loads(re.search("data-figure='(.*?)'", pages)[1])
    assert figure["data"][-1]["name"] == "&lt;b&gt;&#36;x&#36;'\""


@pytest.mark.parametrize(
    ("names", "letters"),
    [
        (["mina", "Theo", "Ann Lee", "지훈"], ["M", "T", "AL", "지"]),
        (["Mina", "Max", "Mark", "Bo"], ["Mi", "Mx", "Mk", "B"]),
        (["김지훈", "김서연", "박민수"], ["지훈", "서연", "박"]),
        (["Player 1", "Player 12", "🙂", "';}"], ["P1", "P12", "3", "4"]),
    ],
)
def test_initials(names, letters):
    assert initials(tuple(names)) == tuple(letters)


def test_no_two_players_have_the_same_initials():
    names = (*AWKWARD_NAMES, "Al", "Ali", "Al I", "A", "Aal", "Abel")
    assert len(set(initials(names))) == len(names)
