import json
import re

import pytest

import garnet_desk
from engine.analysis.results import results
from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.files.exports import export
from engine.files.reading import read_bytes
from engine.files.scoresheets import as_csv, blank_sheet
from engine.games.gamefile import SHELF
from engine.games.house_rules import Overrides
from engine.store.games import SavedGames
from engine.store.library import Library
from tests.gamefile.playing import STARTER, begun, match_of
from tests.table import MINER_CSV, MINER_RESULT, read
from tests.test_cli import lines, run
from tools import invent
from tools.driving import ROOT

PAGE = (ROOT / "docs/reference/scoresheets.md").read_text("utf-8")
THIEF = re.search(r"```csv\n(game,Garnet Thief.*?)```", PAGE, re.S)[1]
THIEF_RESULT = {
    "game": "garnet-thief",
    "finished": True,
    "steps": [{"Ann": 2, "Bo": 0, "Cy": -1, "Dee": 2}],
    "scores": {"Ann": 7, "Bo": 4, "Cy": 1, "Dee": 5},
    "garnets": {"Ann": 2, "Bo": 0, "Cy": -1, "Dee": 2},
    "winners": ["Ann"],
    "candidates": ["Cy"],
}
LANDS = "game,abundance-and-famine\nrules,rounds=1\nround,player,abundance,famine,garnets\n"
LANDS += "1,A,7,0,2\n1,B,,1\n1,C,0,0\n1,D,0,0\n1,E,0,0\n"
MENU = "game,Today's Menu\nround,player,dish,guess\n1,A,soup,2\n1,B,soup,1\n1,C,rice,1\n"
ODD = "round,player,colour\n1,A,red\n1,B,Blue\n1,C,blue\n"


def settled(text, **options):
    return results(read_bytes(text.encode(), "a.csv", Overrides(**options)).session.show)[
        "matches"
    ][0]


@pytest.mark.parametrize(
    "text",
    [
        THIEF,
        THIEF.replace("Garnet Thief", "garnet-thief").replace(",", ";").upper().title(),
        THIEF.replace("game,Garnet Thief", "게임,가넷 도둑")
        .replace("round,player,role,claim,garnets", "라운드,이름,역할,선언,가넷")
        .replace("mafia", "마피아"),
        THIEF.replace("\n1,Bo", "\n,Bo") + "2,Ann,,,\n2,Bo,,,\n",
    ],
)
def test_a_sheet_as_people_write_it(text):
    assert settled(text) == THIEF_RESULT


def test_players_bring_one_garnet_unless_the_sheet_says(tmp_path):
    (sheet := tmp_path / "a.csv").write_text(re.sub(r",(\d|garnets)\n", "\n", THIEF))
    assert garnet_desk.settle(sheet)["matches"][0]["scores"] == {
        "Ann": 3,
        "Bo": 1,
        "Cy": 0,
        "Dee": 3,
    }


def test_garnets_are_all_that_the_match_paid_less_all_that_it_cost():
    match = settled(LANDS, rules={"famine_loaves": "7"})
    assert match["garnets"] == {"A": -2, "B": 2, "C": 0, "D": 0, "E": 0}


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (MENU.replace("rice", "pizza"), "row 5, column dish: dish “pizza” is not one of: noodles"),
        (MENU.replace("soup,2", "soup,4"), "row 3, column guess: guess 4 is above the limit of 3"),
        (MENU.replace("soup,2", ",2"), "row 3, column dish: it is empty"),
        (MENU + "2,A,rice,1\n3,A,rice,1\n", "row 6: round 2 has no row for B"),
        (MENU + "2,Z,rice,1\n", "row 6, column player: “Z” is not among the players"),
        (MENU + "3,A,rice,1\n", "round 3 is out of order"),
        (MENU + "1,A,rice,1\n", "row 6, column player"),
        (MENU.replace("1,C,rice,1\n", ""), "takes 3 to 13 players, not 2"),
        (MENU.replace(",guess", ",gues"), "the column guess is missing"),
        (MENU.partition("\n")[2], "This sheet does not name its game"),
        (MENU.replace("Today's Menu", "Odd One Out"), "save its file on the Games page"),
        (THIEF + "2,Ann,mafia,mafia,\n", "round 2 comes after the end of the match"),
        (THIEF.replace("rounds=1", "round=1"), "Garnet Thief has no house rule “round”"),
        (LANDS.replace("7,0,2", "7,0,"), r"tickets \(abundance\) 7 is more than the 6 left"),
    ],
)
def test_what_is_impossible_is_refused_with_its_place(text, problem):
    with pytest.raises(Refusal, match=problem):
        read(text)


def test_a_half_played_round_goes_on_at_the_desk():
    reading = read(MENU + "2,A,rice,3\n2,B,rice,\n2,C,rice,\n")
    assert "Round 2 is half played" in Voice()(reading.notices[0])
    assert match_of(reading.session).form.missing == {("guess",): ("p2", "p3")}


@pytest.mark.parametrize("game", SHELF, ids=lambda game: game.key)
@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_an_export_reads_back(game, ending):
    session = invent.played_from_a_file(game.key, ["Role", "Apple", "007", "=1+1", "Kim, J."], 3)
    back = read(export(session, ending).data).session
    assert results(back.show)["matches"] == results(session.show)["matches"]
    assert results(back.show)["matches"][0]["finished"]


@pytest.mark.parametrize("game", SHELF, ids=lambda game: game.key)
def test_the_kits_blank_sheet_is_read(game):
    show = begun(game.key, garnets=4, **dict.fromkeys(game.rules_for(5), 2)).show
    back = match_of(read(as_csv(blank_sheet(show.contest, show.names).rows)).session)
    assert (back.rules, list(back.scores.values())) == (
        show.contest.rules,
        [*show.contest.scores.values()],
    )


def test_a_game_files_columns_and_rules_do_not_disturb_another_games_sheet():
    fruits = MINER_CSV.replace("A,B,C,D,E,F,G", "Apple,Grape,Mango,First,Second,Hide,Player")
    assert settled("Pot: 40\n" + fruits)["scores"]["Apple"] == MINER_RESULT["scores"]["A"]
    assert settled(MINER_CSV, game=STARTER) == MINER_RESULT


def test_a_saved_game_is_known_by_name_and_stays_listed_once_it_is_gone(store, tmp_path):
    (sheet := tmp_path / "a.csv").write_text(f"game,Odd One Out\n{ODD}")
    SavedGames(store.db).save(STARTER)
    with garnet_desk.Desk() as desk:
        id = desk.import_file(sheet)
        SavedGames(store.db).bin("odd-one-out")
        assert desk.results(id)["matches"][0]["scores"] == {"A": 1, "B": 0, "C": 0}
    assert Library(store).listings()[0].summary.game_names == ("Odd One Out",)


@pytest.mark.slow
def test_the_commands(tmp_path):
    (sheet := tmp_path / "a.csv").write_text(ODD)
    (thief := tmp_path / "b.csv").write_text(THIEF)
    (own := tmp_path / "own.toml").write_text(STARTER)
    (wrong := tmp_path / "wrong.toml").write_text(STARTER.replace("side * 2", "sid * 2"))

    odd, other = lines(run("settle", sheet, thief, "--game", own, "--rule", "rounds=1", "--json"))
    assert (odd["matches"][0]["game"], odd["matches"][0]["winners"]) == ("odd-one-out", ["A"])
    assert other == {"matches": [THIEF_RESULT]}

    listed = lines(run("games", "--json"))
    assert {"miner", "fruit-stand"} < {it["key"] for it in listed}
    assert [it.split()[0] for it in run("games").stdout.splitlines()] == [
        it["key"] for it in listed
    ]
    assert run("games", "--check", own).returncode == 0
    for call in ["games", "--check", wrong], ["settle", sheet, "--game", wrong]:
        done = run(*call)
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.endswith("wrong.toml: line 20: “sid” is unknown. Is it “side”?\n")
    assert "line 20" in json.loads(run("games", "--check", wrong, "--json").stdout)["error"]
