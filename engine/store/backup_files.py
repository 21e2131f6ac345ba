"""The backups as files: their names, which say when each was made, and which of them are kept."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from .disk import STAMP, stamp

FOLDER = "backups"
#: The last backup of each period is kept, for this many of the latest periods that have one.
KEPT = {STAMP: 20, "%Y%m%d%H": 24, "%Y%m%d": 14, "%Y%m": 12}
_NAME = f"desk-{STAMP}.sqlite3"


def latest_first(data: Path) -> list[Path]:
    """A file that the host has named comes last."""
    found = (path for path in (data / FOLDER).glob("*.sqlite3") if path.is_file())
    never = datetime.min.replace(tzinfo=UTC)
    return sorted(found, key=lambda path: (made_at(path) or never, path), reverse=True)


def made_at(path: Path) -> datetime | None:
    """The time in its name, since copying resets a file's own. None if the host named it."""
    with suppress(ValueError):
        return datetime.strptime(path.name, _NAME).replace(tzinfo=UTC)
    return None


def next_path(data: Path) -> Path:
    """A name that sorts after every other backup's, even if the clock has been set back."""
    (data / FOLDER).mkdir(exist_ok=True)
    now = datetime.strptime(stamp(), STAMP).replace(tzinfo=UTC)
    taken = filter(None, map(made_at, latest_first(data)))
    after = (time + timedelta(microseconds=1) for time in taken)
    return data / FOLDER / max([now, *after]).strftime(_NAME)


def surplus(data: Path) -> list[Path]:
    times = {path: time.astimezone() for path in latest_first(data) if (time := made_at(path))}
    kept: set[Path] = set()
    for period, most in KEPT.items():
        last = {time.strftime(period): path for path, time in reversed(times.items())}
        kept.update(list(last.values())[-most:])
    return [path for path in times if path not in kept]
