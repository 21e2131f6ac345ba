"""Finds the scoresheet in a workbook, and the header and the game in a scoresheet."""

import re
from collections.abc import Iterable, Mapping, Sequence

from ..base.fields import fold
from ..base.voice import LANGUAGES, Voice
from ..base.words import Refusal, quoted, refuse, say
from ..games import GAMES
from ..games.game import Game
from ..games.house_rules import Overrides
from ..games.scoresheet import PLAYER_WORDS, Layout, Row, word
from .scoresheets import COMPANION_SHEETS
from .spreadsheets.grid import HEADER_FIT, ROWS_TO_SNIFF
from .spreadsheets.text import WHAT_IS_READ

_GAME_ROW = re.compile(r"(?:games?|duel|게임|대결)\b\W*(.+)")
#: A game file's sheet is known by its name, since its columns may be any words.
_LAYOUTS = {key: game.sheet for key, game in GAMES.items() if game.sheet and not game.source}
_MATCHES = {key: layout for key, layout in _LAYOUTS.items() if not GAMES[key].is_duel}


def header_fit(row: Row) -> int:
    return max(layout.fit(row) for layout in _LAYOUTS.values())


def _match_fit(row: Row) -> int:
    return max(layout.fit(row) for layout in _MATCHES.values())


def choose_sheet(sheets: Mapping[str, list[Row]], overrides: Overrides) -> list[Row]:
    """The one sheet of a workbook that is a scoresheet."""
    fits = {name: max(map(_scoresheet_fit, rows), default=0) for name, rows in sheets.items()}
    found = [
        name
        for name, rows in sheets.items()
        if fits[name] >= HEADER_FIT or _is_named(rows, overrides) or _chosen_header(rows, overrides)
    ]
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


def _is_named(rows: list[Row], overrides: Overrides) -> bool:
    """Naming a game is not enough, since a sheet of notes may do so. A header must follow."""
    top = rows[:ROWS_TO_SNIFF]
    return any(
        layout_of(game).fit(below) for at, game in _named_in(top, overrides) for below in top[at:]
    )


def _scoresheet_fit(row: Row) -> int:
    """A header needs a column that standings and ledgers lack: they name players and rounds too."""
    words = [word(cell) for cell in row.cells]
    telling = any(
        layout.telling & set(map(layout.words.get, words)) for layout in _LAYOUTS.values()
    )
    return _match_fit(row) if telling else 0


def find_header(rows: list[Row], overrides: Overrides) -> tuple[Game, int]:
    """The game, and the index of its header."""
    named = _chosen_header(rows, overrides) or _named_header(rows, overrides)
    return named or _match_header(rows, overrides)


def _chosen_header(rows: list[Row], overrides: Overrides) -> tuple[Game, int] | None:
    """The game file that was given, unless the sheet is more like another game's."""
    if overrides.game is None or not rows:
        return None
    layout = layout_of(game := overrides.own_games[0])
    header = max(top := rows[:ROWS_TO_SNIFF], key=layout.fit)
    others = [*_LAYOUTS.values(), *(layout_of(it) for _, it in _named_in(top, overrides))]
    least = max(HEADER_FIT, *(other.fit(row) for other in others for row in top))
    return (game, rows.index(header)) if layout.fit(header) >= least else None


def _named_header(rows: list[Row], overrides: Overrides) -> tuple[Game, int] | None:
    """The game that a row names, and the index of the header below that."""
    if not (named := _named_in(rows[:ROWS_TO_SNIFF], overrides)):
        return None
    (first, game), *others = named
    layout, best = layout_of(game), max(rows, key=_match_fit)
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
    return game, at


def _match_header(rows: list[Row], overrides: Overrides) -> tuple[Game, int]:
    """The game whose header this is most like, and the header's index."""
    at = rows.index(header := max(rows, key=_match_fit))
    if not _scoresheet_fit(header) and not set(PLAYER_WORDS).isdisjoint(map(word, header.cells)):
        files = (game for game in _nameable(overrides) if game.source)
        if any(map(_game_in, rows[:at])) or any(layout_of(it).fit(header) > 3 for it in files):
            raise _no_game_named(rows[:at], overrides)
    fitting = [key for key, layout in _MATCHES.items() if layout.fit(header) >= HEADER_FIT]
    if fitting and _match_fit(header) == header_fit(header):
        below = rows[at + 1 :][:ROWS_TO_SNIFF]
        return GAMES[max(fitting, key=lambda key: _MATCHES[key].likeness(header, below))], at
    if max(map(header_fit, rows)) >= HEADER_FIT or any(map(_game_in, rows[:at])):
        raise _no_game_named(rows[:at], overrides)
    expected, *others = (layout.expected for layout in _MATCHES.values())
    for other in (*others, say("“game” and another game's name, above that game's header")):
        expected = say("{columns}; or with {others}", columns=expected, others=other)
    raise Refusal(
        say("No header found. Expected a row with {columns}.", columns=expected), WHAT_IS_READ
    )


def layout_of(game: Game) -> Layout:
    assert game.sheet is not None
    return game.sheet


# The row above a header that names a duel or a game file, since two may have the same columns


def _nameable(overrides: Overrides) -> list[Game]:
    named = (game for game in GAMES.values() if game.sheet and (game.is_duel or game.source))
    return [*sorted(named, key=lambda game: not game.is_duel), *reversed(overrides.own_games)]


def _named_in(rows: Sequence[Row], overrides: Overrides) -> list[tuple[int, Game]]:
    if not (written := {at: _letters(it) for at, it in enumerate(map(_game_in, rows)) if it}):
        return []  # Spellings need every language loaded, which is slow.
    spellings = {
        _letters(name): game
        for game in _nameable(overrides)
        for name in (game.key, *(Voice(language)(game.name) for language in LANGUAGES))
    }
    return [(at, spellings[name]) for at, name in written.items() if name in spellings]


def _no_game_named(rows: Iterable[Row], overrides: Overrides) -> Refusal:
    """`rows` are those above the header."""
    names = ", ".join(dict.fromkeys(Voice()(game.name) for game in _nameable(overrides)))
    for row in rows:
        if written := _game_in(row):
            wrong = say(
                "row {row}: game {value} is not one of: {options}",
                row=row.number,
                value=quoted(written),
                options=names,
            )
            own = say(
                "For a game of your own, give --game; or, to import it, save its file on the "
                "Games page."
            )
            return Refusal(wrong, own)
    return refuse(
        "This sheet does not name its game. Above its header, put a row with “game” and one of: "
        "{options}.",
        options=names,
    )


def _game_in(row: Row) -> str:
    found = _GAME_ROW.fullmatch(fold(" ".join(row.cells)))
    return found[1] if found else ""


def _letters(name: str) -> str:
    """So that `Black & White 2` is `Black and White II`."""
    return re.sub(r"[\W_]", "", fold(name).replace("&", "and")).replace("ii", "2")
