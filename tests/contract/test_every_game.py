"""What every registered game must do, under a player who mixes in every way of meddling."""

import re
from collections import defaultdict
from random import Random
from typing import get_args

import pytest
from msgspec.structs import replace

from engine.analysis import charts, tables
from engine.analysis.results import results
from engine.analysis.story import fixture_text
from engine.analysis.summary import summarise
from engine.analysis.turning_points import describe_turns
from engine.analysis.what_if import match_lines, open_questions, suppose
from engine.audience import player_view, public_view
from engine.audience.disclosure import disclosed
from engine.audience.scenes import leavers
from engine.contest.entries import Play
from engine.cues import Beat, Cues
from engine.files.exports import export
from engine.files.scoresheets import scoresheet
from engine.games import game_of
from engine.log.fixtures import Fixture, fixtures
from engine.log.history import is_seen
from engine.log.session import Cover, Session
from engine.log.timeline import current_timeline, match_timeline, timeline
from engine.show.entries import Gift
from engine.show.offers import offers
from engine.show.progress import progress
from engine.show.referee import apply, complete
from engine.show.rulings import Arrive
from engine.store.sessions import Store
from engine.voice import LANGUAGES, Voice
from engine.words import Refusal
from pages.controls.acts import read_act
from pages.controls.errands import Errand
from tests.contract.player import MEDDLING, Player, answer, every_hold
from tests.screens import desk, phone, put_live, stage
from tests.table import chat, read

SEEDS = range(12)


def due_kinds(show):
    return frozenset(type(offer.entry) for offer in offers(show) if offer.due)


def sights(game, seeds, length=220):
    """Copies of sessions, one for each kind of situation that the walks come to."""
    seen = set()
    for seed in seeds:
        player = Player(game, Random(seed))
        for _ in player.walk(length):
            show, latest = player.show, player.session.records[-1].entry
            cause = type(latest) if isinstance(latest, Play) else None
            result = show.result
            sight = (
                due_kinds(show),
                cause,
                show.duel and show.duel.role,
                result and result.overruled,
            )
            if sight not in seen and show.names:
                seen.add(sight)
                twin = player.session.copy()
                twin.cover = Cover.new("A walk")
                yield twin


def test_the_walks_play_the_game_in_each_role_and_meddle_in_every_way(game):
    plays = [kind for kind in game.plays if not kind.retired]
    # Only some games take a late arrival.
    expected = {*MEDDLING, *plays} - ({Arrive} if "admit" not in vars(game.contest) else set())
    kinds, roles = set(), set()
    for seed in range(100):
        player = Player(game, Random(seed))
        list(player.walk(220))
        kinds |= {type(record.entry) for record in player.session.records}
        roles |= {x.entry.role for x in player.session.lines if type(x.entry) is game.start}
        if expected <= kinds and roles == set(game.roles):
            break
    assert (expected - kinds, roles) == (set(), set(game.roles))


@pytest.mark.parametrize("seed", SEEDS)
def test_it_can_always_go_on_and_end(game, seed):
    player = Player(game, lot := Random(seed))
    for _ in player.walk(lot.randint(20, 220)):
        on_offer = offers(player.show)
        for offer in on_offer:
            entry = answer(offer, lot)
            assert on_offer.covering(entry)
            apply(player.show, complete(player.show, entry))
    for _ in player.walk(3000, meddling=0):
        if not (player.show.episode or player.show.duel):
            break
    assert (player.show.episode, player.show.duel) == (None, None)


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_a_reload_equals_the_live_state(game, seed, store):
    player = Player(game, Random(seed))
    live = player.session
    for _ in player.walk(150, meddling=0.3):
        assert Session(live.cover, live.records).lines == live.lines
    store.add(live)
    store.db.close()
    reopened = Store()
    stored = reopened.load(live.cover.id)
    reopened.db.close()
    from_file = read(export(live, ".json").data).session
    assert (stored.records, stored.show) == (from_file.records, from_file.show)
    assert (stored.records, stored.show) == (live.records, live.show)


def purpose(act):
    """What an act is for, whichever player or entry it is about."""
    drawer = act.get("drawer", {})
    about = [act.get(key) for key in ("do", "how", "kind", "game", "way")]
    return *about, *drawer, *(drawer.get(key) for key in ("name", "kind", "key"))


def explore(tab, tried):
    """Press each kind of control that changes what is open, and then those that it brings up."""
    for control in tab.controls():
        act = control.get("act")
        if "entry" in control or "entry" in act or purpose(act) in tried:
            continue
        if isinstance(read_act(act), Errand) and act["do"] != "Brief":
            continue
        tried.add(purpose(act))
        was_open = tab.opened
        (refused,) = tab.send(tab.tap(act=act))
        assert tab.reply.faults == []
        if act["do"] in ("Open", "Brief", "BeginEdit", "DraftVoids") and tab.opened["at_desk"]:
            assert (refused, tab.has_drawer) == ("", True), act
        explore(tab, tried)
        tab.opened = was_open
        tab.reconnect()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_screen_and_drawer_is_drawn(game, language, store):
    opened, tried = set(), defaultdict(set)
    for session in sights(game, SEEDS[:5]):
        show = put_live(store, session).show
        tabs = [desk(store, language), stage(store, language)]
        tabs += [phone(store, player, language) for player in show.names]
        for cues in *every_hold(session), *(Cues(ending=beat) for beat in get_args(Beat)):
            store.cue(session.cover.id, replace(cues, standings=cues.scene != "cast", odds=True))
            tabs += [stage(store, language), phone(store, next(iter(show.names)), language)]
        for tab in tabs:
            assert (tab.reply.faults, tab.reply.trouble) == ([], None)
            assert f'lang="{language}"' in tab.html
        explore(tabs[0], tried[due_kinds(show)])
        opened.update(*tried[due_kinds(show)])
    assert opened >= {
        "gift",
        "sheet",
        "arrival",
        "seating",
        "ruling",
        "history",
        "cast",
        "stage",
        "Brief",
        "steps",
        "phones",
        "form",
        "new",
    }


def are_told_alike(show, *pair):
    """A duel's rules may have the dealer tell the room some of a secret, as its colour, or all."""
    if not show.duel:
        return True
    one, other = (apply(show, complete(show, entry)) for entry in pair)
    return one.duel.contest.call() == other.duel.contest.call() and not is_seen(pair[0], show, one)


def twin_secrets(show, lot):
    """Two entries that differ in nothing but a secret, and those who may know it."""
    pairs = [(answer(offer, lot), answer(offer, lot)) for offer in offers(show)]
    if len(show.active) > 2 and show.episode:
        giver, taker = lot.sample(show.active, 2)
        if show.ledger.held(giver) > 1:
            pairs.append(tuple(Gift(giver, taker, amount, private=True) for amount in (1, 2)))
    for one, other in pairs:
        are_secrets = None not in (one.secret(), other.secret()) and one != other
        if are_secrets and are_told_alike(show, one, other):
            yield one, other, {getattr(one, role, None) for role in ("player", "giver", "taker")}


def seen_by_others(session, knowing, in_every_scene):
    cues = Cues(odds=True)
    others = [player for player in session.show.names if player not in knowing]
    views = [player_view(session, cues, player) for player in others]
    held = [public_view(session, cues) for cues in every_hold(session)] if in_every_scene else []
    return public_view(session, cues), held, views, chat(session)


def test_states_that_differ_only_in_secrets_look_the_same_to_others(game):
    compared = set()
    for seed in SEEDS[:6]:
        player = Player(game, lot := Random(seed))
        for _ in player.walk(100):
            if getattr(player.show.contest, "turned", 0):
                continue
            for *pair, knowing in twin_secrets(player.show, lot):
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
                    one, other = (seen_by_others(twin, knowing, count == 0) for twin in twins)
                    assert one == other
                    pair = [answer(lot.choice(list(offers(twins[0].show))), lot)] * 2
    secret = {kind for kind in game.plays if "secret" in vars(kind)}
    assert compared >= {Gift, *secret}


def test_the_desk_does_not_give_a_secret_away_to_a_glance(game, store):
    lot = Random(0)
    for session in sights(game, SEEDS[:2]):
        for *pair, _ in twin_secrets(session.show, lot):
            if isinstance(pair[0], Gift) or getattr(session.show.contest, "turned", 0):
                continue
            glances = set()
            for entry in pair:
                twin = Session(Cover.new("A walk"), session.records)
                twin.record(entry)
                put_live(store, twin)
                tab = desk(store)
                marks = re.findall(r'data-faint|aria-pressed="\w+"|disabled', tab.html)
                glances.add((tab.text, *marks) if twin.show.moment == session.show.moment else ())
            assert len(glances) == 1


def ranks_in(page, row):
    return {player: int(rank) for player, rank in re.findall(row, page.html, re.S) if rank}


def is_whole_on_a_sheet(session, fixture):
    if game_of(fixture.result(session.show).contest).sheet is None:
        return False
    notices = " ".join(map(Voice(), scoresheet(session, fixture).notices))
    return "A ruling changed" not in notices and "in progress" not in notices


def test_every_screen_chart_export_and_command_gives_one_result(game, store):
    checked = 0
    for session in sights(game, SEEDS[:6]):
        show, voice = put_live(store, session).show, Voice(names=session.show.names)
        if (result := show.result) is None:
            continue
        checked += game_of(result.contest) is game
        ranks = {show.names[player]: rank for player, rank in result.ranks.items()}
        scores = {show.names[player]: score for player, score in result.scores.items()}
        winners = sorted(show.names[player] for player in result.winners)

        shown = result.ranks if result.contest.shows_scores or result.finished else {}
        assert ranks_in(desk(store), r'id="standing-(\w+)".*?"quiet">(\d*)<') == shown
        store.cue(session.cover.id, Cues(taught=True))
        if show.duel:
            assert " : ".join(map(str, result.contest.in_hand.values())) in stage(store).text
        elif not (show.episode.opponent or leavers(session)):
            assert ranks_in(stage(store), r'id="rank-(\w+)".*?"quiet">(\d*)<') == shown

        points = current_timeline(session)
        assert (points[-1].result.ranks, points[-1].result.winners) == (
            result.ranks,
            result.winners,
        )
        if drawn := charts.contest_charts(points, voice):
            assert show.duel or drawn[1].table.iloc[-1].dropna().to_dict() == ranks
            assert drawn[0].table.iloc[-1].dropna().to_dict().items() <= scores.items()

        printed = results(read(export(session, ".json").data).session.show)
        if show.duel:
            duel = printed["duels"][-1]
            assert (duel["scores"], [duel["winner"]]) == (scores, winners or [None])
            if is_whole_on_a_sheet(session, Fixture(len(show.past_duels), is_duel=True)):
                sheet = read(export(session, ".csv", duel=len(show.duels)).data).session
                assert results(sheet.show)["duels"] == [duel]
            continue
        match, index = printed["matches"][-1], len(show.past)
        assert (match["scores"], sorted(match["winners"])) == (scores, winners)
        table = tables.match_standings(show, index, voice).set_index("Player")
        assert table["Rank"].dropna().to_dict() == ranks
        if result.finished:
            assert set(public_view(session, Cues()).winners) == set(result.winners)
            assert set(winners) <= set(summarise(show).winners)
        if is_whole_on_a_sheet(session, Fixture(index)):
            sheet = read(export(session, ".csv", index + 1).data).session
            assert results(sheet.show)["matches"][0]["scores"] == scores
    assert checked > 2


def test_the_review_can_be_made_of_any_walk(game):
    for seed in SEEDS[:3]:
        player = Player(game, Random(seed))
        list(player.walk(200))
        session, voice = player.session, Voice("ko", player.show.names)
        for index, episode in enumerate(player.show.episodes):
            points = match_timeline(session, index)
            assert points[-1].result.ranks == episode.result.ranks
            assert all(voice(turn) for turns in describe_turns(points) for turn in turns)
            for _, lines in open_questions(match_lines(session, index)).values():
                assert suppose(session, index, lines[-1], lines[-1].entry).effects == []
        for fixture in fixtures(player.show):
            assert timeline(session, fixture)[-1].result.ranks == fixture.result(player.show).ranks
            assert fixture_text(disclosed(session, Cues()), fixture, voice)
        assert sorted(run.player for run in progress(player.show).runs) == sorted(player.show.names)
        assert b"<html" in export(session, ".html", language="ko").data
