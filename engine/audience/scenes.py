"""Which scene is on the stage."""

from typing import Literal

from ..base.entry import Entry
from ..base.words import Phrase, PlayerId, say
from ..charts import SHOW_CHARTS
from ..games.contest.entries import Start
from ..log.contest_refs import ContestRef, contest_refs
from ..log.session import Session
from ..show.entries import BlackMission, CloseEpisode, EndDuel
from ..show.state import Show
from .briefing import briefed
from .cues import Beat, CuedScene, Cues, Recall
from .ending import PartialEnding

Scene = (
    CuedScene | Beat | Literal["play", "podium", "death_match", "out", "final", "alone", "champion"]
)

#: What the desk calls each.
SCENE_NAMES: dict[Scene, Phrase] = {
    "title": say("Title card"),
    "cast": say("Cast"),
    "rules": say("Briefing"),
    "step": say("An earlier dig or round"),
    "night": say("End of the night"),
    "timer": say("Timer"),
    "join": say("The code to join"),
    **{key: chart.name for key, chart in SHOW_CHARTS.items()},
    "reveal": say("the end of play"),
    "places": say("the places"),
    "prizes": say("the prizes"),
    "winner": say("the winner"),
    "late_prizes": say("the prizes"),
    "play": say("the play"),
    "podium": say("the result"),
    "death_match": say("Death match"),
    "out": say("who is out"),
    "final": say("The final"),
    "alone": say("the result"),
    "champion": say("Champion"),
}


def is_held(show: Show, cues: Cues) -> bool:
    """Whether the stage shows a scene that the dealer has chosen, in place of the show."""
    return cues.scene != "live" and objection(show, cues) is None


def scene_of(session: Session, cues: Cues) -> Scene:
    show = session.show
    if is_held(show, cues):
        return cues.scene
    if ending := PartialEnding.of(show, cues):
        if ending.beat == "reveal" and ending.episode.match.public().shows_last_step:
            return "play"
        return "prizes" if ending.beat == "late_prizes" else ending.beat
    latest = _latest(session)
    if show.champion and not show.duel:
        return "champion"
    if isinstance(latest, EndDuel) and latest.winner:
        return "alone"
    if show.contest and isinstance(latest, Start) and not cues.taught:
        return "rules"
    if show.contest or show.duel:
        return "play"
    if leavers(session):
        return "out"
    if (episode := show.episode) is None:
        return "final" if show.in_final else "cast"
    return "death_match" if episode.opponent or episode.verdicts else "podium"


def objection(show: Show, cues: Cues) -> Phrase | None:
    """Why the stage cannot show the cued scene."""
    scene = cues.scene
    if scene in SHOW_CHARTS and PartialEnding.of(show, cues):
        return say("That would give the ending away. Show the ending first.")
    if scene in SHOW_CHARTS and SHOW_CHARTS[scene].tells_standings and not cues.standings:
        return say("The standings are hidden, and that chart would give them away.")
    match scene:
        case "rules" if briefed(show, cues).on_the_table is None:
            return say("Choose a game in the set-up, and open its briefing there.")
        case "scores":
            has_scores = (result := show.as_seen.result) and result.has_scores
            if result and result.contest.veiled and not has_scores:
                return say("The scores of this game are secret until its end.")
            return None if has_scores else say("Nothing is settled yet.")
        case _ if scene in SHOW_CHARTS and not show.episodes:
            return say("Nothing has been played yet")
        case "night" if show.on_the_table:
            return say("Play is still going on.")
        case "timer" if not cues.timer.is_set:
            return say("Start the timer first.")
        case "step" if not _is_settled(show, cues.recall):
            return say("That dig or round is no longer settled.")
    return None


def leavers(session: Session) -> tuple[PlayerId, ...]:
    """Those who have just been eliminated."""
    show, latest = session.show, _latest(session)
    gone = latest.out if isinstance(latest, CloseEpisode) else ()
    if (episode := show.episode) and episode.verdicts and not episode.opponent:
        gone = (episode.verdicts[-1].loser,)
    return tuple(player for player in gone if player in show.eliminated)


def _is_settled(show: Show, recall: Recall) -> bool:
    ref = ContestRef(recall.index, recall.is_duel)
    return ref in contest_refs(show) and 0 <= recall.step < len(ref.result(show).contest.steps)


def _latest(session: Session) -> Entry | None:
    """The last entry that moved play on."""
    entries = (applied.entry for applied in reversed(session.applied))
    return next((e for e in entries if not (e.aside or isinstance(e, BlackMission))), None)
