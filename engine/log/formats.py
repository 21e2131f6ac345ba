"""The stored format's version, and the one upgrade that the database and the file both use."""

from collections.abc import Callable, Iterator
from typing import Any

from ..base.words import Refusal, quoted, say
from .records import kinds

Stored = dict[str, Any]


class NewerVersion(Refusal):
    """A session holds a kind of entry that a later version has added."""


def _from_format_1(entry: Stored) -> None:
    entry["edition"] = 1


def _from_format_2(entry: Stored) -> None:
    entry.setdefault("edition", 2)


#: Each takes a stored entry one version up, in place. A released step is never edited.
UPGRADES: list[Callable[[Stored], None]] = [_from_format_1, _from_format_2]
VERSION = len(UPGRADES) + 1


def upgrade(record: Any, version: int) -> Any:
    """A record, as decoded JSON, in today's format. What is malformed is left to the reader."""
    for step in UPGRADES[version - 1 :]:
        for entry in _entries_in(record):
            step(entry)
    return record


def require_known(record: Any, title: str) -> None:
    """Refuse a record, as decoded JSON, if it has a kind of entry that this version lacks.

    An entry with an edition is from an older format, so an unknown kind there is damage.
    """
    for entry in _entries_in(record):
        kind = entry.get("type")
        if isinstance(kind, str) and kind not in kinds() and "edition" not in entry:
            raise NewerVersion(
                say(
                    "{title} was made by a newer version of Garnet Desk: this one does not know "
                    "the entry {kind}. Upgrade to open it.",
                    title=quoted(title),
                    kind=quoted(kind),
                )
            )


def _entries_in(holder: Any) -> Iterator[Stored]:
    """A record's entry and, if that is a correction, those that it puts in."""
    entry = holder.get("entry") if isinstance(holder, dict) else None
    if isinstance(entry, dict):
        yield entry
        edits = entry.get("edits")
        for edit in edits if isinstance(edits, list) else ():
            yield from _entries_in(edit)
