"""Actions at the desk: names, a tap, and whatever is asked."""

import re

import pytest

from engine.games.gamefile.entries import DrawLots, GoOn, TakeAction
from engine.log.records import Undo
from engine.store.faults import StoreError
from pages.desk.actions.corrections import BeginEdit, DraftVoids
from pages.desk.actions.view import Choose, Confirm, Open, OpenPreview, Peek
from pages.desk.state import GiftDrawer
from pages.games.gamefile.meetings import ACTIONS
from tests.gamefile.playing import act, begun, cell, fill, match_of, touch, zombies
from tests.gamefile.test_actions import TRADE, turned
from tests.screens import desk, put_live
from tests.table import play


def seat(store, session):
    put_live(store, session)
    return desk(store)


def bringing(tab, names, action):
    """The taps, as a page with no connection would queue them."""
    button = next(it for it in tab.controls() if f"'action': '{action}'" in str(it))
    return [*(tab.tap(act=Choose(name, 2)) for name in names), tab.tap(**button)]


def option(tab, value):
    return [it for it in tab.controls() if f"'{value}'}}" in str(it)][-1]


def taken(store):
    return [deed.entry for deed in match_of(store.live()).run.deeds]


def test_queued_meetings_keep_their_own_names(store):
    tab = seat(store, zombies())
    taps = [tap for names in ("AB", "BA", "BC", "D", "CD") for tap in bringing(tab, names, "touch")]
    assert list(filter(None, tab.send(*taps))) == [
        "Touch: only once a round, for B and A.",
        "Touch: that takes two different players.",
    ]
    assert [it.player + it.other for it in taken(store)] == ["AB", "BC", "CD"]


def test_names_that_are_left_over_never_make_half_of_the_next_meeting(store):
    tab = seat(store, zombies())
    assert not any(tab.send(*bringing(tab, "ABBC", "touch")))
    assert tab.send(*bringing(tab, "", "touch")) == ["Tap the names first."]
    assert taken(store) == [TakeAction("B", "touch", "C")]


def test_a_meeting_is_stored_once_if_its_answer_is_lost(store):
    tab = seat(store, zombies())
    assert not any(tab.send_twice(*bringing(tab, "AB", "touch")))
    assert (len(taken(store)), tab.screen.opened.panel.chosen) == (1, ())


def test_a_meeting_waits_with_its_names_while_the_store_fails(store, monkeypatch):
    tab = seat(store, zombies())
    taps = bringing(tab, "AB", "touch")

    def failing(*args, **more):
        raise StoreError

    with monkeypatch.context() as broken:
        broken.setattr(store, "record", failing)
        assert tab.send(*taps) == ["", ""]
    assert (tab.send(taps[-1]), taken(store)) == ([""], [TakeAction("A", "touch", "B")])


def test_each_card_is_one_tap_and_a_wrong_one_is_refused_at_once(store):
    tab = seat(store, act(begun("one-two-three", "ABC", copies=1), "give", "A", "C", card="one"))
    tab.send(*bringing(tab, "AB", "play"))
    assert tab.send(tab.tap(**option(tab, "one"))) == ["A: card 1 is not open to them now."]
    tab.do(**option(tab, "three"))
    assert "B: card" in tab.text
    tab.do(**option(tab, "two"))
    assert taken(store)[-1] == TakeAction("A", "play", "B", {"card": "three"}, {"card": "two"})
    assert not tab.has_drawer


def test_an_action_that_cannot_be_taken_asks_nothing(store):
    tab = seat(store, act(zombies(), "cure", "B", timing="in_time"))
    assert tab.send(*bringing(tab, "B", "cure"))[-1].startswith("B has no cure left.")
    assert not tab.has_drawer


def test_a_cure_lists_that_players_touches_with_their_times(store):
    tab = seat(store, zombies())
    for names in "AB", "CD", "EB":
        tab.send(*bringing(tab, names, "touch"))
    tab.send(*bringing(tab, "B", "cure"))
    drawer = tab.html.partition('role="dialog"')[2].partition('class="side"')[0]
    assert drawer.count('role="timer"') == 2 and "infects" not in tab.text
    tab.do(act=Peek(True))
    assert "A infects B." in tab.text


def test_optional_choices_and_typed_numbers_in_a_round_of_questions(store):
    tab = seat(store, begun(TRADE, "ABC"))
    tab.do(act=Open(ACTIONS))
    tab.send(*bringing(tab, "AB", "pass_on"))
    form = tab.control(act="AskOn")
    form["act"]["drawer"]["entry"]["answers"] = {"sum": "10"}
    assert tab.send(tab.tap(**form)) == ["A: that sum is beyond their limits."]
    form["act"]["drawer"]["entry"]["answers"] = {"sum": " 4"}
    tab.do(**form)
    tab.do(**option(tab, "C"))
    tab.do(**next(it for it in tab.controls() if "'witness': None" in str(it)))
    assert match_of(store.live()).run.cells["coins",] == {"A": 5, "B": 13, "C": 9}


def test_the_desk_shows_a_visitor_no_more_than_the_room_knows(store):
    texts = set()
    for dealt, buyer in ("A", "C"), ("D", "E"):
        tab = seat(store, act(touch(zombies(dealt, garnets=5), "AB BC"), "buy_cure", buyer))
        glances = [tab.text]
        for opening in Open(GiftDrawer()), DraftVoids((store.live().applied[-2].id,)), Confirm():
            tab.do(act=opening)
            glances.append(tab.text)
        texts.add(tuple(glances))
    tab.do(act=Peek(True))
    assert len(texts) == 1 and "Buy a cure: E" in tab.text


def test_a_stray_enter_settles_nothing_and_the_preview_waits_for_peek(store):
    tab = seat(store, touch(zombies(), "AB CD"))
    assert 'data-key="Enter"' not in tab.html
    tab.do(act=OpenPreview())
    assert "Humans 2, zombies 4." in tab.text and not re.search("infects|Winner|Points", tab.text)
    tab.do(act=Peek(True))
    assert "A infects B." in tab.text


def test_the_desk_does_not_name_whose_role_was_tapped_in(store):
    twins = (
        play(fill(begun("zombie-game"), "role", **{p: "zombie"}), DrawLots(), GoOn()) for p in "AD"
    )
    assert len({seat(store, it).text for it in twins}) == 1


def test_one_zombie_too_many_is_refused(store):
    tab = seat(store, session := begun("zombie-game"))
    tab.do(cell(session, "role", "A", "zombie"))
    assert tab.send(tab.tap(cell(session, "role", "B", "zombie")))[0].startswith(
        "B: all of those have been dealt."
    )


def test_a_draw_after_undo_is_a_new_one(store):
    tab, drawn = seat(store, begun("zombie-game")), set()
    for _ in range(8):
        tab.do(**tab.control("file.lots"))
        tab.do(GoOn())
        drawn.add(turned(store.live()))
        tab.do(Undo())
        tab.do(Undo())
    assert len(drawn) > 1 and isinstance(store.live().records[-4].entry, DrawLots)


@pytest.mark.parametrize("how", ["change", "insert"])
def test_an_action_has_a_form_in_history(store, how):
    session = act(begun("one-two-three", "ABC"), "play", "A", "B", card=("one", "two"))
    tab = seat(store, session)
    tab.do(act=BeginEdit(how, session.applied[-1].id))
    if how == "insert":
        tab.do(
            **next(
                it for it in tab.controls() if "'action': 'play'" in str(it) and "Edit" in str(it)
            )
        )
    assert 'name="act.entry.other_answers.card"' in tab.html
    form = tab.control(act="DraftEntry")
    cards = {"answers": {"card": "three"}, "other_answers": {"card": "one"}}
    form["act"]["entry"] |= {"player": "C", "other": "B", **cards}
    tab.do(**form)
    tab.do(**tab.control("correction"))
    assert match_of(store.live()).scores == {"A": 0, "B": int(how == "insert"), "C": 1}
