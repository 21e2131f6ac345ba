"""The one reader behind the command line, upload and paste."""

from pathlib import Path, PurePath
from typing import NamedTuple

from msgspec.structs import replace

from ..base import limits
from ..base.fields import tidy
from ..base.words import Phrase, refuse, say
from ..games.game import Game
from ..games.gamefile import checked_game
from ..games.gamefile.work import metered
from ..games.house_rules import NO_OVERRIDES, Overrides
from ..log.identity import fingerprint
from ..log.session import Session
from .headers import choose_sheet, header_fit
from .session_file import FORMAT, read_session
from .sheet_reader import read_sheet
from .spreadsheets.grid import split
from .spreadsheets.text import decode, unfenced
from .spreadsheets.workbook_reader import is_workbook, read_workbook


class Reading(NamedTuple):
    session: Session
    is_sheet: bool
    notices: list[Phrase]


def read_path(
    path: Path, overrides: Overrides = NO_OVERRIDES, garnets: int | None = None
) -> Reading:
    return read_bytes(bytes_of(path), path.name, overrides, garnets)


def bytes_of(path: Path) -> bytes:
    """No more than it takes to tell that a file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limits.FILE_MEGABYTES * limits.MEGABYTE + 1)
    except OSError as error:
        raise refuse("The file cannot be read: {cause}.", cause=error.strerror or "") from None


def read_game(path: Path) -> Game:
    return checked_game(game_text(bytes_of(path)))


def game_text(data: bytes) -> str:
    """A game file's text, in whatever encoding and with whatever line ends it was saved."""
    limits.check_limit(say("The game file's length"), len(data) / 4, limits.GAME_LENGTH)
    return "\n".join(unfenced(decode(data, []).lstrip("\ufeff")).splitlines()) + "\n"


@metered()
def read_bytes(
    data: bytes, name: str, overrides: Overrides = NO_OVERRIDES, garnets: int | None = None
) -> Reading:
    """The content tells what kind of file it is. The name only gives a scoresheet its title."""
    size = len(data) / limits.MEGABYTE
    limits.check_limit(say("The file's size in MB"), size, limits.FILE_MEGABYTES)
    notices: list[Phrase] = []
    if is_workbook(data):
        rows = choose_sheet(read_workbook(data), overrides)
    else:
        # Old programs end a file with Ctrl-Z.
        text = unfenced(decode(data, notices).rstrip("\x1a\x00").lstrip("\ufeff"))
        if _is_json(text):
            if overrides:
                notices.append(say("A session file keeps the house rules it was played under."))
            return Reading(read_session(text), False, notices)
        rows = split(text, header_fit)
    session = read_sheet(rows, _title(name), overrides, garnets, notices)
    # The same sheet is the same session, however often it is imported.
    session.info = replace(session.info, id=fingerprint(session.records))
    return Reading(session, True, notices)


def _is_json(text: str) -> bool:
    """A sheet's title may begin with a bracket too: `[Episode 5]`."""
    start = "".join(text[:2000].split())
    return (
        f':"{FORMAT}"' in start
        or start.startswith(('{"', "{'", "{}", "[{", "[[", "[]", '["'))
        or start in ("{", "[")
    )


def _title(name: str) -> str:
    stem = "".join(letter for letter in PurePath(name).stem if letter.isprintable())
    return tidy(stem)[: limits.TEXT_LENGTH] or "Scoresheet"
