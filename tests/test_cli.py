import json
import os
import socket
import subprocess
import sys
import warnings

import pytest

from engine.store.samples import FOLDER
from tests.table import KJG_RESULT, MINER_CSV, MINER_RESULT
from tools.driving import ROOT, free_port

pytestmark = pytest.mark.slow
MINER, KJG = FOLDER / "miner-episode-5.csv", FOLDER / "kjg-four-players.csv"


def run(*arguments, **environment):
    command = [sys.executable, "-m", "garnet_desk", *map(str, arguments)]
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 120}
    done = subprocess.run(command, cwd=ROOT, env=os.environ | environment, **options)
    assert "Traceback" not in done.stderr
    return done


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_refused_file_does_not_stop_the_rest(tmp_path):
    done = run("settle", MINER, tmp_path / "gone.csv", KJG, "--json")
    miner, gone, kjg = lines(done)
    assert (miner, kjg) == ({"matches": [MINER_RESULT]}, {"matches": [KJG_RESULT]})
    assert (list(gone), done.returncode) == (["error"], 1)
    assert "gone.csv: The file cannot be read" in done.stderr
    assert not (tmp_path / "data").exists()


def test_a_session_file_has_closing_balances():
    players = lines(run("settle", FOLDER / "episode-5.json", "--json"))[0]["players"]
    assert players["D"] == {"garnets": 10, "black_garnets": 1, "out": False}


def test_tables_are_utf8_text_in_any_locale(tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text(MINER_CSV.replace(",D,", ",[b]지훈,"), "utf-8")
    done = run("settle", sheet, LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")
    assert "Winners: [b]지훈" in done.stdout
    assert done.stdout.count("[b]지훈") == 2


def test_a_rule_goes_to_the_games_that_know_it():
    miner, kjg = lines(run("settle", MINER, KJG, "--json", "--rule", "team_garnets=5"))
    assert (miner["matches"][0]["garnets"]["A"], kjg["matches"]) == (5, [KJG_RESULT])


@pytest.mark.parametrize(
    "call",
    [
        ["settle"],
        ["settle", MINER, "--rule", "colour=red"],
        ["settle", MINER, "--rule", "rounds=0"],
        ["settle", MINER, "--preset", "other"],
        ["export", "x", "--out", "x.pdf"],
        ["--host", "127.0.0.1"],
    ],
)
def test_a_wrong_call_exits_with_2(call):
    assert run(*call).returncode == 2


def test_import_list_and_export(tmp_path):
    assert run("list", "--json").stdout == ""
    assert "Opening garnets: A 4, B 1, C 1 and D 2" in run("import", KJG).stderr
    assert "already there" in run("import", KJG).stderr
    (listed,) = lines(run("list", "--json"))
    assert listed["title"] == "kjg-four-players"
    assert listed["id"] in run("list").stdout
    files = [tmp_path / f"out.{ending}" for ending in ("json", "csv", "xlsx")]
    for file in files:
        assert run("export", listed["id"], "--out", file).returncode == 0
    assert [line["matches"] for line in lines(run("settle", "--json", *files))] == [
        [KJG_RESULT]
    ] * 3
    assert "no session" in run("export", "nothing", "--out", files[0]).stderr
    assert (
        "cannot be written"
        in run("export", listed["id"], "--out", tmp_path / "no" / "x.csv").stderr
    )


def test_a_refused_import_stores_nothing():
    assert run("import", KJG, "--garnets", "0").returncode == 1
    assert run("list", "--json").stdout == ""


def test_odds():
    done = run("odds", "--draw", "1", "--drawn", "gold=11,bomb=2", "--json")
    assert lines(done) == [{"bust": "1/12", "expected_haul": "67/2"}]
    assert "limit" in run("odds", "--draw", "50").stderr


def test_the_package_runs_as_a_module():
    command = [sys.executable, "-m", "garnet_desk", "odds", "--draw", "1", "--json"]
    assert json.loads(subprocess.check_output(command, cwd=ROOT))["bust"] == "0"


def test_a_deprecation_is_an_error_here_and_in_a_command():
    with pytest.raises(DeprecationWarning):
        warnings.warn("old", DeprecationWarning, stacklevel=1)
    command = [sys.executable, "-c", "import warnings; warnings.warn('old', DeprecationWarning)"]
    assert subprocess.run(command, capture_output=True).returncode == 1


def test_no_text_is_read_or_written_in_the_systems_encoding(tmp_path):
    """On Windows that is not UTF-8."""
    strict = {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "always::EncodingWarning"}
    calls = [run("import", KJG, **strict)]
    id = calls[0].stdout.split()[0]
    for ending in ("json", "csv", "html"):
        calls.append(run("export", id, "--out", tmp_path / f"지훈.{ending}", **strict))
    assert [done.returncode for done in calls] == [0] * 4
    assert [done.stderr for done in calls if str(ROOT / "engine") in done.stderr] == []


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = run("--no-browser", "--port", taken.getsockname()[1])
    assert (done.returncode, "Cannot listen on 127.0.0.1" in done.stderr) == (1, True)


def test_a_duel_is_imported_listed_and_exported(tmp_path):
    sheet, out = FOLDER / "black-and-white-2-episode-1.csv", tmp_path / "duel.csv"
    id = run("import", sheet).stdout.split()[0]
    (listed,) = lines(run("list", "--json"))
    assert (listed["games"], listed["duels"], listed["winners"]) == (
        [],
        ["black-and-white-2"],
        ["G"],
    )
    assert run("export", id, "--duel", 1, "--out", out).returncode == 0
    assert out.read_text("utf-8-sig") == sheet.read_text("utf-8")
    assert run("export", id, "--duel", 2, "--out", out).returncode == 1
    assert run("export", id, "--duel", 1, "--match", 1, "--out", out).returncode == 2


def test_the_command_loads_the_engine_under_one_name():
    code = (
        "import sys; from garnet_desk.__main__ import main; from uvicorn import Server\n"
        "Server.run = lambda server, sockets: server.config.load()\n"
        "try: main()\n"
        "finally: print([name for name in sys.modules if name.endswith('engine.base.words')])"
    )
    command = [sys.executable, "-c", code, "--port", str(free_port())]
    assert subprocess.check_output(command, cwd=ROOT, text=True) == "['engine.base.words']\n"
