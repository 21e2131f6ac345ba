"""The briefing drawer: the slides to read or to step through on the stage, and the kit."""

import json
from urllib.parse import urlencode

from msgspec.structs import replace

from engine.audience.briefing import Briefing, briefed
from engine.audience.scenes import scene_of
from engine.games import games_for
from engine.words import Phrase, say

from ..controls.control import Button, Control, opener
from ..controls.cueing import HoldStage, ShowSlide
from ..controls.desk import Desk
from ..controls.opened import BriefingDrawer
from ..live.templating import View


class Slides(View, frozen=True):
    template = "briefing.html"

    #: None if no game is being played or set up.
    briefing: Briefing | None
    is_on_stage: bool
    #: The last is the next step.
    buttons: list[Button]
    kit: str
    #: The names of the duels, by the address of a kit for any pair.
    duel_kits: dict[str, Phrase]


def slides(desk: Desk, drawer: BriefingDrawer) -> Slides:
    cues, planned = desk.cues, drawer.planned
    briefing = Briefing.of(briefed(desk.show, replace(cues, planned=planned)), cues.slide)
    is_on_stage = cues.planned == planned and scene_of(desk.session, cues) == "rules"
    buttons = [Button(say("Back to the set-up"), opener(drawer.back, "b"))] if drawer.back else []
    if briefing and is_on_stage:
        buttons += _stepping(desk, drawer, briefing)
    elif briefing:
        first = Control(act=ShowSlide(0, planned), key="Space")
        buttons.append(Button(say("Show it on the stage"), first))
    kit = f"/live/{desk.session.cover.id}/kit?"
    return Slides(
        briefing,
        is_on_stage,
        buttons,
        kit + urlencode({"start": json.dumps(planned, ensure_ascii=False) if planned else ""}),
        {f"{kit}duel={game.key}": game.name for game in games_for("alone") if not game.hosts_own},
    )


def _stepping(desk: Desk, drawer: BriefingDrawer, briefing: Briefing) -> list[Button]:
    def to(at: int, key: str) -> Control:
        is_there = 0 <= at < len(briefing.slides)
        act = ShowSlide(at if is_there else briefing.at, drawer.planned)
        return Control(act=act, key=key, offered=is_there)

    release = Button(say("Follow the show"), Control(act=HoldStage("live"), key="l"))
    return [
        *([release] if desk.cues.scene == "rules" else []),
        Button(say("Previous slide"), to(briefing.at - 1, "Backspace")),
        Button(say("Next slide"), to(briefing.at + 1, "Space")),
    ]
