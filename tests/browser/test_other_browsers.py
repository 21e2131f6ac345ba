"""A dig, a round of KJG, the stage and a phone, in Firefox and in WebKit."""

import os
import shutil

import pytest

from engine.games.miner.entries import Bid
from tests.browser import others
from tests.table import kjg, miner, play

SAVED = ".page[data-state=saved] .panel"


@pytest.fixture(scope="module", params=others.PROGRAMS)
def window(request, tmp_path_factory):
    if missing := [name for name in others.PROGRAMS[request.param] if not shutil.which(name)]:
        reason = f"NO {' OR '.join(missing)} ON PATH: {request.param} was not tested."
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with getattr(others, request.param)(tmp_path_factory.mktemp(request.param)) as window:
        yield window


def sit_down(window, server, session):
    server.put_live(session)
    window.goto(server.dealer_url(f"/?session={session.info.id}"))
    window.wait_for(SAVED)


def test_a_dig_from_a_phone_to_the_stage(window, lan):
    session = play(miner("AB CDE"), Bid("C", 1))
    lan.put_live(session)
    window.goto(lan.phone_url("D"))
    window.click("input")
    window.type("4\n")
    window.wait_for(".stored", "Your bid is stored: 4")

    window.goto(lan.dealer_url(f"/?session={session.info.id}"))
    window.click("#slip-C input")
    window.type("2\n3\n")
    window.wait_for(".waiting", "Waiting for the dig.")
    assert lan.live().show.contest.bids == {"C": 2, "D": 4, "E": 3}
    window.click("#draw-gold")
    window.type("ggdt\n")
    window.click("#reveal")
    window.type("i5\n6\n")
    window.wait_for(".waiting", "Waiting for the dig.")
    window.wait_for(".place", "team 2")
    window.wait_for(".latest", "Bid by B")
    match = lan.live().show.contest
    assert (match.scores, match.bids) == (
        {"A": 4, "B": 4, "C": 2, "D": 4, "E": 3},
        {"A": 5, "B": 6},
    )

    window.goto(f"{lan.url}/stage")
    window.wait_for(".explanation", "The bids add up to 9")
    assert window.run("[...document.querySelectorAll('.turned')].map(e => e.innerText)") == [*"243"]


def test_a_round_of_kjg(window, lan):
    sit_down(window, lan, kjg())
    window.type("ckkns5430\n")
    window.click("#reveal")
    window.wait_for(".place", "round 2")
    assert list(lan.live().show.contest.scores.values()) == [10, 20, 23, 20]
