"""A game file's TOML, read so that every fault can be told with its line."""

import re
import tomllib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, NamedTuple

from ...base import limits
from ...base.fields import Text
from ...base.words import Phrase, Refusal, quoted, refuse, refuse_all, say

Path = tuple[str | int, ...]

WRONG_SEATS = say(
    "Give the fewest and the most players, between 2 and {most}, as in [3, 8].", most=limits.TABLE
)
_MOST_FAULTS = 30
_LINE = Text(say("the line"), length=limits.GAME_LINE)
#: What can hide a bracket or a line end in valid TOML, and then those themselves.
_TOKEN = re.compile(
    r'"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?\'{3,5}|"(?:\\.|[^"\\])*"|\'[^\']*\'|#[^\n]*|[\[\]{}\n]',
    re.DOTALL,
)
_TYPES: dict[type, Phrase] = {
    str: say("text in quotes"),
    int: say("a whole number"),
    bool: say("true or false"),
    list: say("a list in [ ]"),
    dict: say("settings in {{ }}"),
}


def unknown(name: str, known: Collection[str]) -> Refusal:
    """The refusal of a misspelt name, with the nearest right one."""
    folded = {it.casefold(): it for it in known}
    if nearest := get_close_matches(name.casefold()[: limits.NAME_LENGTH], folded, 1):
        meant = quoted(folded[nearest[0]])
        return refuse("{name} is unknown. Is it {meant}?", name=quoted(name), meant=meant)
    if not known:
        return refuse("{name} is unknown.", name=quoted(name))
    return refuse(
        "{name} is unknown. Here it can be: {known}", name=quoted(name), known=", ".join(known)
    )


def at_line(line: int, reason: Phrase) -> Phrase:
    return say("line {line}: {reason}", line=line, reason=reason)


@dataclass
class Source:
    """Its faults are collected, so that all are told at once."""

    #: The line on which each table and key is first written.
    lines: dict[Path, int] = field(default_factory=dict)
    faults: list[tuple[int, Phrase]] = field(default_factory=list)

    def stop_on_faults(self) -> None:
        if faults := sorted(dict.fromkeys(self.faults), key=lambda fault: fault[0]):
            raise refuse_all([at_line(*fault) for fault in faults], _MOST_FAULTS)


class Section(NamedTuple):
    """A table of the file."""

    source: Source
    path: Path
    data: dict[str, Any]

    def line(self, *keys: str) -> int:
        path = (*self.path, *keys)
        outwards = (path[:length] for length in range(len(path), 0, -1))
        return next(filter(None, map(self.source.lines.get, outwards)), 1)

    @contextmanager
    def at(self, *keys: str) -> Iterator[None]:
        """Note any refusal as a fault of this key's line, and read on."""
        try:
            yield
        except Refusal as refusal:
            self.fault(refusal, *keys)

    def fault(self, refusal: Refusal, *keys: str) -> None:
        self.source.faults += ((self.line(*keys), reason) for reason in refusal.phrases)

    def allow(self, *keys: str) -> None:
        for key in self.data:
            if key not in keys:
                self.fault(unknown(key, keys), key)

    def require(self, *keys: str) -> None:
        """A key that is only misspelt has its fault already."""
        for key in keys:
            if key not in self.data and not get_close_matches(key, self.data, cutoff=0.7):
                self.fault(refuse("{key} is missing.", key=quoted(key)))

    def get(self, key: str, *types: type) -> Any:
        """None if it is missing, or of another type, which is a fault."""
        value = self.data.get(key)
        if value is None or type(value) in types:
            return value
        self.fault(refuse("{key} takes {what}.", key=quoted(key), what=_TYPES[types[0]]), key)
        return None

    def part(self, key: str, short_for: str | None = None) -> "Section":
        """A table within. A plain value may stand for a table of that one key, `short_for`."""
        value = self.data.get(key)
        is_short = short_for and value is not None and not isinstance(value, dict)
        data = {str(short_for): value} if is_short else self.get(key, dict)
        return Section(self.source, (*self.path, key), data or {})

    def parts(self, key: str) -> list["Section"]:
        """The tables that are written `[[key]]`."""
        tables = self.data.get(key, [])
        if isinstance(tables, list) and all(isinstance(it, dict) for it in tables):
            return [Section(self.source, (key, at), it) for at, it in enumerate(tables)]
        self.fault(refuse("Begin each step with [[{key}]], in double brackets.", key=key), key)
        return []


def parse(text: str) -> Section:
    limits.check_limit(say("The game file's length"), len(text), limits.GAME_LENGTH)
    if not text.strip():
        raise refuse("The file is empty.")
    _require_plain_lines(text)
    try:
        data = tomllib.loads(text)
        return Section(Source(_lines(text)), (), data)
    except RecursionError:
        raise limits.past_limit(say("The depth of nesting"), limits.NESTING) from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(_malformed(str(error), text)) from None


def _require_plain_lines(text: str) -> None:
    source = Source()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            _LINE.check(line.removesuffix("\r"))
        except Refusal as refusal:
            source.faults += ((number, reason) for reason in refusal.phrases)
    source.stop_on_faults()


def _malformed(error: str, text: str) -> Phrase:
    place = re.search(r"at line (\d+), column (\d+)", error)
    lines = text.rstrip().split("\n")
    number = min(int(place[1]), len(lines)) if place else len(lines)
    if re.match(r"\s*\[(round|start)\]", line := lines[number - 1]):
        reason = say("Begin each step with [[{key}]], in double brackets.", key=line.strip(" []"))
    elif re.match(r"\s*players\b", line):
        reason = WRONG_SEATS
    elif re.search(r"= *(TRUE|True|FALSE|False|yes|no)\b", line):
        reason = say("For yes and no, write true and false.")
    elif re.search("overwrite|twice|Duplicate|immutable|redefine", error):
        reason = say("This is given twice. Use another name, or begin a new step with [[round]].")
    elif re.search("[“”‘’]", line):
        reason = say("Curly quotes cannot enclose a value. Type straight ones.")
    elif not place:
        reason = say("The file ends before a quote or a bracket is closed.")
    else:
        reason = say(
            "This cannot be read at column {column}. A line is name = value; text and formulas go "
            "in quotes; every quote and bracket is closed; settings in {{ }} keep to one line.",
            column=int(place[2]),
        )
    return at_line(number, reason)


def _lines(text: str) -> dict[Path, int]:
    """tomllib keeps no positions, so each statement of a valid file is read again by itself."""
    lines: dict[Path, int] = {}
    table: Path = ()
    counts: dict[Path, int] = {}
    for line, statement in _statements(text):
        keys, value = _keys(tomllib.loads(statement))
        if not statement.lstrip().startswith("["):
            path = (*table, *keys)
        else:
            if isinstance(value, list):
                counts[keys] = counts.get(keys, -1) + 1
            index = [counts[keys[:1]]] if keys[:1] in counts else []
            path = table = (*keys[:1], *index, *keys[1:])
        for length in range(1, min(len(path), limits.NESTING) + 1):
            lines.setdefault(path[:length], line)
    return lines


def _statements(text: str) -> Iterator[tuple[int, str]]:
    start, line, depth = 0, 1, 0
    for token in _TOKEN.finditer(text := f"{text}\n"):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > limits.NESTING:
            raise limits.past_limit(say("The depth of nesting"), limits.NESTING)
        if token[0] == "\n" and not depth:
            yield line, (statement := text[start : token.end()])
            start, line = token.end(), line + statement.count("\n")


def _keys(value: Any) -> tuple[Path, Any]:
    """The dotted key of one statement, and its value."""
    keys: list[str] = []
    while isinstance(value, dict) and len(value) == 1:
        ((key, value),) = value.items()
        keys.append(key)
    return tuple(keys), value
