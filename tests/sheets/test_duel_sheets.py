"""The duels' scoresheets, as people save them."""

import pytest

from engine.analysis.results import results
from engine.base.words import Refusal
from engine.files.exports import export
from engine.files.scoresheets import as_csv, blank_sheet
from engine.files.spreadsheets.workbook import write_workbook
from engine.games import GAMES
from engine.games.black_and_white.entries import StartTiles
from engine.show.entries import EndDuel
from tests.table import (
    AWKWARD_NAMES,
    MINER_CSV,
    MINER_RESULT,
    bouts,
    play,
    problems,
    read,
    settled,
    small_episode,
    spoken,
)
from tools import invent

TILES = "game,Black and White\nround,leads,Ann,Bo\n1,Ann,4,7\n2,,0,1\n"
RESULT = {
    "game": "black-and-white",
    "finished": False,
    "winner": None,
    "steps": [{"Ann": 0, "Bo": 1}] * 2,
    "scores": {"Ann": 0, "Bo": 2},
}


def duel_in(content):
    found = results(read(content).session.show)
    assert found["matches"] == []
    (duel,) = found["duels"]
    return duel


def notices(content):
    session, _, told = read(content)
    return spoken(session, told)


@pytest.mark.parametrize(
    "content",
    [
        TILES,
        TILES.replace(",", "\t"),
        TILES.replace(",", ";").encode("utf-16"),
        TILES.replace("Black and White", "black-and-white,,"),
        TILES.replace("game,Black and White", "Game: BLACK & WHITE"),
        "게임,흑과 백\n라운드,선,Ann,Bo\n1,Ann,4,7\n2,Bo,0,1\n합계,,0,2\n".encode("cp949"),
        "Friday\n\n,game,Black and White\n,rules\n\n,Bo,Round,Ann\n,7,1,４\n,1.0,2,0\n,,3,\n",
        "game,Black and White\nround,Ann,Bo,notes,why\n1,4,7,1,slow\n2,0,1\n3,,,later\n",
    ],
)
def test_a_sheet_as_people_save_it(content):
    assert duel_in(content) == RESULT


def test_the_first_column_leads_unless_the_sheet_says_otherwise():
    assert read(TILES.replace("1,Ann", "1,")).session.show.contest.players == ("p1", "p2")
    assert read(TILES.replace("1,Ann", "1,bo")).session.show.contest.players == ("p2", "p1")
    assert notices(TILES) == ""
    assert notices(TILES.replace("2,,", "2,Ann,")) == (
        "Row 4 says that “Ann” leads, but by the rules Bo does."
    )


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (TILES + "3,,4,2", "row 5, column Ann: Ann has played that tile already."),
        (TILES + "3,,9,2", "row 5, column Ann: tile 9 is above the limit of 8"),
        (TILES + "3,,5,", "row 5, column Bo: tile is empty"),
        (TILES + "4,,5,2", "round 4 is out of order; expected 3"),
        (TILES.replace("1,Ann", "1,Cy"), "row 3, column leads: “Cy” is neither Ann nor Bo"),
        (TILES.replace("Bo\n", "Bo,Cy\n").replace(",7", ",7,3"), "and found 3"),
        (TILES.replace("White", "Blue"), "is not one of: Black and White, Black and White II"),
        (TILES.partition("\n")[2], "put a row with “game”"),
        ("game,Black and White\n", "Expected a row with round and the two duellists"),
        (TILES + TILES, "row 5: a second game is named"),
        ("rules,chips=2\n" + TILES, "has no house rule"),
        ("game,흑과 백 II\nround,A,B\n1,90,0\n2,10,0", "row 4, column A: A has fewer points left"),
        (
            "game,black-and-white-2\nround,A,B\n" + "".join(f"{n},1,0\n" for n in range(1, 7)),
            "row 8, column round: round 6 comes after the end of the duel",
        ),
    ],
)
def test_what_is_impossible_is_refused_with_its_place(content, told):
    assert told in " ".join(problems(content))


def test_endless_tie_breaks_are_refused():
    draws = "".join(f"{round},0,0\n" for round in range(1, 2002))
    assert "above the limit of 2,000" in problems(f"game,흑과 백 II\nround,A,B\n{draws}")[0]


def test_a_main_matchs_sheet_may_have_any_title_that_begins_with_game():
    assert settled("Game,Miner Game\ngame night\n" + MINER_CSV) == MINER_RESULT
    assert settled("Duel: Black and White\n" + MINER_CSV) == MINER_RESULT
    rows = [line.split(",") for line in MINER_CSV.splitlines()]
    book = write_workbook({"Notes": [["Game", "Black and White"]], "Digs": rows}, [1, 1])
    assert settled(book) == MINER_RESULT


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
@pytest.mark.parametrize("name", [*AWKWARD_NAMES, "leads", "Notes", "Round", "game"])
def test_an_export_reads_back(name, ending):
    session = play(invent.seated([name, "Bo"]), StartTiles("p2", "p1", role="alone"))
    back = read(export(bouts(session, (4, 7), (0, 0)), ending).data).session
    assert back.show.duel == session.show.duel
    assert back.show.names == session.show.names


@pytest.mark.parametrize("game", [g.key for g in GAMES.values() if g.is_duel and g.sheet])
def test_a_blank_sheet_imports_as_a_duel_about_to_begin(game):
    show = play(invent.seated(["Ann", "Bo"]), GAMES[game].start("p1", "p2", role="alone")).show
    sheet = blank_sheet(show.on_the_table, show.names)
    if "bettor" in sheet.table[0]:  # Its rows name the duellists, as the host types them.
        sheet.table[1] += ["", "Ann", "", "Bo"]
    duel = duel_in(as_csv(sheet.rows))
    assert (duel["game"], duel["steps"], list(duel["scores"])) == (game, [], ["Ann", "Bo"])


def test_an_export_is_of_the_duel_or_match_that_is_asked_for():
    session = small_episode()
    with pytest.raises(Refusal, match="no duel"):
        export(session, ".csv", duel=1)
    for pair in ("BC", "CD"):
        play(bouts(play(session, StartTiles(*pair, role="alone")), (1, 0)), EndDuel(None))
    assert duel_in(export(session, ".csv", duel=2).data)["scores"] == {"C": 1, "D": 0}
    assert settled(export(session, ".csv").data)["game"] == "miner"
    with pytest.raises(Refusal, match="--duel 1 to 2"):
        export(session, ".csv", duel=3)
