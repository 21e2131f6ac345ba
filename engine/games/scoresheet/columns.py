"""Telling a player's column from one of notes, on sheets that give each player a column."""

import re
from collections.abc import Container

from .sheet import word

#: Columns that number the rows for the dealer's own sake.
NUMBERING = frozenset({"team", "dig", "#"})
_NOTES = frozenset({"note", "notes", "comment", "comments", "remark", "remarks", "memo"})
_NOTES |= {"메모", "비고"}
#: Marks a header as a name, whatever else it looks like.
_PLAYER_MARK = re.compile(r"(?:player|참가자)\s*:\s*(?=.)", re.IGNORECASE)


def is_notes(header: str) -> bool:
    return not header or word(header) in _NOTES


def is_marked(header: str) -> bool:
    return _PLAYER_MARK.match(header) is not None


def name_in(header: str) -> str:
    return header[marked.end() :] if (marked := _PLAYER_MARK.match(header)) else header


def header_for(name: str, columns: Container[str]) -> str:
    """The name, marked if it could be taken for one of these columns or for notes."""
    mistakable = word(name) in columns or is_notes(name) or is_marked(name)
    return f"player: {name}" if mistakable else name
