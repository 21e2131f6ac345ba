"""What every game must teach, print, and keep from the room until the dealer gives it out."""

import re
from random import Random
from typing import get_args

import pytest
from msgspec.structs import asdict, replace

from engine.audience import player_view, public_view
from engine.audience.briefing import Briefing
from engine.audience.cues import Beat, Cues, Recall
from engine.audience.ending import PartialEnding
from engine.audience.notices import notice_of
from engine.base.fields import Choice, Number, fields_of
from engine.base.voice import Voice
from engine.base.words import Refusal, Who
from engine.charts import SHOW_CHARTS
from engine.games import GAMES, game_of
from engine.log.history import is_seen, with_secret
from engine.log.records import Change, Correction
from engine.log.session import Session
from engine.show.offers import offers
from engine.show.referee import apply
from engine.show.rulings import RuleScore
from pages.games import joined
from tests import toy
from tests.contract.player import Player, answer, every_hold, has_a_secret
from tests.screens import put_live
from tests.table import chat, play, recap

MAIN = [game for game in (*GAMES.values(), toy.GAME) if not game.is_duel]
main_matches = pytest.mark.parametrize("game", MAIN, ids=lambda game: game.key)


def begun(game, seed=0):
    """A player whose latest entry started the game."""
    player = Player(game, Random(seed))
    for _ in player.walk(2000, meddling=0):
        if type(player.session.records[-1].entry) is game.start:
            return player
    raise AssertionError("The game was never started.")


def another(field, value):
    if isinstance(field, Choice):
        return next(option for option in field.options if option != value)
    return (value or 0) + 1 if isinstance(field, Number) else f"{value}+{value}"


def test_the_briefing_tells_of_every_house_rule(game):
    line = begun(game).session.applied[-1]

    def briefing(rules):
        given = asdict(rules) if game.source else rules
        start = replace(line.entry, rules=given) if fields_of(game.rules) else line.entry
        return Briefing.of(apply(line.before, start)).slides

    usual = game.rules(**game.rules_for(len(line.entry.seated)))
    for name, field in fields_of(game.rules).items():
        changed = replace(usual, **{name: another(field, getattr(usual, name))})
        assert briefing(changed)[:-1] != briefing(usual)[:-1], name
    assert (Voice()(briefing(usual)[-1].title) == "An example") != game.hosts_own


@pytest.mark.parametrize("seed", range(6))
def test_all_that_is_taught_or_printed_can_be_drawn(game, seed):
    show = begun(game, seed).show
    kit = game.teaching.kit(show.contest)
    figures = [figure for slide in Briefing.of(show).slides for figure in slide.figures]
    drawn = {figure.shape for figure in (*figures, *(cutout.face for cutout in kit.cutouts))}
    assert drawn <= set(re.findall(r'id="shape-([\w-]+)"', joined("shapes.svg")))
    if game.sheet:
        columns = {Voice()(it) for it in kit.sheet.columns if not isinstance(it, Who)}
        assert columns <= game.sheet.words.keys()


@main_matches
def test_hidden_standings_give_no_score_away(game):
    """Each score is lifted to one that no other figure is near."""
    lifted, steps = re.compile(r"\b7\d{5}\b"), 0
    for seed in range(3):
        player = begun(game, seed)
        session, players = player.session, player.show.contest.players
        play(session, *(RuleScore(p, 750_000, reason="A head start") for p in players))
        for _ in player.walk(120, meddling=0):
            if (episode := player.show.episode) is None or player.show.duel:
                break
            steps = max(steps, len(episode.match.steps))
            beats = [Cues(ending=beat) for beat in get_args(Beat)]
            for cues in *every_hold(session), *beats:
                hidden = replace(cues, standings=False, notice=None)
                # A prize is paid in the open, even one that is worked out from a score.
                assert not lifted.search(repr(replace(public_view(session, hidden), awards=())))
            own = player_view(session, Cues(standings=False), players[0]).score
            if player.show.as_seen.episode.match.shows_scores:
                assert own == (episode.match.score_name, episode.match.scores[players[0]])
            else:
                assert own is None
        hidden = Cues(standings=False)
        assert not lifted.search(chat(session, hidden) + recap(session, hidden))
    assert steps


@main_matches
def test_an_ending_gives_nothing_away_before_its_beat(game, store):
    for seed in range(4):
        player = begun(game, seed)
        for _ in player.walk(3000, meddling=0):
            if player.show.episode.match.finished:
                break
        *earlier, last = player.session.records
        id = put_live(store, Session(player.session.info, earlier)).info.id
        store.record(id, last.entry)
        session, cues, result = store.live(), store.cues(id), player.show.result
        assert cues.ending == "reveal"

        was, before = session.applied[-1].before.ledger, Session(session.info, earlier)
        beats = PartialEnding.of(session.show, cues).beats
        assert chat(session, replace(cues, ending=beats[-1])) == chat(before)
        assert seed or recap(session, cues) == recap(before)
        for beat in beats:
            views = {p: player_view(session, replace(cues, ending=beat), p) for p in result.ranks}
            public = next(iter(views.values())).public
            assert (public.standings, public.candidates, public.tokens) == (None, (), ())
            assert public.awaited is None
            assert not {place.player for place in public.places} & set(player.show.episode.tied)
            if beat == "winner":
                assert public.winners == result.winners
            if beat in ("winner", "late_prizes"):
                continue
            assert not public.winners and len({view.situation for view in views.values()}) == 1
            assert all(view.black_garnets == was.held(p, "black") for p, view in views.items())
            if beat != "prizes":
                assert all(view.garnets == was.held(p) for p, view in views.items())
        for hold in (*SHOW_CHARTS, "night"):
            assert public_view(session, replace(cues, scene=hold)).scene in ("play", "reveal")


def test_a_step_is_put_back_as_the_room_saw_it(game):
    player, seen = begun(game), {}
    index = len(player.show.past_duels if game.is_duel else player.show.past)
    for _ in player.walk(150, meddling=0):
        if (contest := player.show.on_the_table) is None or game_of(contest) is not game:
            break
        if contest.steps:
            over = contest if contest.finished else contest.finish()
            seen.setdefault(len(contest.steps) - 1, over.public())
        if contest.finished:
            break
    assert seen
    for step, board in seen.items():
        cues = Cues("step", recall=Recall(index, game.is_duel, step))
        assert public_view(player.session, cues).recalled.contest.board == board


def test_announcing_a_corrected_secret_does_not_tell_it(game):
    announced, lot = set(), Random(0)
    for seed in range(3):
        player = begun(game, seed)
        on_offer = offers(player.show)
        for _ in player.walk(60, meddling=0):
            line, offered, on_offer = player.session.applied[-1], on_offer, offers(player.show)
            secret = with_secret(line.entry, line.before)[1]
            if type(line.entry) not in game.plays or secret is None:
                continue
            if line.before.moment != line.after.moment or not offered.covering(line.entry):
                continue
            edit = Change.of(line.id, line.entry, answer(offered.covering(line.entry), lot))
            try:
                twin = play(player.session.copy(), Correction((edit,), "It was a secret 7"))
            except Refusal:
                continue
            moves_a_public_score = (
                twin.show.as_seen.result.scores != player.show.as_seen.result.scores
            )
            if is_seen(edit.entry, line.before, twin.show) or (
                moves_a_public_score and twin.show.contest and twin.show.contest.has_visitors
            ):
                continue
            cues = Cues(notice=notice_of(twin, twin.records[-1].id))
            notice = Voice()(public_view(twin, cues).notice)
            assert notice == "Correction: an earlier entry has been put right"
            announced.add(type(line.entry))
    assert bool(announced) == any(has_a_secret(kind) for kind in game.plays)
