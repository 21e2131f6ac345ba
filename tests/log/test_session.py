import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.base.voice import Voice
from engine.base.words import Refusal
from engine.files.new_show import Opening, open_session
from engine.games.miner.entries import Bid, Draw
from engine.log.corrections import misfits, preview
from engine.log.history import history, redo_text, search, undo_text
from engine.log.records import Change, Correction, Insert, Redo, Undo, Void
from engine.log.session import Session
from engine.log.typed import read_entry
from engine.show.entries import DeathMatch, Gift, GiveToken, PickOpponent, Rename
from engine.show.state import Show
from tests.table import cast, decided, dig, invented, miner, play, refusal, sample, spoken, voiding


@given(st.integers())
def test_undo_crosses_every_boundary_and_redo_returns(seed):
    session = invented(seed, names="ABCD")
    shows = [Show(), *(line.after for line in session.applied)]
    for show in reversed(shows[:-1]):
        assert play(session, Undo()).show == show
    assert refusal(session, Undo()) == "There is nothing to undo."
    for show in shows[1:]:
        assert play(session, Redo()).show == show
    assert Session(session.info, session.records).show == shows[-1]


def test_undo_and_redo_name_what_they_act_on():
    session = miner("AB CD")
    dig(session, 10, 1, 2)
    play(session, Draw("gold"), Undo())
    texts = undo_text(session, *session.undoable()), redo_text(session, *session.redoable())
    assert spoken(session, texts) == "Round 1, team 1 settled gold by C"
    assert "nothing to redo" in refusal(play(session, Draw("bomb")), Redo())


@given(st.integers(0, 999), st.data())
def test_a_corrected_log_equals_a_fresh_one(seed, data):
    session = invented(seed, games=["miner"], names="ABCD")
    line = data.draw(st.sampled_from([x for x in session.applied if isinstance(x.entry, Bid)]))
    change = Change(line.id, replace(line.entry, amount=data.draw(st.integers(1, 50))))
    _, *voids = voiding(session, change)
    right = [
        replace(record, entry=change.entry) if record.id == line.id else record
        for record in session.records
        if Void(record.id) not in voids
    ]
    before = session.show
    assert play(session, Correction((change, *voids))).show == Session(session.info, right).show
    assert play(session, Undo()).show == before


def test_a_correction_shows_what_it_moves():
    session = sample("episode-5", until=lambda show: show.episode and show.episode.winners)
    line = next(x for x in session.applied if x.entry == Bid("p2", 8, 3))
    effects = spoken(session, preview(session, [Change(line.id, Bid("p2", 10, 3))]).effects)
    assert effects.startswith("B 43 → 45. Top of team 1: the garnets go to B, not A.")


def test_later_entries_that_no_longer_fit_are_named_and_never_dropped():
    session = play(decided(), GiveToken("B"), PickOpponent("C"), DeathMatch("D"), Gift("A", "B", 1))
    change = Change(session.applied[-4].id, GiveToken("C"))
    drafted = preview(session, [change])
    assert drafted.conflict.entry == PickOpponent("C")
    assert misfits(drafted) == [line.id for line in session.applied[-3:-1]]
    assert "C holds a token of life" in refusal(session, Correction((change,)))


def test_a_forgotten_entry_is_inserted_and_shows_in_the_history():
    session = play(cast("AB"), Gift("A", "B", 1))
    play(session, Correction((Insert(session.applied[-1].id, Gift("B", "A", 1)),), "forgot"))
    assert session.show.ledger.held("A") == 1
    told = [(spoken(session, [h.entry.describe()]), h.corrected) for h in history(session)]
    assert told[:3] == [
        ("Correction: forgot", False),
        ("A gives B 1 garnet", False),
        ("B gives A 1 garnet", True),
    ]


@pytest.mark.parametrize(("typed", "amount"), [(" １２ ", 12), ("12.0", 12), ("", None)])
def test_typed_bids(typed, amount):
    entry = read_entry({"type": "miner.bid", "player": "D", "amount": typed}, miner().show)
    assert entry == Bid("D", amount)


def test_a_typed_bid_that_is_no_number():
    with pytest.raises(Refusal, match="D: bid “abc” is not a whole number from 1 to 50"):
        read_entry({"type": "miner.bid", "player": "D", "amount": "abc"}, miner().show)


def test_a_show_opens_in_mid_season():
    show = open_session(
        Opening(title="T", cast="Ann = 7\nBo=3+1\n=1+1", garnets="12", terms={"first_episode": "4"})
    ).show
    assert list(show.names.values()) == ["Ann", "Bo", "=1+1"]
    assert [show.ledger.held(player) for player in show.names] == [7, 3, 12]
    assert (show.ledger.held("p2", "black"), show.episode_number) == (1, 4)


def test_a_search_takes_a_name_whole_and_a_number_with_its_word():
    session = play(miner("AB CD"), Rename("D", "Di"))
    for team, bids in ((1, (1, 2)), (2, (3, 4)), (1, (5, 6))):
        dig(session, 20, *bids, team=team)

    def found(text):
        voice = Voice(names=session.show.names)
        return [h.entry.amount for h in search(session, text, voice)]

    assert (found("bid Di"), found("bid di round 1"), found("bi C round 2")) == ([6, 2], [2], [5])


@pytest.mark.parametrize(
    "text", ["1라운드 최수빈 제시", "라운드 1 수빈 제시", "수빈 제시 1/3라운드"]
)
def test_a_search_in_korean_takes_a_given_name_and_a_number_before_its_word(text):
    session = play(miner("AB CD"), Rename("D", "최수빈"))
    for team, bids in ((1, (1, 2)), (2, (3, 4)), (1, (5, 6))):
        dig(session, 20, *bids, team=team)
    voice = Voice("ko", session.show.names)
    assert [found.entry.amount for found in search(session, text, voice)] == [2]
