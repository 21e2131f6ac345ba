"""The overview and small tables as HTML, for their pages and for the recap."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol, cast

import pandas as pd
from markupsafe import Markup

from ..analysis.headlines import Headline, headlines, marks_of, whole_cast
from ..analysis.story import chapters
from ..base.charts import ReplayPlace
from ..base.voice import Voice
from ..base.words import PlayerId, Value, Who, signed
from ..log.contest_refs import ContestRef
from ..log.departures import departures
from ..log.session import Session
from ..show.fates import FATES
from ..show.progress import finishing_places
from .markup import Templates
from .medallions import name_tags


def _players_in(value: Value) -> list[PlayerId]:
    parts = value if isinstance(value, tuple) else (value,)
    return [part.player for part in parts if isinstance(part, Who)]


_FOLDER = Path(__file__).parent / "templates"
STYLE = _FOLDER / "overview.css"
_TEMPLATES = Templates(
    _FOLDER,
    ContestRef=ContestRef,
    FATES=FATES,
    chapters=chapters,
    departures=departures,
    finishing_places=finishing_places,
    headlines=headlines,
    marks_of=marks_of,
    players_in=_players_in,
    signed=signed,
    whole_cast=whole_cast,
)


class Overview(Protocol):
    """The macros of `overview.html`."""

    def answers(self, others: Sequence[Headline] = ()) -> Markup: ...
    def holdings(self, page_of: Callable[[PlayerId], str] | None = None) -> Markup: ...
    def story(self, replay: Callable[[ReplayPlace], str]) -> Markup: ...


def overview(session: Session, voice: Voice) -> Overview:
    values = {"session": session, "show": session.show, "who": name_tags(voice)}
    return cast(Overview, _TEMPLATES.macros("overview.html", voice, **values))


def figures(
    table: pd.DataFrame, voice: Voice, changes: str | None = None, low_wins: bool = False
) -> Markup:
    """A table that wraps its words to the width. `changes` names a column of gains and losses."""
    who = name_tags(voice)
    html = _TEMPLATES.render(
        "figures.html",
        voice,
        headers=list(table.columns),
        numeric=[pd.api.types.is_numeric_dtype(kind) for kind in table.dtypes],
        rows=table.astype(object).where(table.notna(), "").to_numpy().tolist(),
        tags={name: who(player) for player, name in voice.names.items()},
        changes=changes,
        low_wins=low_wins,
    )
    return Markup(html)
