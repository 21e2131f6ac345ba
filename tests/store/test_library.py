import pytest
from msgspec.structs import replace

from engine.analysis.careers import Careers, Habit
from engine.base.voice import Voice
from engine.base.words import Refusal, say
from engine.files.exports import export
from engine.games.other.entries import Declare, StartOther
from engine.show.entries import CloseEpisode, FinalGame, Note, Rename, StartFinal
from engine.show.purses import Prizes
from engine.show.rulings import RuleResult
from engine.store.library import Library, relabelled
from engine.store.search import found
from tests.store.harm import spoil
from tests.table import cast, decided, dig, miner, play, read, small_episode, small_game, spoken


@pytest.fixture
def library(store):
    return Library(store)


def shelve(library, session, title="Test", day="2030-01-31"):
    session.info = relabelled(session.info, title, day)
    library.store.add(session)
    return session


def careers(library):
    unread = []
    return Careers(library.aliases(), library.sessions(unread)), list(map(Voice(), unread))


@pytest.mark.parametrize(
    ("search", "titles"),
    [
        ("friday miner", "Friday 5"),
        ("  MINER, zoë ", "Friday 5"),
        ("zoë quiz", ""),
        ("광부", "Friday 5"),
        ("5", "Friday 5"),
        ("2030", "Finals|Friday 5"),
        ("2030-01", "Friday 5"),
        ("2030-1-31", "Friday 5"),
        ("2030. 01. 31.", "Friday 5"),
        ("31/01/2030", "Friday 5"),
        ("1/31", "Friday 5"),
        ("jan 31st, 2030", "Friday 5"),
        ("november quiz", "Finals"),
        ("1월", "Friday 5"),
        ("11월 15일", "Finals"),
        ("2031", ""),
        ("%", ""),
        (".*", ""),
    ],
)
def test_search_takes_several_words_and_dates(library, search, titles):
    shelve(library, play(small_game(), Rename("A", "Zoë")), "Friday 5")
    shelve(library, decided(), "Finals", "2030년 11월 15일")
    assert "|".join(info.title for info, _ in found(library.listings(), search)) == titles


def test_a_date_can_be_set_and_orders_the_library(library):
    old, new = shelve(library, cast(), "Old"), shelve(library, cast(), "New")
    library.relabel(relabelled(old.info, "Later", "2031/2/3"))
    assert [(c.title, c.day) for c, _ in library.listings()] == [
        ("Later", "2031-02-03"),
        ("New", "2030-01-31"),
    ]
    for day in ("", "203-1-1", "2030-02-30", "03/04/2030"):
        with pytest.raises(Refusal, match="is not a date such as"):
            relabelled(new.info, "New", day)


def test_careers_and_merged_names(library):
    shelve(library, small_episode())
    other = miner("AB CD", rounds=1)
    dig(other, 8, 9, 2)
    dig(other, 20, 5, 10)
    shelve(library, play(other, Rename("C", "Cee")))
    assert careers(library)[0]["C"].matches == 1
    library.merge("Cee", "C")
    career, winner = (careers(library)[0][name] for name in "cB")
    assert (career.sessions, career.matches, career.wins, career.candidacies) == (2, 2, 0, 2)
    assert (career.death_matches, career.knocked_out["A"], career.met["B"]) == (1, 1, 2)
    assert career.habits == {
        say("Miner Game"): Habit(matches=2, wagers=2, total=18, gained=0, lost=2)
    }
    assert (winner.wins, winner.garnets, winner.ahead["D"], career.behind["B"]) == (2, 6, 2, 2)


def test_two_who_sat_in_one_match_are_not_merged_by_any_of_their_names(library):
    shelve(library, miner("AB CD"), "Friday")
    shelve(library, decided("X", "Y", names="XY"))
    library.merge("X", "A")
    for pair in ("AB", "XB", "YA"):
        with pytest.raises(Refusal, match="sat in one match"):
            library.merge(*pair)
    with pytest.raises(Refusal, match="two different players"):
        library.merge("A", "X")
    assert library.aliases() == {"X": "A"}


def test_two_who_were_merged_and_then_meet_stay_apart_in_that_show(library):
    library.merge("D", "A")
    shelve(library, decided("A", "D"))
    figures = {c.name: (c.matches, c.wins, c.candidacies) for c in careers(library)[0]}
    assert (figures["A"], figures["D"]) == ((1, 1, 0), (1, 0, 1))


def test_a_damaged_session_costs_only_itself(library):
    broken = shelve(library, small_game(), "Broken")
    shelve(library, decided())
    spoil(library.store, broken.info.id)
    counted, damaged = careers(library)
    assert (counted["A"].wins, counted["A"].matches, damaged) == (
        1,
        1,
        ["“Broken” is damaged, and is left out."],
    )


@pytest.mark.parametrize("day", ["2020-01-01", "2040-01-01"])
def test_a_sessions_own_scoresheet_is_warned_of_and_counted_once(library, day):
    original = shelve(library, small_episode(), "Friday")
    copy = read(export(original, ".csv").data).session
    assert "already in “Friday”, of 2030-01-31" in spoken(copy, library.repeats(copy))
    shelve(library, copy, day=day)
    counted, _ = careers(library)
    assert (counted.repeats, counted["B"].wins, counted["B"].sessions) == (1, 1, 1)
    assert counted["C"].death_matches_won == 1


def test_a_sheet_of_half_a_match_is_known_too_and_another_match_is_not(library):
    shelve(library, small_game())
    half, other = miner("AB CD", rounds=1), miner("AB CD", rounds=1)
    dig(half, 8, 9, 2)
    dig(other, 8, 9, 3)
    assert (len(library.repeats(half)), library.repeats(other)) == (1, [])


def test_named_results_that_look_alike_all_count(library):
    again = CloseEpisode(), StartOther("Quiz", tuple("ABCD")), Declare(("A",), ("D",))
    session = shelve(library, play(decided(), *again))
    session.info = replace(session.info, id="another")
    shelve(library, session, day="2030-02-07")
    assert careers(library)[0]["A"].wins == 4


def test_an_older_scoresheet_does_not_replace_an_overruled_winner_or_the_prizes(library):
    whole = play(small_game(), RuleResult(("D",), ("C",), reason="cheat"), Prizes((("D", 5),)))
    shelve(library, read(export(whole, ".csv").data).session, day="2020-01-01")
    shelve(library, whole)
    counted, _ = careers(library)
    assert (counted["B"].wins, counted["D"].wins, counted["D"].garnets) == (0, 1, 8)
    assert (counted.repeats, counted["D"].sessions) == (1, 1)


def test_two_copies_that_differ_by_a_merged_name_count_once(library):
    shelve(library, small_episode())
    shelve(library, play(small_game(), Rename("C", "Cee")))
    library.merge("Cee", "C")
    counted, _ = careers(library)
    assert [(c.sessions, c.matches) for c in counted] == [(1, 1)] * 4


def test_a_session_with_nothing_finished_does_not_count(library):
    shelve(library, miner("AB XY"))
    shelve(library, small_game())
    shelve(library, play(cast("AB"), StartFinal(), FinalGame("A"), FinalGame("A")))
    counted, _ = careers(library)
    assert {c.name: c.sessions for c in counted} == {"A": 2, "B": 2, "C": 1, "D": 1}
    assert counted["A"].titles == 1


def moved(session):
    return read(export(session, ".json").data).session


def test_a_later_file_of_a_stored_season_continues_it(library):
    store, season = library.store, small_episode()
    id = store.import_session(earlier := moved(season)).info.id
    assert store.session(id).revision == season.revision
    play(season, StartOther("Quiz", tuple("BCD")), Declare(("D",), ("C",)))
    imported = store.import_session(moved(season))
    assert Voice()(imported.notice) == "It continues Test, with 2 more entries."
    assert (imported.info.id, library.count(), store.session(id).show) == (id, 1, season.show)
    assert (store.import_session(earlier).added, store.load(id).show) == (0, season.show)
    assert (careers(library)[0]["D"].wins, careers(library)[0]["D"].sessions) == (1, 1)


@pytest.mark.parametrize("sender", ["", "tab."])
def test_a_season_that_went_two_ways_counts_what_both_have_once(library, sender):
    season = cast()
    season.record(StartOther("Quiz", tuple("ABCD")), f"{sender}start")
    other = moved(play(season, Declare(("A",), ("D",))))
    library.store.import_session(play(other, Note("on the other laptop")))
    play(season, RuleResult(("B",), ("D",), reason="recount"), CloseEpisode())
    assert library.store.import_session(season).is_new
    counted, _ = careers(library)
    assert (counted["A"].matches, counted["A"].wins, counted["B"].wins) == (1, 0, 1)
