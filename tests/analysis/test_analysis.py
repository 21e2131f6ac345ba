from fractions import Fraction
from itertools import pairwise

import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from engine.analysis import accounts, charts, plots, tables
from engine.analysis.colours import GAIN, LOSS, PALETTE
from engine.games import GAMES
from engine.games.contest.rounds import Settle
from engine.games.miner.entries import Bid, Counts
from engine.games.miner.review import luck
from engine.log.timeline import match_timeline
from engine.show.entries import Rename
from tests.table import (
    dig,
    kjg,
    kjg_round,
    miner,
    play,
    sample,
    small_episode,
    small_game,
    spoken,
    voice,
)


def test_scores_ranks_and_sources():
    session = small_game()
    points = match_timeline(session, 0)
    assert charts.score_chart(points, voice(session)).table["D"].tolist() == [0, 9, 11]
    assert tables.places(points, voice(session)).to_numpy().tolist() == [[2, 2, 4, 1], [3, 1, 4, 2]]
    assert tables.sources(points[-1].result.contest, voice(session)).to_dict("list") == {
        "Mining": [4, 4, 2, 2],
        "Highest-bid losses": [0, 0, -9, 0],
        "Lowest-bid gains": [0, 0, 0, 9],
        "Bids paid": [6, 10, 0, 0],
    }
    assert charts.contest_charts(points, voice(session))[-1].table.to_numpy().tolist() == [
        [8, 11],
        [20, 16],
    ]


def test_kjg_charts_count_cards_and_keep_a_winner_ahead():
    session = kjg("ABC", hand="king")
    kjg_round(session, "A", A="king 0", B="king 0", C="king 0")
    kjg_round(session, "B", B="king 1", C="king 0")
    reserves, places, _, cards = charts.contest_charts(match_timeline(session, 0), voice(session))
    assert "lower is better" in reserves.title
    assert places.table.iloc[-1].tolist() == [1, 2, 3]
    assert cards.table["King"].tolist() == [1, 2, 2]


def test_luck():
    session = play(miner("AB CD"), Counts(8, 0, 0, 0, 2), Bid("C", 1), Bid("D", 1), Settle())
    play(session, Counts(14, 0, 0, 0, 2), Bid("A", 1), Bid("B", 1), Settle())
    early, right = luck(session.show.contest)
    assert (early.pieces, early.average) == (10, Fraction(83210595, 3579191))
    assert spoken(session, [early.verdict]).startswith("Early")
    assert spoken(session, [right.verdict]).startswith("Right")


def test_accounts():
    session = small_episode()
    speak, booked = voice(session), session.transfers()
    assert accounts.statement(booked, "D", speak)["Balance"].tolist() == [1, 4, 2]
    assert accounts.payments(booked, speak).to_dict() == {"A": {"D": 2}}
    assert accounts.balances(session, speak, "garnet").to_dict("list") == {
        "A": [1, 1, 0],
        "B": [1, 4, 4],
        "C": [1, 1, 1],
        "D": [1, 4, 2],
    }
    assert [t.amount for _, t in accounts.narrowed(booked, "D", 1, 1)] == [3]
    assert accounts.narrowed(booked, None, 2, None) == []


def test_names_are_text_in_charts():
    session = play(small_game(), Rename("A", "<b>$x$"))
    figure = charts.score_chart(match_timeline(session, 0), voice(session)).figure
    assert figure.data[0].name == "&lt;b&gt;&#36;x&#36;"
    assert "&lt;b&gt;&#36;x&#36; 10" in [label.text for label in figure.layout.annotations]


def test_luck_names_the_digs_that_it_leaves_out():
    session = play(miner("AB CD"), Counts(8, 0, 0, 0, 2), Bid("C", 1), Bid("D", 1), Settle())
    dig(session, 20, 1, 2)
    figures = GAMES["miner"].luck(session.show.contest)
    assert len(figures.rows) == 1
    assert spoken(session, figures.notes[1:]).startswith("Round 1, team 2 is left out")


def test_a_players_colour_is_theirs_alone_in_every_chart():
    session = sample("season")
    speak = voice(session)
    own = dict(zip(session.show.names.values(), PALETTE, strict=False))
    drawn = [c for at in (0, 2) for c in charts.contest_charts(match_timeline(session, at), speak)]
    drawn += [charts.garnet_chart(session, speak), charts.payment_chart(session.transfers(), speak)]
    for trace in (trace for chart in drawn for trace in chart.figure.data):
        colour = trace.line.color if trace.type == "scatter" else trace.marker.color
        assert colour == own[trace.name] if trace.name in own else colour not in PALETTE


def test_gains_are_green_and_losses_red_whichever_way_the_score_runs():
    mined = charts.contest_charts(match_timeline(small_game(), 0), voice(small_game()))
    assert {bar.name: bar.marker.color for bar in mined[2].figure.data} == {
        "Mining": GAIN,
        "Highest-bid losses": LOSS,
        "Lowest-bid gains": GAIN,
        "Bids paid": GAIN,
    }
    session = kjg("AB")
    kjg_round(session, None, dealer="knight", A="king 3", B="slave 5")
    bars = charts.contest_charts(match_timeline(session, 0), voice(session))[2].figure.data
    assert [(bar.name, bar.y, bar.marker.color) for bar in bars] == [
        ("As rival: gained", (-3, 0), GAIN),
        ("As rival: lost", (0, 5), LOSS),
    ]


def test_long_names_keep_labels_of_their_own():
    names = ["Bartholomew Featherstone", "Bartholomew Fenwick", "Bartholomew F. Fenwick", "Al"]
    short = plots.shortened([*names, "Wolfgang Amadeus"], 14)
    assert list(short.values()) == ["Barthol…rstone", *names[1:], "Wolfgang Amad…"]


@given(st.lists(st.integers(-30, 30), min_size=2, max_size=20))
def test_each_end_label_is_tied_to_its_own_line_and_clear_of_the_next(ends):
    table = pd.DataFrame({f"p{at}": [0, end] for at, end in enumerate(ends)} | {"gone": [1, None]})
    figure = plots.line_chart("", table, dict.fromkeys(table, "red"), "").figure
    tied = sorted((label.ay, label.y, label.text) for label in figure.layout.annotations)
    assert {(text, end) for _, end, text in tied} == {(f"p{n} {e}", e) for n, e in enumerate(ends)}
    low, high = figure.layout.yaxis.range
    assert low < tied[0][0] < tied[-1][0] < high
    for below, above in pairwise(tied):
        assert (above[0] - below[0] > (high - low) / 21, above[1] >= below[1]) == (True, True)
    assert [line.name for line in figure.data if line.showlegend] == ["gone"]
