"""Games that are described in a file, and the shelf of those that come with the desk."""

from functools import lru_cache, partial
from pathlib import Path

from ..contest.entries import Play
from ..contest.teaching import Teaching
from ..game import Game
from . import teaching
from .entries import ByHand, DrawLots, GoOn, StartFile, TakeAction
from .form import kind_of
from .match import FileMatch, usual_rules
from .reading import read_script
from .script import Asking, Script
from .sheet import layout_of
from .slips import require_no_slips
from .stand_ins import styles_of

#: In the order that the desk offers them.
_SHELF = (
    "todays-menu",
    "garnet-thief",
    "investment-and-donation",
    "abundance-and-famine",
    "fruit-stand",
    "zombie-game",
    "one-two-three",
)


def game_from(source: str) -> Game:
    """Raises a Refusal with every fault of the file."""
    return next((game for game in SHELF if game.source == source), None) or _made(source)


@lru_cache(maxsize=64)
def _made(source: str) -> Game:
    script = read_script(source)
    return Game(
        key=script.key,
        name=script.name,
        summary=script.summary,
        contest=FileMatch,
        start=StartFile,
        plays=_plays(script),
        seats=script.seats,
        teaching=Teaching(teaching.slides, teaching.kit, teaching.example),
        source=source,
        needs_teams="team" in script.reads,
        follows_purses=script.follows_purses,
        rules=script.rules,
        rules_for=partial(usual_rules, script),
        sheet=layout_of(script),
        styles=styles_of(script),
    )


def checked_game(source: str) -> Game:
    """For a file that is new to the desk: it must be free of likely slips too."""
    require_no_slips(read_script(source))
    return game_from(source)


def _plays(script: Script) -> tuple[type[Play], ...]:
    fields = script.fields.values()
    used: dict[type[Play], bool] = {
        **dict.fromkeys(map(kind_of, fields), True),
        DrawLots: any(it.by == "lot" for it in fields),
        GoOn: sum(isinstance(step, Asking) for step in script.steps) > 1,
        TakeAction: bool(script.actions),
        ByHand: True,
    }
    return tuple(kind for kind, is_used in used.items() if is_used)


SHELF = tuple(
    _made((Path(__file__).parent / "shelf" / f"{key}.toml").read_text("utf-8")) for key in _SHELF
)
