"""Each game's screens, in a folder that is found by the game's key."""

import inspect
from functools import cache
from importlib import import_module
from pathlib import Path

from engine.games import GAMES

from ..live.hosting import STATIC
from .presenter import AnyPresenter


@cache
def presenter_of(key: str) -> AnyPresenter:
    presenter: AnyPresenter = import_module(f".{key.replace('-', '_')}", __name__).PRESENTER
    return presenter


def joined(name: str) -> str:
    """A shared style sheet, or the shapes, with each game's addition to it."""
    own = (Path(inspect.getfile(type(presenter_of(key)))).parent / "static" for key in GAMES)
    paths = (folder / name for folder in (STATIC, *own))
    return "\n".join(path.read_text("utf-8") for path in paths if path.exists())
