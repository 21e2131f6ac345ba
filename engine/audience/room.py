"""What the whole room may see."""

from msgspec.structs import replace

from ..base.charts import Chart
from ..base.words import Phrase, say
from ..charts import SHOW_CHARTS
from ..games import game_of
from ..games.contest.protocol import Contest
from ..log.contest_refs import ContestRef
from ..log.session import Session
from ..log.timeline import Point, timeline
from ..show.episode import Episode
from ..show.standings import standings
from ..show.state import Show
from .briefing import Briefing, briefed
from .cues import Cues
from .disclosure import disclosed
from .ending import PartialEnding, awards, places
from .honours import honours
from .notices import notice_text
from .scenes import Scene, leavers, scene_of
from .views import ContestView, DuelView, PublicView, Recalled


def public_view(session: Session, cues: Cues) -> PublicView:
    view = without_chart(session, cues)
    if view.scene not in SHOW_CHARTS:
        return view
    name, build, _ = SHOW_CHARTS[view.scene]
    nothing = Chart(subject=name, finding=say("There is nothing to show yet."))
    return replace(view, chart=build(disclosed(session, cues).session) or nothing)


def without_chart(session: Session, cues: Cues) -> PublicView:
    """A chart takes a pass over the whole log, and no phone draws one."""
    show, scene = session.show.as_seen, scene_of(session, cues)
    ending, briefing = PartialEnding.of(show, cues), Briefing.of(briefed(show, cues), cues.slide)
    notice = None if ending else cues.notice
    view = PublicView(
        title=session.info.title,
        place=show.place,
        heading=_heading(show, cues, scene, briefing),
        names=show.names,
        scene=scene,
        timer=cues.timer,
        sound=cues.sound,
        briefing=briefing,
        notice=notice_text(session, notice, cues.standings) if notice else None,
    )
    if scene == "title":
        return replace(view, caption=cues.caption)
    contest = show.on_the_table
    view = replace(
        _with_scene(view, session, cues),
        cast=show.active,
        contest=contest_view(contest, cues) if contest else None,
        duel=DuelView.of(show.duel) if show.duel else None,
    )
    if ending:
        return _so_far(view, ending, cues)
    if cues.standings:
        view = replace(view, standings=standings(show))
    return _with_results(view, show)


def contest_view(contest: Contest, cues: Cues) -> ContestView:
    return ContestView(
        game=game_of(contest).screens,
        title=contest.title,
        board=contest.public() if cues.standings else contest.public().without_scores(),
        low_wins=contest.low_wins,
        shows_odds=cues.odds,
    )


def _heading(show: Show, cues: Cues, scene: Scene, briefing: Briefing | None) -> Phrase:
    if scene == "rules" and briefing:
        return briefed(show, cues).placed(
            briefing.title,
            say("briefing {number}/{count}", number=briefing.at + 1, count=len(briefing.slides)),
        )
    if scene == "play" and (contest := show.on_the_table) and contest.public().shows_last_step:
        return show.placed(contest.title, contest.steps[-1].label)
    if scene in ("out", "night") and show.past and not (show.episode or show.final):
        return say("After episode {number}", number=show.past[-1].number)
    return show.chapter if scene == cues.scene else show.place


def _with_scene(view: PublicView, session: Session, cues: Cues) -> PublicView:
    if view.scene == "step":
        recall = cues.recall
        points = timeline(session, ContestRef(recall.index, recall.is_duel))
        point = next(it for it in points if len(it.result.contest.steps) > recall.step)
        place = point.show.placed(point.result.contest.title, point.label)
        heading = say("Looking back: {place}", place=place)
        return replace(view, heading=heading, recalled=recalled(point, cues))
    gone = leavers(session) if view.scene == "out" else ()
    return replace(view, leavers=gone, honours=honours(session, view.scene, gone, cues.standings))


def recalled(point: Point, cues: Cues) -> Recalled:
    """A step as the room saw it."""
    # The contest is shown as finished, so that its board tells nothing of the next round.
    contest = point.result.contest if point.result.finished else point.result.contest.finish()
    duel = None
    if point.show.duel:
        then, call = DuelView.of(point.show.duel), contest.steps[-1].summary()
        duel = replace(then, scores=contest.scores, turn=None, winner=None, call=call)
    return Recalled(contest_view(contest, replace(cues, odds=False)), duel)


def _so_far(view: PublicView, ending: PartialEnding, cues: Cues) -> PublicView:
    result = ending.episode.result
    match ending.beat:
        case "places":
            return replace(view, places=places(result, scores=cues.standings))
        case "prizes" | "late_prizes":
            return replace(view, awards=awards(result))
        case "winner":
            return replace(view, winners=ending.episode.winners)
    return view


def _with_results(view: PublicView, show: Show) -> PublicView:
    if show.episode is not None:
        view = _with_episode(view, show.episode)
        return replace(view, missions=()) if show.duel and show.duel.begun else view
    if view.scene == "alone" and (verdict := show.duels[-1].verdict):
        return replace(view, verdicts=(verdict,))
    if show.champion:
        verdicts = show.final.verdicts if show.final else ()
        return replace(view, winners=(show.champion,), prize=show.prize, verdicts=verdicts)
    if (final := show.final) and show.in_final:
        return replace(
            view, duellists=final.players, verdicts=final.verdicts, final_score=final.score
        )
    return view


def _with_episode(view: PublicView, episode: Episode) -> PublicView:
    return replace(
        view,
        winners=episode.winners,
        candidates=episode.nominated,
        tokens=tuple(player for player in view.names if player in episode.tokens),
        awards=awards(episode.result) if view.scene == "podium" else (),
        awaited=episode.waiting if episode.is_pairing else None,
        duellists=episode.duellists if episode.opponent else (),
        missions=episode.missions,
        verdicts=episode.verdicts,
    )
