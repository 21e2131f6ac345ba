"""What an error from SQLite or the disk means, and what to say of it."""

import errno
import os
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from ..base import limits
from ..base.words import Phrase, Refusal, say

#: What using the store may raise. SQLite's message may quote a garbled name that is not UTF-8.
ERRORS = sqlite3.DatabaseError, OSError, UnicodeDecodeError
#: Windows will not rename or delete a file that another program has open.
_SHARING_VIOLATION = 32
#: The last is SQLITE_IOERR_CORRUPTFS, for a bad sector. Not every build of Python names it.
_READ_ERRORS = sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_SHORT_READ, 8458


class StoreError(Refusal):
    """The store cannot be used just now. The same entry may well be accepted later."""


class Unsound(sqlite3.DatabaseError):
    """A sign of damage that SQLite did not raise an error for itself."""


def newer_version(theirs: int, ours: int) -> StoreError:
    reason = say(
        "The database is from a newer version of Garnet Desk (format {theirs}; this one reads "
        "up to {ours}). Upgrade to open it.",
        theirs=theirs,
        ours=ours,
    )
    return StoreError(reason)


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_locked(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def is_full(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_FULL


def may_be_damage(error: Exception) -> bool:
    """Whether an error may mean damage. “No such column” does, as our statements are valid."""
    return (
        _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        or getattr(error, "sqlite_errorcode", 0) in _READ_ERRORS
        or isinstance(error, Unsound | UnicodeDecodeError)
    )


def explain(error: Exception, folder: Path) -> Phrase:
    code, place = _code(error), str(folder)
    if is_locked(error) or getattr(error, "winerror", None) == _SHARING_VIOLATION:
        return say("The store in {folder} is locked by another program.", folder=place)
    if may_be_damage(error):
        return say(
            "The database in {folder} could not be read, and is being checked.", folder=place
        )
    if is_full(error) or getattr(error, "errno", 0) == errno.ENOSPC or _has_no_room(folder):
        return say("The disk that holds {folder} is full.", folder=place)
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) and (files := _read_only(folder)):
        return say("Read-only, so nothing can be saved: {files}.", files=files)
    cause = getattr(error, "strerror", None) or str(error)
    return say("The folder {folder} cannot be written to: {cause}.", folder=place, cause=cause)


def _has_no_room(folder: Path) -> bool:
    """SQLite reports an I/O error, not a full disk, if its log's index does not fit."""
    with suppress(OSError, ValueError):
        return shutil.disk_usage(folder).free < limits.MEGABYTE
    return False


def _read_only(folder: Path) -> tuple[str, ...]:
    """The files that are read-only. SQLite's error does not say which."""
    parts = sorted([*folder.glob("desk.sqlite3*"), *folder.glob("desk.lock")])
    return tuple(str(part) for part in parts if not os.access(part, os.W_OK))
