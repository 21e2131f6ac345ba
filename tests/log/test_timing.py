"""How long play took, from records whose times are given here."""

from datetime import datetime, timedelta

import pytest
from msgspec.structs import replace

from engine.analysis.replay import stops
from engine.audience import public_view
from engine.audience.cues import Cues
from engine.charts.contest import contest_charts
from engine.charts.season import time_taken
from engine.log.contest_refs import ContestRef
from engine.log.session import Session
from engine.log.timing import contest_span, duration, nights
from engine.show.entries import Gift
from tests.screens import desk, put_live
from tests.table import MINER_CSV, bars, dig, miner, play, read, small_season, spoken

MATCH, EVENING = ContestRef(0), datetime(2030, 1, 31, 19).astimezone()


def dealt(session, pauses):
    """An entry a minute from 19:00, but for these other pauses in minutes, by the entry after."""
    time, records = EVENING - timedelta(minutes=1), []
    for at, record in enumerate(session.records):
        time += timedelta(minutes=pauses.get(at, 1))
        records.append(replace(record, id=f"desk.{at}", at=time.isoformat()))
    return Session(session.info, records)


def two_rounds():
    """Four joins, the start, and four digs of four entries each."""
    session = miner("AB CD", rounds=2)
    for haul in (20, 10, 10, 10):
        dig(session, haul, 1, 2)
    return session


def test_each_dig_round_and_match_has_its_time_without_a_long_break():
    session = dealt(two_rounds(), {6: 30, 14: 31})
    spans = [stop.span for stop in stops(session, MATCH)]
    assert [(it.played // 60, it.breaks // 60) for it in spans] == [
        (33, 0),
        (4, 0),
        (3, 31),
        (4, 0),
    ]
    assert spans[0].began == EVENING + timedelta(minutes=4)
    assert spoken(session, [contest_span(session, MATCH).describe()]) == (
        "44 min, not counting 31 min of breaks"
    )
    chart = contest_charts(session, MATCH)[-1]
    assert bars(session, chart) == {None: ["Time"], "Round 1": [37 * 60], "Round 2": [7 * 60]}
    assert spoken(session, [time_taken(session).finding]) == "Episode 1 · Miner Game took 44 min"


def test_a_match_ends_with_its_play_and_a_night_with_a_gap_of_hours():
    """The first episode has 18 entries with the joins. The quiz takes one step of 20 minutes."""
    session = dealt(small_season(), {18: 7 * 24 * 60, 19: 20})
    chart = time_taken(session)
    assert list(bars(session, chart).items())[1:] == [
        ("Episode 2 · Quiz", [20 * 60]),
        ("Episode 1 · Miner Game", [8 * 60]),
    ]
    assert spoken(session, chart.notes) == (
        "The night of 2030-01-31: 17 min. The night of 2030-02-07: 27 min."
    )


def test_gifts_on_the_next_day_make_no_night():
    session = play(two_rounds(), Gift("A", "B", 1), Gift("B", "A", 1))
    assert len(nights(dealt(session, {21: 900}))) == 1


@pytest.mark.parametrize("time", [None, "last week", "0001-01-01T00:00:00+23:00"])
def test_nothing_is_said_of_an_imported_sheet_or_of_times_that_cannot_be_read(time):
    session = read(MINER_CSV).session
    if time:
        records = (replace(it, id=f"desk.{it.id}", at=time) for it in session.records)
        session = Session(session.info, records)
    assert (time_taken(session), nights(session)) == (None, [])
    assert {stop.span for stop in stops(session, MATCH)} == {None}


def test_a_clock_that_is_set_back_takes_no_time_away():
    assert contest_span(dealt(two_rounds(), {8: -60}), MATCH).played == 15 * 60


def test_a_private_gift_does_not_shorten_the_break_that_the_room_is_told_of():
    session = miner("AB CD", rounds=1)
    dig(session, 20, 1, 2)
    play(session, Gift("A", "B", 1, private=True))
    dig(session, 10, 1, 2)
    chart = public_view(session := dealt(session, {9: 20, 10: 20}), Cues("time")).chart
    assert spoken(session, [chart.finding]).endswith("took 7 min")


def test_the_history_has_the_time_of_each_entry(store):
    put_live(store, dealt(two_rounds(), {}))
    tab = desk(store)
    tab.do(act={"do": "Open", "drawer": {"name": "history"}})
    assert "2030-01-31 19:20 Settled" in tab.text


def test_durations_in_words():
    words = [spoken(miner(), [duration(seconds)]) for seconds in (59, 89, 90, 3570, 7500)]
    assert words == ["59 s", "1 min", "2 min", "1 h 0 min", "2 h 5 min"]
