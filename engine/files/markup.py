"""HTML templates, for documents and screens alike. Everything is escaped unless it is marked."""

from pathlib import Path
from typing import Any

import jinja2

from ..voice import Voice
from ..words import Who, everyone


class Templates:
    def __init__(self, folder: Path, **helpers: Any) -> None:
        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(folder),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals.update(helpers, Who=Who, everyone=everyone)

    def render(self, name: str, voice: Voice, /, **values: Any) -> str:
        """In a template, `_` translates its own words and `say` the engine's."""
        speech = {"_": voice.text, "say": voice, "language": voice.language}
        return self._environment.get_template(name).render(**speech, **values)
