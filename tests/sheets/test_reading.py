import csv
import io
import re
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from engine.analysis.results import results
from engine.base import limits
from engine.base.fields import Number, fields_of
from engine.base.voice import LANGUAGES, Voice
from engine.base.words import Refusal
from engine.files.exports import export
from engine.games.house_rules import Overrides
from engine.games.miner.bag import PIECES
from engine.games.miner.rules import MinerRules
from tests.sheets.books import unzipped, zipped
from tests.table import (
    DATA,
    KJG_CSV,
    KJG_RESULT,
    MINER_CSV,
    MINER_RESULT,
    problems,
    read,
    sample,
    settled,
)

SHEETS = {"miner": (MINER_CSV, MINER_RESULT), "kjg": (KJG_CSV, KJG_RESULT)}
each_sheet = pytest.mark.parametrize(("text", "expected"), SHEETS.values(), ids=SHEETS)

KOREAN = {
    "round": "라운드",
    "gold": "금",
    "silver": "은",
    "bronze": "동",
    "diamond": "다이아",
    "bomb": "폭탄",
    "mine": "광부",
    "player": "이름",
    "card": "카드",
    "stake": "베팅",
    "centre": "중심",
    "paid": "낙찰가",
    "buys": "구매",
    "yes": "예",
    "king": "왕",
    "knight": "기사",
    "slave": "노예",
    "dealer": "딜러",
}
SYNONYMS = {"mine": "miner", "bomb": "bombs", "stake": "bet", "centre": "center", "yes": "x"}
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}


def cells(change):
    """Changes every cell but the players' names, which stay as typed."""
    return lambda rows: [
        [c if re.fullmatch("[A-I]", c) else change(c) for c in row] for row in rows
    ]


def merged_rounds(rows):
    above = [None, *(row[0] for row in rows)]
    return [
        ["" if row[0] == last else row[0], *row[1:]] for last, row in zip(above, rows, strict=False)
    ]


def laid_out(rows):
    blank = [c if c == "mine" or re.fullmatch("[A-I]", c) else "" for c in rows[-1]]
    return [*rows, ["11", *blank[1:]]]


# In an order in which any of them can be combined.
HABITS = {
    "rounds merged": merged_rounds,
    "rows laid out": laid_out,
    "totals": lambda rows: [*rows, ["Total", *[""] * (len(rows[0]) - 1)]],
    "notes": lambda rows: [
        [*r, "said" if not at else 'a, "b"\r\nc' * (at % 2)] for at, r in enumerate(rows)
    ],
    "synonyms": cells(lambda cell: SYNONYMS.get(cell, cell)),
    "Korean": cells(lambda cell: KOREAN.get(cell, cell)),
    "decimals": cells(lambda cell: f"{cell}.0" if cell.isdecimal() else cell),
    "upper case": cells(str.upper),
    "full width": cells(lambda cell: cell.translate(FULL_WIDTH)),
    "spaces": lambda rows: [[f" {cell} " for cell in row] for row in rows],
    "columns reversed": lambda rows: [row[::-1] for row in rows],
    "empty columns": lambda rows: [["", *row[:3], "", *row[3:]] for row in rows],
    "title": lambda rows: [["[Friday] round 1, game night"], [], *rows[:3], [""] * 4, *rows[3:]],
}


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def as_text(rows, separator=",", ending="\n", quoting=csv.QUOTE_MINIMAL):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting).writerows(rows)
    return text.getvalue()


def as_workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(saved)
    return saved.getvalue()


def notices(content):
    return [Voice()(notice) for notice in read(content, garnets=99).notices]


@each_sheet
def test_the_examples(text, expected):
    assert settled(text) == expected


@each_sheet
@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_alone(text, expected, habit):
    rows = HABITS[habit](rows_of(text))
    assert settled(as_text(rows)) == settled(as_workbook(rows)) == expected


@pytest.mark.slow
@each_sheet
@given(
    habits=st.sets(st.sampled_from(list(HABITS))),
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949"]),
    declared=st.booleans(),
)
def test_any_mixture(text, expected, habits, separator, ending, quoting, encoding, declared):
    # In CP949, a sheet that is in full width throughout looks more like another encoding.
    assume(encoding != "cp949" or "full width" not in habits)
    rows = rows_of(text)
    for habit in filter(habits.__contains__, HABITS):
        rows = HABITS[habit](rows)
    saved = f"sep={separator}{ending}" * declared + as_text(rows, separator, ending, quoting)
    assert settled(saved.encode(encoding)) == expected


def with_names(*names):
    return as_text([["round", "haul", *names], ["1", "9", "mine", "mine", "1", "2"]])


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["NA", "None", "007", "Kim, J."], "utf-8"),
        (["José", "Zoë", "Åsa", "Conceição"], "cp1252"),
        (["Ángel", "Bo", "Cy", "Di"], "cp1252"),
        (["민수", "지훈A", "똠방", "조"], "cp949"),
        (["수", "Bo", "Cy", "Di"], "cp949"),
        (["山田", "さくら", "健", "ユキ"], "shift_jis"),
        (["Иван", "Ольга", "Пётр", "Юля"], "cp1251"),
        (["Ann🔥", "佐藤", "Bo", "Cy"], "utf-8"),
        (["Ann🔥", "Bo🔥", "Cy🔥", "Di🔥"], "utf-8"),
        (["ㅋㅋ", "דוד", "Þór", "𠮷田"], "utf-8-sig"),
        (["Memo", "ｍｉｎ", "notes", "total"], "utf-8"),
    ],
)
def test_names_stay_as_typed(names, encoding):
    assert list(settled(with_names(*names).encode(encoding))["scores"]) == sorted(names)


def test_text_whose_encoding_is_a_guess_is_read_with_a_notice():
    reading = read(with_names("François", "André", "Zoë", "Søren").encode("mac_roman"))
    assert "If a name looks wrong" in reading.notices[0].template


def test_full_width_numbers_among_korean_words_in_cp949():
    text = "라운드,승점,민수,지훈,서연,조\n１,９,광부,광부,１,２\n"
    assert settled(text.encode("cp949")) == settled(text)


def test_decomposed_names_are_composed():
    text = unicodedata.normalize("NFD", with_names("민수", "José", "C", "D"))
    assert list(settled(text)["scores"]) == ["C", "D", "José", "민수"]


def test_haul_column_and_house_rules():
    text = (
        "rules,rounds=1,max_bid=99\nround,haul,A,B,C,D\n1,실패,mine,mine,60,1\n1,20,3,4,mine,mine"
    )
    assert settled(text)["scores"] == {"A": 3, "B": 4, "C": 66, "D": 7}
    assert settled(text)["finished"]
    assert not settled(text, overrides=Overrides(rules={"rounds": "2"}))["finished"]


def test_a_preset_overrides_the_sheet_and_a_rule_the_preset():
    text = "rules,reserve=7\n" + "\n".join(KJG_CSV.splitlines()[:5])
    assert settled(text)["scores"]["A"] == 7
    assert settled(text, overrides=Overrides("example"))["scores"]["A"] == 10
    assert settled(text, overrides=Overrides("example", {"reserve": "3"}))["scores"]["A"] == 3


def test_a_sheet_that_stops_early_is_an_unfinished_match():
    text = "\n".join(MINER_CSV.splitlines()[:2])
    assert (settled(text)["finished"], settled(text)["winners"]) == (False, [])
    assert read(text).session.show.contest.teams[1:] == (("p4", "p5", "p6"), ("p7", "p8", "p9"))


@pytest.mark.parametrize(("columns", "dug"), [("haul", "20"), (",".join(PIECES), "4,4,,,")])
def test_a_last_row_without_pieces_is_a_dig_still_to_be_dug(columns, dug):
    empty = "," * columns.count(",")
    rows = f"round,{columns},A,B,C,D,E,F\n1,{dug},mine,mine,1,2,3,4\n1,{empty},5,6,mine,mine,7,\n"
    session, _, notices = read(rows + f"1,{empty},,,,,mine,mine")
    match = session.show.contest
    assert (len(match.steps), match.dig.team, match.dig.begun) == (1, 2, False)
    assert match.bids == {"p1": 5, "p2": 6, "p5": 7}
    assert Voice()(notices[0]) == "Row 3 has bids and no pieces: it is still to be dug."


def test_an_earlier_row_without_pieces_is_refused():
    sheet = "round,haul,A,B,C,D\n1,{},mine,mine,1,2\n1,bust,3,4,mine,mine"
    assert problems(sheet.format("")) == [
        "row 2: it has neither pieces nor a haul; for a haul of 0, write 0"
    ]
    assert settled(sheet.format(0))["steps"][0] == {"A": 0, "B": 0, "C": 2, "D": -2}


KJG_ROUND = (
    "round,player,card,stake,centre,paid,buys\n1,A,king,1,yes,,\n1,B,king,1,,,\n1,C,king,0,,,\n"
)


@pytest.mark.parametrize(
    ("rows", "centre", "cards", "stakes"),
    [
        ("2,B,slave,2,yes,1,knight", "p2", {"p2": "slave"}, {"p2": 2}),
        ("2,A,slave,,,,\n2,B,,3,,,\n2,C,,,yes,,\n3,A,,,,,", "p3", {"p1": "slave"}, {"p2": 3}),
        ("2,A,slave,0,,,", None, {"p1": "slave"}, {"p1": 0}),
    ],
)
def test_a_kjg_sheet_that_stops_in_mid_round_resumes_there(rows, centre, cards, stakes):
    session, _, notices = read(KJG_ROUND + rows)
    match = session.show.contest
    assert (len(match.steps), match.table.centre) == (1, centre)
    assert (match.table.cards, match.table.stakes) == (cards, stakes)
    assert Voice()(notices[0]) == "Round 2 is half played: it goes on at the desk."


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("2,B,slave,2,yes,,\n3,A,slave,1,yes,,", "round 2 lacks a card and stake for A and C"),
        ("2,A,slave,,,,\n3,A,slave,1,yes,,", "row 5, column stake: stake is empty"),
        ("2,A,slave,1,,,\n2,B,slave,1,,,\n2,C,slave,1,,,", "round 2 has 0 centres"),
    ],
)
def test_only_the_last_round_may_be_half_played(rows, words):
    assert words in problems(KJG_ROUND + rows)[0]


TWO_BOMBS = "round,gold,silver,bronze,diamond,bomb,A,B,C,D\n1,9,0,0,0,2,mine,mine,1,2\n"


@pytest.mark.parametrize(
    "row",
    [
        "bombs_to_bust,2",
        "Bombs to bust: 2",
        "Bombs to bust:,2",
        "rules,bombs_to_bust,2,max_bid,9",
        "Rules: bombs to bust = 2; max bid = 9",
        "House rules bombs_to_bust=2 rounds=1",
        "규칙: bombs-to-bust=2",
        "Bombs to bust 2",
        "Bombs to bust - 2",
    ],
)
def test_a_rule_is_read_however_it_is_set_out(row):
    assert settled(f"{row}\n{TWO_BOMBS}")["scores"]["A"] == 0


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("between", [": ", ",", "=", " "])
def test_a_rule_is_known_by_its_label_at_the_desk(language, between):
    for key, field in fields_of(MinerRules).items():
        if isinstance(field, Number):
            sheet = f"{Voice(language)(field.label).capitalize()}{between}4\n{TWO_BOMBS}"
            assert getattr(read(sheet).session.show.contest.rules, key) == 4


def test_a_rule_below_the_digs_counts():
    assert settled(f"{TWO_BOMBS}Rules: bombs_to_bust=2")["scores"]["A"] == 0


@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("Rules: bomb_to_bust=2", "no house rule “bomb_to_bust”"),
        ("bombs=2", "no house rule “bombs”"),
        ("bomb_to_bust,2", "“bomb_to_bust” is not a rule"),
        ("Rules: two bombs", "“two bombs” is not a rule"),
        *((row, "is not a rule") for row in ("Rouns,1", "1 round", "Round: 1", "라운드,1")),
        ("2 bombs to bust", "is not a rule; expected key=value"),
    ],
)
def test_what_may_be_meant_as_a_rule_is_not_taken_for_a_title(row, words):
    assert words in problems(f"{row}\n{TWO_BOMBS}")[0]


@pytest.mark.parametrize(
    "row",
    [
        *("Rules of the house apply", "=== Round 1 ===", "Round 1", "friday_night", "1라운드"),
        *("Date: 2030-01-31,Dealer,Jo", "Episode: 5", "Table,2", "9 players", "Highest bid wins"),
    ],
)
def test_a_title_sets_nothing(row):
    assert settled(f"{row}\n{TWO_BOMBS}")["scores"]["A"] == 12


def test_guessed_teams_are_named():
    notices = read("round,haul,A,B,C,D,E,F,G\n1,9,1,mine,1,1,mine,1,1").notices
    assert "columns: team 2 (A, C and D) and team 3 (F and G)." in Voice()(notices[0])
    assert "Guessed" not in Voice()(tuple(read(MINER_CSV).notices))


def test_o_and_x_as_yes_and_no():
    text = "round,player,card,stake,centre\n1,A,king,1,X\n1,B,king,1,O\n1,C,king,1,X"
    assert settled(text)["steps"] == [{"A": 0, "B": -2, "C": 0}]


def test_totals_that_disagree_are_pointed_out():
    assert notices(MINER_CSV + "합계,,,,,,44,42,15,91,51,16,65,54,51") == [
        "Row 11 is skipped as totals.",
        "The sheet's total for B is 42, but ours is 43.",
    ]


def test_opening_balances_cover_what_the_sheet_pays():
    session = read(KJG_CSV).session
    assert [record.entry.garnets for record in session.records[:4]] == [4, 1, 1, 2]
    assert "row 14, column centre: A cannot pay 2 garnets" in problems(KJG_CSV, garnets=1)[0]


def test_independent_problems_are_listed_together():
    text = MINER_CSV.replace("17,8,16,21", "17,8,16,51").replace("6,4,3,0,2,9", "6,4,3,0,6,")
    assert problems(text) == [
        "row 4, column D: bid 51 is above the limit of 50",
        "row 5, column bomb: bomb 6 is above the limit of 5",
        "row 5, column A: bid is empty; expected a number from 1 to 50",
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "empty"),
        (" \n,,\n", "empty"),
        ("hello,world", "No header found"),
        (MINER_CSV.replace(",A,", ",Gold,"), "“gold” and “Gold” both name the column"),
        (with_names("금", "B", "C", "D"), "a player called “금”"),
        (with_names("A", "a", "C", "D"), "Two players are called"),
        (MINER_CSV.replace("diamond", "x"), "the column diamond is missing"),
        (
            MINER_CSV.replace("2,mine,mine,mine,8", "2,mine,mien,mine,8"),
            "row 6, column B: bid “mien”",
        ),
        (MINER_CSV.replace("2,mine,mine,mine,8", "2,mine,mine,8,mine"), "the team is A, B and C"),
        (MINER_CSV.replace("\n2,6", "\n3,6"), "round 3 is out of order; expected 2"),
        (MINER_CSV + "4,1,1,1,1,1,mine,mine,mine,1,1,1,1,1,1", "after the end of the match"),
        (MINER_CSV.replace(",I\n", ",I,note\n").replace("4,5\n", '4,5,"oops\n', 1), "never closed"),
        ("rules,rounds=x\n" + MINER_CSV, "row 1: rounds"),
        ("rules,reserve=9\n" + MINER_CSV, "no house rule “reserve”"),
        (KJG_CSV.replace("2,C,king,0,,,\n", ""), "round 2 lacks a card and stake for C"),
        (KJG_CSV.replace("2,C,king,0,,", "2,C,king,0,yes,"), "round 2 has 2 centres"),
        (KJG_CSV.replace("2,C,king,0", "2,C,king,"), "row 8, column stake: stake is empty"),
        (KJG_CSV.replace("2,C,", "2,Z,"), "“Z” is not among the players"),
        (KJG_CSV.replace("2,A,slave", "2,A,knight"), "row 6, column card: A holds no Knight"),
        (KJG_CSV + "10,B,king,1,,,", "B has won and left the table"),
        (KJG_CSV.replace("2,C,king,0,,", "2,C,king,0,,2"), "only the centre pays"),
        (b"\xd0\xcf\x11\xe0abc", "damaged or cut short"),
        (b"PK\x03\x04abc", "damaged or cut short"),
    ],
    ids=lambda value: value if len(value) < 45 and "\n" not in str(value) else "sheet",
)
def test_a_refusal_names_its_cause(text, words):
    assert words in problems(text)[0]


def test_workbooks_with_other_sheets_and_formulas():
    rows = rows_of(MINER_CSV)
    assert settled(as_workbook([["notes"]], rows)) == MINER_RESULT
    assert "several scoresheets" in problems(as_workbook(rows, rows_of(KJG_CSV)))[0]
    rows[1][1] = "=2+3"
    assert "the formula “=2+3” may never have been calculated" in problems(as_workbook(rows))[0]


@pytest.mark.parametrize("name", ["formula.xlsx", "formula.xls"])
def test_a_formula_that_a_script_wrote_is_not_settled_as_0(name):
    (problem,) = problems((DATA / "scripted" / name).read_bytes())
    assert re.match("row 2, column haul: the formula .* may never have been calculated", problem)


def test_a_formula_that_was_calculated_is_read_and_uncalculated_totals_do_no_harm():
    parts = unzipped((DATA / "scripted" / "formula.xlsx").read_bytes())
    saved = {
        name: part.replace(b' fullCalcOnLoad="1"', b"").replace(b"</f><v>0", b"</f><v>12")
        for name, part in parts.items()
    }
    assert settled(zipped(saved))["scores"] == {"A": 4, "B": 4, "C": 1, "D": 2}
    totals = ["total", *[""] * 5, "=SUM(G2:G10)"]
    assert settled(as_workbook([*rows_of(MINER_CSV), totals])) == MINER_RESULT


def _zip_bomb():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(
            "xl/workbook.xml", bytes((limits.UNPACKED_MEGABYTES + 1) * limits.MEGABYTE)
        )
    return packed.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: "round,haul,A,B,C,D\n" + "1,9,mine,mine,1,2\n" * 1_000_000,
        lambda: b"x" * (limits.FILE_MEGABYTES * limits.MEGABYTE + 1),
        lambda: "round,haul" + ",x" * 300,
        lambda: "round,haul," + "x" * 200_000,
        lambda: with_names("x" * 61, "B", "C", "D"),
        lambda: '{"a":' * 20 + "1" + "}" * 20,
        lambda: "[" * 100_000,
        _zip_bomb,
    ],
)
def test_limits(make):
    assert "limit" in problems(make())[0]


_FILES = [
    MINER_CSV.encode(),
    KJG_CSV.encode(),
    export(sample("kjg-four-players"), ".json").data,
    export(sample("episode-5"), ".json").data,
    as_workbook(rows_of(MINER_CSV)),
]
_JUNK = st.binary(max_size=4) | st.sampled_from(
    [b",", b"\n", b'"', b"-1", b"99", b"null", b"mine", b"dealer", b"p2", b"total", b"[]", b"1e9"]
)


@pytest.mark.slow
@settings(max_examples=400)
@given(
    st.sampled_from(_FILES),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), _JUNK), min_size=1, max_size=3),
)
def test_a_damaged_file_gives_a_result_or_a_named_cause(data, damages):
    for where, length, junk in damages:
        at = int(where * len(data))
        data = data[:at] + junk + data[at + length :]
    try:
        assert "matches" in results(read(data).session.show)
    except Refusal as refusal:
        assert all(Voice().refusal(refusal))
