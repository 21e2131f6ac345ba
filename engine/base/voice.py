"""Puts phrases into one language, through gettext."""

import gettext
import io
import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import cast

from .words import Phrase, PlayerId, Refusal, Value, Who, numeral, say

LANGUAGES = {"en": "English", "ko": "한국어"}
CATALOGUES = Path(__file__).parents[1] / "locale"
#: The classes of character that can reorder their neighbours, in Unicode's bidi algorithm.
_REORDERING = frozenset({"R", "AL", "AN", "RLE", "RLO", "RLI", "LRE", "LRO", "LRI", "FSI"})
_ISOLATED = re.compile("\u2068[^\u2068\u2069]*\u2069")


def isolated(text: str) -> str:
    """A user's text, marked so that Arabic or Hebrew in it cannot reorder what stands around it."""
    bare = "" if text.isascii() else _ISOLATED.sub("", text)
    if _REORDERING.isdisjoint(map(unicodedata.bidirectional, bare)):
        return text
    return f"\u2068{text}\u2069"


@cache
def _translations(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    # Compiled in memory, so that there is no build step to forget.
    compiled = io.BytesIO()
    with (CATALOGUES / f"{language}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def choose_language(*wishes: str | None) -> str:
    """The first language we speak among codes such as `ko-KR` or Accept-Language lists."""
    for wish in wishes:
        for tag in (wish or "").split(","):
            if (code := tag.strip().lower().split(";")[0].split("-")[0]) in LANGUAGES:
                return code
    return "en"


class Voice:
    """Speaks phrases in a language, calling players by the given names."""

    def __init__(self, language: str = "en", names: Mapping[PlayerId, str] | None = None) -> None:
        self.language = language
        self.names = names or {}
        self._translations = _translations(language)

    def __call__(self, value: Value) -> str:
        if isinstance(value, Phrase):
            values = {key: self._part(item) for key, item in value.values}
            if value.translations:
                template = dict(value.translations).get(self.language, value.template)
            elif value.plural is None:
                template = self._translations.gettext(value.template)
            else:
                count = abs(cast(int, dict(value.values)["n"]))
                template = self._translations.ngettext(value.template, value.plural, count)
            return template.format_map(values)
        if isinstance(value, Who):
            return self.names.get(value.player, value.player)
        if isinstance(value, tuple):
            *others, last = [self._part(item) for item in value] or [""]
            if not others:
                return last
            return self(say("{first} and {last}", first=", ".join(others), last=last))
        return numeral(value)

    def _part(self, value: Value) -> str:
        """A value inside a sentence. A name by itself stays bare, as a cell or a key."""
        is_users = value.translations if isinstance(value, Phrase) else isinstance(value, str | Who)
        return isolated(self(value)) if is_users else self(value)

    def text(self, template: str, /, **values: Value) -> str:
        """Translate and fill a template at once. Pages and templates know it as `_`."""
        return self(say(template, **values))

    def refusal(self, refusal: Refusal) -> list[str]:
        return [self(phrase) for phrase in refusal.phrases]

    def knowing(self, names: Mapping[PlayerId, str]) -> "Voice":
        return Voice(self.language, names)
