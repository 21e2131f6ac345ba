"""Single HTML files that work offline: the recap, and a blank scoresheet to print."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup
from plotly.offline import get_plotlyjs

from ..analysis import charts, tables
from ..analysis.turning_points import describe_turns
from ..games import GAMES
from ..log.session import Session
from ..log.timeline import match_timeline
from ..show.rulings import Ruling
from ..voice import Voice
from .markup import Templates
from .scoresheets import blank_sheet

_TEMPLATES = Templates(Path(__file__).parent / "templates")


def recap(session: Session, voice: Voice, private: bool) -> bytes:
    show = session.show
    return _TEMPLATES.render(
        "recap.html",
        voice,
        cover=session.cover,
        show=show,
        season=tables.season(show, voice),
        season_charts=charts.season_charts(session, voice, private),
        ledger=tables.ledger(tables.bookings(session, private), voice),
        episodes=[
            {
                "episode": episode,
                "standings": tables.match_standings(show, index, voice),
                "charts": charts.contest_charts(points, voice),
                "rulings": [e for p in points for e in p.entries if isinstance(e, Ruling)],
                "turns": describe_turns(points),
            }
            for index, episode in enumerate(show.episodes)
            for points in [match_timeline(session, index)]
        ],
        plotly=Markup(get_plotlyjs()),
    ).encode()


def printable_sheet(game: str, names: Sequence[str], voice: Voice) -> bytes:
    rules, header, *rows = blank_sheet(game, names)
    return _TEMPLATES.render(
        "blank.html", voice, game=GAMES[game], rules=rules, header=header, rows=rows
    ).encode()
