"""The kit's numbers, and its address."""

import json
import re

import pytest

from engine.base.voice import Voice
from engine.files.scoresheets import as_csv, blank_sheet
from engine.games.kjg.entries import StartKjg
from engine.log.typed import as_typed
from engine.show.rulings import CallOff, Withdraw
from engine.store.games import SavedGames
from pages.kit.page import kit_page, planned
from tests.screens import hosting
from tests.table import KJG_CSV, KJG_RESULT, cast, kjg, miner, play, read, settled
from tools.driving import ROOT


def page(store, session):
    return kit_page(session, session.show, hosting(store, lan=False), {})


@pytest.mark.parametrize(
    ("session", "garnets"),
    [
        (kjg(garnets=1), {"Garnet": 84}),
        (kjg(garnets=1, conversion_cap=3), {"Garnet": 16}),
        (kjg("ABCDEFGHIJKLM", garnets=1), {"Garnet": 113, "10 garnets": 16}),
        (miner(), {"Garnet": 18}),
        (miner(team_award="round", team_tie="each"), {"Garnet": 90}),
    ],
)
def test_the_bank_can_pay_what_the_rules_promise(store, session, garnets):
    cutouts = (it for it in page(store, session).cutouts if it.face.shape == "garnet")
    assert {Voice()(it.face.label): it.count for it in cutouts} == garnets


def test_kjg_has_a_slip_for_every_auction(store):
    assert [page(store, it).kit.slips[0].each for it in (kjg(), kjg(rounds_per_player=1))] == [
        12,
        4,
    ]


def test_the_reserve_has_a_column_which_the_import_checks():
    show = kjg().show
    assert as_csv(blank_sheet(show.contest, show.names).rows).splitlines()[1].endswith(b",reserve")
    sheet = (
        "round,player,card,stake,centre,reserve\n1,A,king,0,yes,20\n1,B,slave,2,,{}\n1,C,king,1,,\n"
    )
    assert list(map(Voice(), read(sheet.format(18)).notices))[:-1] == []
    assert list(map(Voice(), read(sheet.format(22)).notices))[:-1] == [
        "Row 3 has a reserve of 22, but ours is 18."
    ]
    assert settled(KJG_CSV.replace("buys", "buys,예비가넷")) == KJG_RESULT


@pytest.mark.parametrize("has_start", [True, False])
def test_its_address_outlives_the_start_and_the_end_of_its_match(store, has_start):
    session, start = cast(), StartKjg(tuple("ABCD"))
    typed = json.dumps(as_typed(start)) if has_start else ""
    for entry in start, Withdraw("D", reason="Ill"), CallOff(reason="Late"):
        show = planned(play(session, entry), typed, None, SavedGames(store.db))
        assert show.on_the_table.players == tuple("ABCD")


def test_every_exact_colour_is_asked_for_in_the_way_that_older_browsers_know():
    sheets = (it for package in ("engine", "pages") for it in (ROOT / package).rglob("*"))
    text = "".join(it.read_text("utf-8") for it in sheets if it.suffix in (".css", ".html"))
    assert (
        len(re.findall(" print-color-adjust", text)) == text.count("-webkit-print-color-adjust") > 0
    )
