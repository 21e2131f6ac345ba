"""Every duel, in each of its roles, under a player who moves by lot."""

from random import Random

import pytest

from engine.analysis.results import results
from engine.games import GAMES
from engine.games.contest.entries import Play, is_personal
from engine.show.entries import DeathMatch, EndDuel, FinalGame, StartFinal
from engine.show.offers import offers
from engine.show.rulings import RuleDuel, Withdraw
from pages.desk.actions.view import Open
from pages.desk.state import DuelDrawer, WinnerDrawer
from tests.contract.player import answer
from tests.screens import desk, phone, put_live, stage
from tests.table import cast, paired, play, refusal

DUELS = [game for game in GAMES.values() if game.is_duel]
every_duel = pytest.mark.parametrize("game", DUELS, ids=lambda game: game.key)
refereed = pytest.mark.parametrize(
    "game", [game for game in DUELS if not game.hosts_own], ids=lambda game: game.key
)


def begin(store, session, game, pair=()):
    """Start it as the desk does."""
    put_live(store, session)
    tab = desk(store)
    tab.do(act=Open(DuelDrawer(game.key, pair)))
    start = tab.control(game.start.__struct_config__.tag)
    tab.do(start["entry"] | ({"name": "Poker"} if game.hosts_own else {}), start["act"])
    return tab


def play_out(store, tab, lot):
    """From the phones wherever they may send."""
    while not (show := store.live().show).duel.earned:
        due = [o for o in offers(show) if o.due and isinstance(o.entry, Play)]
        entry = answer(lot.choice(due), lot)
        tab.reconnect()
        (phone(store, entry.player) if is_personal(entry) and entry.player else tab).do(entry)
    tab.reconnect()
    return show.duel.earned, show.duel.contest.rival(show.duel.earned)


@refereed
def test_a_death_match_leads_to_the_elimination_after_one_confirmation(game, store):
    tab = begin(store, paired(), game)
    assert store.live().show.contest.players == ("C", "D")  # The opponent leads.
    assert "Death match" in stage(store).text and "Standings" not in stage(store).text
    winner, loser = play_out(store, tab, Random(1))
    assert store.live().show.out == set()
    assert refusal(store.live(), DeathMatch(loser)).startswith(f"{winner} has won this duel.")
    tab.do(**tab.control("death_match"))
    show = store.live().show
    assert (show.out, show.ledger.held(winner, "black"), show.episode.phase) == (
        {loser},
        1,
        "close",
    )
    assert f"{winner} beats {loser}" in stage(store).text
    (duel,) = results(show)["duels"]
    assert (duel["game"], duel["finished"], duel["winner"]) == (game.key, True, winner)


@refereed
def test_a_duel_on_its_own_eliminates_nobody_and_pays_nothing(game, store):
    tab = begin(store, cast(), game, ("B", "A"))
    before = store.live().show.ledger.balances
    winner, _ = play_out(store, tab, Random(2))
    tab.do(EndDuel(winner))
    show = store.live().show
    assert (show.out, show.duel, show.ledger.balances) == (set(), None, before)


@every_duel
def test_naming_the_winner_ends_a_game_of_the_final(game, store):
    tab = begin(store, play(cast("AB"), StartFinal(), FinalGame("B", "Chess")), game)
    assert "B beats A (Chess)" in stage(store).text
    tab.do(act=Open(WinnerDrawer()))
    tab.do(**tab.control("final_game"))
    final = store.live().show.final
    assert (final.score, final.verdicts[-1].forfeit) == ((1, 1), not game.hosts_own)


@every_duel
def test_a_duellist_who_withdraws_loses_and_a_new_pairing_breaks_the_duel_off(game, store):
    begin(store, paired(loser_garnets="winner"), game)
    show = play(store.live().copy(), Withdraw("C", reason="ill")).show
    (verdict,) = show.episode.verdicts
    assert (show.duel, verdict.winner, verdict.forfeit, show.out) == (None, "D", True, {"C"})
    assert (show.ledger.held("D"), show.ledger.held("D", "black")) == (6, 1)
    show = play(store.live().copy(), RuleDuel("D", "B", reason="slip")).show
    assert (show.duel, show.episode.verdicts, show.out) == (None, (), set())


@every_duel
def test_every_phone_follows_it_and_only_the_one_in_turn_can_move(game, store):
    begin(store, paired(), game)
    for player in "ABCD":
        handset = phone(store, player)
        moves = [c["entry"] for c in handset.controls() if "entry" in c]
        assert " : " in handset.text
        assert {move["player"] for move in moves} <= {player}
        assert not (moves and player == "D")
