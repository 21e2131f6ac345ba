"""Garnet Desk under the name that programs import it by."""

import sys as _sys

# pip turns an older Python away, but a clone can be run with one.
if _sys.version_info < (3, 11):  # noqa: UP036
    _sys.exit("Garnet Desk needs Python 3.11 or later, and this is " + _sys.version.split()[0])

from importlib import import_module as _import_module
from pathlib import Path as _Path
from typing import TYPE_CHECKING as _TYPE_CHECKING

if _TYPE_CHECKING:
    from .engine import Desk, Refusal, forecast, odds, settle

__all__ = ["Desk", "Refusal", "forecast", "odds", "settle"]

#: The folder of `engine`: a wheel holds it inside this package, and a checkout next door.
_HOME = _Path(__file__).parent
if not (_HOME / "engine").is_dir():
    __path__.append(str(_HOME := _HOME.parent))


def __getattr__(name: str) -> object:
    """Loaded at first use, since the command loads the engine under the app's name for it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(_import_module(".engine", __name__), name)


def __dir__() -> list[str]:
    return [*__all__, *globals()]
