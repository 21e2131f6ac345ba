"""A session in each format that it can be exported to."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..audience.cues import Cues
from ..audience.disclosure import Disclosure, disclosed
from ..base.voice import Voice
from ..base.words import Phrase, quoted, refuse
from ..log.session import Session
from .scoresheets import as_csv, as_workbook, chosen, scoresheet
from .session_file import write_session

ENDINGS = (".json", ".csv", ".xlsx", ".html")
_NO_CUES = Cues()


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
    cues: Cues = _NO_CUES,
) -> Export:
    """JSON always holds everything, and a scoresheet its match whole.

    Without `private`, the recap is what the room knows under `cues`, and a workbook's ledger
    lacks the private gifts.
    """
    voice = Voice(language, session.show.names)
    match ending.lower():
        case ".json":
            return Export(write_session(session), [])
        case ".csv":
            sheet = scoresheet(session, chosen(session.show, match, duel))
            return Export(as_csv(sheet.rows), [*sheet.notices])
        case ".xlsx":
            sheet = scoresheet(session, ref := chosen(session.show, match, duel))
            told = Disclosure(session) if private else disclosed(session, _NO_CUES)
            workbook = as_workbook(told.session, ref, sheet, voice)
            return Export(workbook, [*told.withheld, *sheet.notices])
        case ".html":
            from .recap import recap  # Plotly and pandas are slow to load.

            told = Disclosure(session) if private else disclosed(session, cues)
            return Export(recap(told, voice, private), [*told.withheld])
    raise refuse(
        "Cannot export to {ending}; expected one of: {endings}",
        ending=quoted(ending),
        endings=", ".join(ENDINGS),
    )


def save(data: bytes, path: Path) -> None:
    """Write a file whole or not at all, so that a full disk leaves the old file intact."""
    partial = path.parent / f".{path.name[:60]}.partial"  # A retry overwrites any leftover.
    try:
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise refuse(
            "{path} cannot be written: {cause}.", path=str(path), cause=error.strerror or ""
        ) from None
