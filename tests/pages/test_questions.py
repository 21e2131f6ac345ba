"""A sealed question between the desk and the phones."""

from datetime import timedelta

from msgspec.structs import replace

from engine.games.contest.rounds import TurnOver
from engine.games.other.asking import AnswerOption, AskQuestion, CloseQuestion
from engine.games.other.entries import Declare, StartOther
from engine.log.records import Undo
from engine.log.session import Session, SessionInfo
from engine.show.entries import Join
from pages.desk import next_player
from pages.desk.actions.commands import LockPhones
from pages.desk.actions.setup import ChooseGame
from pages.desk.actions.view import PointAt
from tests.screens import desk, phone, put_live
from tests.table import cast, play

ALL = tuple("ABCD")


def asked(store):
    ask = AskQuestion(kind="option", options=("O", "X"), players=ALL)
    put_live(store, play(cast(), StartOther("Quiz", ALL), ask))
    return desk(store)


def answers(store):
    return store.live().show.contest.open_poll.answers


def test_the_pad_goes_on_from_where_the_dealer_pointed_however_fast_it_is_tapped(store):
    tab = asked(store)
    o, x = ({"entry": AnswerOption("*", choice)} for choice in "OX")
    taps = o, {"act": PointAt("C")}, x, x, {"entry": Undo()}, o, {"act": PointAt("A")}, x, x
    assert tab.send(*(tab.tap(**tap) for tap in taps)) == [""] * 9
    assert answers(store) == {"A": "X", "B": "X", "C": "X", "D": "O"}
    assert "all are in" in tab.send(tab.tap(**o))[0]


def test_a_tap_is_refused_while_a_phone_has_only_just_moved_the_mark(store, monkeypatch):
    tab = asked(store)

    def slip_after_the_phone_of(player):
        own = phone(store, player)
        own.do(AnswerOption(player, "O"))
        tab.reconnect()
        return tab.send(tab.tap(AnswerOption("*", "X")))[0]

    assert slip_after_the_phone_of("C") == ""
    assert "B has just answered by phone" in slip_after_the_phone_of("B")
    monkeypatch.setattr(next_player, "_AIMING", timedelta(0))
    tab.do(AnswerOption("*", "X"))
    assert answers(store) == {"A": "X", "B": "O", "C": "O", "D": "X"}


def test_answers_lock_as_bids_do(store):
    tab = asked(store)

    def sent():
        own = phone(store, "B")
        return own.send(own.tap(AnswerOption("B", "X")))[0]

    assert sent() == ""
    tab.do(act=LockPhones())
    assert "locked" in sent()
    tab.do(act=LockPhones(on=False))
    assert sent() == ""
    for reveal in (TurnOver(), CloseQuestion("all")):
        store.record(store.live_id(), reveal)
        assert sent()
        store.record(store.live_id(), Undo())
        assert "locked" in sent()


def test_an_own_game_is_offered_again_in_a_later_show(store):
    start = StartOther("Odd One", ALL, "low", "Pick a <side>.", (ALL[:2], ALL[2:]))
    store.add(play(cast(), start, Declare(("A",), ("B",))))
    put_live(store, play(Session(SessionInfo.new("Later")), *(Join(p, p) for p in "VWXYZ")))
    tab = desk(store)
    tab.do(act=ChooseGame("other"))
    tab.do(**tab.control(act="ReuseSetup"))
    assert tab.control("other.start")["entry"]["teams"] == [["V", "W", "X"], ["Y", "Z"]]
    assert all(it in tab.html for it in ('"Odd One"', "Pick a &lt;side&gt;.", '"low" checked'))


def test_played_before_brings_back_the_questions(store):
    asks = AskQuestion("Side?", "option", options=("L", "R"), players=ALL), AskQuestion(players=ALL)
    asked = (entry for ask in (*asks, asks[0]) for entry in (ask, CloseQuestion("secret")))
    store.add(play(cast(), StartOther("Odd One", ALL), *asked, Declare(("A",), ("B",))))
    later = put_live(store, cast("VWX"))
    tab = desk(store)
    tab.do(act=ChooseGame("other"))
    tab.do(**tab.control(act="ReuseSetup"))
    tab.do(tab.control("other.start")["entry"] | {"name": "Odd One"})
    assert "Asked before Side? A number from 1 to 10" in tab.text
    tab.do(**tab.control("other.ask"))
    assert store.load(later.info.id).show.contest.open_poll.ask == replace(
        asks[0], players=tuple("VWX")
    )


def test_peek_shows_every_answer_of_the_round(store):
    session = play(cast(), StartOther("Odd One", ALL))
    for options in ("Left", "Right"), ("Up", "Down"):
        ask = AskQuestion(kind="option", options=options, players=ALL)
        play(session, ask, AnswerOption("A", options[0]), CloseQuestion("secret"))
    put_live(store, session)
    tab = desk(store)
    assert "A →" not in tab.text
    tab.do(**tab.control(act="Peek"))
    assert "A → Up" in tab.text and "A → Left" in tab.text
