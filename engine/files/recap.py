"""The recap: a single HTML file that works offline."""

from pathlib import Path

from markupsafe import Markup
from plotly.offline import get_plotlyjs

from ..analysis import accounts, tables
from ..analysis.story import Chapter, chapters, duel_sentence, status
from ..analysis.turning_points import describe_turns
from ..audience.disclosure import Disclosure
from ..base.voice import Voice
from ..charts import show_charts
from ..charts.contest import contest_charts, scores
from ..games import accounts_of
from ..log.contest_refs import ContestRef
from ..log.session import Session
from ..log.timeline import timeline
from ..show.rulings import Ruling
from .charts import STATIC, drawn
from .markup import Templates
from .overview import figures, overview

_TEMPLATES = Templates(Path(__file__).parent / "templates", drawn=drawn, figures=figures)


def recap(seen: Disclosure, voice: Voice, private: bool) -> bytes:
    """`private` is for the host's own copy, which has the whole ledger."""
    session, show = seen.session, seen.session.show
    booked = accounts.bookings(session)
    booked = booked if private else accounts.announced(booked)
    return _TEMPLATES.render(
        "recap.html",
        voice,
        info=session.info,
        private=private,
        standings=seen.standings,
        status=status(show),
        overview=overview(session, voice),
        charts=show_charts(session, seen.standings),
        ledger=(accounts.ledger if private else accounts.brief_ledger)(booked, voice),
        has_episodes=bool(show.episodes),
        chapters=[_chapter(session, chapter, voice) for chapter in chapters(show, seen.standings)],
        plotly=Markup(get_plotlyjs()),
        style=Markup((STATIC / "charts.css").read_text("utf-8")),
        script=Markup((STATIC / "charts.js").read_text("utf-8")),
    ).encode()


def _chapter(session: Session, chapter: Chapter, voice: Voice) -> dict[str, object]:
    numbers = [episode.number for episode in session.show.episodes]
    match = None if chapter.number is None else ContestRef(numbers.index(chapter.number))
    duels = [_duel(session, ContestRef(index, is_duel=True)) for index in chapter.duels]
    return {"chapter": chapter, "match": match and _match(session, match, voice), "duels": duels}


def _match(session: Session, ref: ContestRef, voice: Voice) -> dict[str, object]:
    points = timeline(session, ref)
    leads, swings = describe_turns(points)
    return {
        "steps": points[-1].result.contest.steps,
        "accounts": accounts_of(ref.result(session.show).contest, private=False),
        "standings": tables.match_standings(session.show, ref.index, voice),
        "charts": contest_charts(session, ref),
        "rulings": _rulings(session, ref),
        "turns": leads + swings,
    }


def _duel(session: Session, ref: ContestRef) -> dict[str, object]:
    """As the room saw it. A duel's own charts and its moves hold the secrets."""
    points, show = timeline(session, ref), session.show
    result, duel = points[-1].result, show.duels[ref.index]
    return {
        "title": result.contest.title,
        "sentence": duel_sentence(duel, show),
        "steps": result.contest.steps,
        "chart": scores(points, ref.name(show)) if result.has_scores else None,
        # A death match's rulings are listed with its episode.
        "rulings": [] if duel.role == "death_match" else _rulings(session, ref),
    }


def _rulings(session: Session, ref: ContestRef) -> list[Ruling]:
    return [it.entry for it in ref.applied(session) if isinstance(it.entry, Ruling)]
