"""A game is its rules and one line, and the type checker knows what it must supply."""

import re

from mypy import api

from engine.games import GAMES
from tools.driving import ROOT

HOLLOW = """
from engine.games.contest.entries import Start
from engine.games.contest.rounds import SealedRounds
from engine.games.game import Game
from engine.base.words import say

class Hollow(SealedRounds, frozen=True): ...
class StartHollow(Start, frozen=True): ...

GAME = Game(key="x", name=say("X"), contest=Hollow, start=StartHollow, plays=(), seats=range(2))
"""
#: They hold the released `odds` function and command, which are about the Miner Game's bag.
ABOUT_ONE_GAME = {"engine/api.py", "engine/cli/commands.py"}
#: The registry, and the list of samples.
LISTS = {"engine/games/__init__.py", "engine/store/samples.py"}


def test_mypy_fails_a_game_that_lacks_a_part(tmp_path, monkeypatch):
    (hollow := tmp_path / "hollow.py").write_text(HOLLOW)
    monkeypatch.chdir(ROOT)
    report, _, _ = api.run(["--explicit-package-bases", str(hollow)])
    errors = [line for line in report.splitlines() if ": error:" in line]
    assert [error for error in errors if "hollow.py" not in error] == []
    assert [re.findall(r"\[([\w-]+)\]$", error) for error in errors] == [
        ["call-arg"],
        ["call-arg"],
        ["type-abstract"],
        ["type-abstract"],
    ]


def test_no_shared_file_names_a_game():
    folders = {game.screens.replace("-", "_") for game in GAMES.values() if not game.source}
    names = re.compile(r"\b(miner|kjg|bomb|knight|tile\b|lamp|scissors|rps)", re.IGNORECASE)
    naming = {
        path.relative_to(ROOT).as_posix()
        for package in ("engine", "pages")
        for path in (ROOT / package).rglob("*")
        if path.suffix in (".py", ".html", ".css", ".svg", ".js")
        and not folders & set(path.relative_to(ROOT).with_suffix("").parts)
        and names.search(path.read_text("utf-8"))
    }
    assert naming <= ABOUT_ONE_GAME | LISTS
