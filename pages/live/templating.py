"""From a view to HTML. A template is given its view and these helpers, and nothing else."""

import inspect
import re
from functools import cache
from pathlib import Path

from markupsafe import Markup
from msgspec import Struct

from engine.base.voice import LANGUAGES, Voice
from engine.base.words import signed
from engine.files.charts import drawn
from engine.files.markup import Templates
from engine.files.medallions import name_tags
from engine.games.contest.ranking import candidates_label, winners_label
from engine.games.contest.steps import awards_label
from engine.show.fates import SIGNS
from engine.show.ledger import money


class View(Struct, frozen=True):
    """All that one template shows, worked out beforehand.

    The template of `RoundPanel` is `round_panel.html`, in `templates` beside the class's module.
    """


@cache
def shape(name: str) -> Markup:
    use = Markup('<use href="#shape-{}"/>').format(name)
    return Markup('<svg class="shape" viewBox="0 0 48 48" aria-hidden="true">{}</svg>').format(use)


_TEMPLATES = Templates(
    Path(__file__).parent / "templates",
    shape=shape,
    drawn=drawn,
    signed=signed,
    awards_label=awards_label,
    money=money,
    winners_label=winners_label,
    candidates_label=candidates_label,
    SIGNS=SIGNS,
    LANGUAGES=LANGUAGES,
)


def render(view: View, voice: Voice) -> str:
    who = name_tags(voice)

    def draw(part: View | None) -> Markup:
        if part is None:
            return Markup()
        kind: type = type(part)
        return Markup(_TEMPLATES.render(_path(kind), voice, view=part, **helpers))

    parts = _TEMPLATES.macros("parts.html", voice, who=who)
    helpers = {"who": who, "draw": draw, "parts": parts}
    return str(draw(view))


@cache
def _path(kind: type[View]) -> str:
    name = re.sub("(?<=.)(?=[A-Z])", "_", kind.__name__).lower()
    return str(Path(inspect.getfile(kind)).parent / "templates" / f"{name}.html")
