"""The overview and small tables as HTML, for their pages and for the recap."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol, cast

import pandas as pd
from markupsafe import Markup

from ..analysis.colours import colours
from ..analysis.headlines import headlines, marks_of, whole_cast
from ..analysis.story import chapters
from ..base.voice import Voice
from ..base.words import signed
from ..show.fates import FATES
from ..show.progress import finishing_places, progress
from ..show.state import Show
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
    signed=signed,
    whole_cast=whole_cast,
)


class Overview(Protocol):
    """The macros of `overview.html`."""

    def answers(self) -> Markup: ...
    def holdings(self) -> Markup: ...
    def progress_chart(self) -> Markup: ...
    def story(self, replay: Callable[[int | str], str]) -> Markup: ...


def overview(show: Show, voice: Voice) -> Overview:
    return cast(Overview, _TEMPLATES.macros("overview.html", voice, show=show))


def figures(
    table: pd.DataFrame, index: bool = False, changes: str | None = None, low_wins: bool = False
) -> Markup:
    """A table that wraps its words to the width. `changes` names a column of gains and losses."""
    table = table.reset_index(names="") if index else table
    html = _TEMPLATES.render(
        "figures.html",
        Voice(),
        headers=list(table.columns),
        numeric=[pd.api.types.is_numeric_dtype(kind) for kind in table.dtypes],
        rows=table.astype(object).where(table.notna(), "").to_numpy().tolist(),
        changes=changes,
        low_wins=low_wins,
    )
    return Markup(html)
