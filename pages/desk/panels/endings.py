"""The controls that give out a match's ending, and the end of the night."""

from engine.analysis.story import season_text
from engine.audience.cues import CuedScene
from engine.audience.disclosure import disclosed
from engine.audience.ending import PartialEnding
from engine.audience.scenes import SCENE_NAMES, is_held
from engine.base.voice import Voice
from engine.base.words import Phrase, say, say_n
from engine.charts import SHOW_CHARTS
from engine.log.session import SessionInfo
from engine.show.ledger import as_gift
from engine.show.purses import RevealGifts

from ...live.templating import View
from ...widgets.control import Button, Control, keyed
from ..actions.practice import EndRehearsal
from ..actions.stage import EndNight, ShowBeat
from ..context import Desk

END_THE_NIGHT = Control(act=EndNight(), key="n")
_LAST_SCENES: dict[CuedScene, Phrase] = {
    "night": say("Standings"),
    **{key: chart.name for key, chart in SHOW_CHARTS.items() if key != "scores"},
    "live": say("Follow the show"),
}


class EndingControls(View, frozen=True):
    status: Phrase
    back: Control | None
    next: Button
    holds_a_notice: bool
    all_at_once: Control = Control(act=ShowBeat(None), key="l")


class GiftReveal(View, frozen=True):
    """It has no key, since no Undo takes back what the room has read."""

    button: Button
    gifts: list[Phrase]


class Night(View, frozen=True):
    info: SessionInfo
    scenes: list[Button]
    summary: str
    reveal: GiftReveal | None
    end_rehearsal: Control | None
    copy: Control = Control(key="c", page={"copy": "#summary"})


def ending_controls(desk: Desk) -> EndingControls | None:
    """Its key is not Enter, since a doubled Enter would sweep the last reveal off the stage."""
    if (ending := PartialEnding.of(desk.show, desk.cues)) is None:
        return None
    status = say("The room has seen up to: {beat}", beat=SCENE_NAMES[ending.beat])
    before, after = ending.before, ending.after
    if is_held(desk.show, desk.cues):
        status = say(
            "The ending waits. The stage shows: {scene}", scene=SCENE_NAMES[desk.cues.scene]
        )
        before, after = None, ending.beat
    onward = Control(act=ShowBeat(after), key="Space")
    return EndingControls(
        status=status,
        back=Control(act=ShowBeat(before), key="Backspace") if before else None,
        next=Button(SCENE_NAMES[after] if after else say("the candidate"), onward),
        holds_a_notice=desk.cues.notice is not None,
    )


def night(desk: Desk, voice: Voice) -> Night:
    scenes = keyed(Button(label, desk.hold(scene)) for scene, label in _LAST_SCENES.items())
    summary = season_text(disclosed(desk.session, desk.cues), voice)
    end = None
    if desk.is_rehearsal:
        summary = f"{voice.text('Rehearsal')} · {summary}"
        end = Control(act=EndRehearsal(), key="Enter")
    return Night(desk.session.info, scenes, summary, gift_reveal(desk), end)


def gift_reveal(desk: Desk) -> GiftReveal | None:
    if not (gifts := list(map(as_gift, desk.show.ledger.secrets))):
        return None
    label = say_n("Reveal {n} private gift", "Reveal {n} private gifts", len(gifts))
    return GiftReveal(Button(label, Control(RevealGifts())), gifts)
