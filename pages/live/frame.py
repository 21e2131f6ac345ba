"""The empty page that the stage or a phone is drawn into."""

from .templating import View


class Frame(View, frozen=True):
    template = "frame.html"

    screen: str
