"""Phones that join from the stage's code, and follow their players into a new show."""

import re

import pytest

from engine.audience.lobby import WORDS, Lobby
from engine.base import limits
from engine.base.words import Refusal
from engine.files.new_show import Opening
from engine.games.miner.entries import Bid, StartMiner
from engine.show.entries import Gift, PrivateLine
from engine.store.keys import PhoneKeys
from pages.desk.actions.commands import Admit, BeginShow, ReplaceLink, TurnAway
from pages.desk.actions.stage import Invite
from pages.desk.actions.view import Leave, Open
from pages.desk.state import NewShowDrawer
from pages.phone.joining import AskToJoin
from tests.screens import desk, hosting, newcomer, phone, put_live, stage
from tests.table import miner, play


@pytest.fixture
def dealer(store):
    put_live(
        store,
        play(miner(garnets=700), Gift("A", "D", 77, private=True), PrivateLine(("D",), "Psst")),
    )
    tab = desk(store)
    tab.do(act=Invite())
    return tab


def asking(store, player, address=None):
    tab = newcomer(store, address, "ko")
    tab.do(act=AskToJoin(player))
    return tab


def word(tab):
    return re.search('id="word"[^>]*>(.*?)<', tab.html)[1]


def admit(dealer, tab):
    dealer.send()
    button = re.search(r"&quot;id&quot;:(\d+)[^>]*>" + word(tab), dealer.html)
    (refusal,) = dealer.send(dealer.tap(act=Admit(int(button[1]))))
    tab.send()
    return refusal


def connect(store, *tabs):
    hosting(store).screens = frozenset(tab.screen for tab in tabs)


def test_a_phone_has_the_public_view_until_its_word_is_tapped(store, dealer):
    assert "/phone" in stage(store).text and "key=" not in stage(store).html
    tab = asking(store, "D")
    assert "700" in tab.text and not re.search("777|Psst", tab.html)
    assert "key" not in tab.opened and tab.send(tab.tap(Bid("D", 5))) != [""]
    tab.reconnect()
    assert admit(dealer, tab) == ""
    assert "777" in tab.text and "Psst" in tab.html
    tab.do(Bid("D", 5))
    assert tab.opened == {"key": PhoneKeys(store.db, store.live_id()).of("D")}


def test_a_printed_code_goes_on_working_after_its_player_has_joined(store, dealer):
    printed = PhoneKeys(store.db, store.live_id()).of("D")
    admit(dealer, asking(store, "D"))
    assert PhoneKeys(store.db, store.live_id()).holder(printed) == "D"


def test_of_two_phones_for_one_name_the_other_is_turned_away(store, dealer):
    impostor, player = asking(store, "D"), asking(store, "D")
    assert word(impostor) != word(player)
    admit(dealer, player)
    impostor.send()
    assert "승인하지 않았습니다" in impostor.text and "Psst" not in impostor.html


def test_a_name_is_not_given_away_while_its_phone_is_connected(store, dealer):
    early = asking(store, "D")
    connect(store, own := phone(store, "D"))
    assert "D has a phone connected" in admit(dealer, early)
    late = newcomer(store)
    assert "D has a phone connected" in late.send(late.tap(act=AskToJoin("D")))[0]
    dealer.do(act=ReplaceLink("D"))
    own.send()
    late.do(act=AskToJoin("D"))


def test_a_player_whose_phone_has_died_joins_again_and_the_old_one_is_shut_out(store, dealer):
    old, new = phone(store, "D"), asking(store, "D")
    dealer.send()
    assert "This shuts their other phone out." in dealer.text
    admit(dealer, new)
    old.send()
    assert "Psst" in new.html and "Psst" not in old.html


def test_a_flood_takes_a_few_places_and_leaves_room_for_the_players(store, dealer):
    for _ in range(10):
        for player in "ABCDEFGHI":
            tab = newcomer(store, "192.0.2.7")
            tab.send(tab.tap(act=AskToJoin(player)))
    dealer.send()
    assert "Asking to join: 3" in dealer.text and dealer.reply.notices == []
    assert not tab.screen.wakes_others
    assert admit(dealer, asking(store, "A", "192.0.2.8")) == ""
    dealer.do(act=TurnAway())
    assert "Asking to join" not in dealer.text


def test_the_lobby_is_bounded_and_its_requests_lapse():
    now = [0.0]
    lobby, refused = Lobby(lambda: now[0]), 0
    for at in range(200):
        now[0] += 1
        try:
            lobby.ask(f"token {at}", "show", f"p{at % 60}", None)
        except Refusal:
            refused += 1
    assert sorted(it.word for it in lobby.waiting("show")) == sorted(WORDS) and refused == 170
    now[0] += limits.APPLICATION_SECONDS
    assert lobby.waiting("show") == []


def begin(dealer, cast, like=""):
    dealer.do(act=Leave())
    dealer.do(act=Open(NewShowDrawer(like)))
    dealer.do(act=BeginShow(Opening(title="Next", cast=cast)))


@pytest.mark.parametrize(
    ("cast", "is_filled_from_it", "follows"),
    [("Zed\nd\nA", True, True), ("E\nD\nA", False, True), ("Zed\nD\nA", False, False)],
)
def test_a_phone_follows_its_player_into_a_show_with_the_same_cast(
    store, dealer, cast, is_filled_from_it, follows
):
    tab, left_out = phone(store, "D"), phone(store, "B")
    begin(dealer, cast, store.live_id() if is_filled_from_it else "")
    tab.send(), left_out.send()
    second = (store.live_id(), list(store.live().show.names)[1])
    assert (tab.screen.seat, left_out.screen.seat) == (second if follows else None, None)


def test_a_bid_for_the_last_show_is_not_taken_in_the_next(store, dealer):
    tab = phone(store, "D")
    begin(dealer, "A\nB\nC\nD")
    a, b, c, d = store.live().show.names
    waiting = tab.tap(Bid(d, 5))
    dealer.do(StartMiner(((a, b), (c, d))))
    assert tab.send(waiting) == ["Not stored: the game had moved on before it arrived."]
