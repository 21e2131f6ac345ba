"""Single HTML files that work offline: the recap, and a blank scoresheet to print."""

from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup
from plotly.offline import get_plotlyjs

from ..analysis import accounts, charts, tables
from ..analysis.story import Chapter, chapters, status
from ..analysis.turning_points import describe_turns
from ..games import GAMES
from ..log.session import Session
from ..log.timeline import match_timeline
from ..show.rulings import Ruling
from ..voice import Voice
from .markup import Templates
from .overview import figures, overview
from .scoresheets import blank_sheet

_TEMPLATES = Templates(Path(__file__).parent / "templates", figures=figures)


def recap(session: Session, voice: Voice, private: bool) -> bytes:
    """Without `private` it has no full ledger, whose sums would betray the private gifts."""
    show, told = session.show, chapters(session.show)
    booked = accounts.bookings(session) if private else accounts.announced(session)
    return _TEMPLATES.render(
        "recap.html",
        voice,
        cover=session.cover,
        private=private,
        status=status(show),
        overview=overview(show, voice, private),
        scores=charts.current_chart(session, voice),
        garnets=charts.garnet_chart(session, voice, private),
        black_garnets=charts.black_garnet_chart(session, voice, private),
        payments=charts.payment_chart(booked, voice),
        ledger=(accounts.ledger if private else accounts.brief_ledger)(booked, voice),
        episodes=[_episode(session, at, told[at], voice) for at in range(len(show.episodes))],
        ending=told[len(show.episodes) :],
        plotly=Markup(get_plotlyjs()),
    ).encode()


def _episode(session: Session, index: int, chapter: Chapter, voice: Voice) -> dict[str, object]:
    points = match_timeline(session, index)
    leads, swings = describe_turns(points)
    return {
        "chapter": chapter,
        "steps": points[-1].result.contest.steps,
        "standings": tables.match_standings(session.show, index, voice),
        "charts": charts.contest_charts(points, voice),
        "rulings": [x.entry for x in session.episode_lines(index) if isinstance(x.entry, Ruling)],
        "turns": leads + swings,
    }


def printable_sheet(game: str, names: Sequence[str], voice: Voice) -> bytes:
    rules, header, *rows = blank_sheet(game, names)
    return _TEMPLATES.render(
        "blank.html", voice, game=GAMES[game], rules=rules, header=header, rows=rows
    ).encode()
