"""A session in each format that it can be exported to."""

import os
import tempfile
from pathlib import Path
from typing import NamedTuple

from ..log.session import Session
from ..voice import Voice
from ..words import Phrase, quoted, refuse, say
from .scoresheets import as_csv, as_workbook, chosen, scoresheet
from .session_file import write_session

ENDINGS = (".json", ".csv", ".xlsx", ".html")


class Export(NamedTuple):
    data: bytes
    notices: list[Phrase]


def export(
    session: Session,
    ending: str,
    match: int | None = None,
    language: str = "en",
    private: bool = False,
    duel: int | None = None,
) -> Export:
    """JSON always holds everything. The workbook and the recap list private gifts if asked to."""
    voice = Voice(language, session.show.names)
    hidden = not private and any(transfer.private for _, transfer in session.transfers())
    notices = [say("Private gifts are left out.")] if hidden else []
    match ending.lower():
        case ".json":
            return Export(write_session(session), [])
        case ".csv":
            sheet = scoresheet(session, chosen(session.show, match, duel))
            return Export(as_csv(sheet.rows), [*sheet.notices])
        case ".xlsx":
            sheet = scoresheet(session, fixture := chosen(session.show, match, duel))
            workbook = as_workbook(session, fixture, sheet, voice, private)
            return Export(workbook, [*notices, *sheet.notices])
        case ".html":
            from .documents import recap  # Plotly and pandas are slow to load.

            return Export(recap(session, voice, private), notices)
    raise refuse(
        "Cannot export to {ending}; expected one of: {endings}",
        ending=quoted(ending),
        endings=", ".join(ENDINGS),
    )


def save(data: bytes, path: Path) -> None:
    """Write a file whole or not at all, so that a full disk spares the one it would replace."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            partial = Path(folder, "export")
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
    except OSError as error:
        raise refuse(
            "{path} cannot be written: {cause}.", path=str(path), cause=error.strerror or ""
        ) from None
