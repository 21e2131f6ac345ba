"""Garnet Desk under the name that programs import it by."""

from pathlib import Path as _Path

# A wheel holds `engine` inside this package; a checkout holds it next door.
if not (_Path(__file__).parent / "engine").is_dir():
    __path__.append(str(_Path(__file__).parent.parent))

from .engine import *  # noqa: F403
from .engine import __all__ as __all__
