"""The names of the backups, which sort in the order that they were made."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from .disk import STAMP, stamp

FOLDER = "backups"
_NAME = f"desk-{STAMP}.sqlite3"


def latest_first(folder: Path) -> list[Path]:
    """A file that the host has named comes last."""
    found = (path for path in (folder / FOLDER).glob("desk-*.sqlite3") if path.is_file())
    return sorted(found, key=lambda path: (named_at(path) or datetime.min, path), reverse=True)


def named_at(path: Path) -> datetime | None:
    """None if the desk did not give it its name."""
    with suppress(ValueError):
        return datetime.strptime(path.name, _NAME)
    return None


def next_path(folder: Path) -> Path:
    """After every other, even if the clock has been set back."""
    (folder / FOLDER).mkdir(exist_ok=True)
    taken = filter(None, map(named_at, latest_first(folder)))
    after = (time + timedelta(microseconds=1) for time in taken)
    return folder / FOLDER / max([datetime.strptime(stamp(), STAMP), *after]).strftime(_NAME)
