"""A folder of the host's choice, such as on a stick, that gets a session file of every show."""

import re
from pathlib import Path

from ..base.words import Refusal, refuse
from ..files.exports import save
from ..files.session_file import session_file
from . import disk, faults, shows
from .database import Database

SETTING = "second folder"


def choose(db: Database, typed: str) -> None:
    """Empty text turns the second folder off. Windows' “Copy as path” adds quotation marks."""
    if not (text := typed.strip().strip("\"'")):
        db.set(SETTING, None)
        return
    try:
        if not (folder := Path(text).expanduser()).is_absolute():
            raise refuse("Give the folder's whole path, such as {path}.", path=str(Path.home()))
        if folder.resolve().is_relative_to(db.folder.resolve()):
            raise refuse("That is inside the data folder. Choose one on another disk if you can.")
        folder.mkdir(exist_ok=True)
    except (OSError, ValueError, RuntimeError) as error:
        raise Refusal(faults.explain(error, Path(text))) from None
    db.set(SETTING, str(folder))


class SecondFolder:
    def __init__(self, db: Database) -> None:
        self._db = db
        #: By file, the show's head and the file's trace when it was last brought up to date.
        self._written: dict[Path, object] = {}

    def update(self) -> None:
        """A show that is deleted keeps its file, and no file ever loses a record."""
        if (named := self._db.setting(SETTING)) is None:
            return
        try:
            if not Path(named).is_dir():
                raise refuse("The second folder is not there: {folder}. Plug it in.", folder=named)
            self._update(Path(named))
        except OSError as error:
            raise Refusal(faults.explain(error, Path(named))) from None

    def _update(self, folder: Path) -> None:
        files = {path.stem.rpartition(" ")[2]: path for path in sorted(folder.glob("* *.json"))}
        for head in self._db.read(shows.heads):
            info = head.info
            title = " ".join(re.findall(r"\w+", info.title))[:40]
            path = folder / f"{info.day} {title} [{info.id}].json"
            is_wanted = not (info.sample or head.binned)
            if is_wanted and self._written.get(path) != (head, disk.trace(path)):
                self._write(head, path, files.get(f"[{info.id}]", path))
                self._written[path] = head, disk.trace(path)

    def _write(self, head: shows.Head, path: Path, earlier: Path) -> None:
        """`earlier` is the show's existing file, which may be named after an older title."""
        bodies = self._db.read(lambda connection: shows.read_bodies(connection, head.info.id))
        new = session_file(head.info, bodies)
        old = earlier.read_bytes() if earlier.exists() else b""
        if not _records(new).startswith(_records(old)):
            earlier.rename(earlier.with_stem(f"{earlier.stem} until {disk.stamp()}"))
        elif earlier != path:
            earlier.rename(path)
        if new != old:
            save(new, path)


def _records(file: bytes) -> bytes:
    return file.partition(b"\n")[2].removesuffix(b"\n]}\n")
