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
REFERENCE = DOCS / "reference"
PAGES = [*ROOT.glob("*.md"), *DOCS.rglob("*.md")]


def text(name):
    return (REFERENCE / name).read_text("utf-8")


def test_the_python_page_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(FOLDER, tmp_path / "work"))
    failed, tried = doctest.testfile(
        str(REFERENCE / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 4) == (0, True)
    assert garnet_desk.__all__ == ["Desk", "Refusal", "forecast", "odds", "settle"]


def test_the_example_files_can_be_read():
    pages = text("scoresheets.md") + text("storage.md")
    examples = re.findall(r"```(?:csv|json)\n(.*?)```", pages, re.S)
    assert [len(read(example).session.show.names) for example in examples] == [4, 2, 2, 2, 4, 3, 1]


def test_every_house_rule_and_limit_is_listed():
    rules = [key for game in GAMES.values() for key in fields_of(game.rules)]
    assert [key for key in rules if f"`{key}`" not in text("rules.md")] == []
    sizes = [limits.SHEET_ROWS, limits.SHEET_LINES, limits.SHEET_CELLS, limits.SESSION_ENTRIES]
    assert [size for size in sizes if f"{size:,}" not in text("limits.md")] == []


def links(page):
    return re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in links(page):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("readme", ["README.md", "README.ko.md"])
def test_the_readme_lists_every_page(readme):
    assert set(DOCS.rglob("*.md")) - {ROOT / path for path, _ in links(ROOT / readme)} == set()


def test_every_page_for_the_host_has_a_picture_and_every_picture_a_page():
    shown = [
        {DOCS / path for path, _ in links(page) if path.endswith(".png")}
        for page in DOCS.glob("*.md")
    ]
    assert all(shown)
    assert set().union(*shown) == set((DOCS / "images").iterdir())
