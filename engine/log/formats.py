"""The stored format's version, and the one upgrade that the database and the file both use."""

from collections.abc import Callable, Iterator
from typing import Any

Stored = dict[str, Any]


def _from_format_1(entry: Stored) -> None:
    entry["edition"] = 1


#: Each takes a stored entry one version up, in place. A released step is never edited.
UPGRADES: list[Callable[[Stored], None]] = [_from_format_1]
VERSION = len(UPGRADES) + 1


def upgrade(record: Any, version: int) -> Any:
    """A record, as decoded JSON, in today's format. What is malformed is left to the reader."""
    for step in UPGRADES[version - 1 :]:
        for entry in _entries_in(record):
            step(entry)
    return record


def _entries_in(holder: Any) -> Iterator[Stored]:
    """A record's entry and, if that is a correction, those that it puts in."""
    entry = holder.get("entry") if isinstance(holder, dict) else None
    if isinstance(entry, dict):
        yield entry
        edits = entry.get("edits")
        for edit in edits if isinstance(edits, list) else ():
            yield from _entries_in(edit)
