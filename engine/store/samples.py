"""The sessions that come with the desk."""

from functools import cache
from pathlib import Path

from ..files.reading import read_path
from ..log.session import Session

FOLDER = Path(__file__).parents[2] / "sample_sessions"


@cache
def samples() -> dict[str, Session]:
    found = (read_path(path).session for path in sorted(FOLDER.glob("*.json")))
    return {session.cover.id: session for session in found}
