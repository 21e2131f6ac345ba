import io
import json
from random import Random

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.analysis.results import results
from engine.base.words import Refusal
from engine.files.exports import export
from engine.files.scoresheets import as_csv, blank_sheet
from engine.games.kjg.entries import StartKjg
from engine.games.kjg.rules import KjgRules
from engine.games.miner.entries import Counts, StartMiner
from engine.games.miner.rules import MinerRules
from engine.log.formats import VERSION
from engine.log.records import Correction, Undo, Void
from engine.show.entries import Gift, Rename
from engine.show.rulings import Withdraw
from tests.table import (
    AWKWARD_NAMES,
    dig,
    invented,
    miner,
    play,
    problems,
    read,
    sample,
    settled,
    spoken,
)
from tools import invent

NAMES = [
    *AWKWARD_NAMES,
    "memo",
    "player: x",
    "total",
    "-5",
    "#N/A",
    "_x0041_",
    "지훈",
    'a"b',
    "mine",
    *("Player", "card", "stake", "centre", "Round", "Points", "king", "rules", "sep=;"),
    *("x;round;gold;bomb;haul;x", '"garnet-desk-session"'),
]


@given(st.integers())
def test_a_session_file_holds_everything(seed):
    session = invented(seed, names=AWKWARD_NAMES[:4])
    play(session, Correction((Void(session.applied[-1].id),)), Undo())
    back = read(export(session, ".json").data).session
    assert (back.info, back.records, back.show) == (session.info, session.records, session.show)


@pytest.mark.slow
@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
@settings(max_examples=30)
@given(
    st.randoms(),
    st.lists(st.sampled_from(NAMES), min_size=4, max_size=7, unique=True),
    st.booleans(),
    st.integers(0, 22),
)
def test_a_scoresheet_reads_back_to_the_same_settlements(ending, rules, names, mining, steps):
    session, lot = invent.seated(names, garnets=4), Random(steps)
    players = session.show.active
    if mining:
        house = MinerRules(
            rounds=rules.randint(1, 3), bombs_to_bust=rules.randint(2, 4), team_tie="each"
        )
        session.record(StartMiner((players[1::2], players[::2]), house))
    else:
        house = KjgRules(reserve=rules.randint(3, 20), hand="king+slave", conversion_cap=5)
        session.record(StartKjg(players, house))
    while session.show.contest and len(session.show.contest.steps) < steps:
        session.record(invent.next_entry(session.show, lot))
    data = export(session, ending).data
    assert settled(data) == results(session.show)["matches"][0]
    assert read(data).session.show.episodes[0].match.rules == house


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
@pytest.mark.parametrize("names", [NAMES[at : at + 4] for at in range(len(NAMES) - 3)][16:])
def test_an_export_reads_back_whatever_the_players_are_called(names, ending, language):
    session = play(miner("AB CD"), *map(Rename, "ABCD", names))
    play(session, *(Gift(*pair, 1) for pair in ("AB", "BC", "CD", "DA")))
    dig(session, 20, 1, 2)
    data = export(session, ending, language=language).data
    assert settled(data) == results(session.show)["matches"][0]


def test_digs_with_and_without_counts_share_a_sheet():
    session = miner("AB CD")
    dig(session, 20, 1, 2)
    play(session, Counts(gold=2))
    assert "the dig or round in progress" in spoken(session, export(session, ".csv").notices)
    assert export(session, ".csv").data.decode("utf-8-sig").splitlines()[1:3] == [
        "round,haul,A,B,C,D",
        "1,20,mine,mine,1,2",
    ]


def test_an_export_says_what_it_leaves_out():
    session = miner("AB CD EF")
    dig(session, 20, 1, 2, 3, 4)
    play(session, Gift("A", "B", 1), Withdraw("E", reason="ill"))
    dig(session, 20, 1, 2, 3)
    made = export(session, ".csv")
    assert len(settled(made.data)["steps"]) == 1
    assert "the sheet stops before it" in spoken(session, made.notices)
    assert "Gift and Withdraw a player" in spoken(session, made.notices)


def test_a_session_of_several_matches_asks_which():
    with pytest.raises(Refusal, match="--match 1 to 6"):
        export(sample("season"), ".csv")
    with pytest.raises(Refusal, match="Unique Bid has no scoresheet"):
        export(sample("season"), ".csv", 2)


def _awkward():
    session = invent.seated(AWKWARD_NAMES, garnets=3, title="</title><script>x</script>")
    play(session, Gift("p1", "p2", 1, private=True, note="hush-hush"))
    invent.play_episode(session, "miner", Random(1))
    return session


def test_no_name_becomes_a_formula():
    session = _awkward()
    book = openpyxl.load_workbook(io.BytesIO(export(session, ".xlsx").data))
    assert book.sheetnames == ["Scoresheet", "Standings", "Ledger"]
    assert {cell.data_type for sheet in book for row in sheet.rows for cell in row} == {"s", "n"}
    assert "=1+1" in [cell.value for cell in book["Standings"]["B"]]
    assert export(session, ".csv").data.startswith(b"\xef\xbb\xbf")
    assert b",'=1+1,'@home," in export(session, ".csv").data


def test_the_recap_keeps_text_as_text_and_private_gifts_out():
    session = _awkward()
    recap = export(session, ".html").data.decode()
    assert "&lt;b&gt;Bo&lt;/b&gt;" in recap
    assert "<b>Bo" not in recap
    assert "<script>x" not in recap
    assert "hush-hush" not in recap
    assert "hush-hush" in export(session, ".html", private=True).data.decode()


@pytest.mark.parametrize(
    "names",
    [
        AWKWARD_NAMES,
        ["name", "card", "bet", "centre", "paid", "buy"],
        ["Rock", "Leader", "보", "On", "Team", "Gold"],
    ],
)
@pytest.mark.parametrize("game", ["miner", "kjg"])
def test_a_blank_sheet_imports_as_a_match_about_to_begin(game, names):
    session = invent.seated(names)
    players = tuple(session.show.names)
    start = StartKjg(players) if game == "kjg" else StartMiner((players[:2], players[2:]))
    show = play(session, start).show
    match = settled(as_csv(blank_sheet(show.contest, show.names).rows))
    assert (match["game"], match["steps"], list(match["scores"])) == (game, [], sorted(names))


def test_a_newer_session_file_is_refused_for_that_reason():
    document = json.loads(export(sample("episode-5"), ".json").data)
    assert (
        "newer version"
        in problems(json.dumps(document | {"version": VERSION + 1, "records": 5}))[0]
    )
