"""A word of a game file gets the shape of the same name, if there is one."""

import re
from pathlib import Path

from ..pads import Artwork

_DRAWN = (Path(__file__).parent / "static" / "shapes.svg").read_text("utf-8")
ARTWORK = Artwork(shapes=tuple(re.findall(r'id="shape-([\w-]+)"', _DRAWN)))
