"""Finds the scoresheet in a workbook, and the header and the game in a scoresheet."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from ..base.fields import fold
from ..base.voice import LANGUAGES, Voice
from ..base.words import Refusal, quoted, refuse, say
from ..games import GAMES
from ..games.game import Game
from ..games.scoresheet import Row, word
from .scoresheets import COMPANION_SHEETS
from .spreadsheets.grid import HEADER_FIT, ROWS_TO_SNIFF
from .spreadsheets.text import WHAT_IS_READ

_GAME_ROW = re.compile(r"(?:games?|duel|게임|대결)\b\W*(.+)")
LAYOUTS = {key: game.sheet for key, game in GAMES.items() if game.sheet}
_MATCHES = {key: layout for key, layout in LAYOUTS.items() if not GAMES[key].is_duel}


def header_fit(row: Row) -> int:
    return max(layout.fit(row) for layout in LAYOUTS.values())


def _match_fit(row: Row) -> int:
    return max(layout.fit(row) for layout in _MATCHES.values())


def choose_sheet(sheets: Mapping[str, list[Row]]) -> list[Row]:
    """The one sheet of a workbook that is a scoresheet."""
    fits = {name: max(map(_scoresheet_fit, rows), default=0) for name, rows in sheets.items()}
    found = [n for n, fit in fits.items() if fit >= HEADER_FIT or _is_a_duel_sheet(sheets[n])]
    if len(found) > 1:
        # In an exported workbook, a row of the ledger may name players who are called like columns.
        ours = {Voice(language)(title) for language in LANGUAGES for title in COMPANION_SHEETS}
        found = [name for name in found if name not in ours] or found
    if len({tuple(row.cells for row in sheets[name]) for name in found}) > 1:
        raise refuse(
            "The workbook has several scoresheets: {names}. Save each as a file of its own.",
            names=", ".join(map(quoted, found)),
        )
    return sheets[found[0]] if found else max(sheets.values(), key=len, default=[])


def _is_a_duel_sheet(rows: list[Row]) -> bool:
    """Naming a duel is not enough, since a sheet of notes may do so. A header must follow."""
    top = rows[:ROWS_TO_SNIFF]
    return any(
        LAYOUTS[game.key].fit(below)
        for at, row in enumerate(top)
        if (game := _duel_in(row))
        for below in top[at:]
    )


def _scoresheet_fit(row: Row) -> int:
    """A header needs a column that standings and ledgers lack: they name players and rounds too."""
    words = [word(cell) for cell in row.cells]
    telling = any(layout.telling & set(map(layout.words.get, words)) for layout in LAYOUTS.values())
    return _match_fit(row) if telling else 0


def find_header(rows: list[Row]) -> tuple[str, int]:
    """The game's key, and the index of its header."""
    return _duel_header(rows) or _match_header(rows)


def _duel_header(rows: list[Row]) -> tuple[str, int] | None:
    """The key of the duel that a row names, and the index of the header below that."""
    named = [(at, game) for at, row in enumerate(rows[:ROWS_TO_SNIFF]) if (game := _duel_in(row))]
    if not named:
        return None
    (first, game), *others = named
    layout, best = LAYOUTS[game.key], max(rows, key=_match_fit)
    has_moves = any(other.likeness(best, rows[:ROWS_TO_SNIFF])[0] for other in _MATCHES.values())
    if has_moves and _match_fit(best) > layout.fit(best):  # A match's title names its death match.
        return None
    if others:
        raise refuse(
            "row {row}: a second game is named; a sheet holds one", row=rows[others[0][0]].number
        )
    at = max(range(first, len(rows)), key=lambda at: layout.fit(rows[at]))
    if not layout.fit(rows[at]):
        raise refuse("No header found. Expected a row with {columns}.", columns=layout.expected)
    return game.key, at


def _match_header(rows: list[Row]) -> tuple[str, int]:
    """The key of the game whose header this is most like, and the header's index."""
    at = rows.index(header := max(rows, key=_match_fit))
    fitting = [key for key, layout in _MATCHES.items() if layout.fit(header) >= HEADER_FIT]
    if fitting and _match_fit(header) == header_fit(header):
        below = rows[at + 1 :][:ROWS_TO_SNIFF]
        return max(fitting, key=lambda key: _MATCHES[key].likeness(header, below)), at
    if max(map(header_fit, rows)) >= HEADER_FIT or any(map(_game_in, rows[:at])):
        raise _no_duel_named(rows[:at])
    expected, *others = (layout.expected for layout in _MATCHES.values())
    for other in (*others, say("“game” and a duel's name, above that duel's header")):
        expected = say("{columns}; or with {others}", columns=expected, others=other)
    raise Refusal(
        say("No header found. Expected a row with {columns}.", columns=expected), WHAT_IS_READ
    )


# The row above a header that names a duel, since two duels have the same columns


def _duel_in(row: Row) -> Game | None:
    # `_spellings` loads every language, which is slow, so only a row that names a game asks it.
    return _spellings().get(_letters(written)) if (written := _game_in(row)) else None


def _no_duel_named(rows: Iterable[Row]) -> Refusal:
    """`rows` are those above the header of a duel's sheet."""
    names = ", ".join(dict.fromkeys(Voice()(game.name) for game in _spellings().values()))
    for row in rows:
        if written := _game_in(row):
            return refuse(
                "row {row}: game {value} is not one of: {options}",
                row=row.number,
                value=quoted(written),
                options=names,
            )
    return refuse(
        "This looks like a duel's sheet. Above its header, put a row with “game” and one of: "
        "{options}.",
        options=names,
    )


def _game_in(row: Row) -> str:
    found = _GAME_ROW.fullmatch(fold(" ".join(row.cells)))
    return found[1] if found else ""


def _letters(name: str) -> str:
    """So that `Black & White 2` is `Black and White II`."""
    return re.sub(r"[\W_]", "", fold(name).replace("&", "and")).replace("ii", "2")


@cache
def _spellings() -> dict[str, Game]:
    return {
        _letters(name): game
        for game in GAMES.values()
        if game.is_duel and game.sheet
        for name in (game.key, *(Voice(language)(game.name) for language in LANGUAGES))
    }
