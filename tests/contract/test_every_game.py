"""What every registered game must do, under a player who mixes in every way of meddling."""

import re
from random import Random

import pytest

from engine.analysis import tables
from engine.analysis.replay import round_table, stops
from engine.analysis.results import results
from engine.analysis.story import contest_text
from engine.analysis.summary import summarise
from engine.analysis.turning_points import describe_turns
from engine.analysis.what_if import changeable_entries, match_entries, suppose
from engine.audience import public_view
from engine.audience.cues import Cues
from engine.audience.disclosure import disclosed
from engine.audience.scenes import leavers
from engine.base.voice import Voice
from engine.charts import show_charts
from engine.charts.contest import contest_charts
from engine.files.charts import drawn
from engine.files.exports import export
from engine.files.scoresheets import scoresheet
from engine.games import game_of
from engine.games.gamefile.entries import ByHand
from engine.log.contest_refs import ContestRef, contest_refs, current_ref
from engine.log.session import Session
from engine.log.timeline import timeline
from engine.show.offers import offers
from engine.show.progress import progress
from engine.show.referee import apply, complete
from engine.show.rulings import Arrive
from engine.store.sessions import Store
from pages.desk.actions.view import Peek
from tests.contract.player import MEDDLING, Player, answer, sights
from tests.screens import desk, put_live, stage
from tests.table import match_timeline, read

SEEDS = range(12)


def test_the_walks_play_the_game_in_each_role_and_meddle_in_every_way(game):
    # A round is settled by hand only where a formula fails.
    plays = [kind for kind in game.plays if not (kind.retired or kind is ByHand)]
    # Only some games take a late arrival.
    expected = {*MEDDLING, *plays} - ({Arrive} if "admit" not in vars(game.contest) else set())
    kinds, roles = set(), set()
    for seed in range(100):
        player = Player(game, Random(seed))
        list(player.walk(220))
        kinds |= {type(record.entry) for record in player.session.records}
        roles |= {x.entry.role for x in player.session.applied if type(x.entry) is game.start}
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
        assert Session(live.info, live.records).applied == live.applied
    store.add(live)
    store.db.close()
    reopened = Store()
    stored = reopened.load(live.info.id)
    reopened.db.close()
    from_file = read(export(live, ".json").data).session
    assert (stored.records, stored.show) == (from_file.records, from_file.show)
    assert (stored.records, stored.show) == (live.records, live.show)


def ranks_in(page, row):
    return {player: int(rank) for player, rank in re.findall(row, page.html, re.S) if rank}


def is_whole_on_a_sheet(session, ref):
    if game_of(ref.result(session.show).contest).sheet is None:
        return False
    notices = " ".join(map(Voice(), scoresheet(session, ref).notices))
    return "changed the match" not in notices and "in progress" not in notices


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
        tab = desk(store)
        if show.contest and show.contest.has_visitors:
            tab.do(act=Peek(True))
        assert ranks_in(tab, r'id="standing-(\w+)".*?"quiet">(\d*)<') == shown
        store.cue(session.info.id, Cues(taught=True))
        if show.duel:
            assert " : ".join(map(str, result.contest.in_hand.values())) in stage(store).text
        elif not (show.episode.opponent or leavers(session)):
            seen = show.as_seen.result
            public = seen.ranks if seen.contest.shows_scores or seen.finished else {}
            assert public == shown or seen.contest.veiled or show.ledger.secrets
            assert ranks_in(stage(store), r'id="rank-(\w+)".*?"quiet">(\d*)<') == public

        points = timeline(session, current_ref(show))
        assert (points[-1].result.ranks, points[-1].result.winners) == (
            result.ranks,
            result.winners,
        )
        if charts := contest_charts(session, current_ref(show)):
            assert charts[0].points[-1].values.items() <= result.scores.items()
            if not show.duel and charts[1].kind == "lines":
                assert charts[1].points[-1].values == result.ranks

        printed = results(read(export(session, ".json").data).session.show)
        if show.duel:
            duel = printed["duels"][-1]
            assert (duel["scores"], [duel["winner"]]) == (scores, winners or [None])
            if is_whole_on_a_sheet(session, ContestRef(len(show.past_duels), is_duel=True)):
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
        if is_whole_on_a_sheet(session, ContestRef(index)):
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
            for _, lines in changeable_entries(match_entries(session, index)).values():
                assert suppose(session, index, lines[-1], lines[-1].entry).effects == []
        for ref in contest_refs(player.show):
            assert timeline(session, ref)[-1].result.ranks == ref.result(player.show).ranks
            charts = [*contest_charts(session, ref), *show_charts(session).values()]
            assert all("<figure" in drawn(chart, voice, str) for chart in charts)
            assert all("참가자" in round_table(stop, voice) for stop in stops(session, ref))
            assert contest_text(disclosed(session, Cues()), ref, voice)
        assert sorted(run.player for run in progress(player.show).runs) == sorted(player.show.names)
        assert b"<html" in export(session, ".html", language="ko").data
