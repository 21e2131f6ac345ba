"""A fault in a template is heard. A view that no longer fits is quietly put away."""

import pytest

from engine.games.miner.entries import Draw, StartMiner, Stop
from engine.log.records import Undo
from engine.show.purses import Exchange
from pages.desk.actions.corrections import BeginEdit, DraftVoids
from pages.desk.actions.setup import MoveToTeam, SitOut
from pages.desk.actions.view import Open
from pages.desk.drawers.dispatch import Rulings
from pages.desk.state import BackupsDrawer, FormDrawer, GameDrawer, RulingDrawer
from pages.games.miner import DigScene
from pages.games.miner.panel import ByPiece
from pages.live import templating
from tests.screens import desk, put_live, stage
from tests.table import cast, decided, miner, play


@pytest.fixture
def mistype(monkeypatch, tmp_path):
    """Gives a view a template with a typo."""
    typo, real = tmp_path / "typo.html", templating._path
    typo.write_text("{{ view.tittle }}")
    return lambda view: monkeypatch.setattr(
        templating, "_path", lambda kind: str(typo) if kind is view else real(kind)
    )


def test_a_typo_in_a_drawer_is_told_and_the_desk_goes_on(store, mistype, caplog):
    put_live(store, miner())
    mistype(Rulings)
    tab = desk(store)
    tab.send(tab.tap(act=Open(RulingDrawer())))
    assert ("could not be drawn" in tab.reply.faults[0], tab.has_drawer) == (True, False)
    assert "tittle" in caplog.text
    tab.do(Draw("gold"))


def test_an_entry_is_confirmed_even_if_nothing_can_be_drawn(store, mistype):
    put_live(store, miner())
    tab = desk(store)
    mistype(ByPiece)
    assert (tab.send(tab.tap(Stop())), len(tab.reply.faults)) == ([""], 1)


def test_a_typo_on_the_stage_is_logged(store, mistype, caplog):
    put_live(store, play(miner(), Draw("gold")))
    mistype(DigScene)
    assert (len(stage(store).reply.faults), "tittle" in caplog.text) == (1, True)


@pytest.mark.parametrize(
    "act",
    [
        BeginEdit("change", "gone"),
        DraftVoids(("gone",)),
        Open(GameDrawer("auction")),
        Open(FormDrawer("no such kind")),
        Open(BackupsDrawer()),
    ],
)
def test_a_drawer_that_does_not_fit_is_closed(store, act, caplog):
    put_live(store, miner())
    tab = desk(store)
    tab.do(act=act)
    assert (tab.has_drawer, tab.opened["drawer"], caplog.records) == (False, None, [])


def test_an_edit_closes_when_another_tab_undoes_its_entry(store):
    session = put_live(store, play(miner(), Draw("gold")))
    tab = desk(store)
    tab.do(act=BeginEdit("change", session.records[-1].id))
    assert tab.has_drawer
    desk(store).do(Undo())
    assert (tab.reconnect().faults, tab.has_drawer) == ([], False)


def test_the_teams_that_are_shown_are_the_teams_that_start(store):
    put_live(store, cast("ABCDEFG"))
    tab = desk(store)
    tab.do(act=SitOut("B", True))
    tab.do(act=MoveToTeam("A", 2))
    tab.reconnect()
    (start,) = (c for c in tab.controls() if c.get("entry", {}).get("type") == "miner.start")
    tab.do(**start)
    assert store.live().records[-1].entry == StartMiner((("C", "D"), ("A", "E", "F", "G")))


def test_the_awards_name_what_the_black_garnet_was_turned_into(store):
    put_live(store, play(decided(), Exchange(2)))
    assert "A 2 garnets Main match won" in desk(store).text
