"""A duel at the desk, in each of its roles."""

import pytest

from engine.analysis.results import results
from engine.log.corrections import preview
from engine.log.records import Change
from engine.show.entries import (
    DeathMatch,
    EndDuel,
    FinalGame,
    GiveToken,
    PickOpponent,
    StartFinal,
)
from engine.show.rulings import RuleDuel, Withdraw
from pages.controls.acts import NameWinner
from tests.contract.toy import Lay, StartTide
from tests.screens import desk, phone, put_live, stage
from tests.table import cast, decided, play, refusal

pytestmark = pytest.mark.usefixtures("with_toy")
D_WINS = [Lay("D", 1), Lay("C", 4), Lay("D", 2), Lay("C", 3)]


def paired():
    return play(decided(), GiveToken(None), PickOpponent("C"))


def death_match():
    return play(paired(), StartTide(("D", "C"), role="death_match"))


def press(tab, kind):
    tab.reconnect()
    tab.do(**next(c for c in tab.controls() if c.get("entry", {}).get("type") == kind))


def test_a_death_match_is_played_from_the_desk_and_the_phones(store):
    put_live(store, paired())
    tab = desk(store)
    press(tab, "tide.start")
    assert "Low Tide" in stage(store).text
    onlooker, waiting = phone(store, "A"), phone(store, "C")
    assert (onlooker.controls(), waiting.controls()) == ([], [])
    assert waiting.send(waiting.tap(Lay("C", 1))) == ["C cannot lay that now."]
    for lay in D_WINS:
        phone(store, lay.player).do(lay)
    press(tab, "death_match")
    show = store.live().show
    assert (show.out, show.ledger.held("D", "black"), show.episode.phase) == ({"C"}, 1, "close")
    assert "D beats C (Low Tide)" in stage(store).text
    assert results(show)["duels"] == [
        {
            "game": "low-tide",
            "finished": True,
            "steps": [{"C": 0, "D": 1}] * 2,
            "scores": {"C": 0, "D": 2},
            "winner": "D",
        }
    ]


def test_naming_a_winner_is_a_forfeit_until_the_game_has_one(store):
    put_live(store, death_match())
    tab = desk(store)
    tab.do(act=NameWinner("C"))
    press(tab, "death_match")
    assert store.live().show.out == {"D"}
    assert refusal(play(death_match(), *D_WINS), DeathMatch("C")) == "D has won this duel."


def test_a_duel_is_between_the_pair_and_in_a_role_that_its_game_has():
    assert "between D and C" in refusal(paired(), StartTide(("A", "C"), role="death_match"))
    assert "cannot be played at this point" in refusal(cast(), StartTide(("A", "C")))


def test_a_duellist_who_withdraws_loses_and_a_new_pairing_breaks_the_duel_off():
    show = play(death_match(), Withdraw("C", reason="ill")).show
    assert (show.duel, show.episode.verdicts[0].winner) == (None, "D")
    show = play(death_match(), RuleDuel("D", "B", reason="slip")).show
    assert (show.duel, show.episode.verdicts, show.out) == (None, (), set())


def test_a_correction_that_changes_the_winner_is_a_conflict_for_what_followed():
    session = play(death_match(), Lay("D", 1), Lay("C", 4), Lay("D", 4), Lay("C", 3))
    play(session, Lay("C", 2), Lay("D", 2), DeathMatch("D"))
    conflicts = preview(session, [Change(session.lines[-3].id, Lay("C", 1))]).conflicts
    assert [conflict.entry for conflict in conflicts] == [DeathMatch("D")]


def test_games_of_the_final_and_a_duel_on_its_own():
    session = play(cast("CD"), StartTide(("D", "C"), role="alone"), *D_WINS, EndDuel("D"))
    assert (session.show.out, session.show.ledger.held("D", "black")) == (set(), 0)
    play(session, StartFinal(), StartTide(("D", "C"), role="final"), *D_WINS, FinalGame("D"))
    assert session.show.final.score == (0, 1)
    assert play(session, FinalGame("D")).show.champion == "D"
