"""From a view to HTML. A template is given its view and these helpers, and nothing else."""

import inspect
import re
from functools import cache
from pathlib import Path

from markupsafe import Markup
from msgspec import Struct
from rich.cells import cell_len

from engine.analysis.colours import colours
from engine.base.voice import LANGUAGES, Voice
from engine.base.words import PlayerId, Who, signed
from engine.files.markup import Templates
from engine.games.contest.ranking import candidates_label, winners_label
from engine.show.ledger import money

_LONG_NAME = 14
#: A name is broken in mid-word only if the word is longer than this.
_LONG_WORD = 18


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
    signed=signed,
    money=money,
    winners_label=winners_label,
    candidates_label=candidates_label,
    LANGUAGES=LANGUAGES,
)


def render(view: View, voice: Voice) -> str:
    hues = colours(voice.names)

    @cache
    def who(player: PlayerId | None) -> Markup:
        """A player's name in their colour. None is the dealer."""
        if player is None:
            return Markup('<span class="who dealer">{}</span>').format(voice.text("Dealer"))
        name = voice(Who(player))
        size = " long" if cell_len(name) > _LONG_NAME else ""
        size += " unbroken" if any(cell_len(word) > _LONG_WORD for word in name.split()) else ""
        tag = Markup('<span class="who{}" style="--hue:{};--cells:{}">{}</span>')
        return tag.format(size, hues.get(player, "gray"), cell_len(name), name)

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
