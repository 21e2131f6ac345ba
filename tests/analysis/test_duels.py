"""Duels in the overview, the story, the library and careers."""

from engine.analysis.careers import Careers
from engine.analysis.headlines import headlines
from engine.analysis.story import chapters, status
from engine.files.exports import export
from engine.games.black_and_white.entries import StartTiles
from engine.games.black_and_white_2 import NAME, StartLamps
from engine.show.entries import CloseEpisode, DeathMatch, EndDuel
from engine.store.library import Library
from tests.table import bouts, paired, play, read, spoken

FIVE_TO_ONE = [(0, 1), *[(1, 0)] * 5]


def fought():
    return bouts(play(paired(), StartLamps("C", "D", role="death_match")), *FIVE_TO_ONE)


def season():
    """C puts D out, and then A and B break a duel of their own off."""
    session = play(fought(), DeathMatch("C"), CloseEpisode(), StartTiles("A", "B", role="alone"))
    return play(bouts(session, (1, 0)), EndDuel(None))


def test_the_overview_leads_with_the_duel_on_the_table():
    session = bouts(play(paired(), StartTiles("C", "D", role="death_match")), (1, 0))
    assert spoken(session, headlines(session.show)[0]) == "Score C 1 : 0 D Black and White"
    session = fought()
    assert spoken(session, headlines(session.show)[0]).startswith("Winner C Black and")


def test_each_duel_has_its_place_in_the_story():
    session = season()
    episode, alone = chapters(session.show)
    assert (episode.duels, alone.duels) == ((0,), (1,))
    assert "C beats D (Black and White II, 5 : 1)" in spoken(session, episode.sentences)
    assert spoken(session, [alone.title, *alone.sentences]) == (
        "Duel · Black and White Broken off at A 1 : 0 B."
    )
    assert spoken(session, [status(session.show)]) == "After episode 1"


def test_the_recap_tells_each_round_as_the_room_saw_it():
    recap = export(season(), ".html").data.decode()
    assert recap.count("C has the higher number, and scores 1.") == 5
    assert "Left to" not in recap and "round by round" not in recap


def test_careers_count_a_decided_duel_once_in_however_many_sessions(store):
    session = season()
    copy = read(export(session, ".csv", duel=1).data).session
    careers = Careers({}, [session, copy])
    c, d = careers["C"], careers["D"]
    assert (c.duels, c.duels_won[NAME], d.duels_won[NAME]) == ({NAME: 1}, 1, 0)
    assert (c.death_matches_won, c.sessions, careers["A"].duels, careers.repeats) == (1, 1, {}, 1)
    store.add(session)
    assert "is already in “Test”" in spoken(copy, Library(store).repeats(copy))
