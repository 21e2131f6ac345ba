"""Each game's screens, in a folder that is found by the game's key."""

import inspect
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path

from engine.games import GAMES

from .presenter import AnyPresenter


@cache
def presenter_of(key: str) -> AnyPresenter:
    presenter: AnyPresenter = import_module(f".{key.replace('-', '_')}", __name__).PRESENTER
    return presenter


def static_files(name: str) -> Iterator[Path]:
    """Each game's addition to a shared style sheet, or to the shapes."""
    for key in GAMES:
        path = Path(inspect.getfile(type(presenter_of(key)))).parent / "static" / name
        if path.exists():
            yield path
