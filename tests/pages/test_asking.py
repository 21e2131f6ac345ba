"""Nothing that was set up is thrown away unasked, and a likely slip is asked about."""

import pytest

from engine.games.kjg.entries import Buy, CloseAuction, PlayCard, SeatBid, StartKjg, TakeCentre
from engine.games.kjg.rules import KjgRules
from engine.games.miner.entries import Bid, PickTeam, StartMiner
from engine.games.miner.rules import MinerRules
from engine.games.other.entries import Declare, StartOther
from engine.log.records import Undo
from engine.show.entries import (
    CloseEpisode,
    FinalGame,
    Gift,
    GiveToken,
    Join,
    PickOpponent,
    StartFinal,
)
from engine.show.rulings import RuleDuel, RuleResult, RuleToken, Withdraw
from engine.store.library import Library
from pages.desk.actions.commands import GoLive
from pages.desk.actions.setup import ChoosePreset, DrawLots, SitOut
from pages.desk.actions.stage import AddTime, HoldStage, Switch
from pages.desk.actions.view import Close, Open
from pages.desk.state import FormDrawer, RulingDrawer
from tests.screens import desk, put_live
from tests.table import cast, decided, kjg, miner, paired, play


@pytest.mark.parametrize(
    ("session", "entry", "words"),
    [
        (decided, CloseEpisode(tuple("ABCD")), "leaves nobody in the show"),
        (
            lambda: play(cast("AB"), StartFinal(), FinalGame("A"), FinalGame("A")),
            Withdraw("A", reason="x"),
            "leaves nobody in the show",
        ),
        (decided, RuleResult((), (), reason="x"), "no winner and no candidate"),
        (
            lambda: play(cast(), StartOther("Quiz", tuple("ABCD"))),
            Declare((), ()),
            "no winner and no candidate",
        ),
        (decided, RuleToken("D", reason="x"), "Is the candidate, D, to hold a token"),
        (paired, RuleToken("C", reason="x"), "Is the opponent, C, to hold a token"),
        (paired, RuleDuel("D", "A", reason="x"), "Is the opponent, A, to hold a token"),
        (decided, CloseEpisode(("A",)), "A token of life protects A."),
        (
            lambda: play(miner(), Bid("D", 1), Bid("G", 2)),
            PickTeam(2),
            "since they now mine: D. Bids kept for the new dig: G.",
        ),
        (
            lambda: play(kjg(), SeatBid("A", 2), SeatBid("B", 1), CloseAuction()),
            TakeCentre(None),
            "A has the centre, for 2",
        ),
        (lambda: play(kjg(), SeatBid("A", 2)), TakeCentre("B"), "without the auction?"),
        (lambda: play(kjg(), PlayCard("A", "king")), Buy("B", "slave"), "Does B buy one?"),
    ],
)
def test_a_doubtful_entry_waits_for_a_yes(store, session, entry, words):
    revision = put_live(store, session()).revision
    tab = desk(store)
    tab.do(entry)
    assert (words in tab.text, store.live().revision) == (True, revision)
    yes = tab.control(act="Confirm")
    tab.do(act=Close())
    assert (tab.has_drawer, store.live().revision) == (False, revision)
    tab.do(**yes)
    assert store.live().records[-1].entry == entry


def test_no_leads_back_to_the_form_as_it_was_filled(store):
    put_live(store, decided())
    tab = desk(store)
    tab.do(act=Open(FormDrawer("rule.token")))
    tab.do(RuleToken("D", reason="found an idol"), Close())
    (back,) = (control for control in tab.controls() if "'kind': 'rule.token'" in str(control))
    tab.do(**back)
    assert 'value="found an idol"' in tab.html


def test_an_answer_counts_once(store):
    put_live(store, play(cast("AB"), StartFinal()))
    tab = desk(store)
    first, second = tab.send(tab.tap(FinalGame("A")), tab.tap(FinalGame("A")))
    assert (first, "moved on" in second, store.live().show.final.score) == ("", True, (1, 0))


def test_overruling_opens_on_the_result_as_it_stands(store):
    put_live(store, decided("A", "CD"))
    tab = desk(store)
    tab.do(act=Open(RulingDrawer()))
    drawers = [c["act"].get("drawer", {}) for c in tab.controls() if "act" in c]
    (form,) = (drawer for drawer in drawers if drawer.get("kind") == "rule.result")
    assert form["filled"] == {"winners": ["A"], "candidates": ["C", "D"]}


def test_an_episode_can_be_closed_another_way_at_the_death_match(store):
    put_live(store, play(decided(), GiveToken(None), PickOpponent("C")))
    tab = desk(store)
    assert "Close another way…" in tab.text
    tab.do(CloseEpisode(("C", "D")))
    assert store.live().show.active == ("A", "B")


def test_undoing_a_start_gives_its_set_up_back_even_after_a_late_arrival(store):
    start = StartMiner((("F", "A", "C"), ("D", "B")), MinerRules(rounds=5))
    put_live(store, play(cast("ABCDEF"), start))
    tab = desk(store)
    tab.do(Undo())
    assert tab.control("miner.start")["entry"]["teams"] == [["F", "A", "C"], ["D", "B"]]
    tab.do(Join("G", "G"))
    assert tab.control("miner.start")["entry"]["teams"] == [["F", "A", "C"], ["D", "B", "G"]]
    assert 'name="entry.rules.rounds" value="5"' in tab.html


def test_an_undone_kjg_keeps_its_preset_and_the_dealers_own_rules(store):
    rules = KjgRules(reserve=10, rival_win="raises", centre_level="unchanged", max_stake=8)
    put_live(store, play(cast(), StartKjg(tuple("ABC"), rules), Undo()))
    tab = desk(store)
    assert tab.control("kjg.start")["entry"]["players"] == ["A", "B", "C"]
    assert 'reserve" value="10"' in tab.html
    tab.do(act=ChoosePreset("written"))
    assert ('reserve" value="20"' in tab.html, 'max_stake" value="8"' in tab.html) == (True, True)


def test_switching_shows_and_back_keeps_the_cues_and_the_drawn_teams(store):
    other, own = put_live(store, miner()).info.id, put_live(store, cast("ABCDEFGHI")).info.id
    tab = desk(store)
    for act in (AddTime(600), HoldStage("cast"), Switch("standings", False), DrawLots()):
        tab.do(act=act)
    cues, teams = store.cues(own), tab.control("miner.start")["entry"]["teams"]
    tab.do(act=GoLive(other))
    assert store.cues(other).scene == "live"
    tab.do(act=GoLive(own))
    tab.do(act=SitOut(teams[0].pop(0), True))
    assert (store.cues(own), tab.control("miner.start")["entry"]["teams"]) == (cues, teams)
    assert (cues.scene, cues.standings, cues.timer.is_set) == ("cast", False, True)


def test_a_desk_stays_with_its_show_when_another_tab_opens_another(store):
    other = put_live(store, play(cast(), Gift("A", "B", 1)))
    own = put_live(store, play(miner(), Gift("C", "D", 1))).info.id
    tab = desk(store)
    desk(store).do(act=GoLive(other.info.id))
    tab.do(Undo())
    assert "another show" in tab.reply.notices[0]
    assert (store.live().show, store.session(own).show.ledger.held("C")) == (other.show, 1)
    tab.do(**tab.control(act="GoLive"))
    assert store.live_id() == own
    Library(store).bin(own)
    tab.reconnect()
    assert "Welcome, dealer." in tab.text
