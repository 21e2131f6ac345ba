import doctest
import re
import shutil

import pytest

import garnet_desk
from engine.base import limits
from engine.base.fields import fields_of
from engine.games import GAMES
from engine.store.samples import FOLDER
from tests.table import read
from tools.driving import ROOT

DOCS = ROOT / "docs"


def text(name):
    return (DOCS / name).read_text("utf-8")


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FOLDER, tmp_path / "work"))
    failed, tried = doctest.testfile(
        str(DOCS / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 4) == (0, True)
    assert garnet_desk.__all__ == ["Desk", "Refusal", "forecast", "odds", "settle"]


def test_the_example_files_can_be_read():
    examples = re.findall(r"```(?:csv|json)\n(.*?)```", text("files.md") + text("storage.md"), re.S)
    assert [len(read(example).session.show.names) for example in examples] == [4, 2, 2, 2, 1]


def test_every_house_rule_and_limit_is_listed():
    rules = [key for game in GAMES.values() for key in fields_of(game.rules)]
    assert [key for key in rules if f"`{key}`" not in text("rules.md")] == []
    sizes = [limits.SHEET_ROWS, limits.SHEET_LINES, limits.SHEET_CELLS, limits.SESSION_ENTRIES]
    assert [size for size in sizes if f"{size:,}" not in text("files.md")] == []


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *DOCS.glob("*.md")], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
