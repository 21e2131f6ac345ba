"""Charts as HTML. `static/` holds their style and script, which every page shares."""

from collections.abc import Callable
from pathlib import Path

from markupsafe import Markup

from ..base.charts import Chart, ReplayPlace
from ..base.voice import Voice
from ..base.words import Who
from ..charts.ties import KINDS
from ..show.fates import FATES, SIGNS
from . import drawing
from .markup import Templates
from .medallions import colours, name_tags

STATIC = Path(__file__).parent / "static"
_TEMPLATES = Templates(
    Path(__file__).parent / "templates",
    FATES=FATES,
    SIGNS=SIGNS,
    KINDS=KINDS,
    drawing=drawing,
    player_of=lambda label: label.player if isinstance(label, Who) else None,
)


def drawn(
    chart: Chart,
    voice: Voice,
    replay: Callable[[ReplayPlace], str] | None = None,
    for_reading: bool = True,
) -> Markup:
    """`replay` gives the address of a place in the replay.

    Unless it is `for_reading`, the chart is for a glance, and has nothing to unfold.
    """
    values = {"replay": replay, "for_reading": for_reading, "hues": colours(voice.names)}
    html = _TEMPLATES.render("chart.html", voice, chart=chart, who=name_tags(voice), **values)
    return Markup(html)
