"""The briefing drawer: the slides to read or to step through on the stage, and the kit."""

import json
from urllib.parse import urlencode

from msgspec.structs import replace

from engine.audience.briefing import Briefing, briefed
from engine.audience.scenes import scene_of
from engine.base.words import Phrase, say
from engine.games import games_for
from engine.games.gamefile import game_from

from ...live.templating import View
from ...widgets.control import Button, Control
from ..actions.stage import HoldStage, ShowSlide
from ..context import Desk


class Slides(View, frozen=True):
    #: None if no game is being played or set up.
    briefing: Briefing | None
    is_on_stage: bool
    #: The last button is the next step.
    buttons: list[Button]
    #: None in a rehearsal, whose codes would be of no use on the night.
    kit: str | None
    #: The names of the duels, by the address of a kit for any pair.
    duel_kits: dict[str, Phrase]


def slides(desk: Desk) -> Slides:
    cues, planned = desk.cues, desk.cues.planned
    briefing = Briefing.of(briefed(desk.show, replace(cues, taught=True)), cues.slide)
    is_on_stage = scene_of(desk.session, cues) == "rules"
    buttons = []
    if briefing and is_on_stage:
        buttons = _stepping(desk, briefing)
    elif briefing:
        buttons = [Button(say("Show it on the stage"), _turn(0, "Space"))]
    if desk.is_rehearsal:
        return Slides(briefing, is_on_stage, buttons, None, {})
    if planned and "source" in planned:  # A whole game file would not fit in an address.
        planned = planned | {"source": game_from(planned["source"]).key}
    kit = f"/live/{desk.session.info.id}/kit?"
    return Slides(
        briefing,
        is_on_stage,
        buttons,
        kit + urlencode({"start": json.dumps(planned, ensure_ascii=False) if planned else ""}),
        {f"{kit}duel={game.key}": game.name for game in games_for("alone") if not game.hosts_own},
    )


def _stepping(desk: Desk, briefing: Briefing) -> list[Button]:
    def to(at: int, key: str) -> Control:
        is_there = 0 <= at < len(briefing.slides)
        return replace(_turn(at if is_there else briefing.at, key), offered=is_there)

    release = Button(say("Follow the show"), Control(act=HoldStage("live")))
    return [
        *([release] if desk.cues.scene == "rules" else []),
        Button(say("Previous slide"), to(briefing.at - 1, "Backspace")),
        Button(say("Next slide"), to(briefing.at + 1, "Space")),
    ]


def _turn(at: int, key: str) -> Control:
    return Control(act=ShowSlide(at), key=key)
