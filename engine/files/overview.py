"""The overview as HTML, for its page and for the recap."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, cast

from markupsafe import Markup

from ..analysis.colours import colours
from ..analysis.headlines import headlines, marks_of, whole_cast
from ..analysis.progress import finishing_places, progress
from ..analysis.story import chapters
from ..show.fates import FATES
from ..show.state import Show
from ..voice import Voice
from .markup import Templates

_FOLDER = Path(__file__).parent / "templates"
STYLE = _FOLDER / "overview.css"
_TEMPLATES = Templates(
    _FOLDER,
    FATES=FATES,
    chapters=chapters,
    colours=colours,
    finishing_places=finishing_places,
    headlines=headlines,
    marks_of=marks_of,
    progress=progress,
    whole_cast=whole_cast,
)


class Overview(Protocol):
    """The macros of `overview.html`."""

    def answers(self) -> Markup: ...
    def holdings(self) -> Markup: ...
    def progress_chart(self) -> Markup: ...
    def story(self, replay: Callable[[int], str]) -> Markup: ...


def overview(show: Show, voice: Voice, private: bool = True) -> Overview:
    """Without `private`, it goes by the balances that the room knows."""
    return cast(Overview, _TEMPLATES.macros("overview.html", voice, show=show, private=private))
