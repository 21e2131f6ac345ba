"""Garnet Desk under the name that programs import it by."""

import sys as _sys

# pip turns an older Python away, but a clone can be run with one.
if _sys.version_info < (3, 11):  # noqa: UP036
    _sys.exit("Garnet Desk needs Python 3.11 or later, and this is " + _sys.version.split()[0])

from pathlib import Path as _Path

# A wheel holds `engine` inside this package; a checkout holds it next door.
if not (_Path(__file__).parent / "engine").is_dir():
    __path__.append(str(_Path(__file__).parent.parent))

from .engine import *  # noqa: F403
from .engine import __all__ as __all__
