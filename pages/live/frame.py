"""The empty page that the stage or a phone is drawn into."""

from engine.base.voice import LANGUAGES, Voice
from engine.base.words import say

from .templating import View

_CANNOT_START = say(
    "This page could not start. Reload it, with JavaScript turned on. If that does not help, the "
    "browser is too old: it takes Chrome 88, Firefox 84, Safari 14.1 or iOS 14.5. A TV can show "
    "the stage from the laptop, by cable."
)


class Frame(View, frozen=True):
    screen: str

    @property
    def failure_texts(self) -> dict[str, str]:
        """In every language, since a browser that cannot start the page has no switch."""
        return {language: Voice(language)(_CANNOT_START) for language in LANGUAGES}
