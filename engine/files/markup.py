"""HTML templates, for documents and screens alike. Everything is escaped unless it is marked."""

from pathlib import Path
from typing import Any

import jinja2

from ..base.voice import Voice, isolated
from ..base.words import Who, everyone, numeral


class Templates:
    def __init__(self, folder: Path, **helpers: Any) -> None:
        self._environment = jinja2.Environment(
            # A template elsewhere is named by its whole path.
            loader=jinja2.FunctionLoader(lambda name: _source(folder / name)),
            autoescape=True,
            # A field's value is data, and opts out with `| string`.
            finalize=lambda it: numeral(it) if isinstance(it, int | float) else it,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.globals.update(helpers, Who=Who, everyone=everyone)
        self._environment.filters["isolated"] = isolated

    def render(self, name: str, voice: Voice, /, **values: Any) -> str:
        """In a template, `_` translates its own words and `voice` the engine's."""
        return self._environment.get_template(name).render(**_speech(voice), **values)

    def macros(self, name: str, voice: Voice, /, **values: Any) -> object:
        """A template's macros, to hand to others."""
        return self._environment.get_template(name).make_module(_speech(voice) | values)


def _speech(voice: Voice) -> dict[str, Any]:
    return {"_": voice.text, "voice": voice, "language": voice.language}


def _source(path: Path) -> tuple[str, str, None]:
    return path.read_text("utf-8"), str(path), None
