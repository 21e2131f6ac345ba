"""What an error from SQLite or the disk means, and what to say of it."""

import errno
import os
import sqlite3
from pathlib import Path

from ..words import Phrase, say

#: Windows will not rename or delete a file that another program has open.
_SHARING_VIOLATION = 32


class Unsound(sqlite3.DatabaseError):
    """Damage, or a sign of it, that SQLite did not raise an error for itself."""


def _code(error: Exception) -> int:
    """SQLite's primary result code, or 0."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_passing(error: Exception) -> bool:
    """Whether the same connection may simply try again."""
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL)


def is_damage(error: Exception) -> bool:
    return (
        _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        or getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_SHORT_READ
        or isinstance(error, Unsound | UnicodeDecodeError)  # SQLite may quote a garbled name.
    )


def is_misreading(error: Exception) -> bool:
    """Damage, or such as “no such column”, which is damage if the statement is known to be good."""
    return is_damage(error) or _code(error) == sqlite3.SQLITE_ERROR


def is_certain(error: Exception) -> bool:
    """SQLite has met damage. Its own check of the file does not find every kind."""
    return _code(error) == sqlite3.SQLITE_CORRUPT


def explain(error: Exception, folder: Path) -> Phrase:
    code, place = _code(error), str(folder)
    is_held = getattr(error, "winerror", None) == _SHARING_VIOLATION
    if is_held or code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return say("The store in {folder} is locked by another program.", folder=place)
    if code == sqlite3.SQLITE_FULL or getattr(error, "errno", None) == errno.ENOSPC:
        return say("The disk that holds {folder} is full.", folder=place)
    if is_damage(error):
        return say("The database in {folder} is damaged.", folder=place)
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN) and (files := _read_only(folder)):
        return say("Read-only, so nothing can be saved: {files}.", files=files)
    cause = getattr(error, "strerror", None) or str(error)
    return say("The folder {folder} cannot be written to: {cause}.", folder=place, cause=cause)


def _read_only(folder: Path) -> tuple[str, ...]:
    """SQLite blames the database, whichever of its files it is."""
    parts = sorted([*folder.glob("desk.sqlite3*"), *folder.glob("desk.lock")])
    return tuple(str(part) for part in parts if not os.access(part, os.W_OK))
