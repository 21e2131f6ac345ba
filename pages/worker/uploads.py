"""What the worker does with a file to import. The server never holds the session itself."""

from typing import NamedTuple

from engine.analysis import tables
from engine.analysis.story import status
from engine.analysis.summary import summarise
from engine.base.voice import Voice
from engine.base.words import Phrase, say
from engine.charts.season import progress_chart
from engine.files.charts import drawn
from engine.files.overview import figures
from engine.files.reading import read_bytes
from engine.games.house_rules import Overrides
from engine.log.session import Session, SessionInfo
from engine.store.library import Library, Listing

from .task import Task


class Upload(NamedTuple):
    data: bytes
    name: str
    overrides: Overrides
    garnets: int | None


class Preview(NamedTuple):
    """Its sentences are in the page's language, and its tables in HTML."""

    info: SessionInfo
    repeats: list[str]
    notices: list[str]
    status: str
    tables: list[str]


def preview(task: Task, upload: Upload, language: str) -> Preview:
    session, _, notices = read_bytes(*upload)
    voice = Voice(language, session.show.names)
    return Preview(
        session.info,
        repeats=[voice(repeat) for repeat in Library(task.store).repeats(session)],
        notices=[voice(notice) for notice in notices],
        status=voice(status(session.show)),
        tables=_tables(session, voice),
    )


def store_upload(task: Task, upload: Upload, info: SessionInfo) -> tuple[Listing, Phrase]:
    """The session as it is stored, and what became of it."""
    session = read_bytes(*upload).session
    session.info = info
    imported = task.store.import_session(session)
    return Listing(imported.info, summarise(session.show)), imported.notice or say("Imported.")


def _tables(session: Session, voice: Voice) -> list[str]:
    show = session.show
    if len(show.episodes) == 1:
        match = show.episodes[0].match
        teams = [tables.teams(match, voice)] if match.team_standings() else []
        return [figures(it, voice) for it in (tables.match_standings(show, 0, voice), *teams)]
    if show.is_only_duels:
        return [figures(tables.duel_standings(it.result, voice), voice) for it in show.duels]
    return [drawn(chart, voice)] if (chart := progress_chart(session)) else []
