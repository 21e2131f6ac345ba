"""The row above a header that names a duel, since two duels have the same columns."""

import re
from collections.abc import Iterable
from functools import cache

from ..base.fields import fold
from ..base.voice import LANGUAGES, Voice
from ..base.words import Refusal, quoted, refuse
from ..games import GAMES
from ..games.game import Game
from ..games.scoresheet import Cell, Row

_LEAD = re.compile(r"(?:games?|duel|게임|대결)\b\W*(.+)")


def game_row(game: Game) -> list[Cell]:
    return ["game", Voice()(game.name)]


def duel_named(row: Row) -> Game | None:
    # The spellings take the catalogues to be loaded, which no other sheet should wait for.
    return _spellings().get(_letters(written)) if (written := _named(row)) else None


def unnamed(rows: Iterable[Row]) -> Refusal:
    """For a duel's sheet with these rows above its header."""
    names = ", ".join(dict.fromkeys(Voice()(game.name) for game in _spellings().values()))
    for row in rows:
        if written := _named(row):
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


def names_a_game(row: Row) -> bool:
    return bool(_named(row))


def _named(row: Row) -> str:
    found = _LEAD.fullmatch(fold(" ".join(row.cells)))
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
