"""The desk's side of the queue, without a browser."""

import pytest

from engine.games.miner.entries import Draw
from engine.show.entries import Terms
from pages.live.dealer import DeskScreen
from pages.live.screen import Message, Tap
from pages.server.venue import Venue
from tests.table import miner, play, refusal


@pytest.fixture
def session(store):
    session = miner()
    store.add(session)
    store.go_live(session.cover.id)
    return session


def connect(store, **view):
    desk = DeskScreen(Venue(store, "127.0.0.1", lan=False))
    desk.answer(Message(view={"keep": {"at_desk": True}, **view}))
    return desk


def taps(session, *entries):
    sent = {"session": session.cover.id, "seen": session.revision}
    return Message([Tap(f"tab.{at}", entry, **sent) for at, entry in enumerate(entries)])


def test_a_batch_sent_again_is_stored_once_and_in_its_order(store, session):
    too_soon, gold = {"type": "miner.pass", "miner": "D"}, {"type": "miner.draw", "piece": "gold"}
    batch = taps(session, gold, too_soon, gold)
    for _ in range(2):
        assert [bool(reasons) for reasons in connect(store).answer(batch).done.values()] == [
            0,
            1,
            0,
        ]
    assert [record.entry for record in store.live().records[10:]] == [Draw("gold", "A", 1)] * 2


@pytest.mark.parametrize("entry", [{}, {"type": "gift"}, {"type": "miner.bid", "amount": [1]}])
def test_a_malformed_tap_is_refused_and_the_next_goes_on(store, session, entry):
    done = connect(store).answer(taps(session, entry, {"type": "miner.stop"})).done
    assert (bool(done["tab.0"]), done["tab.1"]) == (True, [])


def test_a_field_of_an_earlier_dig_is_not_taken_for_this_one(store, session):
    bid = {"type": "miner.bid", "player": "G", "amount": "4"}
    late = Tap("tab.1", bid, session=session.cover.id, moment="earlier", of_the_moment=True)
    assert "moved on" in connect(store).answer(Message([late])).done["tab.1"][0]


@pytest.mark.parametrize(
    "drawer", [{"name": "correct", "edit": "change", "target": "gone"}, {"name": "auction"}]
)
def test_a_drawer_that_no_longer_fits_is_closed(store, session, drawer):
    assert connect(store, drawer=drawer, session=session.cover.id).view()["drawer"] == {}


def test_episodes_are_not_renumbered_by_new_terms():
    assert "correct the first entry" in refusal(miner(), Terms(first_episode=2))
    assert play(miner(), Terms(garnet_value=5)).show.worth(2) == "₩10"


@pytest.mark.parametrize(
    ("address", "lan", "locked"),
    [
        ("127.0.0.1", False, False),
        ("::1", False, False),
        ("127.0.0.1", True, True),
        ("0.0.0.0", False, True),
        ("", False, True),
    ],
)
def test_any_address_but_loopback_locks_the_desk(store, address, lan, locked):
    assert Venue(store, address, lan).locked == locked
