"""The Black Mission."""

from engine.games.black_and_white.entries import LayTile, StartTiles
from engine.games.contest.rounds import Settle
from engine.log.contest_refs import ContestRef
from engine.show.entries import BlackMission, CloseEpisode, DeathMatch, GiveToken, PickOpponent
from engine.show.fates import fate
from engine.show.mission import challengers
from engine.show.prospects import prospects
from engine.show.rulings import RuleGarnets, Withdraw
from pages.desk.actions.view import Open
from pages.desk.state import MissionDrawer
from tests.screens import desk, put_live, stage
from tests.table import decided, play, refusal


def rich(black=7):
    """A holds a token, and the candidate D has picked C."""
    session = play(decided(names="ABCDE"), GiveToken(None), PickOpponent("C"))
    return play(session, *(RuleGarnets(p, 0, black, reason="saved up") for p in "BCD"))


def test_a_failure_costs_3_and_each_tries_once_an_episode():
    session = play(rich(), BlackMission("D"))
    show = session.show
    assert (show.ledger.held("D", "black"), show.episode.duellists) == (4, ("D", "C"))
    assert challengers(show) == ("C",)
    assert refusal(session, BlackMission("D")) == "D has tried the Black Mission in this episode."


def test_after_a_pass_the_challenger_is_safe_from_later_missions():
    session = play(rich(), BlackMission("D", "B"))
    assert (session.show.ledger.held("D", "black"), session.show.episode.duellists) == (
        4,
        ("B", "C"),
    )
    for unfit in "ADB":
        assert refusal(session, BlackMission("C", unfit)).endswith("The choice is among E.")
    play(session, BlackMission("B", "E"), DeathMatch("C"), CloseEpisode())
    fates = [fate(session.show, 0, player) for player in "ABCDE"]
    assert fates == ["winner", "spared", "survived", "spared", "out"]


def test_a_replacement_who_withdraws_does_not_bring_the_challenger_back():
    episode = play(rich(), BlackMission("D", "B"), Withdraw("B", reason="ill")).show.episode
    assert (episode.candidate, episode.phase) == (None, "close")
    episode = play(rich(), BlackMission("C", "B"), Withdraw("B", reason="ill")).show.episode
    assert (episode.candidate, episode.opponents) == ("D", ("E",))


def test_it_is_for_a_duellist_who_can_pay_once_the_pair_is_fixed():
    assert challengers(rich(2).show) == ()
    assert refusal(rich(2), BlackMission("D")) == "D cannot pay 3 black garnets, holding only 2."
    assert refusal(rich(), BlackMission("B")) == "This duel is between D and C."
    assert "not the next step" in refusal(decided(), BlackMission("D"))


def test_it_comes_before_the_first_move_and_a_pass_breaks_the_duel_off():
    session = play(rich(), StartTiles("C", "D", role="death_match"), BlackMission("C"))
    assert session.show.duel is not None
    passed = play(session.copy(), BlackMission("D", "B"))
    assert passed.show.duels == ()
    play(passed, start := StartTiles("B", "C", role="death_match"))
    assert [it.entry for it in ContestRef(0, is_duel=True).applied(passed)] == [start]
    for entry in LayTile("C", 1), LayTile("D", 1), Settle():
        told = refusal(play(session, entry), BlackMission("D"))
        assert told == "The Black Mission comes before the duel's first move."


def test_the_desk_records_it_and_the_room_is_told(store):
    put_live(store, rich())
    tab = desk(store)
    tab.do(act=Open(MissionDrawer("D")))
    tab.do(**tab.control("black_mission"))
    assert "D passes the Black Mission, and names B" in stage(store).text


def test_whoever_passes_is_no_longer_called_the_candidate(store):
    session = put_live(store, play(rich(), BlackMission("D", "B")))
    assert (session.show.episode.nominated, prospects(session.show).candidates) == (("B",), ("B",))
    assert "Candidate B" in desk(store).text
    assert play(rich(), BlackMission("C", "B")).show.episode.nominated == ("D",)
