"""Twin states, which differ only in a secret, are alike in all that the room gets."""

import re
from itertools import islice
from random import Random

import pytest

from engine.audience import player_view, public_view
from engine.audience.cues import Cues
from engine.base.words import Refusal
from engine.games import GAMES
from engine.games.contest.rounds import Settle
from engine.games.gamefile.entries import DrawLots, GoOn, TakeAction
from engine.games.gamefile.reading import read_script
from engine.log.history import is_seen
from engine.log.session import Session, SessionInfo
from engine.show.entries import Announcement, Gift, PrivateLine
from engine.show.offers import offers
from engine.show.purses import RevealGifts
from engine.show.referee import apply, complete
from tests.contract.player import Player, answer, due_kinds, every_hold, has_a_secret, sights
from tests.gamefile import playing
from tests.screens import desk, put_live
from tests.table import cast, chat, play, recap

WITH_ROLES = [it for it in GAMES.values() if it.source and read_script(it.source).deals_roles]


def are_told_alike(show, *pair):
    """The rules may tell the room some of a secret: a tile's colour, or who won a meeting."""
    if not (show.duel or isinstance(pair[0], TakeAction)):
        return True
    one, other = (apply(show, complete(show, entry)) for entry in pair)
    if not show.duel:
        return one.contest.public().lately == other.contest.public().lately
    return one.duel.contest.call() == other.duel.contest.call() and not is_seen(pair[0], show, one)


def twin_secrets(show, lot):
    """Two entries that differ in nothing but a secret, and those who may know it."""
    pairs = [(answer(offer, lot), answer(offer, lot)) for offer in offers(show)]
    if len(show.active) > 2 and show.episode:
        giver, taker = lot.sample(show.active, 2)
        if show.ledger.held(giver) > 1:
            pairs.append(tuple(Gift(giver, taker, amount, private=True) for amount in (1, 2)))
    if len(show.active) > 2:
        told = tuple(lot.sample(show.active, 2))
        pairs.append(tuple(PrivateLine(told, text) for text in ("You are the spy", "Trust nobody")))
    for one, other in pairs:
        are_secrets = None not in (one.secret(), other.secret()) and one != other
        if are_secrets and are_told_alike(show, one, other):
            parties = (getattr(one, it, None) for it in ("player", "other", "giver", "taker"))
            yield one, other, {*parties, *getattr(one, "players", ())}


def seen_by_others(session, knowing, in_every_scene, with_recap):
    """The stage, the phones, the chat text and the recap. The last is slow to make."""
    cues = Cues(odds=True)
    others = [player for player in session.show.names if player not in knowing]
    views = [player_view(session, cues, player) for player in others]
    held = [public_view(session, cues) for cues in every_hold(session)] if in_every_scene else []
    return public_view(session, cues), held, views, chat(session), with_recap and recap(session)


def test_states_that_differ_only_in_secrets_look_the_same_to_others(game):
    compared, recapped, met = set(), set(), set()
    secret = {Gift, PrivateLine, *filter(has_a_secret, game.plays)}
    for seed in range(40):
        if seed >= 6 and compared >= secret:
            break
        player = Player(game, lot := Random(seed))
        for _ in player.walk(100):
            if getattr(player.show.contest, "turned", 0):
                continue
            for *pair, knowing in twin_secrets(player.show, lot):
                latest = type(player.session.records[-1].entry)
                if (situation := (seed % 2, type(pair[0]), latest, due_kinds(player.show))) in met:
                    continue
                met.add(situation)
                twins, step = [player.session.copy() for _ in pair], player.show.moment
                compared.add(type(pair[0]))
                # Play goes on alike for both, until something is revealed or one refuses.
                for count in range(4):
                    try:
                        for twin, entry in zip(twins, pair, strict=True):
                            twin.record(entry)
                    except Refusal:
                        break
                    if pair[0].decisive or twins[0].show.moment != step:
                        break
                    sight = type(pair[0]), bool(player.show.contest and player.show.contest.steps)
                    is_new = count == 0 and sight not in recapped
                    recapped |= {sight} if is_new else set()
                    one, other = (seen_by_others(it, knowing, count == 0, is_new) for it in twins)
                    assert one == other
                    pair = [answer(lot.choice(list(offers(twins[0].show))), lot)] * 2
    assert compared >= secret


@pytest.mark.parametrize("game", WITH_ROLES, ids=lambda game: game.key)
def test_twins_with_two_roles_swapped_look_the_same_until_the_rules_tell_them_apart(game):
    settled = 0
    for seed in range(12):
        lot, begun = Random(seed), playing.begun(game.key, "ABCDEFGHI", garnets=6)
        draw = complete(begun.show, DrawLots(shuffle=seed))
        hands = dict(zip(draw.players, draw.hands, strict=True))
        one = lot.choice(draw.players)
        other = lot.choice([player for player in hands if hands[player] != hands[one]])
        hands[one], hands[other] = hands[other], hands[one]
        swapped = DrawLots(tuple(hands), tuple(hands.values()))
        twins = [play(begun.copy(), it, GoOn()) for it in (draw, swapped)]
        while twins[0].show.contest and twins[1].show.contest:
            steps = [twin.show.contest.steps for twin in twins]
            if [it.explain() for it in steps[0]] != [it.explain() for it in steps[1]]:
                break
            latest = twins[0].records[-1].entry
            is_new = isinstance(latest, Settle) and not settled
            settled += isinstance(latest, Settle)
            seen = [seen_by_others(it, {one, other}, latest.decisive, is_new) for it in twins]
            assert seen[0] == seen[1]
            entry = Player(game, lot, twins[0]).next_entry()
            twins = [play(twin, entry) for twin in twins]
    assert settled


def test_a_line_is_in_nothing_that_others_get(game):
    for session in islice(sights(game, [0]), 4, 9):
        plain = session.copy()
        told = play(session, PrivateLine(session.show.active[:1], "Psst"), Announcement("Hear"))
        one, other = (
            seen_by_others(it, told.show.active[:1], False, False) for it in (plain, told)
        )
        assert one == other
    assert recap(plain) == recap(told)


def test_a_private_gift_outlasts_the_close_until_it_is_revealed(game):
    player = Player(game, Random(1), cast("ABCDE"[: max(4, game.seats[0])], garnets=9))
    for _ in player.walk(3000, meddling=0):
        if player.show.episode and player.show.episode.match.finished:
            break
    knowing = sorted(player.show.names, key=player.show.ledger.held, reverse=True)[:2]
    twin = player.session.copy()
    twins = play(player.session, Gift(*knowing, 1, private=True)), twin
    for _ in player.walk(3000, meddling=0):
        twin.record(player.session.records[-1].entry)
        is_closed = player.show.episode is None
        one, other = (seen_by_others(it, knowing, True, is_closed) for it in twins)
        assert one == other
        if is_closed:
            break
    assert recap(play(player.session, RevealGifts())) != recap(twin)


def test_the_desk_does_not_give_a_secret_away_to_a_glance(game, store):
    lot = Random(0)
    for session in sights(game, range(2)):
        for *pair, _ in twin_secrets(session.show, lot):
            if isinstance(pair[0], Gift) or getattr(session.show.contest, "turned", 0):
                continue
            glances = set()
            for entry in pair:
                twin = Session(SessionInfo.new("A walk"), session.records)
                twin.record(entry)
                put_live(store, twin)
                tab = desk(store)
                marks = re.findall(r'data-faint|aria-pressed="\w+"|disabled', tab.html)
                glances.add((tab.text, *marks) if twin.show.moment == session.show.moment else ())
            assert len(glances) == 1
