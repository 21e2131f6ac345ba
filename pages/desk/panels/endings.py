"""The controls that give out a match's ending, and the end of the night."""

from engine.analysis.story import season_text
from engine.audience.cues import Beat, CuedScene
from engine.audience.disclosure import disclosed
from engine.audience.ending import PartialEnding
from engine.base.voice import Voice
from engine.base.words import Phrase, say, say_n
from engine.charts import SHOW_CHARTS
from engine.log.session import SessionInfo
from engine.show.purses import RevealGifts

from ...live.templating import View
from ...widgets.control import Button, Control, keyed
from ..actions.stage import EndNight, ShowBeat
from ..context import Desk

END_THE_NIGHT = Control(act=EndNight(), key="n")
_BEATS: dict[Beat | None, Phrase] = {
    "reveal": say("the end of play"),
    "places": say("the places"),
    "prizes": say("the prizes"),
    "winner": say("the winner"),
    "late_prizes": say("the prizes"),
    None: say("the candidate"),
}
_LAST_SCENES: dict[CuedScene, Phrase] = {
    "night": say("Standings"),
    **{key: chart.name for key, chart in SHOW_CHARTS.items() if key != "scores"},
    "live": say("Follow the show"),
}


class EndingControls(View, frozen=True):
    shown: Phrase
    back: Control | None
    next: Button
    holds_a_notice: bool
    all_at_once: Control = Control(act=ShowBeat(None), key="l")


class Night(View, frozen=True):
    info: SessionInfo
    scenes: list[Button]
    summary: str
    reveal: Button | None
    copy: Control = Control(key="c", page={"copy": "#summary"})


def ending_controls(desk: Desk) -> EndingControls | None:
    """Its key is not Enter, since a doubled Enter would sweep the last reveal off the stage."""
    if (ending := PartialEnding.of(desk.show, desk.cues)) is None:
        return None
    onward = Control(act=ShowBeat(ending.after), key="Space")
    return EndingControls(
        shown=_BEATS[ending.beat],
        back=Control(act=ShowBeat(ending.before), key="Backspace") if ending.before else None,
        next=Button(_BEATS[ending.after], onward),
        holds_a_notice=desk.cues.notice is not None,
    )


def night(desk: Desk, voice: Voice) -> Night:
    scenes = keyed(Button(label, desk.hold(scene)) for scene, label in _LAST_SCENES.items())
    summary = season_text(disclosed(desk.session, desk.cues), voice)
    return Night(desk.session.info, scenes, summary, gift_reveal(desk))


def gift_reveal(desk: Desk) -> Button | None:
    """It has no key, since no Undo takes back what the room has read."""
    if not (count := len(desk.show.ledger.secrets)):
        return None
    label = say_n("Reveal {n} private gift", "Reveal {n} private gifts", count)
    return Button(label, Control(RevealGifts()))
