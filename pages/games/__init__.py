"""The screens that any game gets, and each game's artwork in a folder named after its key."""

from functools import cache
from importlib import import_module
from pathlib import Path

from engine.files.charts import STATIC as CHARTS
from engine.games import GAMES

from ..live.hosting import STATIC
from .presenter import AnyPresenter, Presenter


@cache
def presenter_of(key: str) -> AnyPresenter:
    if not (folder := _folder(key)).is_dir():
        return Presenter()
    presenter: AnyPresenter = import_module(f".{folder.name}", __name__).PRESENTER
    return presenter


def joined(name: str) -> str:
    """A shared style sheet, or the shapes, with each game's addition to it."""
    charts = [CHARTS / "charts.css"] if name == "base.css" else []
    folders = dict.fromkeys(_folder(game.screens) for game in GAMES.values())
    paths = (*charts, STATIC / name, *(folder / "static" / name for folder in folders))
    return "\n".join(path.read_text("utf-8") for path in paths if path.exists())


def _folder(key: str) -> Path:
    return Path(__file__).parent / key.replace("-", "_")
